"""When a signed form is to amend: when its own facts or staff's edits have changed, and never for wording alone."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

from ...schemas.disclosure import FEWEST_RANKINGS
from ...schemas.drafts import Result, Row, paragraph_of, peer_assessment, read_result
from ...schemas.workspace import digest
from .edit_log import in_force


def signed_result(signature: Row) -> Result:
    """The result as it was signed, with what an earlier release did not store, or published and should not have."""
    result = read_result(signature["result"])
    [standing] = result["standings"]
    if "band" not in standing:
        standing["band"] = _band_from_counts(standing, result["mark_counts"])
        if standing["raters"] < FEWEST_RANKINGS - 1:
            standing |= {"rank_low": None, "rank_high": None}
    return result


def _band_from_counts(standing: Row, mark_counts: list[Row]) -> str | None:
    """The rubric of the time is gone, but the counts above and below the standard show which mark that was."""
    marks, raters = [row["mark"] for row in mark_counts], [row["raters"] for row in mark_counts]
    if standing["assessment"] not in marks:
        return standing["assessment"] if standing["assessment"] in ("above", "within", "below") else None
    fitting = [
        at for at in range(len(marks)) if (sum(raters[:at]), raters[at]) == (standing["above"], standing["within"])
    ]
    steps = marks.index(standing["assessment"]) - min(fitting, key=lambda at: abs(at - (len(marks) - 1) // 2))
    return "above" if steps < 0 else "below" if steps > 0 else "within"


@dataclass
class Comparison:
    """A signed form beside its draft. `edits` are all of the candidate's, and `remark_ids` those that count now."""

    signature: Row
    draft: Result
    edits: list[Row]
    remark_ids: Collection[str]

    @cached_property
    def signed(self) -> Result:
        return signed_result(self.signature)

    @cached_property
    def changes(self) -> list[str]:
        """The parts of the form that call for an amendment."""
        now, then = _facts(self.draft), _facts(self.signed)
        changed = [part for part in now | then if now.get(part) != then.get(part)]
        if _printed_quotes(self.draft) != _printed_quotes(self.signed) and self._quotes_were_touched():
            changed.append("quotes")
        if paragraph_of(self.draft) != paragraph_of(self.signed) and self._paragraph_was_touched():
            changed.append("the paragraph")
        if _goals(self.draft) != _goals(self.signed) and self._goals_were_touched():
            changed.append("the goals")
        # A form from a release that recalled nothing is not wrong for it.
        if self.signed["earlier_results"] and _recalled(self.draft) != _recalled(self.signed):
            changed.append("the earlier results")
        return changed

    @property
    def is_reworded(self) -> bool:
        """Whether the quotes, paragraph or goals differ for no reason that is among the changes."""
        return any(
            wording(self.draft) != wording(self.signed) and part not in self.changes
            for part, wording in (("quotes", _printed_quotes), ("the paragraph", paragraph_of), ("the goals", _goals))
        )

    @property
    def draft_key(self) -> str:
        """What a decision to keep the signed form is about."""
        return digest(_facts(self.draft), self._edits_now, self._quotes_gone, *_recalled(self.draft))

    def is_to_amend(self, kept: Iterable[Row]) -> bool:
        decided = {(row["version"], row["draft_key"]) for row in kept}
        return bool(self.changes) and (self.signature["version"], self.draft_key) not in decided

    def _quotes_were_touched(self) -> bool:
        reworded = [
            (quote["text"], self._edits_now.get(("wording", quote["remark_id"]))) for quote in self.signed["quotes"]
        ]
        purged = any(now not in (None, then) for then, now in reworded)
        return bool(self._quotes_gone) or purged or self._was_edited("hold", "release", "wording", "quotes")

    def _paragraph_was_touched(self) -> bool:
        """A purge rewords staff's text in place, so their paragraph may differ with no new edit."""
        by_staff = any(
            kind == "paragraph" and text == paragraph_of(self.draft) for (kind, _), text in self._edits_now.items()
        )
        evidence = {remark for line in self.signed["sentences"] for remark in line["remark_ids"]}
        held = any(("hold", id_) in self._edits_now for id_ in evidence) and self._was_edited("hold")
        return by_staff or self._was_edited("paragraph", "theme", "no_theme") or held

    def _goals_were_touched(self) -> bool:
        return ("goals", "") in self._edits_now or self._was_edited("goals", "no_theme", "hold")

    def _was_edited(self, *kinds: str) -> bool:
        then = _values(edit for edit in self.edits if edit["made_at"] <= self.signature["made_at"])
        return any(kind in kinds for (kind, _), _ in then.items() ^ self._edits_now.items())

    @cached_property
    def _edits_now(self) -> dict[tuple[str, str], str]:
        return _values(self.edits)

    @cached_property
    def _quotes_gone(self) -> list[str]:
        return sorted({quote["remark_id"] for quote in self.signed["quotes"]} - set(self.remark_ids))


def _values(edits: Iterable[Row]) -> dict[tuple[str, str], str]:
    return {key: edit["value"] for key, edit in sorted(in_force(edits).items())}


def _facts(result: Result) -> dict[str, object]:
    """Marks go by their place in the rubric, so that renaming them changes no fact."""
    [standing] = result["standings"]
    places = {row["mark"]: row["position"] for row in result["mark_counts"]}
    return {
        "the name or unit": [standing[name] for name in ("last_name", "first_name", "company", "platoon", "squad")],
        "the rank": [standing[name] for name in ("rank", "tied", "squad_size")],
        "the assessment": [places.get(mark, mark) for mark in (standing["assessment"], peer_assessment(result))],
        "the marks": [standing["raters"], *(row["raters"] for row in result["mark_counts"])],
        "traits": [(top["side"], top["trait"], top["raters"]) for top in result["top_traits"]],
        **({"the scores": scores} if (scores := _scores(result)) else {}),
        "the comment": result.get("comment", ""),
        "action items": result.get("actions", []),
    }


def _printed_quotes(result: Result) -> list[tuple[str, ...]]:
    return [(quote["side"], quote["trait"], quote["text"]) for quote in result["quotes"]]


def _goals(result: Result) -> list[str]:
    return [goal["text"] for goal in result["goals"]]


def _recalled(result: Result) -> list[list[object]]:
    return [
        [row[name] for name in ("position", "rank", "squad_size", "assessment", "goals")]
        for row in result["earlier_results"]
    ]


def _scores(result: Result) -> list[list[object]]:
    printed = ("question", "peers_mean", "self_score", "team_mean", "raters")
    return [[row[name] for name in printed] for row in result["question_scores"]]
