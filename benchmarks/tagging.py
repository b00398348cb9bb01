"""Score each tagging method on the AMI Meeting Corpus, trained on its train split and tested on dev.

    python benchmarks/tagging.py DATA [--only NAME...]

DATA/ami/turns.parquet is a turns table with `tags`, `start_s`, `end_s` and `split`. Each cell is kappa / C-value.
DATA/debriefs/turns.csv is a turns table whose `roles` hold "description" where a task is set.
"""

import argparse
import time
from pathlib import Path

import polars as pl
from peerbrief.tasks.models.tagger.turn_tagger import TurnTagger
from peerbrief.tasks.train.tagger_agreement import c_value, kappa
from peerbrief.training.tagger.orders import with_orders

TAGGERS = {
    "lsa": TurnTagger("lsa"),
    "lsa, cosine above 0.6": TurnTagger("lsa", threshold=0.6),
    "lsa+": TurnTagger("lsa+"),
    "default": TurnTagger(),
    "default, with orders": TurnTagger(),
}


def plain(turns: pl.DataFrame) -> pl.DataFrame:
    return turns.with_columns(pl.col("text").str.to_lowercase().str.replace_all(r"[^\w\s]", ""))


def merged(turns: pl.DataFrame) -> pl.DataFrame:
    """A speaker's consecutive acts as one turn with all their tags and no times, as an export would have it."""
    runs = turns.sort("transcript_id", "turn").with_columns(turn=pl.struct("transcript_id", "speaker").rle_id())
    return runs.group_by("transcript_id", "turn", "speaker", maintain_order=True).agg(
        pl.col("text").str.join(" "), pl.col("tags").list.explode(empty_as_null=False).unique()
    )


def shapes(dev: pl.DataFrame) -> dict[str, pl.DataFrame]:
    untimed = dev.drop("start_s", "end_s")
    return {
        "Acts": dev,
        "Acts, plain": plain(dev),
        "Acts, no times": untimed,
        "Acts, plain, no times": plain(untimed),
        "Merged": merged(dev),
        "Merged, plain": plain(merged(dev)),
    }


def agreement(tagger: TurnTagger, turns: pl.DataFrame) -> str:
    """Where every turn has one tag, kappa is of the likeliest tag."""
    given, found = turns["tags"], tagger.predict(turns.drop("tags"))["tags"]
    compared = found.list.head(1) if given.list.len().max() == 1 else found
    return f"{kappa(given.to_list(), compared.to_list()):.3f} / {c_value(given.to_list(), found.to_list()):.3f}"


def tasks_heard(tagger: TurnTagger, debriefs: pl.DataFrame) -> str:
    """How often `action` or `planning` is given to turns that set a task, and to the others."""
    heard = tagger.predict(debriefs)["tags"].list.eval(pl.element().is_in(["action", "planning"])).list.any()
    sets_task = debriefs["roles"].fill_null("").str.contains("description")
    return f"{heard.filter(sets_task).mean():.0%} / {heard.filter(~sets_task).mean():.0%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=TAGGERS, default=list(TAGGERS))
    arguments = parser.parse_args()
    turns = pl.read_parquet(arguments.data / "ami" / "turns.parquet")
    train, dev = turns.filter(split="train"), turns.filter(split="dev")
    tests = shapes(dev)
    debriefs = pl.read_csv(arguments.data / "debriefs" / "turns.csv")
    heads = ["Method", *tests, "Unsure", "Right if sure / unsure", "Tasks / other turns", "Fit, s", "Tag, s"]
    print(f"| {' | '.join(heads)} |\n{'|---' * len(heads)}|")
    for name in arguments.only:
        started = time.process_time()
        tagger = TAGGERS[name].fit(with_orders(train) if "orders" in name else train)
        fitted = time.process_time()
        predicted = tagger.predict(dev)
        seconds = f"{fitted - started:.0f} | {time.process_time() - fitted:.1f}"
        right, unsure = predicted["tags"].list.first() == dev["tags"].list.first(), predicted["unsure"]
        flags = f"{unsure.mean():.1%} | {right.filter(~unsure).mean():.0%} / {right.filter(unsure).mean():.0%}"
        cells = " | ".join(agreement(tagger, test) for test in tests.values())
        print(f"| {name} | {cells} | {flags} | {tasks_heard(tagger, debriefs)} | {seconds} |", flush=True)


if __name__ == "__main__":
    main()
