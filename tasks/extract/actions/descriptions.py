"""A task as a line on a list: the speaker's own words, without the lead-in, the name and the deadline."""

import re
from collections.abc import Sequence

from ...models.actions.detector import ActionDetector
from ...models.actions.talks import Conversation, make_utterance, sentences
from ...models.actions.words import FILLERS, VERBS, content_words
from .items import FoundItem

_LONGEST_WORDS = 28
_SOFTENERS = r"(?:(?:just|also|please|maybe|probably|then|still|really|all|each|both|go ahead and|be able to),? )*"
_PERSON = r"(?:i|we|you|he|she|somebody|someone|everybody|everyone|anybody|anyone|us|who)"
_LEAD_IN = re.compile(
    rf"\b(?:{_PERSON}(?:['’]\w+)? {_SOFTENERS}(?:(?:needs?|have|has|got|ought|wants?) to|should|must|better|can|could)"
    rf"|(?:can|could|would|will|shall|should|why don['’]?t) {_PERSON}|{_PERSON}['’]?ll|will|gonna|gotta"
    r"|(?:going|happy|glad|supposed|like) to|(?:need|want|like|ask|asking|expect) (?:\w+ ){1,3}?to|let me|let['’]?s"
    r"|(?:job|task|homework|action|do) is(?: to)?|please|(?:all|each) of you|everybody|everyone)"
    rf",? {_SOFTENERS}(?=(\w+))(?!do is|have to)",
    re.IGNORECASE,
)
_OPENING = re.compile(
    r"(?:(?:okay|ok|alright|all right|right|so|and|then|well|yeah|yes|oh|also|but|now|actually|hey|please|just)[,.:]? "
    r"|(?:no|good|fine|sure|I mean), |(?:one )?last thing,? )+",
    re.IGNORECASE,
)
_CLOSING = re.compile(
    r"(?:, (?:please|okay|ok|alright|all right|would you|will you|can you|yeah|thanks|sir|ma'am"
    r"|then)| please| and| by| for)?"
    r"[,.?!; ]{0,4}$",
    re.IGNORECASE,
)
_REASON = re.compile(r",? (?:because|since|['’]cause) .*|, (?:it['’]s|that['’]s|there['’]s|they['’]re|I don['’]t) .*")
_FILLER = re.compile(
    rf"(?:, )?(?<!-)\b(?:{'|'.join(sorted(FILLERS))})\b(?!-)[,.]?|, (?:you know|like|I mean),", re.IGNORECASE
)
_STAMMER = re.compile(r"\b([^\W\d]+)(?:,? \1\b)+", re.IGNORECASE)
_VAGUE = re.compile(r"\w+ (?:\w+ ){0,2}(?:it|them|that|those|one|him|her)\b", re.IGNORECASE)


def describe(detector: ActionDetector, found: Sequence[tuple[Conversation, FoundItem]]) -> list[str]:
    """A line for each item, made from the sentence that sounds most like a task."""
    options = [_sentences(talk, item.descriptions) for talk, item in found]
    spoken = [
        make_utterance(0, None, sentence, talk.names)
        for (talk, _), said in zip(found, options, strict=True)
        for sentence in said
    ]
    scores = iter(detector.task_scores(spoken).tolist() if spoken else [])
    in_items = {(id(talk), at) for talk, item in found for at in item.descriptions + item.support}
    lines = []
    for (talk, item), said in zip(found, options, strict=True):
        tasks = [_task(sentence, talk, item.timeframe) for sentence in said]
        merits = [next(scores) + 3 * has_verb + min(_substance(text, talk), 2) for text, has_verb in tasks]
        best = merits.index(max(merits))
        text = tasks[best][0] or talk.utterances[item.descriptions[0]].text
        line = _tidy(text)
        # "Send it over" means little without what came just before.
        if _substance(text, talk) <= (2 if _VAGUE.match(text) else 0):
            start = item.descriptions[0]
            leading_up = [at for at in range(max(0, start - 2), start) if (id(talk), at) not in in_items]
            earlier = [*_sentences(talk, leading_up), *said[:best]]
            # Nearer is better, and so is saying more.
            worth = [min(_substance(each, talk), 4) + 0.6 * at for at, each in enumerate(earlier)]
            if earlier and _substance(context := earlier[worth.index(max(worth))], talk) >= 2:
                line += f" (after “{_tidy(_without_opening(context))}”)"
        lines.append(line)
    return lines


def _sentences(talk: Conversation, places: Sequence[int]) -> list[str]:
    texts = (" ".join(_STAMMER.sub(r"\1", _FILLER.sub("", talk.utterances[at].text)).split()) for at in places)
    return [sentence for text in texts for sentence in sentences(text)]


def _task(sentence: str, talk: Conversation, timeframe: str | None) -> tuple[str, bool]:
    """The sentence from its verb on, and whether such a verb was found."""
    if timeframe:
        before, _, after = sentence.partition(timeframe)
        if not before or not after[:2].strip().isalpha():
            sentence = (before.rstrip(", ") + after).lstrip(", ")
    sentence = _without_opening(sentence)
    name, _, rest = sentence.partition(" ")
    if name.rstrip(",").lower() in talk.names and (name.endswith(",") or _is_verb(rest.partition(" ")[0])):
        sentence = _without_opening(rest)
    starts = [0] * _is_verb(sentence.partition(" ")[0])
    starts += [match.end() for match in _LEAD_IN.finditer(sentence) if _is_verb(match[1]) or match[1] == "have"]
    starts += [match.end() for match in re.finditer(r"(?:,|\bso) (?=(\w+) \w+ )", sentence) if match[1] in VERBS]
    task = sentence[starts[0] :] if starts else sentence
    if starts and _substance(without_reason := _REASON.sub("", task), talk) >= 2:
        task = without_reason
    return _CLOSING.sub("", task, count=1), bool(starts)


def _is_verb(word: str) -> bool:
    return word.lower() in VERBS


def _without_opening(sentence: str) -> str:
    opening = _OPENING.match(sentence)
    return sentence[opening.end() :] if opening else sentence


def _substance(text: str, talk: Conversation) -> int:
    return len(content_words(make_utterance(0, None, text, talk.names).words))


def _tidy(text: str) -> str:
    words = re.sub(r"\bi\b(?![.])", "I", text).rstrip(".,; ").split()
    line = " ".join(words[:_LONGEST_WORDS]) + "…" * (len(words) > _LONGEST_WORDS)
    return line[:1].upper() + line[1:]
