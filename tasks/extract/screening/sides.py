"""Finds praise under a negative trait, and criticism under a positive one."""

from collections.abc import Sequence

from ....schemas.errors import InputError
from ....schemas.rubric import SIDES
from .verdicts import judge_remarks

# In log-odds. Raters rarely pick the wrong side, so the wording must speak clearly against the one that they picked.
WRONG_SIDE = 1.25


def wrong_side(texts: Sequence[str | None], sides: Sequence[str]) -> list[bool]:
    """Whether each remark praises on the side "negative", or criticises on the side "positive"."""
    if isinstance(texts, str) or len(texts) != len(sides) or not set(sides) <= set(SIDES):
        raise InputError("wrong_side takes a list of remarks and a side for each. Give each as positive or negative.")
    verdicts = judge_remarks(texts, [()] * len(texts), ())
    return [speaks_against(verdict.praise, side) for verdict, side in zip(verdicts, sides, strict=True)]


def speaks_against(praise: Sequence[float], side: str) -> bool:
    """Criticism often opens with a compliment, so one sentence that is clearly on the side is enough."""
    if side not in SIDES:
        return False
    against = [score if side == "negative" else -score for score in praise]
    return bool(against) and sum(against) / len(against) > WRONG_SIDE and min(against) > -WRONG_SIDE
