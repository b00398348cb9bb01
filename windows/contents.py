"""Which files the portable zip takes from Python, Pango and the wheels, and under what names."""

import hashlib
import re
import sys
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution
from pathlib import Path

import pefile

Files = dict[str, Path]
# Others require these, for work that peerbrief never asks of them: Docker, and downloading models.
UNUSED_WHEELS = ("pywin32", "huggingface-hub", "hf-xet")
_UNUSED_IN_WHEELS = re.compile(
    r"(\.\.|bin|include|share)/.*|.*/(tests|__pycache__)/.*|.*\.dist-info/(?!METADATA|entry_points.txt|top_level.txt).*"
    r"|.*\.(pyi|pyx|pxd|pxi|tp|h|hpp|c|cpp|lib|a|map)"
    r"|onnxruntime/(tools|transformers|quantization|datasets)/.*|onnxruntime/capi/onnxruntime\.dll|PIL/_avif\..*"
    r"|prefect/server/database/_migrations/versions/postgresql/.*"
    r"|simplemma/strategies/dictionaries/data/(?!en\.).*|pyphen/dictionaries/(README|hyph)_(?!en_).*"
)
_UNUSED_IN_PYTHON = re.compile(
    r"Lib/(site-packages|test|idlelib|tkinter|turtledemo|ensurepip|lib2to3|pydoc_data|venv)/.*|.*/__pycache__/.*"
    r"|DLLs/(_tkinter|_test|_ctypes_test|xxlimited).*|.*\.(pdb|ico)"
)
_MIGRATIONS = "prefect/server/database/_migrations/versions/sqlite/"
# What WeasyPrint opens by name.
_PANGO = re.compile(r"(lib)?(gobject-2\.0-0|pango(ft2)?-1\.0-0|harfbuzz(-subset|-vector)?(-0)?|fontconfig-1)\.dll")
_COMPILER_RUNTIME = ("msvcp1", "vcruntime1")


def is_used(wheel: Distribution) -> bool:
    return wheel.name.replace("_", "-") not in UNUSED_WHEELS


def wheel_files(installed: Iterable[Distribution]) -> Files:
    files = (file for wheel in filter(is_used, installed) for file in wheel.files or ())
    return {_shortened(str(file)): Path(file.locate()) for file in files if not _UNUSED_IN_WHEELS.fullmatch(str(file))}


def python_files(folder: Path, wheels: Files) -> Files:
    standard = {name: path for part in ("DLLs", "Lib") for name, path in _files_in(folder / part, folder).items()}
    files = {name: path for name, path in standard.items() if not _UNUSED_IN_PYTHON.fullmatch(name)}
    # Windows has a ucrtbase.dll of its own, but Wine's lacks a part that NumPy calls.
    files |= {name: folder / name for name in ("python.exe", "python3.dll", "ucrtbase.dll") if (folder / name).exists()}
    programs = [path for path in (files | wheels).values() if path.suffix in (".exe", ".dll", ".pyd")]
    libraries, elsewhere = _libraries_for(programs, [folder / "Library" / "bin", folder])
    vendored = {path.name.lower() for path in programs}
    if missing := sorted(name for name in elsewhere - vendored if name.startswith(_COMPILER_RUNTIME)):
        sys.exit(f"{folder} lacks {', '.join(missing)}, and so may a laptop. Use conda-forge's Python, which has them.")
    return files | libraries


def pango_files(given: Path) -> Files:
    """`given` is a conda environment, or one folder of DLLs with fontconfig's settings in `fonts`."""
    is_conda = (given / "Library" / "bin").is_dir()
    folder, settings = (given / "Library" / "bin", given / "Library" / "etc") if is_conda else (given, given)
    opened = {path.name: path for path in folder.glob("*.dll") if _PANGO.fullmatch(path.name)}
    if not (any("pangoft2" in name for name in opened) and (settings / "fonts").is_dir()):
        sys.exit(f"{given} lacks Pango's DLLs or their folder `fonts`. docs/windows.md says how to get them.")
    return opened | _libraries_for(opened.values(), [folder])[0] | _files_in(settings / "fonts", settings)


def _shortened(name: str) -> str:
    """Prefect's migrations have the longest names of all. Alembic knows each by what is in it."""
    is_migration = name.startswith(f"{_MIGRATIONS}20")
    return f"{_MIGRATIONS}{hashlib.sha256(name.encode()).hexdigest()[:8]}.py" if is_migration else name


def _libraries_for(programs: Iterable[Path], folders: list[Path]) -> tuple[Files, set[str]]:
    """The DLLs in these folders that the programs need, directly or not, and the names of those that are not there."""
    on_offer = {path.name.lower(): path for folder in folders for path in folder.glob("*.dll")}
    waiting, needed = list(programs), set()
    while waiting:
        new = set(_imported_by(waiting.pop())) - needed
        needed |= new
        waiting += [on_offer[name] for name in new & on_offer.keys()]
    return {name: on_offer[name] for name in needed & on_offer.keys()}, needed - on_offer.keys()


def _imported_by(program: Path) -> Iterator[str]:
    with pefile.PE(program, fast_load=True) as image:
        image.parse_data_directories(
            [pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_IMPORT"]], import_dllnames_only=True
        )
        names = [entry.dll.decode().lower() for entry in getattr(image, "DIRECTORY_ENTRY_IMPORT", ())]
    return (name for name in names if not name.startswith("api-ms-"))  # Those are Windows itself.


def _files_in(folder: Path, top: Path) -> Files:
    return {path.relative_to(top).as_posix(): path for path in folder.rglob("*") if path.is_file()}
