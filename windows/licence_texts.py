"""The licences of all that the portable zip bundles, as one text for each package."""

import json
import re
import sys
from collections.abc import Iterable
from importlib.metadata import Distribution
from pathlib import Path

from contents import Files, is_used

_LICENCE = re.compile(r"(?!.*\.(py|pyi|docx|rtf)$).*(licen[cs]e|copying|notice).*", re.IGNORECASE)


def of_wheels(installed: Iterable[Distribution]) -> dict[str, str]:
    texts = {}
    for wheel in filter(is_used, installed):
        metadata = wheel.metadata
        terms = [*metadata.get_all("License-Expression", []), *metadata.get_all("License", [])]
        terms += [each for each in metadata.get_all("Classifier", []) if each.startswith("License")]
        files = [Path(file.locate()) for file in wheel.files or () if _LICENCE.fullmatch(str(file))]
        texts[wheel.name] = _text(
            [f"{wheel.name} {wheel.version}", *terms, *metadata.get_all("Project-URL", [])], files
        )
    return texts


def of_programs(folder: Path, taken: Files, is_trial: bool) -> dict[str, str]:
    """From conda's records of the packages that the files came from, or else from the folder's own texts."""
    names, texts = {path.relative_to(folder).as_posix() for path in taken.values()}, {}
    for record in sorted(folder.glob("conda-meta/*.json")):
        package = json.loads(record.read_bytes())
        if names.intersection(package["files"]):
            files = Path(package["extracted_package_dir"], "info", "licenses").rglob("*")
            heading = [f"{package['name']} {package['version']}, as conda-forge built it", package.get("license", "")]
            heading.append("Its recipe there names the source code. These files are unchanged, and may be replaced.")
            if not Path(package["extracted_package_dir"]).is_dir():
                sys.exit(f"conda's cache no longer has {package['name']}, with its licence. Make {folder} again.")
            texts[package["name"]] = _text(heading, [*filter(_is_text, files)])
    if texts:
        return texts
    files = [path for path in folder.rglob("*") if path.is_file() and _LICENCE.fullmatch(str(path.relative_to(folder)))]
    if not (files or is_trial):
        sys.exit(f"{folder} has no licence texts. Put them in it, or give --trial for a zip that you keep to yourself.")
    return {folder.name: _text([folder.name if files else "A trial build, not for handing on."], files)}


def _is_text(path: Path) -> bool:
    return path.is_file() and path.suffix.lower() not in (".docx", ".rtf")


def _text(heading: list[str], files: list[Path]) -> str:
    texts = (
        f"----- {path.name} -----\n\n{path.read_text(encoding='utf-8', errors='replace')}" for path in sorted(files)
    )
    return "\n\n".join(["\n".join(heading), *texts])
