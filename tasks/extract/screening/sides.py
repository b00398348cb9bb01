"""Find praise under a negative trait, and criticism under a positive one."""

from collections.abc import Sequence

from ....schemas.errors import InputError
from ....schemas.rubric import SIDES
from ...models.screener.scorer import TextScorer, shipped
from ...models.screener.text import STOP, plain_text, tokens

# In log-odds. Raters rarely pick the wrong side, so the wording must speak clearly against the one that they picked.
WRONG_SIDE = 1.4


def wrong_side(texts: Sequence[str | None], sides: Sequence[str], scorer: TextScorer | None = None) -> list[bool]:
    """Whether each remark praises on the side "negative", or criticises on the side "positive"."""
    if isinstance(texts, str) or len(texts) != len(sides) or not set(sides) <= set(SIDES):
        raise InputError("wrong_side takes a list of remarks and a side for each. Give each as positive or negative.")
    plain = {text: plain_text(tokens(text or "")).strip(f" {STOP}") for text in dict.fromkeys(texts)}
    scores = (scorer or shipped("side")).decision_function(list(plain.values()))[:, 0].tolist() if plain else []
    praise = {text: score if words else 0 for (text, words), score in zip(plain.items(), scores, strict=True)}
    return [
        (praise[text] if side == "negative" else -praise[text]) > WRONG_SIDE
        for text, side in zip(texts, sides, strict=True)
    ]
