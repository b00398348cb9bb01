"""The linear models' items as lines on a list: the speaker's words, without the lead-in, the name and the deadline."""

import re
from collections.abc import Iterator, Sequence

from ...models.actions.talks import Conversation, make_utterance, sentences
from ...models.actions.words import VERBS, content_words
from ..debriefs.lines import fluent, tidy
from ..debriefs.talks import ReadTalk
from .items import ActionItem, FoundItem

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
_VAGUE = re.compile(r"\w+ (?:\w+ ){0,2}(?:it|them|that|those|one|him|her)\b", re.IGNORECASE)


def describe(read: ReadTalk, found: Sequence[FoundItem]) -> Iterator[ActionItem]:
    """Each item with a line, made from the sentence that sounds most like a task."""
    talk = read.talk
    options = [_sentences(talk, item.descriptions) for item in found]
    spoken = [make_utterance(0, None, sentence, talk.names) for said in options for sentence in said]
    scores = iter(read.models.detector.task_scores(spoken).tolist() if spoken else [])
    in_items = {at for item in found for at in item.descriptions + item.support}
    for item, said in zip(found, options, strict=True):
        tasks = [_task(sentence, talk, item.timeframe) for sentence in said]
        merits = [next(scores) + 3 * has_verb + min(_substance(text, talk), 2) for text, has_verb in tasks]
        best = merits.index(max(merits))
        text = tasks[best][0] or talk.utterances[item.descriptions[0]].text
        line = tidy(text)
        # "Send it over" means little without what came just before.
        if _substance(text, talk) <= (2 if _VAGUE.match(text) else 0):
            start = item.descriptions[0]
            leading_up = [at for at in range(max(0, start - 2), start) if at not in in_items]
            earlier = [*_sentences(talk, leading_up), *said[:best]]
            # Nearer is better, and so is saying more.
            worth = [min(_substance(each, talk), 4) + 0.6 * at for at, each in enumerate(earlier)]
            if earlier and _substance(context := earlier[worth.index(max(worth))], talk) >= 2:
                line += f" (after “{tidy(_without_opening(context))}”)"
        described = {talk.utterances[at].turn for at in item.descriptions}
        turns = described | {talk.utterances[at].turn for at in item.support}
        yield ActionItem(
            sorted(turns), sorted(described), line, item.owner, item.timeframe, item.agreed, item.confidence
        )


def _sentences(talk: Conversation, places: Sequence[int]) -> list[str]:
    return [sentence for at in places for sentence in sentences(fluent(talk.utterances[at].text))]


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
