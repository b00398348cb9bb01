"""What `purge` erases of transcripts."""

import json
import re

import polars as pl

from ...schemas.findings import FINDINGS
from ...schemas.store import OF_ALL_TRANSCRIPTS, OF_TRANSCRIPT
from ...schemas.transcripts import SHARED_KINDS
from ...sql.erasure import Eraser
from ...sql.transcripts import load_rosters
from ...tasks.models.actions.words import TITLES
from ...tasks.review.mentions import mention_of, stand_in
from ...tasks.text.display_names import bare_name
from ...tasks.text.folding import fold_text
from ...tasks.validate.speakers import Cast, find_casts

TRANSCRIPT_RESULTS = OF_ALL_TRANSCRIPTS | OF_TRANSCRIPT


def stored_casts(store: Eraser) -> dict[str, Cast]:
    """Over every version, withdrawn or not. Call it before the roster is erased."""
    rows = store.table("turn_rows").join(store.table("files").select("file_id", "batch"), on="file_id")
    return find_casts(rows, load_rosters(store))


def erase_cycle_transcripts(store: Eraser, casts: dict[str, Cast], cycle: str) -> None:
    store.erase(
        transcript_id=[name for name, cast in casts.items() if (cast.cycle or "").casefold() == cycle.casefold()]
    )


def erase_candidate_talk(
    store: Eraser, casts: dict[str, Cast], cycle: str, candidate: str, names: set[str]
) -> list[str]:
    """Returns the transcripts that had them."""
    in_cycle = {name: cast for name, cast in casts.items() if cast.cycle == cycle}
    for change in store.table_rows("action_changes", transcript_id=list(in_cycle), field="owner_id", value=candidate):
        store.erase(item_id=change["item_id"])
    had_them = []
    for name, cast in in_cycle.items():
        labels = [label for label, person in cast.people.items() if person and person.candidate_id == candidate]
        # Where the candidate does not speak, a name that a speaker has is that speaker's.
        taken, erased_before = f" {fold_text(' '.join(cast.people))} ", store.erased.total()
        _erase_from(store, name, labels, {own for own in names if labels or f" {fold_text(own)} " not in taken})
        had_them += [name] * (store.erased.total() > erased_before)
    return had_them


def erase_speaker(store: Eraser, casts: dict[str, Cast], typed: str, cycle: str | None) -> list[str]:
    """For someone on no roster, by the name that transcripts give them. Returns those that do."""
    found = []
    for name, cast in casts.items():
        labels = [label for label in cast.people if fold_text(label) == fold_text(typed)]
        if labels and (cycle is None or (cast.cycle or "").casefold() == cycle.casefold()):
            _erase_from(store, name, labels, name_words(labels[0]) | {labels[0]})
            found.append(name)
    return found


def name_words(label: str) -> set[str]:
    return {word for word in re.findall(r"\w[\w'’-]+", bare_name(label).strip() or label) if word.lower() not in TITLES}


def _erase_from(store: Eraser, transcript_id: str, labels: list[str], names: set[str]) -> None:
    """A private talk that the person is in goes whole, as does one named after them. Any other loses their turns."""
    if not names:
        return
    mention = mention_of(names)
    rows = store.table("turn_rows", transcript_id=transcript_id)
    kinds = set(rows.filter(pl.col("file_id") == pl.max("file_id"))["kind"].drop_nulls())
    if (labels and not (kinds and kinds <= set(SHARED_KINDS))) or mention.search(transcript_id):
        store.erase(transcript_id=transcript_id)
        return
    theirs = rows.filter(pl.col("speaker").is_in(pl.Series(labels, dtype=pl.String).implode()))
    if labels:
        store.erase(transcript_id=transcript_id, speaker=labels)
    for text in set(rows["text"]) - set(theirs["text"]):
        if (new := mention.sub(stand_in, text)) != text:
            store.execute("reword_turn", transcript_id=transcript_id, old=text, new=new)
            store.erased["others' turns that name them"] += 1
    for change in store.table_rows("action_changes", transcript_id=transcript_id):
        item = json.loads(change["item"])
        texts = (change["value"], item.get("owner"), item[FINDINGS[change["finding"]].text], item["words"])
        if theirs["turn"].is_in(item["turns"]).any() or any(mention.search(text or "") for text in texts):
            store.erase(item_id=change["item_id"])
