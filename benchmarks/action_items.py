"""Score each way of finding action items, always on teams that the models were not trained on.

    python benchmarks/action_items.py DATA [--no-position] [--folds N]

DATA/ami/turns.parquet is scored by F1 of `description_turns` against `action`. The corpus's debriefs are
scored by item: a found item matches at most one true item, which must have one of its description turns. The other
writer's talks are scored by models trained on all the rest.
"""

import argparse
import time
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import polars as pl
from peerbrief.tasks.extract.actions import find_action_items
from peerbrief.tasks.extract.actions.methods import METHODS
from peerbrief.tasks.models.actions.detector import ActionDetector
from peerbrief.tasks.models.actions.labelled import LabelledTalk
from peerbrief.tasks.models.actions.model_set import ActionModels
from peerbrief.training.actions.corpus import read_debriefs, read_meetings


def with_whole_turns(labelled: LabelledTalk) -> LabelledTalk:
    """The corpus gives a long turn as several lines; a real export does not."""
    rows, first = [], {}
    for speaker, run in groupby(labelled.rows, key=lambda row: row[1]):
        turns, _, texts = zip(*run, strict=True)
        rows.append((turns[0], speaker, " ".join(texts)))
        first |= dict.fromkeys(turns, turns[0])
    return replace(
        labelled,
        rows=rows,
        items=[replace(item, turns=[first[turn] for turn in item.turns]) for item in labelled.items],
    )


def as_frame(talks: list[LabelledTalk]) -> pl.DataFrame:
    rows = [(each.talk.transcript_id, *row) for each in talks for row in each.rows]
    return pl.DataFrame(rows, ["transcript_id", "turn", "speaker", "text"], orient="row")


def count(talks: list[LabelledTalk], method: str, models: ActionModels) -> Counter[str]:
    items = find_action_items(as_frame(talks), method, models=models)
    counts: Counter[str] = Counter()
    for labelled in talks:
        found = items.filter(transcript_id=labelled.talk.transcript_id).to_dicts()
        if labelled.actions is not None:
            turns = {turn for item in found for turn in item["description_turns"]}
            counts.update(found=len(turns), true=len(labelled.actions), right=len(turns & labelled.actions))
            continue
        counts.update(found=len(found), true=len(labelled.items))
        unmatched = list(labelled.items)
        for item in found:
            if true := next((each for each in unmatched if set(each.turns) & set(item["description_turns"])), None):
                unmatched.remove(true)
                said, meant = ((text or "").lower() for text in (item["timeframe"], true.timeframe))
                counts.update(
                    right=1, owner=int(item["owner"] == true.owner), agreed=int(item["agreed"] == true.agreed)
                )
                counts.update(timeframe=int(bool(said) == bool(meant) and (said in meant or meant in said)))
    return counts


def report(name: str, counts: Counter[str]) -> None:
    right = counts["right"]
    line = f"{name:42} F1 {2 * right / (counts['found'] + counts['true']):.3f}"
    line += (
        f"  precision {right / max(counts['found'], 1):.2f}  recall {right / counts['true']:.2f} of {counts['true']}"
    )
    print(
        line
        + "".join(f"  {part} {counts[part] / right:.2f}" for part in ("owner", "timeframe", "agreed") if part in counts)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--folds", type=int, default=5)
    parser.add_argument("--no-position", action="store_true", help="hide from the model how far on a meeting is")
    arguments = parser.parse_args()
    corpus, meetings = read_debriefs(), read_meetings(arguments.data / "ami" / "turns.parquet")
    other = [each for each in corpus if each.team.startswith("other-writer")]
    debriefs = [each for each in corpus if not each.team.startswith("other-writer")]
    talks = debriefs + meetings
    fold_of = {team: at % arguments.folds for at, team in enumerate(dict.fromkeys(each.team for each in talks))}
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for fold in range(arguments.folds):
        models = ActionModels(ActionDetector(use_position=not arguments.no_position))
        models.fit([each for each in talks if fold_of[each.team] != fold])
        held = [with_whole_turns(each) for each in debriefs if fold_of[each.team] == fold]
        for method in METHODS:
            totals[f"AMI, {method}"] += count([each for each in meetings if fold_of[each.team] == fold], method, models)
            totals[f"own debriefs, {method}"] += count(held, method, models)
        totals["own debriefs as captions, default"] += count([each.as_captions() for each in held], "default", models)
    models = ActionModels(ActionDetector(use_position=not arguments.no_position)).fit(talks)
    for method in METHODS:
        totals[f"other writer, {method}"] = count(other, method, models)
    totals["other writer as captions, default"] = count([each.as_captions() for each in other], "default", models)
    for name in sorted(totals):
        report(name, totals[name])

    sample = as_frame(other)
    many = pl.concat(
        sample.with_columns(pl.col("transcript_id") + f"-{copy}") for copy in range(70_000 // sample.height + 1)
    )
    started = time.process_time()
    find_action_items(many)
    print(f"{many.height:,} turns in {time.process_time() - started:.1f} s of CPU")


if __name__ == "__main__":
    main()
