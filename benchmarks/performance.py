"""Score each way of predicting performance, in ten folds by team.

    python benchmarks/performance.py DATA

DATA/delidata and DATA/csop each hold turns.parquet and scores.parquet. A cell is held-out r and its 95% interval,
averaged over five deals of the teams into folds.
"""

import argparse
import time
from pathlib import Path

import numpy as np
import polars as pl
from peerbrief.tasks.train.score.predictor import METHODS
from peerbrief.tasks.train.score_evaluation import evaluate_predictor
from peerbrief.tasks.train.score_tables import within_condition

DEALS = 5
NOISE_TRIALS = 100


def cells(turns: pl.DataFrame, scores: pl.DataFrame) -> dict[str, str]:
    found = {}
    for method in METHODS:
        summaries = pl.concat(evaluate_predictor(turns, scores, method, seed).summary for seed in range(DEALS))
        means = summaries.group_by("predictor", maintain_order=True).agg(
            pl.col("r", "low", "high", "beats_baselines").mean()
        )
        for name, r, low, high, passes in means.rows():
            figures = "none" if r is None else f"{r:.2f} ({low:.2f} to {high:.2f})"
            found[method if name == "model" else name] = figures + (", withheld" * (name == "model" and passes < 0.5))
    return found


def passes_on_noise(turns: pl.DataFrame, size: int) -> int:
    rng, passes = np.random.default_rng(0), 0
    for _ in range(NOISE_TRIALS):
        ids = rng.choice(turns["transcript_id"].unique().sort(), size, replace=False).tolist()
        scores = pl.DataFrame({"transcript_id": ids, "score": rng.normal(size=size)})
        passes += evaluate_predictor(turns.filter(pl.col("transcript_id").is_in(ids)), scores).beats_baselines
    return passes


def seconds_for_a_thousand(turns: pl.DataFrame) -> float:
    drawn = turns.select("speaker", "text").sample(70_000, with_replacement=True, seed=0)
    drawn = drawn.with_row_index("turn").with_columns(transcript_id=pl.col("turn") // 70)
    scores = pl.DataFrame({"transcript_id": range(1000), "score": np.random.default_rng(0).normal(size=1000)})
    started = time.process_time()
    evaluate_predictor(drawn, scores)
    return time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    deli, csop = (
        [pl.read_parquet(data / name / f"{table}.parquet") for table in ("turns", "scores")]
        for name in ("delidata", "csop")
    )
    columns = {
        "DeliData": cells(*deli),
        "CSOP, within condition": cells(csop[0], within_condition(csop[1])),
        "CSOP, raw": cells(*csop),
    }
    print(f"| Predictor | {' | '.join(columns)} |\n|---|---|---|---|")
    for name in (*METHODS, "word_count", "condition"):
        print(f"| {name} | {' | '.join(column[name] for column in columns.values())} |", flush=True)
    for size in (10, 30):
        print(f"Random scores for {size} transcripts pass {passes_on_noise(deli[0], size)} times in {NOISE_TRIALS}.")
    print(f"Evaluating 1,000 transcripts of 70 turns takes {seconds_for_a_thousand(deli[0]):.1f} s.")


if __name__ == "__main__":
    main()
