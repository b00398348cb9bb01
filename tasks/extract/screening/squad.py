"""Screens a squad's levelled remarks: each keeps the printed text of its safe part, if it has one."""

import hashlib
from collections.abc import Sequence

import polars as pl

from ....schemas.drafts import Row, to_json
from ....schemas.settings import Settings
from ....schemas.sheets import PreparedRemarks
from ...preprocess.remarks import Levelled, names_by_id, remark_editor
from .sides import speaks_against
from .verdicts import Verdict, judge_remarks

_ALARM = {"alarm": pl.String, "topic": pl.String, "victim": pl.Boolean}
_ADDED = ("remark_id", "kind", "wrong_side", "printed", "ngrams", "sentences", "evidence", "held_evidence", *_ALARM)


def screen_levelled(
    levelled: pl.DataFrame, members: pl.DataFrame, roster_names: Sequence[str], settings: Settings
) -> pl.DataFrame:
    """`LevelledRemarks` as `PreparedRemarks`."""
    names = names_by_id(members)
    remarks, editor = levelled.to_dicts(), remark_editor(roster_names, settings)

    def judge(texts: dict[int, str]) -> dict[int, Verdict]:
        own_names = [[" ".join(names[remarks[at]["candidate_id"]]).strip()] for at in texts]
        verdicts = judge_remarks(list(texts.values()), own_names, roster_names)
        return dict(zip(texts, verdicts if settings.text.screening else map(_unscreened, verdicts), strict=True))

    def level(at: int, text: str) -> Levelled:
        return editor.edit(text, *names[remarks[at]["candidate_id"]])

    verdicts = judge({at: remark["text"] for at, remark in enumerate(remarks)})
    shown = {
        at: Levelled(*map(remarks[at].get, Levelled._fields))  # pyright: ignore[reportArgumentType]
        if verdict.kind == "ordinary"
        else level(at, " ".join(verdict.kept))
        for at, verdict in verdicts.items()
        if verdict.kept
    }
    # A misspelling may have hidden from screening a word that the corrector then prints.
    for at, again in judge({at: text.printed for at, text in shown.items() if text.respelt}).items():
        if again.kind not in ("ordinary", "empty"):
            held: list[str | None] = [reason or again.kind for reason in verdicts[at].reasons]
            verdicts[at] = Verdict(again.kind, verdicts[at].sentences, held, verdicts[at].praise, again.alarm)
            del shown[at]

    rows = []
    for at, (remark, verdict) in enumerate(zip(remarks, verdicts.values(), strict=True)):
        row = _screened(remark, verdict, shown.get(at))
        if row["kind"] != "empty" and (row["kind"] != "ordinary" or row["wrong_side"]):
            printed = (level(at, sentence).printed for sentence in verdict.sentences)
            row["sentences"] = to_json(list(zip(verdict.sentences, printed, verdict.reasons, strict=True)))
        rows.append(row)
    types = PreparedRemarks.column_types()
    return PreparedRemarks.check(levelled.with_columns(pl.DataFrame(rows, {name: types[name] for name in _ADDED})))


def screen_loose(remarks: pl.DataFrame) -> pl.DataFrame:
    """`LooseRemarks` with the columns that say which of them a person must read."""
    verdicts = judge_remarks(remarks["text"].to_list(), [()] * remarks.height, ())
    return remarks.hstack(pl.DataFrame([_alarm_columns(verdict) for verdict in verdicts], _ALARM))


def _screened(remark: Row, verdict: Verdict, shown: Levelled | None) -> Row:
    printed = shown.printed if shown else ""
    kept = [praise for praise, reason in zip(verdict.praise, verdict.reasons, strict=True) if reason is None]
    return _alarm_columns(verdict) | {
        "remark_id": _remark_id(remark["candidate_id"], remark["side"], remark["trait"], remark["text"]),
        "kind": "empty" if verdict.kind == "ordinary" and not printed else verdict.kind,
        "wrong_side": speaks_against(kept or verdict.praise, remark["side"]),
        "printed": printed,
        "ngrams": shown.ngrams if shown and printed else "",
        "evidence": "\n".join(verdict.evidence),
        "held_evidence": "\n".join(verdict.held_evidence),
    }


def _alarm_columns(verdict: Verdict) -> Row:
    return dict(zip(_ALARM, verdict.alarm or (None, None, False), strict=True))


def _unscreened(verdict: Verdict) -> Verdict:
    if verdict.kind == "empty" or (verdict.alarm and verdict.kind != "unread"):
        return verdict
    return verdict._replace(kind="ordinary", reasons=[None] * len(verdict.sentences), alarm=None)


def _remark_id(*parts: str) -> str:
    return hashlib.blake2b("\0".join(parts).encode(), digest_size=8).hexdigest()
