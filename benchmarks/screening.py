"""Score screening on labelled remarks: python benchmarks/screening.py [DATA]

DATA may hold `screening.csv` (remark, kind) and `squad/` (roster.csv, sheets.csv, and labels.csv with rater_id,
ratee_id, side, slot and kind for each remark that is not ordinary). The corpus's test parts are always scored.
"""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path

import polars as pl
from peerbrief.schemas.rubric import SIDES
from peerbrief.tasks.extract.screening import screen_squad, wrong_side
from peerbrief.tasks.models.screener.features import CORPUS
from peerbrief.tasks.models.screener.scorer import TextScorer, shipped
from peerbrief.training.screener import screen_corpus, side_corpus, train_screen, train_side

# The other people whom the test parts name.
TEST_ROSTER = ("Petrakis", "Lindqvist", "Young", "Best", "Okafor", "Long", "Tomasz", "Price", "Hill")


def read_squad(folder: Path) -> pl.DataFrame:
    """A row for each remark, with its side, its kind if labelled, and the name of the rated candidate."""
    roster, sheets = pl.read_csv(folder / "roster.csv"), pl.read_csv(folder / "sheets.csv")
    remarks = pl.concat(
        sheets.select("rater_id", "ratee_id", side=pl.lit(side), slot=slot, remark=f"{side}_remark_{slot}")
        for side in SIDES
        for slot in (1, 2, 3)
    )
    names = roster.select(ratee_id="candidate_id", name=pl.concat_str("first_name", "last_name", separator=" "))
    remarks = remarks.join(names, "ratee_id")
    if not (folder / "labels.csv").exists():
        return remarks
    labels = pl.read_csv(folder / "labels.csv", schema_overrides={"slot": pl.Int32})
    remarks = remarks.join(labels, ["rater_id", "ratee_id", "side", "slot"], "left")
    written = remarks.filter(pl.col("remark").is_not_null() | pl.col("kind").is_not_null())
    return written.with_columns(pl.col("kind").fill_null("ordinary"))


def screen(remarks: pl.DataFrame, screener: TextScorer, sider: TextScorer) -> list[str]:
    """What the pipeline finds for each remark: a kind, or wrong_side."""
    texts = remarks["remark"].to_list()
    if "name" not in remarks:
        return screen_squad(texts, [()] * len(texts), TEST_ROSTER, screener)
    kinds = screen_squad(texts, [[name] for name in remarks["name"]], sorted(set(remarks["name"])), screener)
    wrong = wrong_side(texts, remarks["side"].to_list(), sider)
    return ["wrong_side" if flag and kind == "ordinary" else kind for kind, flag in zip(kinds, wrong, strict=True)]


def share(hits: pl.Series) -> str:
    return f"{hits.sum()}/{len(hits)} ({hits.mean():.1%})" if len(hits) else "-"


def print_row(name: str, method: str, kinds: pl.Series, found: list[str]) -> None:
    ordinary, held, alarm = kinds == "ordinary", pl.Series(found) != "ordinary", pl.Series(found) == "concern"
    hits = (held.filter(~ordinary), alarm.filter(kinds == "concern"), held.filter(ordinary), alarm.filter(ordinary))
    print("|", " | ".join((name, method, *map(share, hits))), "|")


def labelled_sets(data: Path | None) -> Iterator[tuple[str, pl.DataFrame]]:
    for path in sorted(CORPUS.glob("screening_test*.csv")):
        yield path.name, pl.read_csv(path)
    if data and (data / "screening.csv").exists():
        yield "screening.csv", pl.read_csv(data / "screening.csv")
    if data and (data / "squad").exists():
        yield "squad", read_squad(data / "squad")


def cross_validate(folds: int = 4) -> tuple[pl.Series, list[str]]:
    corpus = pl.DataFrame(list(dict(screen_corpus()).items()), ["remark", "kind"], orient="row")
    corpus = corpus.sample(fraction=1, shuffle=True, seed=0).with_columns(
        fold=pl.int_range(pl.len()) * folds // pl.len()
    )
    found = []
    for fold in range(folds):
        screener = train_screen(corpus.filter(pl.col("fold") != fold).select("remark", "kind").rows())
        found += screen(corpus.filter(fold=fold), screener, shipped("side"))
    return corpus["kind"], found


def print_accuracy(data: Path | None) -> None:
    held_out = train_screen(screen_corpus(second_writer=False)), train_side(side_corpus(second_writer=False))
    print("| Remarks | Method | Unsafe held back | Concerns recognised | Ordinary lost | False concerns |")
    print("|---|---|---|---|---|---|")
    print_row("training text", "4-fold cross-validation", *cross_validate())
    sets = dict(labelled_sets(data))
    for name, remarks in sets.items():
        if "name" not in remarks:
            remarks = remarks.filter(pl.col("kind") != "wrong_side")
        if not name.startswith("screening_test"):
            print_row(name, "without the second writer", remarks["kind"], screen(remarks, *held_out))
        print_row(name, "shipped", remarks["kind"], screen(remarks, shipped("screen"), shipped("side")))
    print("\n| Remarks | Written on the wrong side, caught | Sides swapped, caught | Right side, flagged |")
    print("|---|---|---|---|")
    for name, remarks in sets.items():
        if "side" in remarks:
            print_sides(name, remarks, held_out[1] if "name" in remarks else shipped("side"))
    print_long_remarks(pl.concat(remarks["remark", "kind"] for name, remarks in sets.items() if "test" in name))


def print_sides(name: str, remarks: pl.DataFrame, sider: TextScorer) -> None:
    right = remarks.filter(kind="ordinary")
    swapped = right.with_columns(pl.col("side").replace(SIDES, SIDES[::-1]))
    groups = (remarks.filter(kind="wrong_side"), swapped, right)
    flags = (pl.Series(wrong_side(group["remark"].to_list(), group["side"].to_list(), sider)) for group in groups)
    print("|", " | ".join((name, *map(share, flags))), "|")


def print_long_remarks(remarks: pl.DataFrame, joined: int = 5) -> None:
    texts = remarks.filter(kind="ordinary")["remark"].shuffle(0).to_list()
    long = [text for text in texts if len(text.split()) > 20]
    short = [f"{text.rstrip('.')}." for text in texts if text not in long]
    runs = [" ".join(short[at : at + joined]) for at in range(0, len(short) - joined + 1, joined)]
    for name, group in (("over 20 words", long), ("shorter", short), (f"{joined} shorter ones joined", runs)):
        print(f"Ordinary lost, {name}:", share(pl.Series(screen_squad(group, [()] * len(group), ())) != "ordinary"))


def print_speed(folder: Path, batch: int = 1800) -> None:
    remarks, started = read_squad(folder), time.process_time()
    for part in remarks.iter_slices(batch):
        screen(part, shipped("screen"), shipped("side"))
    print(f"{(time.process_time() - started) / len(remarks) * 1e6:.0f} microseconds of CPU a remark, loading included")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, nargs="?")
    parser.add_argument("--speed", type=Path, metavar="FOLDER", help="only time a folder's roster.csv and sheets.csv")
    arguments = parser.parse_args()
    print_speed(arguments.speed) if arguments.speed else print_accuracy(arguments.data)
