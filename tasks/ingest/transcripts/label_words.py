"""The words that stand before a colon and are nobody's name."""

import re

# The fields of memos, letters, minutes, forms and lists of questions.
FIELD = re.compile(
    r"(to|from|cc|bcc|via|re|subj(ect)?|date|sent|time|ref(erence)?s?|encl(osures?)?|attn|attachments?|title|topic"
    r"|location|place|where|when|what|who|why|how|attendees|present|absent|participants|speakers|agenda|purpose"
    r"|summary|background|owner|due|status|name|e-?mail|phone|address|uniform|gear|example|step|item|task|day|week"
    r"|phase|q|question|answer|issue|discussion|recommendation|strengths?|weakness(es)?|rank|rater|ratee|comments?"
    r"|remarks?|info|error|debug|duration|meeting|breakfast|lunch|dinner|(mon|tues|wednes|thurs|fri|satur|sun)day"
    r"|https?)( ?#?\d+)?|\d+[.)] .*",
    re.IGNORECASE,
)
# What a note-taker puts between the turns.
NOTE = re.compile(
    r"(notes?|n\.?b\.?|p\.?s\.?|action( items?)?|decision|warning|caution|important|reminder)( ?#?\d+)?", re.IGNORECASE
)
_LEAD_INS = """a about actually again also an and another answer anyway are as at bad basically be because big biggest
    bottom but by catch deadline deal did do example fact fair final finally first five for four fourth fyi goal good
    got had has have he here here's honestly i i'll i'm idea if improve improves in is issue issues it it's item items
    just key last lastly learned learnt lesson lessons let let's like line listen look main more my news next no not now
    number of oh ok okay on one only option or other our overall plan plus point priority problem problems question
    questions quick quote real reason recap remember result right rule said say says second secondly seriously she so
    solution step steps sustain sustains takeaway takeaways that that's the then there there's these they thing things
    third this three tip to today told tomorrow tonight translation truth two up update wait was we we'll we're well
    were what what's which with yeah yes yesterday your"""
LEAD_INS = frozenset(_LEAD_INS.split())
# What a debrief goes through, one by one, and what is seldom anyone's name.
_TOPICS = """accountability ammo batteries budget casualties chow comm comms communication communications coordination
    cost costs design discipline documentation equipment execution food fuel leadership logistics maps morale movement
    navigation pace pacing planning preparation radio radios rehearsal rehearsals requirements risk risks route safety
    schedule scope security slides supplies teamwork testing timeline timing training transport transportation water
    weather"""
TOPICS = frozenset(_TOPICS.split())
SURNAMES_TOO = frozenset({"An", "Day", "Do", "He", "No", "Oh", "So"})
PARTICLES = frozenset(
    {"al", "bin", "da", "de", "del", "della", "den", "der", "di", "dos", "du", "el", "la", "le", "van", "von"}
)
