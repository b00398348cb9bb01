"""What staff have done to a form, with the text that each change replaced and the text that it put there."""

from ...schemas.drafts import Row, paragraph_of, peer_assessment, theme_key
from ...schemas.workspace import digest
from ...tasks.review.edit_log import in_force
from ...tasks.review.form import Form
from ...tasks.review.receipts import describe_receipt
from ...tasks.review.releases import remark_of, sentences_of

EDITED = {
    "hold": ("Held back a remark", "Released a remark"),
    "release": ("Released what screening held back", "Took back a release"),
    "wording": ("Reworded a remark", "Dropped a rewording"),
    "quotes": ("Chose the quotes", "Restored the draft's quotes"),
    "theme": ("Reworded a theme", "Restored a theme's words"),
    "no_theme": ("Dropped a theme", "Brought back a theme"),
    "goals": ("Set the goals", "Restored the draft's goals"),
    "paragraph": ("Edited the paragraph", "Restored the draft's paragraph"),
    "comment": ("Wrote the comment", "Removed the comment"),
    "assessment": ("Overrode the assessment", "Dropped the override"),
    "action": ("Printed an action item", "Took off an action item"),
    "undo": ("Undid a change", "Undid a change"),
}
GONE = "(since corrected or withdrawn)"


def describe_edit(edit: Row) -> str:
    text = EDITED[edit["kind"]][edit["value"] is None]
    return f"{text} under {edit['target'].partition('/')[2]}" if edit["kind"] == "quotes" else text


def history(form: Form, receipts: list[Row], lookups: list[Row]) -> list[Row]:
    """Newest first. `texts` are pairs of a label and a text."""
    events = _edit_events(form)
    events += (
        row | {"what": f"Signed version {row['version']}", "note": row["reason"]} for row in form.readable_versions
    )
    events += (row | describe_receipt(row, receipts) for row in receipts)
    kept = [] if form.signed_elsewhere else form.squad.kept.get(form.candidate, [])
    events += (row | {"what": f"Kept version {row['version']} as signed", "note": row["reason"]} for row in kept)
    events += (row | {"what": f"Looked up who is behind a {row['kind']}", "note": None} for row in lookups)
    return sorted(({"texts": []} | event for event in events), key=lambda event: event["made_at"], reverse=True)


def _edit_events(form: Form) -> list[Row]:
    own = {str(row["edit_id"]): row for row in form.log if not row.get("elsewhere")}
    events = []
    for at, row in enumerate(form.log):
        if row.get("elsewhere"):
            continue
        edit = own.get(row["target"]) if row["kind"] == "undo" else row
        event = row | {"what": describe_edit(row), "note": row["reason"]}
        if edit:
            before, after = (in_force(form.log[:end]).get((edit["kind"], edit["target"])) for end in (at, at + 1))
            event["texts"] = [(label, text) for label, text in _texts(form, edit, before, after) if text]
            event["what"] += "" if edit is row else f": {describe_edit(edit).lower()}"
        events.append(event)
    return events


def _texts(form: Form, edit: Row, before: Row | None, after: Row | None) -> list[tuple[str, str | None]]:
    """`before` and `after` are the edits that held then, of the same thing as `edit`."""
    if edit["kind"] in ("hold", "release"):
        return [("Remark", _remark_text(form, edit["target"]))]
    if edit["kind"] == "no_theme":
        return [("Theme", _drafted_text(form, edit))]

    def text(holding: Row | None) -> str | None:
        if holding is None:
            return _drafted_text(form, edit)
        return None if holding.get("elsewhere") else _shown(form, edit["kind"], holding["value"])

    return [("Was", text(before)), ("Now", text(after))]


def _shown(form: Form, kind: str, value: str) -> str:
    if kind == "quotes":
        return "\n".join(_remark_text(form, id_) for id_ in value.split()) or "No quotes"
    return form.squad.setup.settings.rubric.mark_label(value) if kind == "assessment" else value


def _remark_text(form: Form, target: str) -> str:
    """`target` is a remark, or one sentence of it."""
    for remark in form.squad.remarks.filter(candidate_id=form.candidate, remark_id=remark_of(target)).to_dicts():
        sentences = {each.target: each.written for each in sentences_of(remark)}
        return sentences.get(target) or (remark["kind"] == "ordinary" and remark["printed"]) or remark["text"]
    return GONE


def _drafted_text(form: Form, edit: Row) -> str | None:
    """What the edit replaced in the draft. None if the draft has changed since, as its old text is not kept."""
    kind, target, edited = edit["kind"], edit["target"], form.edited
    if kind == "wording":
        return _remark_text(form, target)
    if edited is None:
        return None
    draft = form.squad.drafts[form.candidate]
    # Other edits rewrite these two, so it may be either the present text or the one from the sheets alone.
    written = {
        "paragraph": (edited.draft_paragraph, paragraph_of(draft)),
        "goals": (edited.draft_goals, "\n".join(goal["text"] for goal in draft["goals"])),
    }
    if kind in written:
        return next((text for text in written[kind] if digest(text) == edit["source"]), None)
    if edited.sources.get((kind, target)) != edit["source"]:
        return None
    match kind:
        case "assessment":
            return (mark := peer_assessment(edited.result)) and _shown(form, kind, mark)
        case "theme" | "no_theme":
            return next((theme["theme"] for theme in draft["themes"] if theme_key(theme) == target), None)
        case "quotes":
            return "\n".join(row["text"] for row in draft["quotes"] if f"{row['side']}/{row['trait']}" == target)
    return None
