"""The tables whose columns staff are shown: one for each set of headers that is in doubt, or that they chose for."""

from dataclasses import replace
from functools import partial

from ...schemas.errors import InputError
from ...schemas.settings import Settings
from ...schemas.workspace import digest
from ...tasks.ingest.samples import Sample, sample_of
from ...tasks.ingest.tables.known import Known
from .planned_file import PlannedFile
from .readings import Reader

MOST_SAMPLES = 8


def column_samples(
    reader: Reader, files: list[PlannedFile], settings: Settings, known: Known, chosen: set[str], *, of_sheets: bool
) -> list[Sample]:
    """`chosen` has the headers that were mapped. `of_sheets` adds the first sheets, to judge a rubric by."""
    conditions = digest(settings.model_dump_json(), [rows.height for rows in known.rosters])
    first = next((file for file in files if of_sheets and file.has_sheets and not file.left_out), None)
    found: dict[tuple[str, ...], Sample] = {}
    for file in files:
        in_doubt = isinstance(file.reading, InputError) or "unread_column" in file.reading["problems"]["code"]
        if file.left_out == "needless" or not (in_doubt or chosen or file is first):
            continue
        work = partial(sample_of, file.brought.name, file.incoming.data, settings, known)
        if sample := reader.once(work, "sample", conditions, file.brought.name, file.brought.sha256):
            headers = tuple(column.header for column in sample.columns)
            if (in_doubt or file is first or chosen.intersection(headers)) and len(found) < MOST_SAMPLES:
                found.setdefault(headers, replace(sample, in_doubt=in_doubt))
            file.has_sample = headers in found and any(column.name is None for column in sample.columns)
    return list(found.values())
