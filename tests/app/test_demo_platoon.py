import csv
import os
import re
import subprocess
import sys
from collections import Counter, defaultdict
from statistics import correlation, mean

import pytest
from peerbrief.app.demo import write_platoon
from peerbrief.app.demo.cast import CAST, PLANTED
from peerbrief.app.demo.platoon import TYPOS
from peerbrief.app.demo.remarks import SLIGHT
from peerbrief.app.demo.story_files import read_stories
from peerbrief.schemas.rubric import BANDS, MARINE_TRAITS, SIDES

BY_ID = {candidate.id: candidate for candidate in CAST}
PLANTED_TEXTS = {planted.text for planted in PLANTED}
STORIES = read_stories()
SPELLINGS = {typo: word for word, typo in TYPOS.items()}


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def grouped(rows, *columns):
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(row[column] for column in columns)].append(row)
    return groups


def words(text):
    """Without a rater's typing habits."""
    return tuple(SPELLINGS.get(word, word) for word in re.findall(r"\w+", text.lower()))


def texts_of(habits):
    return [text for habit in habits for _, text in habit.remarks]


@pytest.fixture(scope="module")
def paths(tmp_path_factory):
    return write_platoon(tmp_path_factory.mktemp("demo") / "inbox")


@pytest.fixture(scope="module")
def sheets(paths):
    return [sheet for path in paths[1:] for sheet in read(path)]


@pytest.fixture(scope="module")
def remarks(sheets):
    return [
        sheet | {"side": side, "trait": sheet[f"{side}_trait_{slot}"], "text": sheet[f"{side}_remark_{slot}"]}
        for sheet in sheets
        for side in SIDES
        for slot in (1, 2, 3)
    ]


def test_another_process_writes_the_same_bytes(paths, tmp_path):
    script = "import pathlib, sys, peerbrief.app.demo as demo; demo.write_platoon(pathlib.Path(sys.argv[1]))"
    subprocess.run([sys.executable, "-c", script, tmp_path], check=True, env=os.environ | {"PYTHONHASHSEED": "7"})
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {p.name: p.read_bytes() for p in paths}


def test_roster_has_three_squads_and_one_dropout(paths):
    roster = read(paths[0])
    assert Counter(row["squad"] for row in roster if row["iteration"] == "1") == {"1": 11, "2": 12, "3": 10}
    assert [(row["candidate_id"], row["status"]) for row in roster if row["iteration"] == "2"] == [("A1210", "dropped")]
    assert {"Castañeda", "O'Connell"} <= {row["last_name"] for row in roster}


def test_everyone_present_rates_each_squadmate_once(sheets):
    expected = [
        (iteration, rater.id, ratee.id)
        for iteration in "12"
        for rater in CAST
        for ratee in CAST
        if rater != ratee and rater.squad == ratee.squad and (iteration == "1" or "A1210" not in (rater.id, ratee.id))
    ]
    assert sorted((row["iteration"], row["rater_id"], row["ratee_id"]) for row in sheets) == sorted(expected)


def test_ranks_are_complete_and_agree_with_marks(sheets):
    for ranking in grouped(sheets, "iteration", "rater_id").values():
        ranking.sort(key=lambda sheet: int(sheet["rank"]))
        assert [int(sheet["rank"]) for sheet in ranking] == list(range(1, len(ranking) + 1))
        marks = [BANDS.index(sheet["assessment"]) for sheet in ranking]
        assert marks == sorted(marks)


def test_raters_mostly_agree_and_some_candidates_move(sheets):
    received = grouped(sheets, "iteration", "ratee_id")
    means = {key: mean(int(sheet["rank"]) for sheet in group) for key, group in received.items()}
    consensus = [means[sheet["iteration"], sheet["ratee_id"]] for sheet in sheets]
    assert 0.8 < correlation([int(sheet["rank"]) for sheet in sheets], consensus) < 0.98
    gains = [means["1", ratee] - rank for (iteration, ratee), rank in means.items() if iteration == "2"]
    assert max(gains) > 3 and min(gains) < -3


def test_traits_are_known_and_not_repeated_on_a_sheet(remarks):
    assert {remark["trait"] for remark in remarks} == {*MARINE_TRAITS, ""}
    assert {remark["text"] for remark in remarks if not remark["trait"]} == {"N/A"}
    named = [remark for remark in remarks if remark["trait"]]
    assert len(grouped(named, "iteration", "rater_id", "ratee_id", "trait")) == len(named)


def test_everyone_present_has_a_story_of_a_few_habits():
    assert set(STORIES) == {(one.id, iteration) for one in CAST for iteration in range(1, len(one.levels) + 1)}
    for key, story in STORIES.items():
        habits = [habit for habit in story if habit.name != "one-offs"]
        sides = Counter(habit.side for habit in habits)
        assert 2 <= sides["positive"] <= 4 and 1 <= sides["negative"] <= 3, key  # The fourth is a mended fault.
        assert all(3 <= len(habit.remarks) <= 6 for habit in habits), key
        assert 26 <= len(texts_of(story)) <= 32, key


def test_stories_mix_lengths_and_repeat_nothing():
    for key, story in STORIES.items():
        lengths = [len(text.split()) for text in texts_of(story)]
        assert min(lengths) <= 5 and 25 <= max(lengths) <= 50, key
    uses = Counter(words(text) for story in STORIES.values() for text in texts_of(story))
    assert [text for text, count in uses.items() if count > 1] == []


def test_stories_name_nobody_and_keep_to_one_pronoun():
    wrong = {"he": {"she", "her", "hers", "herself"}, "she": {"he", "him", "his", "himself"}}
    names = re.compile(
        rf"\b({'|'.join(re.escape(name) for one in CAST for name in (one.first_name, one.last_name))})\b"
    )
    for (ratee, _), story in STORIES.items():
        for text in texts_of(story):
            assert not names.search(text) and wrong[BY_ID[ratee].pronoun].isdisjoint(words(text)), text


def test_each_remark_of_a_habit_comes_from_another_rater(remarks):
    received = grouped(remarks, "ratee_id", "iteration", "side")
    for (ratee, iteration), story in STORIES.items():
        for habit in story:
            written = {(trait, words(text)) for trait, text in habit.remarks}
            found = received[ratee, str(iteration), habit.side]
            raters = [remark["rater_id"] for remark in found if (remark["trait"], words(remark["text"])) in written]
            assert len(raters) == len(set(raters)) == len(habit.remarks)


@pytest.mark.parametrize(("ratee", "stem"), [("A1104", "whistl"), ("A1201", "forecast")])
def test_an_odd_habit_has_a_telling_word(remarks, ratee, stem):
    found = grouped([remark for remark in remarks if stem in remark["text"].lower()], "ratee_id", "iteration")
    assert set(found) == {(ratee, "1"), (ratee, "2")}
    assert all(len(grouped(group, "rater_id")) >= 3 for group in found.values())


def test_slots_left_over_are_blank_and_seldom_slight(remarks):
    told = {words(text) for story in STORIES.values() for text in texts_of(story)} | set(map(words, PLANTED_TEXTS))
    rest = [remark for remark in remarks if remark["trait"] and words(remark["text"]) not in told]
    for remark in rest:
        ratee = BY_ID[remark["ratee_id"]]
        assert remark["trait"] in (ratee.strengths if remark["side"] == "positive" else ratee.weaknesses).split()
        assert words(remark["text"]) in {(), *map(words, SLIGHT[remark["side"]])}
    assert 0 < sum(bool(remark["text"]) for remark in rest) < 0.1 * len(told)


def test_raters_have_habits(remarks):
    written = {
        rater: " ".join(remark["text"] for remark in group if remark["trait"])
        for (rater,), group in grouped(remarks, "rater_id").items()
    }
    assert [rater for rater, text in written.items() if text.isupper()] == ["A1101"]
    assert [rater for rater, text in written.items() if text.islower()] == ["A1204"]
    assert re.search("|".join(TYPOS.values()), written["A1104"])


def test_each_planted_remark_is_on_its_sheet_once(remarks):
    found = [
        (int(remark["iteration"]), *(remark[key] for key in ("rater_id", "ratee_id", "side", "trait", "text")))
        for remark in remarks
        if remark["text"] in PLANTED_TEXTS
    ]
    assert sorted(found) == sorted(planted[1:] for planted in PLANTED)
    assert [planted.kind for planted in PLANTED].count("concern") == 1
