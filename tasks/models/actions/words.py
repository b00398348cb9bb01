"""Spoken words in one spelling, and the word classes that let a small corpus speak for words it lacks."""

import re
from functools import lru_cache

NAME = "<name>"
MARKS = frozenset(".,?")
FILLERS = frozenset({"um", "uh", "er", "erm", "mm", "hmm", "hm", "ah", "eh", "umm", "uhh"})
TOKEN = re.compile(r"[^\W_]+(?:['’][^\W_]+)*|[.,?!;:—]")


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


VERBS = _set(
    """acquire add address adjust alert amend announce apologize apply approve archive arrange ask assemble assess
    assign attach attend audit bag block book borrow box brief bring budget build buy calculate calibrate call cancel
    carry catalog change charge chart chase check circulate clean clear coach collect compare compile complete confirm
    connect consolidate consult contact convert coordinate copy correct count cover create cut delete deliver deploy
    deposit design develop dig dispose distribute do document double download draft draw drill drive drop dry edit email
    empty enroll ensure enter escalate estimate evaluate exchange fetch figure file fill finalize find finish fix flag
    fold follow format forward gather get give go grab grade hand handle hang haul hire hold host hunt identify inform
    inspect install interview inventory investigate invite iron issue keep label laminate lay lead learn line list load
    locate log look mail make map mark measure meet memorize mend merge message monitor mop move notate notify obtain
    order organise organize outline oversee own pack paint pair pass patch pay phone photocopy pick pin ping place plan
    plot polish post practice practise prep prepare present print procure proofread propose provide publish pull
    purchase push put quiz raise reach read rearrange reassign rebook rebuild recheck recon reconcile record recount
    redesign redo redraw refill refresh register rehearse remind remove renew reorder repack repaint repair replace
    report reprint request reschedule research resend reserve reset resolve restock resubmit retake retest return review
    revise rework rewrite ring rotate round route run scan schedule scrub secure see send set sew shadow share sharpen
    shine ship shoot show sign sit sketch sort source speak splice square stage start stock stop straighten study submit
    summarize survey swap sweep swing switch tag take talk tally tape teach tell test text tidy tighten track train
    transfer translate trim turn tutor type unpack update upload verify visit walk wash watch waterproof weigh wipe work
    write"""
)
IRREGULAR_PAST = _set(
    """ate began bought broke brought built came caught drew drove fell felt forgot found froze gave heard held hung
    kept knew left lost made met paid ran rang said sat saw sent slept spent spoke stood taught thought threw told took
    went woke wore wrote"""
)
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
NUMBERS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
FUNCTION_WORDS = _set(
    """a about actually after again all already also always am an and any anybody anyone are as at back be because been
    before both but by can could did does done down each ever every everybody everyone for from going good got had has
    have he her here him his how i if in into is it its just know last let like may maybe me might mine must my need
    needs never next no nobody not now of off oh okay on once one or our out over please probably really right she
    should so some somebody someone something still sure than thanks that the their them then there these they think
    this those to too until up us usually want was we well were what when where which who why will with would yeah yes
    you your yours"""
)
TITLES = _set(
    """candidate cand cadet oc snc sergeant sgt ssgt gysgt sfc msg staff gunny gunnery corporal cpl lcpl private pvt pfc
    lieutenant lt captain capt cpt major maj colonel col chief ensign officer coach mr mrs ms miss dr speaker guest
    unknown participant instructor"""
)

_CLITICS = {"ll": "will", "m": "am", "re": "are", "ve": "have", "d": "would", "s": "is"}
_SPELLINGS = {
    **{"gonna": "going to", "wanna": "want to", "gotta": "got to", "lemme": "let me", "gimme": "give me"},
    **{"can't": "can not", "cant": "can not", "cannot": "can not", "won't": "will not", "wont": "will not"},
    **{"let's": "let us", "lets": "let us", "y'all": "you all", "yall": "you all", "ok": "okay", "kay": "okay"},
    **{"ill": "i will", "im": "i am", "ive": "i have", "id": "i would", "alright": "all right"},
    **{"yep": "yeah", "yup": "yeah", "nope": "no", "nah": "no", "ma'am": "sir", "maam": "sir"},
    **{"!": ".", ";": ".", ":": ",", "—": ","},
}
# Captions drop apostrophes.
_BARE_CLITIC = re.compile(r"(you|they|that|it)(ll)|(you|they)(re|ve|d)|(we)(ve)|(that|it|there|what|who|he|she)(s)")
_BARE_OTHER = re.compile(r"(i)(ll|m|ve|d)|(let)(s)|(can|won|(?:do|does|did|is|are|was|have|has|[cw]ould|should)n)(t)")
_BARE_NOT = re.compile(r"(do|does|did|is|are|was|were|have|has|had|could|would|should)n'?t")


@lru_cache(maxsize=1 << 16)
def spell_out(token: str) -> tuple[str, ...]:
    """The plain words of a token: "I'll" and "ill" are both "i will", and "um" is nothing."""
    word = token.lower().replace("’", "'")
    if word in FILLERS:
        return ()
    if word in _SPELLINGS:
        return tuple(_SPELLINGS[word].split())
    if match := _BARE_NOT.fullmatch(word):
        return match[1], "not"
    stem, _, clitic = word.partition("'")
    if match := _BARE_CLITIC.fullmatch(word):
        stem, clitic = filter(None, match.groups())
    return (stem, _CLITICS[clitic]) if clitic in _CLITICS else (word,)


def plain_words(text: str) -> list[str]:
    return [word for token in TOKEN.findall(text) for word in spell_out(token)]


def with_apostrophe(word: str) -> str:
    """For a recorder that drops them all: "ill" and "dont"."""
    match = _BARE_CLITIC.fullmatch(word.lower()) or _BARE_OTHER.fullmatch(word.lower())
    return "'".join(filter(None, match.groups())) if match else word


@lru_cache(maxsize=1 << 16)
def word_class(word: str) -> str:
    """The word itself if it is part of the grammar, or else its kind."""
    if word in FUNCTION_WORDS or word in MARKS or word == NAME:
        return word
    if word in VERBS:
        return "<verb>"
    if word in WEEKDAYS or word in ("tomorrow", "tonight", "today", "weekend"):
        return "<day>"
    if word in NUMBERS or word[0].isdigit():
        return "<number>"
    if word in IRREGULAR_PAST or (len(word) > 4 and word.endswith("ed")):
        return "<past>"
    return "<ing>" if len(word) > 4 and word.endswith("ing") else "<word>"


def content_words(words: list[str]) -> set[str]:
    """Rough stems of the words that say what a task is about."""
    return {word.removesuffix("s")[:6] for word in words if word_class(word) in ("<word>", "<ing>") and len(word) > 2}
