"""What one upload holds: a file, or the files of a zip. Nothing is written under a name that came with it."""

import io
import zipfile
from pathlib import PureWindowsPath

from ...schemas import limits
from ...schemas.errors import InputError
from ...tasks.ingest.formats.workbook import DAMAGED_ARCHIVE, check_unpacking
from ..inputs.inbox import PASSED_OVER
from ..upkeep.backup import MARK

LONGEST_NAME = 400


def unpack(name: str, data: bytes) -> list[tuple[str, bytes]]:
    """Each file with its folders, without those that Excel and file managers leave beside the real ones."""
    if not _is_zip(name):
        return [] if _is_passed_over(name) else [(_shown(name), data)]
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = [part for part in archive.infolist() if not (part.is_dir() or _is_passed_over(part.filename))]
            _check(name, archive, parts)
            return [(_shown(f"{name[:-4]}/{part.filename}"), _read(archive, part)) for part in parts]
    except InputError:
        raise
    except DAMAGED_ARCHIVE:
        raise InputError(f"{name} is a damaged or cut-off zip. Copy or download it again.") from None


def too_large(name: str) -> InputError:
    return InputError(f"{name} is larger than {limits.MAX_FILE_BYTES // 10**6} MB, which is the limit. Split it.")


def _check(name: str, archive: zipfile.ZipFile, parts: list[zipfile.ZipInfo]) -> None:
    if archive.comment == MARK:
        raise InputError(f"{name} is a backup of a workspace, not files to take in. “peerbrief restore” opens it.")
    if not parts:
        raise InputError(f"{name} has no files in it. Pack them again, or bring them without a zip.")
    if len(parts) > limits.MAX_BROUGHT_FILES:
        raise InputError(f"{name} has more than {limits.MAX_BROUGHT_FILES:,} files, which is the limit. Split it.")
    # Python unpacks the other methods with no bound on the size.
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in archive.infolist()):
        raise InputError(f"{name} has a password, or is packed in an unusual way. Unpack it, and bring its files.")
    for part in parts:
        if _is_zip(part.filename):
            raise InputError(f"{name} has another zip in it, {part.filename}. Unpack {name}, and bring what it holds.")
        if part.file_size > limits.MAX_FILE_BYTES:
            raise too_large(f"{part.filename} in {name}")
    check_unpacking(name, archive)


def _read(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    with archive.open(part) as file:
        return file.read(part.file_size)  # With no size, it would first unpack however much there really is.


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")  # A workbook or a Word file is a zip too, by its bytes.


def _is_passed_over(name: str) -> bool:
    return any(PASSED_OVER.fullmatch(part) for part in PureWindowsPath(name).parts if part != "..")


def _shown(name: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in name[-LONGEST_NAME:])
