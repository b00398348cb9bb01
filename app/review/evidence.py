"""What the page shows beside a draft. Nothing here names a rater, or is in an order that depends on one."""

import secrets

from ...schemas.drafts import Row, on_form, quoted_under, theme_key
from ...schemas.rubric import REMARK_SIDES, SIDES
from ...schemas.workspace import digest
from ...tasks.extract.rater_patterns import find_rater_patterns
from ...tasks.review.cautions import KINDS
from ...tasks.review.edits import Edited
from ...tasks.review.form import Form
from ...tasks.review.releases import release_of, sentences_of, with_releases
from ...tasks.review.squad_file import SquadFile

# A pattern's id is made from its raters', so it needs a secret in it.
_SALT = secrets.token_hex()


def traits_with_remarks(form: Form, edited: Edited) -> list[Row]:
    """Every trait that was named: the form's first, in its order."""
    tops = [
        (top["side"], top["trait"])
        for side in REMARK_SIDES
        for top in quoted_under(edited.result)
        if top["side"] == side
    ]
    quotes = {quote["remark_id"]: quote for quote in edited.result["quotes"]}
    own = form.squad.remarks.filter(candidate_id=form.candidate)
    as_released = dict(with_releases(own, edited.edits).select("remark_id", "printed").iter_rows())
    traits = []
    for (side, trait), named in own.partition_by("side", "trait", as_dict=True).items():
        written = named.filter(named["kind"] != "empty")
        holds = {id_: edited.edits.get(("hold", id_)) for id_ in written["remark_id"]}
        remarks = [
            {
                "id": id_,
                "text": as_released[id_] or same[0]["text"],
                "order": (bool(_why_screened(same[0])), (same[0]["printed"] or same[0]["text"]).casefold()),
                "times": len(same),
                "quote": quotes.get(id_),
                "screened": _why_screened(same[0]),
                "prints": id_ in edited.printable,
                "release": edited.edits.get(("release", id_)),
                "can_release": bool(same[0]["sentences"]),
                "cuts": _cuts(same[0], edited),
                "held": id_ in edited.held,
                "hold": holds[id_],
                "wording": edited.edits.get(("wording", id_)),
                "quotable": id_ in edited.printable and (side, trait) in tops,
            }
            for id_, same in written.rows_by_key("remark_id", named=True, include_key=True).items()
        ]
        # Not quotes first: a row that moved at each change would lose the reader's place.
        remarks.sort(key=lambda remark: remark["order"])
        counts = {"raters": named["rater_id"].n_unique(), "blank": named.height - written.height}
        traits.append({"side": side, "trait": trait, "on_form": (side, trait) in tops, "remarks": remarks} | counts)

    def order(entry: Row) -> tuple[int, int, int, str]:
        key = (entry["side"], entry["trait"])
        return tops.index(key) if key in tops else len(tops), REMARK_SIDES.index(key[0]), -entry["raters"], key[1]

    return sorted(traits, key=order)


def themes_with_remarks(form: Form, edited: Edited) -> list[Row]:
    """Every theme of the draft, also one that staff dropped. Its remarks are in the order of their words."""
    own = form.squad.remarks.filter(candidate_id=form.candidate)
    texts = {
        id_: printed if kind == "ordinary" else text
        for id_, kind, printed, text in own["remark_id", "kind", "printed", "text"].rows()
    }
    drafted, themes = form.squad.drafts[form.candidate]["themes"], []
    for theme in (theme for side in SIDES for theme in drafted if theme["side"] == side):
        key, counted = theme_key(theme), set(theme["remark_ids"]) - edited.held
        same = (each for each in edited.result["themes"] if each["behaviour"] == theme["behaviour"])
        now = next((each for each in same if set(each["remark_ids"]) == counted), None)
        remarks = [
            {"id": id_, "text": texts[id_], "held": id_ in edited.held, "shown": id_ in theme["shown_in"]}
            for id_ in theme["remark_ids"]
            if id_ in texts
        ]
        themes.append(
            (now or theme)
            | {"key": key, "counts": bool(now), "on_form": bool(now and on_form([now], now["side"]))}
            | {"wording": edited.edits.get(("theme", key)), "dropped": edited.edits.get(("no_theme", key))}
            | {"remarks": sorted(remarks, key=lambda remark: remark["text"].casefold())}
        )
    return themes


def _why_screened(remark: Row) -> str | None:
    """Why none of it is printed."""
    if remark["printed"]:
        return f"does not read as {remark['side']}" if remark["wrong_side"] else None
    return KINDS["doubtful" if any(each.cut_as == "doubtful" for each in sentences_of(remark)) else remark["kind"]]


def _cuts(remark: Row, edited: Edited) -> list[Row]:
    """The sentences that were cut, unless there is only one."""
    sentences = sentences_of(remark)
    return [
        {"text": each.written, "why": KINDS[each.cut_as], "target": each.target}
        | {"release": release_of(each, edited.edits)}
        for each in sentences
        if each.cut_as and len(sentences) > 1 and remark["kind"] not in ("concern", "abusive", "unread")
    ]


def rater_patterns(squad: SquadFile) -> list[Row]:
    """`rater_ids` is only for a look-up."""
    rubric = squad.setup.settings.rubric
    marks = squad.marks.filter(squad.marks["mark"].is_in(rubric.marks))  # The rubric may have changed since the run.
    found = find_rater_patterns(squad.rankings, marks, squad.remarks, rubric).to_dicts()
    patterns = [row | {"id": digest(_SALT, sorted(row.items()))[:12]} for row in found]
    return sorted(patterns, key=lambda row: (row["pattern"], row["candidate_id"] or "", row["sentence"], row["id"]))
