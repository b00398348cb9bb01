"""What the page shows beside a draft. Nothing here names a rater, or is in an order that depends on one."""

import secrets

from ...schemas.drafts import Row
from ...schemas.rubric import SIDES
from ...schemas.workspace import digest
from ...tasks.extract.rater_patterns import find_rater_patterns
from ...tasks.review.cautions import KINDS
from ...tasks.review.edits import Edited
from ...tasks.review.form import Form
from ...tasks.review.receipts import describe_receipt
from ...tasks.review.squad_file import SquadFile

# A pattern's id is made from its raters', so it needs a secret in it.
_SALT = secrets.token_hex()
EDITED = {
    "hold": ("Held back a remark", "Released a remark"),
    "wording": ("Reworded a remark", "Dropped a rewording"),
    "quotes": ("Chose the quotes", "Restored the draft's quotes"),
    "paragraph": ("Edited the paragraph", "Restored the draft's paragraph"),
    "comment": ("Wrote the comment", "Removed the comment"),
    "assessment": ("Overrode the assessment", "Dropped the override"),
    "action": ("Printed an action item", "Took off an action item"),
    "undo": ("Undid a change", "Undid a change"),
}


def traits_with_remarks(form: Form, edited: Edited) -> list[Row]:
    """Every trait that was named: the form's first, in its order."""
    tops = [(top["side"], top["trait"]) for side in SIDES for top in edited.result["top_traits"] if top["side"] == side]
    quotes = {quote["remark_id"]: quote for quote in edited.result["quotes"]}
    own = form.squad.remarks.filter(candidate_id=form.candidate)
    traits = []
    for (side, trait), named in own.partition_by("side", "trait", as_dict=True).items():
        written = named.filter(named["kind"] != "empty")
        holds = {id_: edited.edits.get(("hold", id_)) for id_ in written["remark_id"]}
        remarks = [
            {
                "id": id_,
                "text": same[0]["printed"] or same[0]["text"],
                "times": len(same),
                "quote": quotes.get(id_),
                "screened": _why_screened(same[0]),
                "held": id_ in edited.held,
                "hold": holds[id_],
                "wording": edited.edits.get(("wording", id_)),
                "quotable": id_ in edited.printable and (side, trait) in tops,
            }
            for id_, same in written.rows_by_key("remark_id", named=True).items()
        ]
        # Not quotes first: a row that moved at each change would lose the reader's place.
        remarks.sort(key=lambda remark: (bool(remark["screened"]), remark["text"].casefold()))
        counts = {"raters": named["rater_id"].n_unique(), "blank": named.height - written.height}
        traits.append({"side": side, "trait": trait, "on_form": (side, trait) in tops, "remarks": remarks} | counts)

    def order(entry: Row) -> tuple[int, int, int, str]:
        key = (entry["side"], entry["trait"])
        return tops.index(key) if key in tops else len(tops), SIDES.index(key[0]), -entry["raters"], key[1]

    return sorted(traits, key=order)


def _why_screened(remark: Row) -> str | None:
    if remark["kind"] != "ordinary":
        return KINDS[remark["kind"]]
    return f"does not read as {remark['side']}" if remark["wrong_side"] else None


def rater_patterns(squad: SquadFile) -> list[Row]:
    """`rater_ids` is only for a look-up."""
    rubric = squad.setup.settings.rubric
    marks = squad.marks.filter(squad.marks["mark"].is_in(rubric.marks))  # The rubric may have changed since the run.
    found = find_rater_patterns(squad.rankings, marks, squad.remarks, rubric).to_dicts()
    patterns = [row | {"id": digest(_SALT, sorted(row.items()))[:12]} for row in found]
    return sorted(patterns, key=lambda row: (row["pattern"], row["candidate_id"] or "", row["sentence"], row["id"]))


def describe_edit(edit: Row) -> str:
    text = EDITED[edit["kind"]][edit["value"] is None]
    return f"{text} under {edit['target'].partition('/')[2]}" if edit["kind"] == "quotes" else text


def history(form: Form, receipts: list[Row], lookups: list[Row]) -> list[Row]:
    """Newest first."""
    events = [row | {"what": describe_edit(row), "note": row["reason"]} for row in form.log if not row.get("elsewhere")]
    events += (
        row | {"what": f"Signed version {row['version']}", "note": row["reason"]} for row in form.readable_versions
    )
    events += (row | describe_receipt(row, receipts) for row in receipts)
    kept = [] if form.signed_elsewhere else form.squad.kept.get(form.candidate, [])
    events += (row | {"what": f"Kept version {row['version']} as signed", "note": row["reason"]} for row in kept)
    events += (row | {"what": f"Looked up who is behind a {row['kind']}", "note": None} for row in lookups)
    return sorted(events, key=lambda event: event["made_at"], reverse=True)
