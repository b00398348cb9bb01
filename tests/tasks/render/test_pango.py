import ctypes.util
import os
import sys
from ctypes.macholib.dyld import dyld_find

import pytest
from peerbrief.tasks.render import pango

VARIABLES = ("WEASYPRINT_DLL_DIRECTORIES", "FONTCONFIG_PATH", "CONDA_PREFIX", "DYLD_FALLBACK_LIBRARY_PATH")


@pytest.fixture
def machine(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", {name: value for name, value in os.environ.items() if name not in VARIABLES})
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "app"))
    monkeypatch.setattr(sys, "base_prefix", str(tmp_path / "miniforge"))
    monkeypatch.setattr(pango, "CLONE", tmp_path / "clone")
    monkeypatch.setattr(pango, "WINDOWS_FOLDERS", ())
    return tmp_path


@pytest.mark.parametrize(
    ("library", "settings"),
    [
        ("app/pango/libpangoft2-1.0-0.dll", "app/pango/fonts"),
        ("clone/.pango/Library/bin/pangoft2-1.0-0.dll", "clone/.pango/Library/etc/fonts"),
        ("miniforge/Library/bin/pangoft2-1.0-0.dll", "miniforge/Library/etc/fonts"),
    ],
)
def test_windows_needs_no_variable(machine, library, settings):
    assert not pango._find_on_windows()
    for folder in ((machine / library).parent, machine / settings):
        folder.mkdir(parents=True)
    (machine / library).touch()
    assert pango._find_on_windows() and pango._find_on_windows()
    assert os.environ["WEASYPRINT_DLL_DIRECTORIES"] == str((machine / library).parent)
    assert os.environ["PATH"].split(";").count(str((machine / library).parent)) == 1
    assert os.environ["FONTCONFIG_PATH"] == str(machine / settings)


@pytest.mark.skipif(os.name == "nt", reason="its paths have a colon")
def test_macos_looks_in_homebrews_folder_and_keeps_the_users_own(machine, monkeypatch):
    def as_on_macos(name):
        return dyld_find(f"lib{name}.dylib")

    monkeypatch.setattr(ctypes.util, "find_library", as_on_macos)
    monkeypatch.setattr(pango, "MACOS_FOLDERS", (str(machine),))
    (machine / "libpangoft2-1.0.dylib").touch()
    os.environ["DYLD_FALLBACK_LIBRARY_PATH"] = "/mine"
    assert pango._find_on_macos() and pango._find_on_macos()
    assert os.environ["DYLD_FALLBACK_LIBRARY_PATH"] == f"/mine:{machine}"
