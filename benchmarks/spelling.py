"""Score the spelling correctors on real misspellings, and on words that they should leave alone.

    python benchmarks/spelling.py DATA

DATA/spelling/pairs.parquet has the columns `wrong` and `right`. The words to leave alone are model-written, and none
was used to choose a threshold.
"""

import argparse
from pathlib import Path
from statistics import fmean

import polars as pl
from peerbrief.tasks.text.spelling import Spelling, correct_spelling

SURNAMES = """Abernathy Akana Bascom Bledsoe Brannigan Caudill Chaudhry Corliss Dabney Dutton Eastep Faircloth Fenner
Garrity Goode Gutierrez Harkless Heald Iwu Jessup Kealoha Kimble Lasker Loomis Mabry Markle Mendez Nwosu Oakes Orosco
Paynter Pinder Quarles Rasco Redden Salcido Shorter Speer Stamper Teague Thrall Ulmer Vance Wynne Yoder Zamora"""
JARGON = """boondocks bulkheads overhead ladderwell porthole scuttlebutt gaffed motto motivators brokedick cammied
smokepit wargamed ruckmarch fireteams rifleman riflemen grenadier pointman sitreps medevaced casevaced exfiltrate
overwatched resection declination handrailing backstop counterattack defilades bivouacked quarterdecking billeted
unsecure unsquared squared hydrate sandbagged gearbomb trashbag chowtime junkonthebunk skylined shammed moto unsat"""
RARE_WORDS = """assiduous brusque churlish dithering ebullient fastidious garrulous hectoring imperturbable jocular
laconic mulish nonplussed obdurate peevish querulous recalcitrant sedulous taciturn unflappable vacillates wheedles
relitigating evenhandedness unteachable overexplaining coachability standoffishness micromanages underconfident"""


def score(method: Spelling, wrong: list[str], right: list[str]) -> list[str]:
    results = list(zip(correct_spelling(wrong, method=method), wrong, right, strict=True))
    fixed = fmean(printed.lower() == meant.lower() for printed, _, meant in results)
    spoilt = fmean(printed.lower() not in (typed.lower(), meant.lower()) for printed, typed, meant in results)
    cells = [f"{fixed:.1%}", f"{spoilt:.1%}"]
    for frame, words in (("Ask {}.", SURNAMES), ("{} is.", SURNAMES), ("So {}.", JARGON), ("So {}.", RARE_WORDS)):
        texts = [frame.format(word) for word in words.split()]
        changed = sum(a != b for a, b in zip(texts, correct_spelling(texts, method=method), strict=True))
        cells.append(f"{changed} of {len(texts)}")
    return cells


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    pairs = pl.read_parquet(parser.parse_args().data / "spelling" / "pairs.parquet")
    print("| Method | Fixed | Made wrong | Names inside | Names first | Jargon | Rare words |\n" + "|---" * 7 + "|")
    for method in ("thesis", "cautious"):
        print(f"| {method} | {' | '.join(score(method, pairs['wrong'].to_list(), pairs['right'].to_list()))} |")


if __name__ == "__main__":
    main()
