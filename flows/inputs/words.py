"""Each cycle's words, for messages. They are read from the store alone, so that `status` starts at once."""

import json
from collections import defaultdict
from collections.abc import Mapping

from ...schemas.school_words import Words
from ...schemas.workspace import Workspace
from ...sql.store import Store, open_store


def cycle_words(store: Store) -> Mapping[str | None, Words]:
    """Of the rubric that each was last run under. Any other key, such as None, gives the newest cycle's."""
    kept = {row["cycle"]: Words.of(json.loads(row["rubric"])) for row in store.table_rows("rubrics")}
    newest = next((kept[row["cycle"]] for row in store.rows("newest_cycle") if row["cycle"] in kept), Words())
    return defaultdict(lambda: newest, kept)


def workspace_words(workspace: Workspace) -> Mapping[str | None, Words]:
    if not workspace.store.exists():
        return defaultdict(Words)
    with open_store(workspace) as store:
        return cycle_words(store)
