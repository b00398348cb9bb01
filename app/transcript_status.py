"""Where the transcripts stand. No transcript or speaker is named."""

from typing import Any

from ..flows.runtime.outputs import Outputs
from ..schemas.typed_commands import command_line, shown
from ..schemas.wording import counted
from ..schemas.workspace import PRIVATE_REPORTS, SHARED_REPORTS, Workspace
from ..sql.store import Store


def read_transcript_status(store: Store, outputs: Outputs) -> list[dict[str, Any]]:
    """An entry for the shared transcripts and one for the private, where there are any."""
    return [
        row
        | {
            "transcripts": len(row["reports"]),
            "reports": sum(outputs.intact(path) is not None for path in row["reports"]),
            "folder": SHARED_REPORTS if row["shared"] else PRIVATE_REPORTS,
            "predictor": store.table_rows("predictor_scores", shared=row["shared"]),
        }
        for row in store.rows("transcript_status")
    ]


def transcript_lines(entries: list[dict[str, Any]], workspace: Workspace) -> list[str]:
    lines = []
    for entry in entries:
        title = "Debrief and exercise transcripts" if entry["shared"] else "Private transcripts"
        folder = shown(workspace.root / entry["folder"])
        lines.append(f"{title}: {entry['reports']:,} of {entry['transcripts']:,} reports in {folder}")
        if entry["predictor"]:
            lines.append(f"  Predicted scores: {entry['predicted']:,}. {entry['predictor'][0]['note']}")
        if measured := [row for row in entry["predictor"] if row["r"] is not None]:
            figures = (f"{row['predictor']} {row['r']:.2f} ({row['low']:.2f} to {row['high']:.2f})" for row in measured)
            lines.append(f"  Held-out r: {', '.join(figures).replace('_', ' ')}.")
        if not entry["shared"]:
            lines.append("  To share one, move it to inbox/debrief/ or inbox/exercise/, or run it with --kind.")
    if items := sum(entry["open_items"] for entry in entries):
        lines.append(f"{counted(items, 'open action item')}: {command_line(workspace, 'actions')}")
    return lines
