"""Score actions, decisions and problems on AMI's meetings, always on teams that the models were not trained on.

    python benchmarks/meetings.py DATA [--no-position] [--folds N]

DATA/ami/turns.parquet is scored act by act: `description_turns` against `action`, and a point's `turns` against
`decision` or `problem`.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

import polars as pl
from peerbrief.tasks.extract.actions import items_in
from peerbrief.tasks.extract.actions.methods import METHODS
from peerbrief.tasks.extract.debriefs.talks import talks_in
from peerbrief.tasks.extract.points import points_in
from peerbrief.tasks.models.actions.detector import ActionDetector
from peerbrief.tasks.models.actions.model_set import ActionModels
from peerbrief.training.actions.corpus import read_debriefs, read_meetings


def count(found: pl.DataFrame, column: str, true: pl.DataFrame) -> Counter[str]:
    flagged = {(name, turn) for name, turns in found.select("transcript_id", column).rows() for turn in turns}
    marked = set(true.select("transcript_id", "turn").rows())
    return Counter(found=len(flagged), true=len(marked), right=len(flagged & marked))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--folds", type=int, default=5)
    parser.add_argument("--no-position", action="store_true", help="hide from the model how far on a meeting is")
    arguments = parser.parse_args()
    path = arguments.data / "ami" / "turns.parquet"
    acts, meetings = pl.read_parquet(path).filter("action_benchmark"), read_meetings(path)
    debriefs, teams = read_debriefs(), acts["team_id"].unique().sort().to_list()
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for fold in range(arguments.folds):
        held = teams[fold :: arguments.folds]
        models = ActionModels(ActionDetector(use_position=not arguments.no_position))
        models.fit(debriefs + [each for each in meetings if each.team not in held])
        turns = acts.filter(pl.col("team_id").is_in(held))
        talks = list(talks_in(turns, models))
        for method in METHODS:
            totals[f"action, {method}"] += count(
                items_in(talks, turns, method), "description_turns", turns.filter("action")
            )
        points = points_in(talks, turns)
        for kind, column in (("decision", "decision"), ("to_improve", "problem")):
            totals[column] += count(points.filter(kind=kind), "turns", turns.filter(column))
    for name, counts in totals.items():
        right, found, true = counts["right"], counts["found"], counts["true"]
        shares = f"precision {right / max(found, 1):.2f}  recall {right / true:.2f}"
        print(f"{name:16} F1 {2 * right / (found + true):.3f}  {shares} of {true}")


if __name__ == "__main__":
    main()
