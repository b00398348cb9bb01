"""The choice of files for the portable zip. windows/under_wine.sh tries the zip itself."""

import importlib
import json
import os
from importlib.metadata import distribution
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="under Wine the wheels are those of the zip, already cut down")


@pytest.fixture
def build(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "windows")
    return importlib.import_module


def test_wheels_lose_only_what_is_unused_and_their_paths_are_short(build):
    wheels = [distribution(name) for name in ("prefect", "simplemma", "huggingface-hub")]
    files = build("contents").wheel_files(wheels)
    migrations = [file for file in wheels[0].files if file.parent.name == "sqlite" and "versions" in file.parts]
    assert sum("versions/sqlite/" in name for name in files) == len(migrations) > 100
    assert [Path(name).stem for name in files if "dictionaries/data/" in name] == ["en"]
    assert max(map(len, files)) < 100 and not any(name.startswith("huggingface") for name in files)


def test_a_wheels_licence_and_notices_are_carried(build):
    texts = build("licence_texts").of_wheels(map(distribution, ("onnxruntime", "jinja2")))
    assert "ThirdPartyNotices.txt" in texts["onnxruntime"] and "Redistribution and use" in texts["Jinja2"]


def test_a_dll_goes_in_only_with_its_licence(build, tmp_path):
    of_programs, taken = build("licence_texts").of_programs, {"pango.dll": tmp_path / "Library/bin/pango.dll"}
    with pytest.raises(SystemExit, match="no licence texts"):
        of_programs(tmp_path, taken, False)
    (tmp_path / "conda-meta").mkdir()
    for name in ("pango", "cairo"):
        (tmp_path / name / "info/licenses").mkdir(parents=True)
        (tmp_path / name / "info/licenses/COPYING").write_text(f"The terms of {name}")
        record = {"name": name, "version": "1", "files": [f"Library/bin/{name}.dll"]}
        record["extracted_package_dir"] = str(tmp_path / name)
        (tmp_path / "conda-meta" / f"{name}.json").write_text(json.dumps(record))
    [(name, text)] = of_programs(tmp_path, taken, False).items()
    assert name == "pango" and "The terms of pango" in text
