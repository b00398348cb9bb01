"""Families of phrases that mean the same to a listener. They are features: training decides what each is worth."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from .talks import Utterance
from .words import MONTHS, VERBS, WEEKDAYS

_VERB = f"(?:{'|'.join(sorted(VERBS))})"
_DAY = f"(?:{'|'.join(WEEKDAYS)})"
_SOFT = (
    "(?:(?:just|also|please|go|maybe|probably|then|still|personally|definitely|really|all|each|both|try to|try and) )*"
)
_START = r"(?:\^|[.,?]|<name>|so|and|then|okay|please|right|now)"
_ALL = "(?:everybody|everyone|all of (?:you|us)|each of (?:you|us)|every one of (?:you|us)|(?:you|we|us) (?:all|each))"
_MUST = "(?:needs? to|have to|has to|got to|should|must|ought to|(?:had |would )?better)"

# Patterns over an utterance's words, joined by spaces between ^ and $.
_PATTERNS = {
    "promise": f"i (?:will|am going to|shall|plan to|intend to) {_SOFT}(?:{_VERB}|have)|i (?:will|shall) [.$]",
    "offer": f"(?:i (?:can|could|might as well|want to|would be happy to)|shall i|let me|(?:happy"
    f"|glad|willing) to|want me to|why do not i|how about i) {_SOFT}{_VERB}",
    "own_duty": f"i (?:still )?(?:{_MUST}|owe)",
    "claim": "i (?:will|can|could) (?:do|take|handle|cover|own|get) (?:it|that|this|them|those|care)|put me down"
    "|leave (?:it|that) (?:to|with) me|(?:that|it|one) is (?:mine|me)|i (?:have )?got (?:it|that|this)|i volunteer"
    r"|(?:\^|[,.]|okay|just|then|right) give (?:it|that) to me|i am on it|sign me up",
    "request": f"(?:can|could|would|will) (?:you|<name>) {_SOFT}(?:{_VERB}|mind|be able)|(?:if you (?:can|could|would)"
    f"|why do not you|mind) {_SOFT}{_VERB}",
    "order": f"(?:need|want|like|ask|asking|expect) (?:you|<name>) (?:two |all |both |guys )?to|(?:you|<name>) {_SOFT}"
    f"(?:will|are going to|is going to|are to|{_MUST}|can) {_SOFT}{_VERB}|make sure|do not forget|i want .* from you",
    "handover": "(?:is|are) (?:yours|on you|you [.,$]|your job)|you (?:own|have got|are on"
    "|are in charge|are responsible"
    "|owe)|putting you|your (?:job|task|homework|assignment|action)|action item|instead|take (?:over|the lead|point)",
    "imperative": f"{_START} {_VERB} (?:the|a|an|your|it|that|them|those|me|us|up|out|with|to|over"
    f"|down|in|some|all|every"
    "|through|by|him|her|both|back|on|into|yourself|<name>)",
    "addressed": f"<name> (?:, )?(?:please|you|can you|could you|i need|i want|{_VERB})",
    "everyone": f"{_ALL}|you guys|whole (?:squad|team|platoon|crew|group)|all hands|(?:every"
    f"|each) (?:candidate|person)",
    "all_must": f"{_ALL} (?:, )?{_SOFT}(?:{_MUST}|will|is going to|are going to|to|{_VERB}s?)",
    "somebody": f"(?:somebody|someone|anybody|anyone|one of (?:you|us)) (?:{_MUST}|to|want|willing|able|{_VERB})"
    "|who (?:can|wants|will|is going to|is taking)|volunteers?|takers",
    "third_party": f"(?:he|she|they|[a-z]{{5,}}) (?:will|is going to|are going to) {_SOFT}{_VERB}",
    "need": f"we {_SOFT}(?:{_MUST}|need|will)|(?:needs?|has|have|got) to (?:be|get|go)|let us|needs [a-z]+ing",
    "deadline": f"(?:by|before|until|till|than) (?:the |next |this )?(?:{_DAY}|tomorrow|tonight"
    f"|noon|end|close|then|zero"
    f"|week|weekend|lights|taps|formation|chow|lunch|dinner|morning|meeting|we|you|cob|eod|[0-9]+|{'|'.join(MONTHS)})"
    "|at the latest|no later|deadline|due|asap|first thing",
    "future": f"{_DAY}|tomorrow|tonight|today|(?:this|next|the) (?:week|weekend|afternoon|evening|month)|in the morning"
    "|after (?:this|chow|lunch|dinner|class|we)|next meeting",
    "asks_when": "by when|when (?:do|can|by|is|are|will|would|were)|how soon|how long do|what day",
    "at_once": "(?:hand|pass|toss|throw|show|tell|walk|talk|remind|lend) (?:me|us)|right now|real quick|a (?:sec|second"
    "|minute|moment)|let me (?:see|just|think|finish)|hang on|hold on|go ahead|sit down|seat|door|screen|mute|speak up"
    "|scoot|over here|slide|listen|let us (?:go|move|start|talk|get started|wrap)|i will (?:say"
    "|be honest|admit|start|bet)"
    "|i will (?:give you that|tell you|let you (?:go|eat)|keep (?:it|this) (?:short|quick)"
    "|take (?:that|it) as|allow|go first)",
    "unreal": "(?:would|could|should|might) (?:not )?have|if (?:i|we|you|it|they) (?:had|were|was|ever)|what if|someday"
    "|some day|one day|wish|ideal|ideally|perfect world|would be (?:nice|cool)|imagine|in theory"
    "|eventually|at some point",
    "advice": "always|never|usually|generally|in general|next time|the (?:trick|key|thing|rule) is"
    "|you (?:just )?want to",
    "finished": "already|yesterday|last (?:night|week|time|month|year)|this morning|ago|is (?:done"
    "|handled|sorted|fixed)"
    "|took care|taken care",
    "reported": "(?:i|he|she|they|we|<name>) (?:just |kept |keeps )?(?:said|says|saying|told|goes"
    "|yelled|was like)|quote"
    "|was (?:thinking|going to|supposed to)",
    "condition": r"(?:\^|[.,]) if (?:i|you|it|we|he|she|they|there|that)|unless|otherwise",
    "done_now": r"\^ (?:done|fixed|here|there|sorry|like this|moving|this one)|here you go",
    "opening": "take a (?:knee|seat)|(?:bring it|come on|come) in|gather|circle up|listen up"
    "|get (?:started|going)|welcome"
    "|good (?:morning|afternoon|evening)|thanks for (?:coming|joining)|talk about|go (?:around|over"
    "|through) (?:the|what)",
    "closing": "dismissed|on your feet|fall (?:in|out)|that is (?:all|it)|good ?night|bye"
    "|adjourn(?:ed)?|go (?:home|eat)"
    "|get out|on your way out|see you",
    "past": "was|were|did|had",
    "refusal": "(?:i|we) (?:really |just )?can not|no need|do not (?:bother|worry|need)|never mind"
    "|forget (?:it|that|about)"
    "|scratch that|(?:drop|leave|skip|park|table|shelve) (?:it|that)|not (?:worth|happening|now"
    "|allowed|necessary|going)"
    "|hold off|no point|rather not|belay|disregard|cancel that|negative",
    "opens_no": r"\^ (?:oh |actually |well |, )*(?:no|not|do not|sorry|absolutely not)",
    "assent": "will do|can do|roger|aye|copy|wilco|got it|on it|tracking|understood|no problem|sounds good|you got it"
    "|of course|works for me|that works|deal|consider it|sure thing|you bet|yes (?:, )?(?:sir|sergeant|staff|chief)",
    "opens_yes": r"\^ (?:oh |, )*(?:yes|yeah|okay|sure|fine|all right|absolutely|definitely)",
    "approval": "thanks|thank you|perfect|great|appreciate|lovely|do (?:it|that)|please do|go for it",
    "question": r"[?]|\^ (?:what|how|why|when|where|who|did|is|are|does|do you|do we)",
    "you": "you|your|yours|yourself",
    "i": "i|me|my",
    "we": "we|us|our",
    "they": "they|he|she",
    "name": "<name>",
    "refers_back": f"{_VERB} (?:it|that|them|those|this) (?:[.,?$]|by|tonight|today|tomorrow|done|before|then|{_DAY})",
}
CUES = {name: column for column, name in enumerate(_PATTERNS)}
FIRST_PERSON = [CUES[name] for name in ("promise", "offer", "own_duty", "claim")]
SECOND_PERSON = [CUES[name] for name in ("request", "order", "handover", "imperative", "addressed")]


def find_cues(utterances: Sequence[Utterance]) -> np.ndarray:
    """A row for each utterance and a column for each of `CUES`."""
    lines = pl.DataFrame({"line": [f" ^ {' '.join(each.words)} $ " for each in utterances]}, {"line": pl.String})
    found = lines.select(
        pl.col("line").str.contains(f" (?:{pattern}) ").alias(name) for name, pattern in _PATTERNS.items()
    )
    return found.to_numpy().astype(np.float32)
