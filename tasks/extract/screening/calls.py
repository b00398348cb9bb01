"""Screening for notebooks."""

from collections.abc import Sequence

from .verdicts import find_kinds, judge_remarks


def screen_remarks(
    texts: Sequence[str | None], other_names: Sequence[str] = (), own_names: Sequence[str] = ()
) -> list[str]:
    """Each remark's kind: ordinary, empty, names_other, reveals_writer, sensitive, abusive or concern.

    `own_names` are the rated candidate's, which a remark may use. A name may be a surname, a first name or both.
    Text that is not English is sensitive, as it may say anything.
    """
    return screen_squad(texts, [own_names] * len(texts), other_names)


def screen_squad(
    texts: Sequence[str | None], own_names: Sequence[Sequence[str]], roster_names: Sequence[str]
) -> list[str]:
    """The same for remarks on several candidates, with `own_names` for each remark. The roster may include them."""
    return ["sensitive" if kind == "unread" else kind for kind in find_kinds(texts, own_names, roster_names)]


def printable_parts(
    texts: Sequence[str | None], other_names: Sequence[str] = (), own_names: Sequence[str] = ()
) -> list[str | None]:
    """For each remark, the sentences that may be printed, as written; None if there are none."""
    verdicts = judge_remarks(texts, [own_names] * len(texts), other_names)
    return [
        text if verdict.kind == "ordinary" else " ".join(verdict.kept) or None
        for text, verdict in zip(texts, verdicts, strict=True)
    ]
