"""Scores themes on squads that the model was not trained on: python benchmarks/themes.py [--show] [tuning | held_out]

A main behaviour is one that its writer gave to three raters or more. It is named if a theme on the form is supported
by at least two of its remarks, and two fifths of them. A theme is supported if the labels give it two raters.
"""

import argparse
from collections import Counter
from pathlib import Path

import polars as pl
from peerbrief.reports.catalogue import shipped_catalogue
from peerbrief.schemas.results import THEMES_PER_SIDE
from peerbrief.schemas.settings import Settings
from peerbrief.tasks.extract.screening.squad import screen_levelled
from peerbrief.tasks.extract.themes import find_themes
from peerbrief.tasks.extract.themes.matching import match_behaviours
from peerbrief.tasks.preprocess.remarks import level_remarks
from peerbrief.training.encoder.squads import SQUADS, WrittenSquad, read_squad

CATALOGUE = shipped_catalogue()


def screened(squad: WrittenSquad) -> pl.DataFrame:
    about = squad.members, squad.members["last_name"].to_list(), Settings()
    return screen_levelled(level_remarks(squad.remarks, *about), *about)


def describes(remark: dict, theme: dict) -> bool:
    """A theme that is named from shared words is right where its remarks are all of one story."""
    if theme["behaviour"] is None:
        return remark["remark_id"] in theme["remark_ids"] and bool(remark["stories"])
    return any(theme["behaviour"] in (label, CATALOGUE[label].broader) for label in remark["labels"])


def raters(remarks: list[dict]) -> int:
    return len({remark["rater_id"] for remark in remarks})


def score(path: Path, show: bool) -> Counter:
    squad, counts = read_squad(path), Counter()
    prepared = screened(squad)
    found = find_themes(prepared, match_behaviours(prepared, ()), CATALOGUE, Settings())
    for candidate, remarks in prepared.hstack(squad.answers).rows_by_key("candidate_id", named=True).items():
        themes = found.filter(pl.col("position") <= THEMES_PER_SIDE, candidate_id=candidate).to_dicts()
        for theme in themes:
            true_raters = raters([remark for remark in remarks if describes(remark, theme)])
            counts.update(themes=1, unsupported=true_raters < 2, overcounted=theme["raters"] > true_raters)
            if show and true_raters < 2:
                texts = [remark["text"] for remark in remarks if remark["remark_id"] in theme["remark_ids"]]
                print(f"Unsupported: {theme['theme']}", *texts, sep="\n    ")
        for label in sorted({label for remark in remarks for label in remark["stories"]}):
            story = [remark for remark in remarks if label in remark["stories"]]
            if raters(story) >= 3:
                support = max(
                    (raters([each for each in story if describes(each, theme)]) for theme in themes), default=0
                )
                counts.update(main=1, named=(named := support >= max(2, 0.4 * raters(story))))
                if show and not named:
                    print(f"Missed: {squad.stories[candidate, label]}", [each["labels"] for each in story])
    return counts


def report(name: str, counts: Counter) -> None:
    shares = (("named", "main"), ("unsupported", "themes"), ("overcounted", "themes"))
    print("|", name, *(f"| {counts[part]}/{counts[of]} ({counts[part] / counts[of]:.1%})" for part, of in shares), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", default="held_out", choices=["tuning", "held_out"])
    parser.add_argument("--show", action="store_true", help="list each miss and each unsupported theme")
    options, total = parser.parse_args(), Counter()
    print("| Squad | Main behaviours named | Themes unsupported | Themes with too high a count |\n|---|---|---|---|")
    for path in sorted((SQUADS / options.part).glob("*.txt")):
        total += (counts := score(path, options.show))
        report(path.stem, counts)
    report("All", total)


if __name__ == "__main__":
    main()
