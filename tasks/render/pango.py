"""Finds Pango, which draws the PDFs, so that nobody has to set a variable.

It imports nothing of ours, since start.py asks it before anything is installed.
"""

import ctypes
import ctypes.util
import os
import sys
from pathlib import Path

INSTALL_PANGO = """Pango, which draws the PDFs, is missing. Install it, and try again:
    Debian, Ubuntu:  sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
    macOS:           brew install pango
    Windows:         in peerbrief's own folder, with Miniforge, which needs no administrator:
                     conda create -p .pango -c conda-forge pango"""
# Homebrew on Apple's processors and on Intel's, MacPorts, and the rest of the list that setting one replaces.
MACOS_FOLDERS = ("/opt/homebrew/lib", "/usr/local/lib", "/opt/local/lib", "~/lib", "/usr/lib")
# Where WeasyPrint looks by itself.
WINDOWS_FOLDERS = (r"C:\msys64\ucrt64\bin", r"C:\msys64\mingw64\bin", r"C:\Program Files\GTK3-Runtime Win64\bin")
CLONE = Path(__file__).parents[2]


def find_pango() -> bool:
    """Sets what WeasyPrint reads when it is imported, and returns whether Pango is there. It takes milliseconds."""
    if sys.platform == "win32":
        return _find_on_windows()
    if sys.platform == "darwin":
        return _find_on_macos()
    try:
        return bool(ctypes.CDLL("libpangoft2-1.0.so.0"))
    except OSError:
        return False


def _find_on_windows() -> bool:
    given = [Path(folder) for folder in os.environ.get("WEASYPRINT_DLL_DIRECTORIES", "").split(";") if folder]
    portable = Path(sys.prefix, "pango")
    condas = [CLONE / ".pango", sys.base_prefix, *filter(None, [os.environ.get("CONDA_PREFIX")])]
    for folder in (portable, *given, *(Path(conda, "Library", "bin") for conda in condas), *map(Path, WINDOWS_FOLDERS)):
        if any(folder.glob("*pangoft2-1.0-0.dll")):
            if folder not in given:
                os.environ["WEASYPRINT_DLL_DIRECTORIES"] = str(folder.resolve())
            # Windows adds no ".dll" to a name with a dot in it, so WeasyPrint finds most of these only on the path.
            if str(folder.resolve()) not in (path := os.environ.get("PATH", "")).split(";"):
                os.environ["PATH"] = f"{folder.resolve()};{path}"
            for settings in (folder / "fonts", folder.parent / "etc" / "fonts"):
                if settings.is_dir():
                    os.environ.setdefault("FONTCONFIG_PATH", str(settings.resolve()))
            return True
    return False


def _find_on_macos() -> bool:
    """python.org's Python does not look in Homebrew's folder. `find_library` reads this variable at each call."""
    given = os.environ.get("DYLD_FALLBACK_LIBRARY_PATH", "").split(":")
    folders = dict.fromkeys(filter(None, [*given, *map(os.path.expanduser, MACOS_FOLDERS)]))
    os.environ["DYLD_FALLBACK_LIBRARY_PATH"] = ":".join(folders)
    return ctypes.util.find_library("pangoft2-1.0") is not None
