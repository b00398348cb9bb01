"""Score action items and points on marked talks that no model was trained on.

    python benchmarks/debriefs.py [SET...] [--show]

A SET is a file of benchmarks/debriefs/. A found thing matches at most one true thing of its kind, which must share a
turn with it: for an item, one of its description turns. A task is right when its line has at least half the content
words of the true wording, with what its "it" stands for.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import polars as pl
from peerbrief import find_action_items, find_debrief_points
from peerbrief.tasks.extract.actions.methods import METHODS
from peerbrief.tasks.models.actions.words import content_words, plain_words
from peerbrief.training.debriefs.corpus import MarkedTalk, Thing, read_talks

SETS = Path(__file__).with_suffix("")
KINDS = {"d": "decision", "w": "went_well", "i": "to_improve"}
Found = dict[str, Any]


def as_frame(talks: list[MarkedTalk]) -> pl.DataFrame:
    rows = [(talk.name, *row) for talk in talks for row in talk.rows]
    return pl.DataFrame(rows, ["transcript_id", "turn", "speaker", "text"], orient="row")


def about(text: str) -> set[str]:
    return content_words(plain_words(text))


def likeness(line: str, true: Thing) -> float:
    meant = about(f"{true.best} {true.referent or ''}")
    return (
        len(meant & about(line)) / len(meant)
        if meant
        else float(any(each.lower() in line.lower() for each in true.wordings))
    )


def matched(
    found: list[Found], true: list[Thing], turns: str, text: str
) -> Iterator[tuple[Found | None, Thing | None]]:
    pairs = [(one, other) for one in found for other in true if other.turns & set(one[turns])]
    for one, other in sorted(pairs, key=lambda pair: -likeness(pair[0][text], pair[1])):
        if one in found and other in true:
            found.remove(one)
            true.remove(other)
            yield one, other
    yield from [(one, None) for one in found] + [(None, other) for other in true]


def count_items(talks: list[MarkedTalk], items: pl.DataFrame, show: Callable[..., None]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for talk in talks:
        found = items.filter(transcript_id=talk.name).to_dicts()
        true = [thing for thing in talk.things().values() if thing.letter == "t"]
        counts.update(found=len(found), true=len(true))
        for item, thing in matched(found, true, "description_turns", "description"):
            right = {}
            if item and thing:
                said, meant = ((text or "").lower().split() for text in (item["timeframe"], thing.timeframe))
                right = {"task": likeness(item["description"], thing) >= 0.5, "owner": item["owner"] == thing.owner}
                right["both"] = all(right.values())
                right["timeframe"] = bool(said) == bool(meant) and (set(said) <= set(meant) or set(meant) <= set(said))
                counts.update(
                    right=1, agreed=int(item["agreed"] == thing.agreed), **{k: int(v) for k, v in right.items()}
                )
            if not (right and all(right.values())):
                columns = ("description_turns", "description", "owner", "timeframe", "confidence")
                meant = thing and (sorted(thing.turns), thing.best, thing.referent, thing.owner, thing.timeframe)
                show(talk.name, item and [item[name] for name in columns], "<>", meant)
    return counts


def count_points(talks: list[MarkedTalk], points: pl.DataFrame, letter: str, show: Callable[..., None]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for talk in talks:
        found = points.filter(transcript_id=talk.name, kind=KINDS[letter]).to_dicts()
        true = [thing for thing in talk.things().values() if thing.letter == letter]
        counts.update(found=len(found), true=len(true))
        for point, thing in matched(found, true, "turns", "text"):
            counts.update(right=int(bool(point and thing)))
            if not (point and thing):
                show(talk.name, letter, point and list(point.values())[2:], "<>", thing and (thing.turns, thing.best))
    return counts


def report(name: str, counts: Counter[str]) -> None:
    right, found, true = counts["right"], counts["found"], counts["true"]
    shares = [f"{part} {counts[part] / right:.2f}" for part in counts if part not in ("right", "found", "true")]
    figures = f"F1 {2 * right / (found + true):.3f}  precision {right / max(found, 1):.2f}  recall {right / true:.2f}"
    print(f"{name:40} {figures} of {true}", *shares, sep="  ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets", nargs="*", default=["fresh", "held_out", "other_writer", "tuning"])
    parser.add_argument("--show", action="store_true", help="list the default's errors")
    arguments = parser.parse_args()
    for name in arguments.sets:
        written = read_talks([SETS / f"{name}.txt"])
        for label, talks in ((name, written), (f"{name} as captions", [talk.as_captions() for talk in written])):
            turns, show = as_frame(talks), print if arguments.show and talks is written else lambda *_: None
            for method in METHODS if talks is written else ["default"]:
                items = find_action_items(turns, method)
                report(
                    f"{label}, {method}", count_items(talks, items, show if method == "default" else lambda *_: None)
                )
            points = find_debrief_points(turns)
            counts = {kind: count_points(talks, points, letter, show) for letter, kind in KINDS.items()}
            for kind, each in (counts | {"all points": sum(counts.values(), Counter())}).items():
                report(f"{label}, {kind}", each)


if __name__ == "__main__":
    main()
