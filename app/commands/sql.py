"""`sql`."""

import argparse
import sys

from ...flows.inputs.words import workspace_words
from ...schemas.workspace import Workspace
from ...sql.warehouse import provisional_squads, query_warehouse
from ..cli import DONE
from ..export import add_export_options, export
from ..status import provisional_line


def sql_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("query", metavar="QUERY", help='DuckDB SQL, such as "SELECT * FROM results" or "SHOW TABLES"')
    add_export_options(parser)


def sql(options: argparse.Namespace) -> int:
    workspace = Workspace.existing(options.workspace)
    export(*query_warehouse(workspace, options.query), options)
    for cycle, iteration, units in provisional_squads(workspace):
        line = provisional_line(workspace, cycle, iteration, units, workspace_words(workspace)[cycle])
        print(f"Cycle {cycle}, iteration {iteration}. {line}", file=sys.stderr)
    return DONE
