"""The encoder's first outputs, for screening. Each is in log-odds, but the topics, which compete."""

from ....schemas.concerns import TOPICS

KINDS = ("concern", "abusive", "reveals_writer", "sensitive")
# `dependent` is a sentence that only goes on with an unsafe one. `victim` and the topics mean something for a concern.
QUESTIONS = (*KINDS, "unsafe", "empty", "dependent", "praise", "victim")
HEADS = (*QUESTIONS, *TOPICS)
