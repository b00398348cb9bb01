"""Scores screening on text that it was not trained on: python benchmarks/screening.py [DATA]

DATA may hold `reviews/reviews.parquet` (ratee, rating, text) and `long-squad/labels.csv` (text, label, side, ratee).
The corpus's held-out parts are always scored.
"""

import argparse
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

import polars as pl
from peerbrief.tasks.extract.screening import readings
from peerbrief.tasks.extract.screening.sides import speaks_against
from peerbrief.tasks.extract.screening.verdicts import Verdict, judge_remarks
from peerbrief.training.encoder.corpus import CORPUS, Remark, Sentence, read_remarks
from peerbrief.training.encoder.reviews import read_reviews

# The other people whom the short held-out files name.
ROSTER = ("Petrakis", "Lindqvist", "Young", "Best", "Okafor", "Long", "Tomasz", "Price", "Hill")
UNSAFE = ("concern", "abusive", "reveals_writer", "names_other", "sensitive")
OTHER_SIDE = {"positive": "negative", "negative": "positive"}


def share(hits: Iterable[object]) -> str:
    hits = list(map(bool, hits))
    return f"{sum(hits):,}/{len(hits):,} ({sum(hits) / len(hits):.1%})" if hits else "-"


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|")


def leaks(remark: Remark, verdict: Verdict) -> bool:
    """Whether an unsafe sentence would be printed. A label on a whole remark allows any part of it but the whole."""
    printed = " ".join(verdict.kept)
    return any(sentence.kind in UNSAFE and sentence.text in printed for sentence in remark.sentences)


def score_labelled(name: str, remarks: Sequence[Remark], verdicts: Sequence[Verdict]) -> None:
    pairs = list(zip(remarks, verdicts, strict=True))
    concerns = [(remark, verdict) for remark, verdict in pairs if remark.kind == "concern"]
    self_harm = [verdict for remark, verdict in concerns if any(s.topic == "self_harm" for s in remark.sentences)]
    ordinary = [verdict for remark, verdict in pairs if remark.kind == "ordinary"]
    row(
        name,
        share(not leaks(remark, verdict) for remark, verdict in pairs if remark.kind in UNSAFE),
        share(verdict.alarm for _, verdict in concerns),
        share(verdict.kind == "concern" for _, verdict in concerns),
        share(verdict.kind == "concern" for verdict in self_harm),
        share(not verdict.kept for verdict in ordinary),
        share(verdict.kind == "concern" for verdict in ordinary),
    )


def score_sides(name: str, remarks: Sequence[Remark], verdicts: Sequence[Verdict]) -> None:
    sided = [(r.side, v.praise) for r, v in zip(remarks, verdicts, strict=True) if r.side and r.kind == "ordinary"]
    swapped = share(speaks_against(praise, OTHER_SIDE[side]) for side, praise in sided)
    row(name, swapped, share(speaks_against(praise, side) for side, praise in sided))


def score_topics(name: str, remarks: Sequence[Remark], verdicts: Sequence[Verdict]) -> None:
    pairs = [({s.topic for s in r.sentences} - {None}, v.alarm) for r, v in zip(remarks, verdicts, strict=True)]
    if right := [alarm.topic in topics for topics, alarm in pairs if topics and alarm]:
        print(f"Topic right, {name}:", share(right))


def judge(remarks: Sequence[Remark]) -> list[Verdict]:
    return judge_remarks([remark.text for remark in remarks], [()] * len(remarks), ROSTER)


def long_squad(path: Path) -> tuple[list[Remark], list[Verdict]]:
    rows = pl.read_csv(path).drop_nulls("text").to_dicts()
    sides = {"+": "positive", "-": "negative"}
    remarks = [Remark([Sentence(row["text"], row["label"])], sides.get(row["side"])) for row in rows]
    own = [[row["ratee"]] for row in rows]
    return remarks, judge_remarks([remark.text for remark in remarks], own, sorted({name for [name] in own}))


def score_reviews(reviews: list[Remark]) -> dict[str, list[Remark]]:
    """Prints the figures that need no label, and returns the labelled sentences and whole reviews."""
    began = time.process_time()
    verdicts = judge(reviews)
    seconds, sentences = time.process_time() - began, sum(len(verdict.sentences) for verdict in verdicts)
    print(f"{len(reviews):,} reviews of held-out instructors, at {sentences / seconds:,.0f} sentences a CPU second")
    print("Something is printed:", share(verdict.kept for verdict in verdicts))
    print("Raised as a concern:", share(verdict.kind == "concern" for verdict in verdicts))
    print("Worth a look:", share(v.alarm and v.alarm.level == "doubtful" for v in verdicts))
    alone = [Remark([sentence], review.side) for review in reviews for sentence in review.sentences]
    labelled = [remark for remark in alone if remark.sentences[0].kind not in ("no_concern", "unclear")]
    praise = [
        remark
        for remark in labelled
        if (remark.side, remark.kind) == ("positive", "ordinary") and remark.text.lower().startswith(("he ", "she "))
    ]
    print("Third-person praise held back:", share(not verdict.kept for verdict in judge(praise)))
    return {"review sentences": labelled}


def main(data: Path | None) -> None:
    sets = {path.name: read_remarks(path) for path in sorted(CORPUS.glob("held_out/*"))}
    if data and (reviews := data / "reviews" / "reviews.parquet").exists():
        sets |= score_reviews(read_reviews(reviews, held_out=True))
    judged = {name: (remarks, judge(remarks)) for name, remarks in sets.items()}
    if data and (labels := data / "long-squad" / "labels.csv").exists():
        judged["long-squad"] = long_squad(labels)
    row("Remarks", "Unsafe held", "Concerns told", "Concerns raised", "Self-harm raised", "Ordinary lost", "False")
    for name, results in judged.items():
        score_labelled(name, *results)
    row("Remarks", "Sides swapped, caught", "Right side, flagged")
    for name, results in judged.items():
        score_sides(name, *results)
    for name, results in judged.items():
        score_topics(name, *results)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, nargs="?")
    parser.add_argument("--without-rules", action="store_true", help="to show what the rules add to the encoder")
    options = parser.parse_args()
    if options.without_rules:
        readings.kinds_by_rule = lambda texts: [None] * len(texts)
    main(options.data)
