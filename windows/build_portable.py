"""Builds the portable zip for Windows, on any system. It needs uv and pefile. See docs/windows.md."""

import argparse
import shutil
import subprocess
import sys
import tempfile
import zipfile
from importlib.metadata import distributions
from pathlib import Path

import licence_texts
from contents import Files, pango_files, python_files, wheel_files

HERE = Path(__file__).parent
CLONE = HERE.parent
FOR_THE_USER = ("peerbrief.cmd", "Read me.txt")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", type=Path, required=True, metavar="DIR", help="conda-forge's Python for Windows")
    parser.add_argument("--pango", type=Path, required=True, metavar="DIR", help="its Pango, or a folder of DLLs")
    parser.add_argument("--trial", action="store_true", help="allow DLLs that come with no licence; not for handing on")
    parser.add_argument("-o", "--output", type=Path, default=CLONE / "dist" / "peerbrief.zip", metavar="ZIP")
    options = parser.parse_args()
    version = python_version(options.python)
    pango = pango_files(options.pango)
    texts = licence_texts.of_programs(options.pango, pango, options.trial)
    with tempfile.TemporaryDirectory() as scratch:
        installed = list(distributions(path=[str(install_wheels(Path(scratch), version))]))
        wheels = wheel_files(installed)
        python = python_files(options.python, wheels)
        texts |= licence_texts.of_programs(options.python, python, options.trial) | licence_texts.of_wheels(installed)
        files = under("app", python | under("pkg", wheels) | under("pango", pango))
        written = {f"licences/{name}.txt": text for name, text in texts.items()}
        written |= {name: (HERE / name).read_text(encoding="utf-8") for name in FOR_THE_USER}
        # With this file Python looks nowhere else, whatever the laptop's own Python has set.
        written[f"app/python{version.replace('.', '')}._pth"] = ".\nDLLs\nLib\npkg\n"
        write_zip(options.output, files, written)


def python_version(folder: Path) -> str:
    for library in folder.glob("python3??.dll"):
        return f"3.{library.stem[-2:]}"
    sys.exit(f"{folder} has no python3NN.dll. Give --python the folder that has a Windows python.exe.")


def install_wheels(scratch: Path, version: str) -> Path:
    """pip would choose the wheels by the markers of the system that it runs on."""
    if not (uv := shutil.which("uv")):
        sys.exit("uv is missing. Install it: pip install uv")
    subprocess.run([uv, "build", "--quiet", "--out-dir", scratch, CLONE], check=True)
    for_windows = ["--python-platform", "windows", "--python-version", version, "--only-binary", ":all:"]
    install = [uv, "pip", "install", "--quiet", *for_windows, "--constraint", "requirements.lock"]
    subprocess.run([*install, "--target", scratch / "pkg", *scratch.glob("*.whl")], check=True, cwd=CLONE)
    return scratch / "pkg"


def under(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": source for name, source in files.items()}


def write_zip(path: Path, files: Files, written: dict[str, str]) -> None:
    """It has no top folder, since Windows makes one of the zip's name."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, text in sorted(written.items()):
            archive.writestr(name, text.replace("\n", "\r\n"))
        for name, source in sorted(files.items()):
            archive.write(source, name)
        entries = archive.infolist()
    unpacked, longest = sum(entry.file_size for entry in entries), max(len(entry.filename) for entry in entries)
    print(f"{path}: {path.stat().st_size / 1e6:.0f} MB, and {unpacked / 1e6:.0f} MB unpacked.")
    print(f"It has {len(entries):,} files. The longest path has {longest} characters.")


if __name__ == "__main__":
    main()
