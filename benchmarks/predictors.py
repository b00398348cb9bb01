"""Score the n-gram models of one iteration with whole squads held out, and time their training.

    python benchmarks/predictors.py [DATA]

DATA holds a clean roster.csv and sheets.csv, of which the first iteration is used. Without it, the demo platoon is.
"""

import argparse
import tempfile
import time
from pathlib import Path

import polars as pl
from peerbrief.app.demo import write_platoon
from peerbrief.schemas.rubric import SIDES
from peerbrief.schemas.settings import Settings
from peerbrief.schemas.sheets import SQUAD_KEY, Marks, Scores
from peerbrief.tasks.extract.numbers import find_standings
from peerbrief.tasks.extract.screening.squad import screen_levelled
from peerbrief.tasks.preprocess.remarks import level_remarks
from peerbrief.tasks.train.predictors import train_predictors


def read_iteration(files: list[Path], settings: Settings) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The prepared remarks and the standings."""
    tables = [pl.read_csv(path, infer_schema=False) for path in sorted(files)]
    roster = pl.concat([table for table in tables if "squad" in table.columns], how="diagonal")
    members = roster.unique("candidate_id", keep="first").select("candidate_id", "last_name", "first_name", *SQUAD_KEY)
    sheets = (
        pl.concat([table for table in tables if "ratee_id" in table.columns], how="diagonal")
        .filter(pl.col("iteration") == pl.col("iteration").min())
        .rename({"ratee_id": "candidate_id"})
        .join(members, on="candidate_id", validate="m:1")
    )
    remarks = pl.concat(
        sheets.select(
            *SQUAD_KEY,
            "rater_id",
            "candidate_id",
            side=pl.lit(side),
            slot=slot,
            trait=pl.col(f"{side}_trait_{slot}").str.to_lowercase(),
            text=pl.col(f"{side}_remark_{slot}").fill_null(""),
            source=pl.lit(""),
        )
        for side in SIDES
        for slot in (1, 2, 3)
    ).drop_nulls("trait")
    parts = {
        "members": members.with_columns(active=True),
        "rankings": sheets.with_columns(pl.col("rank").cast(int)).drop_nulls("rank"),
        "marks": sheets.with_columns(mark=pl.col("assessment").str.to_lowercase()).drop_nulls("mark"),
        "remarks": remarks,
        "scores": Scores.of(),
        "own_marks": Marks.of(),
    }
    names = [" ".join(name) for name in members.select("first_name", "last_name").rows()]
    return screen_levelled(level_remarks(remarks, members, names, settings), members, names, settings), find_standings(
        parts, settings.rubric
    )


def main(data: Path | None) -> None:
    settings = Settings()
    with tempfile.TemporaryDirectory() as folder:
        files = [data / "roster.csv", data / "sheets.csv"] if data else write_platoon(Path(folder))
        prepared, standings = read_iteration(files, settings)
    start = time.process_time()
    scores = train_predictors(prepared, standings, settings)["model_scores"]
    print(f"{standings.height} candidates, {prepared.height} remarks, {time.process_time() - start:.2f} s of CPU\n")
    print("| Model | Target | Metric | Score | Baseline | Note |\n|---|---|---|---|---|---|")
    for row in scores.drop("used").rows():
        print("| " + " | ".join(map(str, row)) + " |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, nargs="?")
    main(parser.parse_args().data)
