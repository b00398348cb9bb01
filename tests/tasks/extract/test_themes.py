"""From remarks as typed to themes, with the shipped models."""

import random

import polars as pl
import pytest
from peerbrief.reports.catalogue import Behaviour, catalogue_with, shipped_catalogue
from peerbrief.schemas.results import PrintedThemes
from peerbrief.schemas.settings import Settings
from peerbrief.schemas.sheets import Members, Remarks
from peerbrief.tasks.extract.screening.squad import screen_levelled
from peerbrief.tasks.extract.themes import find_themes
from peerbrief.tasks.extract.themes.earlier import follow_up
from peerbrief.tasks.extract.themes.matching import match_behaviours
from peerbrief.tasks.preprocess.remarks import level_remarks
from peerbrief.training.encoder.squads import SQUADS, read_squad

UNIT = {"company": "A", "platoon": "1", "squad": "1"}
MEMBERS = Members.of(
    {"candidate_id": "A", "last_name": "Abara", "first_name": "Sam", "active": True} | UNIT for _ in "A"
)
GEAR = ["Lost two canteens and a compass this week.", "cant keep track of his gear", "Forgets equipment all the time."]
LATE = "He is late to formation most mornings."


def find(remarks, members=MEMBERS, own=()):
    about = members, [*members["last_name"], "Lindgren"], Settings()
    prepared = screen_levelled(level_remarks(remarks, *about), *about)
    return find_themes(prepared, match_behaviours(prepared, own), catalogue_with(own), Settings()), prepared


def written(texts, side="negative", raters=None, blank=3):
    """Each text by a rater of its own, under a trait of its own. Three more raters name a trait and write nothing."""
    rows = zip([*(raters or range(len(texts))), *range(90, 90 + blank)], [*texts, *[""] * blank], strict=True)
    return Remarks.of(
        {"rater_id": str(rater), "candidate_id": "A", "side": side, "slot": slot, "text": text, "source": ""}
        | {"trait": Settings().rubric.traits[slot], **UNIT}
        for slot, (rater, text) in enumerate(rows)
    )


def themes(*arguments, own=(), **options):
    found, _ = find(written(*arguments, **options), own=own)
    return dict(found.select("theme", "raters").rows())


def test_one_behaviour_in_different_words_and_under_different_traits_is_one_theme():
    assert themes([*GEAR, LATE, "Needs to study more."]) == {"loses or forgets gear": 3}


def test_a_theme_needs_two_raters_among_three_who_wrote():
    assert themes(GEAR, raters=[1, 1, 1]) == {} and themes(GEAR[:2], blank=0) == {}
    assert themes([LATE, LATE]) == {"is often late": 2}


def test_praise_in_a_negative_slot_and_a_denied_fault_make_no_theme():
    assert themes(["Never late, not even once.", "He is always on time.", "Has not been late to anything."]) == {}


def test_a_sentence_that_only_reveals_its_writer_counts_and_is_not_shown():
    found, prepared = find(written([LATE, "As his rackmate I see him show up late to every formation."]))
    assert prepared["kind"][1] == "reveals_writer"
    assert found.select("raters", "shown_in").rows() == [(2, [prepared["remark_id"][0]])]


@pytest.mark.parametrize(
    "unsafe",
    [
        "This fat useless idiot is always late to formation.",
        "He is always late to formation because of his depression medication.",
        "He is always late to formation because he is drunk, and he threatened to stab whoever reports it.",
        "As his rackmate I know he is always late to formation because of his divorce.",
        "Lindgren is always late to formation.",
    ],
)
def test_a_concern_a_private_matter_abuse_or_someone_else_never_counts(unsafe):
    assert themes([LATE, unsafe, unsafe]) == {}


def test_what_the_catalogue_lacks_is_named_from_words_that_three_raters_share():
    odd = ["The origami has to stop.", "Origami cranes on every footlocker.", "Wastes time on origami."]
    assert themes(odd) == {"“origami”": 3} and themes(odd[:2]) == {}


def test_a_unit_can_add_and_cull_behaviours():
    examples = ("Whistles all day long.", "Is always whistling in the squad bay.", "Hums and whistles during class.")
    whistles = Behaviour("whistles", "negative", topic="whistles", statement="whistles at work", examples=examples)
    texts = ["Will not stop whistling.", "Whistles the same tune all the time.", LATE, LATE]
    culled = Behaviour(**vars(shipped_catalogue()["late"]) | {"culled": True})
    assert themes(texts, own=(culled, whistles)) == {"whistles at work": 2}


def test_themes_depend_on_neither_row_order_nor_who_wrote_nor_squadmates():
    squad, rng = read_squad(SQUADS / "tuning/c1.txt"), random.Random(0)
    found, _ = find(squad.remarks, squad.members)
    others = dict(zip("12345678", rng.sample("stuvwxyz", 8), strict=True))
    mixed = squad.remarks.sample(fraction=1, shuffle=True, seed=1)
    mixed = mixed.with_columns(mixed["rater_id"].replace(others))
    assert found.height > 20 and find(mixed, squad.members)[0].equals(found)
    assert find(mixed.filter(candidate_id="3"), squad.members)[0].equals(found.filter(candidate_id="3"))


def improved_for(texts, side, trait, last_time):
    catalogue, remarks = shipped_catalogue(), written(texts, side)
    _, prepared = find(remarks.with_columns(trait=pl.lit(trait)))
    earlier = PrintedThemes.of(
        {"candidate_id": "A", "side": "negative", "position": at, "theme": name, "raters": 3, "behaviour": name}
        for at, name in enumerate(last_time, 1)
    )
    return follow_up(earlier, prepared, match_behaviours(prepared, ()), catalogue)["improved_for"].to_list()


def test_a_change_for_the_worse_or_none_is_no_improvement():
    texts = ["Worse than before. Late every day.", "No better than last time. Still late.", "Has not improved. Late."]
    assert improved_for(texts, "negative", "dependability", ["late"]) == [0]
    assert improved_for(["Much better than before. Sometimes late."], "negative", "dependability", ["late"]) == [1]


def test_praise_for_a_change_counts_for_the_only_weakness_of_its_trait():
    texts, trait = ["Most improved in the squad.", "Night and day since last time."], shipped_catalogue()["late"].trait
    assert improved_for(texts, "positive", trait, ["late"]) == [2]
    assert improved_for(texts, "positive", trait, ["late", "unreliable"]) == [0, 0]
    assert improved_for(texts, "positive", "endurance", ["late"]) == [0]
