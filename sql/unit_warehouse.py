"""The warehouse, or only some squads' part of it under the same names, so that the same queries read either."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import duckdb

from ..schemas.warehouse import TABLES, VIEWS
from ..schemas.workspace import Workspace
from .store import OFFLINE, identifier, literal

# A table is cut by the first of these whose columns it has. One that has none is about everybody, and is left out.
CUTS = {
    "own_squads": ("cycle", "company", "platoon", "squad"),
    "own_results": ("cycle", "iteration", "candidate_id"),
    "own_talks": ("transcript_id",),
}
# The one view that a part has. The others add up or compare across units.
OWN_RANK_CHANGES = """
CREATE VIEW rank_changes AS FROM warehouse.rank_changes SEMI JOIN own_results USING (cycle, iteration, candidate_id)
SEMI JOIN (SELECT cycle, iteration AS previous_iteration, candidate_id FROM own_results)
    USING (cycle, previous_iteration, candidate_id)
"""


class Part(NamedTuple):
    squads: Collection[tuple[str, ...]]  # Each as its cycle, company, platoon and squad.
    talks: Collection[str]


def table_names(*, whole: bool) -> list[str]:
    return sorted(TABLES | VIEWS if whole else filter(_cut_of, TABLES))


def read_table(workspace: Workspace, name: str, part: Part | None) -> tuple[list[str], list[tuple[Any, ...]]]:
    """The column names and rows."""
    with open_warehouse(workspace, part) as connection:
        result = connection.execute(f"FROM {identifier(name)}")
        return [column[0] for column in result.description], result.fetchall()


@contextmanager
def open_warehouse(workspace: Workspace, part: Part | None = None) -> Iterator[duckdb.DuckDBPyConnection]:
    with duckdb.connect(config=OFFLINE | {"temp_directory": str(workspace.scratch)}) as connection:
        connection.execute(f"ATTACH {literal(workspace.warehouse)} AS warehouse (READ_ONLY)")
        if part is None:
            connection.execute("USE warehouse")
        else:
            _cut_to(connection, part)
        yield connection


def _cut_to(connection: duckdb.DuckDBPyConnection, part: Part) -> None:
    connection.execute(
        "CREATE TABLE own_squads AS SELECT key[1] AS cycle, key[2] AS company, key[3] AS platoon, key[4] AS squad "
        "FROM (SELECT unnest(?::TEXT[][]) AS key)",
        [[list(squad) for squad in part.squads]],
    )
    connection.execute("CREATE TABLE own_talks AS SELECT unnest(?::TEXT[]) AS transcript_id", [list(part.talks)])
    connection.execute(
        "CREATE TABLE own_results AS SELECT cycle, iteration, candidate_id "
        "FROM warehouse.results SEMI JOIN own_squads USING (cycle, company, platoon, squad)"
    )
    for name in table_names(whole=False):
        cut, table = _cut_of(name), identifier(name)
        key = ", ".join(CUTS[cut])
        connection.execute(f"CREATE VIEW {table} AS FROM warehouse.{table} SEMI JOIN {cut} USING ({key})")
    connection.execute(OWN_RANK_CHANGES)


def _cut_of(table: str) -> str:
    columns = TABLES[table].column_types().keys()
    return next((name for name, key in CUTS.items() if columns >= set(key)), "")
