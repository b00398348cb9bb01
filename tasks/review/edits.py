"""Applies staff's edits to a draft. The pipeline, the review page, the preview and signing all call `apply_edits`."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import polars as pl

from ...schemas.context import Place, Setup
from ...schemas.drafts import Result, Row, join_results, paragraph_of, peer_assessment, quoted_under, to_json
from ...schemas.results import Themes, TopTraits
from ...schemas.review import Reviewed
from ...schemas.sheets import QUOTABLE
from ...schemas.stage_tables import EditedDrafts
from ...schemas.workspace import digest
from ..assemble.forms import assemble_forms
from ..assemble.goals import choose_goals
from ..extract.quotes import QUOTES_PER_TRAIT, extract_quotes
from .edit_log import InForce, in_force, remarks_under
from .releases import remark_of, sentences_of, with_releases
from .theme_edits import theme_sources, with_theme_edits


@dataclass
class Edited:
    result: Result
    edits: InForce
    held: set[str] = field(default_factory=set)
    publishable: list[str] = field(default_factory=list)
    printable: dict[str, str] = field(default_factory=dict)  # What each remark that may be quoted would print.
    # By an edit's kind and target, a hash of what it replaces now.
    sources: dict[tuple[str, str], str] = field(default_factory=dict)
    draft_paragraph: str = ""
    draft_goals: str = ""

    @property
    def stale(self) -> list[Row]:
        """The edits whose source has changed since they were made."""
        return [edit for key, edit in self.edits.items() if self.sources.get(key, edit["source"]) != edit["source"]]

    @property
    def override(self) -> str:
        return self.edits.get(("assessment", ""), {}).get("value", "")


def apply_edits(
    candidate: str, drafts: Mapping[str, Result], remarks: pl.DataFrame, edits: Iterable[Row], setup: Setup
) -> Edited:
    """`drafts` and `remarks` are the squad's, and `edits` the candidate's. One form's edits never change another."""
    edited = Edited(dict(drafts[candidate]), in_force(edits))
    remarks = with_releases(remarks, edited.edits)
    own = remarks.filter(candidate_id=candidate)
    edited.held = remarks_under(edited.edits, own, "hold")
    withheld = remarks_under(edited.edits, own, "hold", "wording")
    edited.publishable = sorted(set(own.filter(QUOTABLE)["remark_id"]) - withheld)
    left = remarks.filter(~pl.col("remark_id").is_in(sorted(edited.held))) if edited.held else remarks
    # A remark's id is a hash of its text, so one that was corrected is no longer there.
    present = set(own["remark_id"])
    present |= {
        sentence.target for remark in own.drop_nulls("sentences").to_dicts() for sentence in sentences_of(remark)
    }
    for kind in ("hold", "release", "wording"):
        targets = present | {target for other, target in edited.edits if other == kind}
        edited.sources |= {(kind, target): digest(target, target in present) for target in targets}
    _set_assessment(edited, setup)
    edited.sources |= theme_sources(edited.result, edited.edits)
    edited.result |= with_theme_edits(edited.result, edited.edits, own, edited.held)
    _set_quotes(edited, left, withheld, setup)
    _set_paragraph(edited, drafts[candidate], left, setup)
    _set_goals(edited, setup)
    edited.result["comment"] = edited.edits.get(("comment", ""), {}).get("value", "")
    edited.result["actions"] = [edit["value"] for (kind, _), edit in edited.edits.items() if kind == "action"]
    return edited


def edit_squad(
    drafts: Mapping[str, Result], remarks: pl.DataFrame, edits: pl.DataFrame, place: Place, setup: Setup
) -> EditedDrafts:
    """A squad's result tables and forms with its edits applied, and what they were before."""
    results, reviewed = dict(drafts), []
    for (candidate,), own in edits.partition_by("candidate_id", as_dict=True).items():
        if candidate in drafts:
            edited = apply_edits(candidate, drafts, remarks, own.to_dicts(), setup)
            results[candidate] = edited.result
            reviewed.append(
                {
                    "candidate_id": candidate,
                    "draft": to_json(drafts[candidate]),
                    "outdated": False,
                    "remarks_gone": False,
                }
                | {"peer_assessment": peer_assessment(edited.result), "publishable": edited.publishable}
            )
    forms = assemble_forms(results.values(), place, setup)
    return EditedDrafts(**join_results(results.values()), forms=forms, reviewed=Reviewed.of(reviewed))


def _set_assessment(edited: Edited, setup: Setup) -> None:
    [standing] = edited.result["standings"]
    edited.sources["assessment", ""] = digest(standing["assessment"])
    if edited.override not in setup.settings.rubric.marks:  # The rubric may have changed since.
        edited.edits.pop(("assessment", ""), None)
        return
    edited.result["peer_assessment"] = standing["assessment"]
    edited.result["standings"] = [
        standing | {"assessment": edited.override, "band": setup.settings.rubric.band(edited.override)}
    ]


def _set_quotes(edited: Edited, left: pl.DataFrame, withheld: set[str], setup: Setup) -> None:
    """`left` are the squad's remarks that are not held back. A quote that can no longer be printed is replaced."""
    result = edited.result
    as_written = left.filter(~pl.col("remark_id").is_in(sorted(withheld)))
    edited.printable = _printable(edited, left, as_written)
    picks = _by_trait(result["quotes"])
    put_forward = _put_forward(edited, left)
    wanted = {
        trait: _wanted_quotes(edited, trait, list(picks[trait]), put_forward[trait])
        for trait in map(_trait, quoted_under(result))
    }
    in_use = [edited.printable.get(remark_id) for remark_ids in wanted.values() for remark_id in remark_ids]
    spares = _by_trait(_picked_again(as_written, result, setup) if None in in_use else [])

    result["quotes"] = []
    for top in quoted_under(result):
        trait = _trait(top)
        unused = (remark_id for remark_id, spare in spares[trait].items() if spare["text"] not in in_use)
        chosen = [remark_id if remark_id in edited.printable else next(unused, None) for remark_id in wanted[trait]]
        for position, remark_id in enumerate(filter(None, chosen), 1):
            pick = picks[trait].get(remark_id) or ({} if remark_id in wanted[trait] else spares[trait][remark_id])
            result["quotes"].append(_quote(edited, top, position, remark_id, pick))
            in_use.append(edited.printable[remark_id])


def _printable(edited: Edited, left: pl.DataFrame, as_written: pl.DataFrame) -> dict[str, str]:
    candidate = edited.result["standings"][0]["candidate_id"]
    quotable = as_written.filter(QUOTABLE, candidate_id=candidate).select("remark_id", "printed")
    reworded = {
        remark_id: edited.edits["wording", remark_id]["value"]
        for remark_id in left.filter(candidate_id=candidate)["remark_id"]
        if ("wording", remark_id) in edited.edits
    }
    return dict(quotable.iter_rows()) | reworded


def _put_forward(edited: Edited, left: pl.DataFrame) -> defaultdict[str, dict[str, Row]]:
    """By trait, the remarks that staff released or reworded, each with the last edit that did so."""
    edits = sorted(edited.edits.values(), key=lambda edit: (edit["kind"], edit["edit_id"]))
    by_remark = {remark_of(edit["target"]): edit for edit in edits if edit["kind"] in ("release", "wording")}
    remarks = left.filter(pl.col("remark_id").is_in(list(by_remark))).sort("remark_id").to_dicts()
    return _by_trait(remark | by_remark[remark["remark_id"]] for remark in remarks)


def _wanted_quotes(edited: Edited, trait: str, picked: list[str], put_forward: dict[str, Row]) -> list[str]:
    """Staff's choice of remarks, or else the draft's. One put forward since then takes a place that is free.

    With no place free, a reworded remark replaces the draft's last pick, but never one that staff chose.
    """
    edited.sources["quotes", trait] = digest(picked)
    choice = edited.edits.get(("quotes", trait))
    wanted = choice["value"].split() if choice else list(picked)
    for remark_id, edit in put_forward.items():
        if remark_id in wanted or (choice and choice["edit_id"] > edit["edit_id"]):
            continue
        vacated = [at for at, id_ in enumerate(wanted) if id_ not in edited.printable]
        drafts_own = [at for at, id_ in enumerate(wanted) if not choice and id_ not in put_forward]
        if vacated:
            wanted[vacated[0]] = remark_id
        elif len(wanted) < QUOTES_PER_TRAIT:
            wanted.append(remark_id)
        elif drafts_own and edit["kind"] == "wording":
            wanted[drafts_own[-1]] = remark_id
    return wanted


def _quote(edited: Edited, top: Row, position: int, remark_id: str, pick: Row) -> Row:
    """`pick` is the picker's own row for this remark, and empty if staff chose it."""
    reworded = ("wording", remark_id) in edited.edits
    return {name: top[name] for name in ("candidate_id", "side", "trait")} | {
        "position": position,
        "text": edited.printable[remark_id],
        "reason": "Reworded by staff." if reworded else pick.get("reason", "Chosen by staff."),
        "remark_id": remark_id,
        "covers": [covered for covered in pick.get("covers", [remark_id]) if covered not in edited.held],
    }


def _trait(row: Row) -> str:
    return f"{row['side']}/{row['trait']}"


def _by_trait(quotes: Iterable[Row]) -> defaultdict[str, dict[str, Row]]:
    found: defaultdict[str, dict[str, Row]] = defaultdict(dict)
    for quote in quotes:
        found[_trait(quote)][quote["remark_id"]] = quote
    return found


def _picked_again(remarks: pl.DataFrame, result: Result, setup: Setup) -> list[Row]:
    return extract_quotes(
        remarks, TopTraits.of(quoted_under(result)), Themes.of(result["themes"]), setup.settings
    ).to_dicts()


def _set_paragraph(edited: Edited, draft: Result, left: pl.DataFrame, setup: Setup) -> None:
    result = edited.result
    lines = result["sentences"]
    if edited.held or any(result[name] != draft[name] for name in ("standings", "themes", "quotes")):
        lines = _written_again(result, left, setup)
    result["sentences"] = lines
    edited.draft_paragraph = paragraph_of(result)
    # A paragraph that staff wrote is keyed by the override, so it is never printed beside another one.
    key = ("paragraph", edited.override)
    edited.sources[key] = digest(edited.draft_paragraph)
    if key in edited.edits:
        by_staff = {"bin": "staff", "text": edited.edits[key]["value"], "reason": "Written by staff.", "remark_ids": []}
        result["sentences"] = [lines[0] | by_staff]


def _written_again(result: Result, remarks: pl.DataFrame, setup: Setup) -> list[Row]:
    from ..assemble.paragraph import paragraph_writer
    from ..extract.quotes.pool import TermReader

    # The store keeps no n-grams, and the page must get the very paragraph that the pipeline does.
    reader = TermReader(setup.settings.text.word_forms, setup.settings.text.glossary)
    ngrams = pl.Series("ngrams", ["|".join(reader.ngrams(text)) for text in remarks["printed"]], pl.String)
    return paragraph_writer(remarks.with_columns(ngrams), setup)(result)


def _set_goals(edited: Edited, setup: Setup) -> None:
    goals = choose_goals(edited.result, setup)
    edited.draft_goals = "\n".join(goal["text"] for goal in goals)
    edited.sources["goals", ""] = digest(edited.draft_goals)
    if edit := edited.edits.get(("goals", "")):
        behaviours = {goal["text"]: goal["behaviour"] for goal in goals}
        goals = [
            goals[0] | {"position": position, "text": text, "behaviour": behaviours.get(text)}
            for position, text in enumerate(edit["value"].splitlines(), 1)
        ]
    edited.result["goals"] = goals
