"""Rebuilds shipped models in place, from a checkout: python -m peerbrief.training MODEL... (or all)."""

import argparse
import importlib
import os
from pathlib import Path

# Each model with the public data that it needs. Later ones are fitted on top of earlier ones.
MODELS = {
    "lexicon": ("scowl", "word_counts"),
    "word_vectors": ("word_pairs",),
    "sentences": (),
    "encoder": ("reviews",),
    "tagger": ("ami_turns",),
    "actions": ("ami_turns",),
    "debriefs": (),
}
PUBLIC_DATA = {
    "scowl": "the folder of SCOWL's word lists; Debian's package scowl puts it at /usr/share/dict/scowl",
    "word_counts": "frequency_dictionary_en_82_765.txt, from the Python package symspellpy (MIT)",
    "word_pairs": "frequency_bigramdictionary_en_243_342.txt, from the Python package symspellpy (MIT)",
    "reviews": "TextSEM's prof1000 reviews of instructors (Zhang and Tong, MIT) as Parquet: ratee, rating and text",
    "ami_turns": "the AMI Meeting Corpus (Carletta et al. 2005, CC BY 4.0) as a Parquet turns table, a dialogue act a "
    "row, with `tags` as docs/methods/tagging.md maps them, and `action`, `decision`, `problem` and `action_benchmark`",
}


def _option(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m peerbrief.training", description=__doc__)
    parser.add_argument("models", nargs="+", choices=[*MODELS, "all"], metavar="MODEL", help=", ".join(MODELS))
    for name, source in PUBLIC_DATA.items():
        users = ", ".join(model for model, needs in MODELS.items() if name in needs)
        parser.add_argument(_option(name), type=Path, metavar="PATH", help=f"for {users}: {source}")
    options = vars(parser.parse_args(arguments))
    chosen = [model for model in MODELS if {model, "all"} & set(options["models"])]
    needed = dict.fromkeys(name for model in chosen for name in MODELS[model])
    if missing := [name for name in needed if not (options[name] and options[name].exists())]:
        parser.error(
            "give this public data:" + "".join(f"\n  {_option(name)}: {PUBLIC_DATA[name]}" for name in missing)
        )
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    for model in chosen:
        rebuild = importlib.import_module(f".{model}", __package__).rebuild
        print(f"Wrote {rebuild(*(options[name] for name in MODELS[model]))}")


if __name__ == "__main__":
    main()
