"""Where in the inbox each file goes. It takes the place of another only if it is a correction of that one."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from ...schemas.errors import InputError
from ...schemas.workspace import Workspace, unique_name
from ..inputs.inbox import InputFile, numbered_paths, place_folders
from ..inputs.new_files import Incoming
from .planned_file import PlannedFile
from .readings import Reading, corrects


def choose_targets(
    workspace: Workspace, files: list[PlannedFile], unit: str | None, read: Callable[[Incoming], Reading]
) -> None:
    """A unit has a folder of its own, so that its files never replace another's."""
    base = workspace.inbox / f"unit-{unique_name(unit.casefold())}" if unit else workspace.inbox
    # Without case, as on Windows and macOS.
    lying = {str(path).casefold(): path for path in base.rglob("*")}
    taken: set[str] = set()

    @cache
    def reading_of(path: Path) -> Reading | None:
        source = InputFile(path, path.name, None, None, None)
        try:
            return read(Incoming(source, *source.read()))
        except InputError:
            return None

    for file in files:
        folder = base.joinpath(*place_folders(file.brought.cycle, file.iteration, file.brought.kind))
        for path in numbered_paths(folder / file.brought.name):
            key = str(path).casefold()
            if key in taken:
                continue
            earlier = reading_of(lying[key]) if key in lying else None
            if key not in lying or (earlier is not None and corrects(file.reading, earlier, file.iteration)):
                file.target = lying.get(key, path)
                taken.add(key)
                break
