"""Turns what staff ask for into an edit record."""

import re
from dataclasses import dataclass

from ...reports.catalogue import as_clause
from ...schemas.drafts import Row, quoted_under, theme_key
from ...schemas.errors import InputError
from ...schemas.results import MOST_GOALS
from ...schemas.rubric import FIRST_TEXT_SLOT
from ..assemble.paragraph.facts import series
from ..extract.quotes import QUOTES_PER_TRAIT
from .edit_log import EDIT_CONTENT, in_force
from .edits import Edited
from .form import SIGNED_ELSEWHERE, Form
from .releases import remark_of, sentences_of

_BULLET = re.compile(r"^\s*(\d[.)]|[-*•])\s+")


class Conflict(InputError):
    """The form is no longer the one that the page showed."""


@dataclass(frozen=True)
class Change:
    """`verb` is a kind of edit, or quote, unquote, keep, drop, undo or redo. Empty `text` goes back to the draft."""

    verb: str
    target: str = ""
    text: str = ""
    reason: str = ""


def check_version(form: Form, seen: str) -> None:
    if form.signed_elsewhere:
        raise InputError(SIGNED_ELSEWHERE)
    if seen == form.version:
        return
    edit, _, rest = seen.partition(".")
    if form.log and edit != str(form.last_edit):
        since = int(edit) if edit.isdecimal() and len(edit) < 19 else form.last_edit
        raise saved_by([row for row in form.log if row["edit_id"] > since] or form.log[-1:])
    if form.signed and not rest.startswith(f"{len(form.versions)}."):
        raise Conflict(f"{form.signed['made_by']} has signed this form since you opened it.")
    raise Conflict("A run has changed this draft since you opened it.")


def saved_by(edits: list[Row]) -> Conflict:
    names = list(dict.fromkeys(edit["made_by"] for edit in edits))
    saved = "has saved a change" if len(names) == 1 else "have saved changes"
    return Conflict(f"{series(names)} {saved} to this form since you opened it.")


def edit_record(form: Form, change: Change, seen: str) -> Row | None:
    """None if it would change nothing. `seen` is the version of the form that the page showed."""
    check_version(form, seen)
    if form.edited is None:
        raise InputError(form.squad.words("This candidate has no draft to edit."))
    return _redone(form) if change.verb == "redo" else _new_edit(form, form.edited, change)


def _redone(form: Form) -> Row:
    """With its old source, so that it asks to be kept or dropped if the sheets have changed since."""
    if (undone := form.redoable) is None:
        raise InputError("There is nothing to redo.")
    return {name: undone[name] for name in EDIT_CONTENT}


def _new_edit(form: Form, edited: Edited, change: Change) -> Row | None:
    kind, target, value, reason = _as_edit(form, edited, change)
    source = edited.sources.get((kind, target), "")
    edit = {"kind": kind, "target": target, "value": value, "source": source, "reason": reason}
    holding = in_force(form.log).get((kind, target))
    is_same = all(holding[name] == edit[name] for name in EDIT_CONTENT) if holding else value is None
    return None if is_same and kind != "undo" else edit


def _as_edit(form: Form, edited: Edited, change: Change) -> tuple[str, str, str | None, str | None]:
    text, reason = change.text.strip() or None, change.reason.strip() or None
    match change.verb:
        case "undo":
            if form.undoable is None:
                raise InputError("There is nothing to undo.")
            return "undo", str(form.undoable["edit_id"]), None, None
        case "keep" | "drop":
            edit = next((edit for edit in edited.edits.values() if str(edit["edit_id"]) == change.target), None)
            if edit is None:
                raise InputError("That edit no longer holds.")
            return edit["kind"], edit["target"], edit["value"] if change.verb == "keep" else None, edit["reason"]
        case "hold":
            return "hold", _remark(form, change.target)["remark_id"], "held", reason
        case "release":
            return "release", _held_back(form, change.target), "released", reason
        case "wording":
            return "wording", change.target, text and _reworded(_remark(form, change.target), text), None
        case "quote" | "unquote":
            return (
                "quotes",
                *_quotes(edited, _remark(form, change.target), text if change.verb == "quote" else None),
                None,
            )
        case "paragraph":
            return "paragraph", edited.override, None if text == edited.draft_paragraph else text, None
        case "theme":
            drafted = _theme(form, change.target)["theme"]
            words = text and as_clause(
                " ".join(text.removeprefix(f"{form.squad.setup.settings.rubric.subject} ").split())
            )
            return "theme", change.target, None if words == drafted else words or None, None
        case "no_theme":
            return "no_theme", theme_key(_theme(form, change.target)), "dropped", reason
        case "goals":
            return "goals", "", None if (goals := _goals(change.text)) == edited.draft_goals else goals or None, None
        case "comment":
            return "comment", "", text, None
        case "assessment":
            rubric = form.squad.setup.settings.rubric
            if text and not (rubric.asks("mark") and text in rubric.marks):
                raise InputError("That is not a mark of the rubric. Choose one from the list.")
            if not (text or edited.override):
                raise InputError("The list still has the peers' assessment. Choose another to override it, or cancel.")
            if text and not reason:
                raise InputError("An override needs a reason. Give one, and save again.")
            return "assessment", "", text, reason
        case "action":
            if not form.action_items.get(change.target, {}).get("shared"):
                raise InputError("Only an open item of a debrief or an exercise can be printed.")
            return "action", change.target, form.action_text(change.target), None
    raise InputError("There is no such change. Load the page again.")


def _remark(form: Form, remark_id: str) -> Row:
    found = form.squad.remarks.filter(candidate_id=form.candidate, remark_id=remark_id)
    if found.is_empty():
        raise InputError(form.squad.words("That remark is no longer among this candidate's. Load the page again."))
    return found.row(0, named=True)


def _theme(form: Form, key: str) -> Row:
    """As the sheets alone give it."""
    for theme in form.squad.drafts[form.candidate]["themes"]:
        if theme_key(theme) == key:
            return theme
    raise InputError(form.squad.words("That theme is no longer among this candidate's. Load the page again."))


def _goals(text: str) -> str:
    goals = [" ".join(_BULLET.sub("", line).split()) for line in text.splitlines()]
    if len(goals := list(filter(None, goals))) > MOST_GOALS:
        raise InputError(f"A form has at most {MOST_GOALS} goals, one on each line. Take out or join some lines.")
    return "\n".join(goals)


def _held_back(form: Form, target: str) -> str:
    sentences = sentences_of(_remark(form, remark_of(target)))
    if not sentences or target not in (remark_of(target), *(each.target for each in sentences if each.cut_as)):
        raise InputError("Screening did not hold that back, so there is nothing to release. Load the page again.")
    return target


def _reworded(remark: Row, text: str) -> str | None:
    def words(text: str) -> str:
        return re.sub(r"\W+", " ", f" {text.casefold()} ")

    if remark["kind"] == "empty":
        raise InputError("The rater wrote nothing here, so there is nothing to reword. Use your own comment.")
    cut = [each for each in sentences_of(remark) if each.cut_as not in (None, "dependent")]
    if remark["wrong_side"] or (remark["kind"] != "ordinary" and not remark["printed"]):
        held = [remark["text"], remark["printed"], " ".join(each.printed for each in sentences_of(remark))]
    else:
        held = [wording for each in cut for wording in (each.written, each.printed)]
    if any(words(old) in words(text) for old in held if old.strip()):
        raise InputError("Screening held these words back. Change them, or release them if they are safe.")
    return None if text == remark["printed"] else " ".join(text.split())


def _quotes(edited: Edited, remark: Row, slot: str | None) -> tuple[str, str]:
    """The trait, and its quotes with the remark in a slot or, with no slot, without it."""
    trait, remark_id = (remark["side"], remark["trait"]), remark["remark_id"]
    heading = "question" if remark["slot"] >= FIRST_TEXT_SLOT else "trait"
    if trait not in {(top["side"], top["trait"]) for top in quoted_under(edited.result)}:
        raise InputError(f"This remark's {heading} is not on the form, so it cannot be quoted.")
    ids = [quote["remark_id"] for quote in edited.result["quotes"] if (quote["side"], quote["trait"]) == trait]
    if slot is None:
        return "/".join(trait), " ".join(id_ for id_ in ids if id_ != remark_id)
    if remark_id not in edited.printable:
        raise InputError("This remark is held back, so it cannot be quoted as it is.")
    if slot not in map(str, range(1, QUOTES_PER_TRAIT + 1)):
        raise InputError(f"A {heading} has {QUOTES_PER_TRAIT} places for quotes. Choose one of them.")
    if remark_id in ids:
        at, now = min(int(slot), len(ids)) - 1, ids.index(remark_id)
        ids[at], ids[now] = ids[now], ids[at]
    else:
        ids[int(slot) - 1 : int(slot)] = [remark_id]
    return "/".join(trait), " ".join(ids)
