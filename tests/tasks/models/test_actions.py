from dataclasses import replace

import numpy as np
import polars as pl
from peerbrief.tasks.extract.actions import items_in
from peerbrief.tasks.extract.debriefs.talks import talks_in
from peerbrief.tasks.models.actions.detector import MEETING_ROWS
from peerbrief.tasks.models.actions.model_set import ActionModels, load_action_models
from peerbrief.tasks.models.actions.paper import SubclassDetector, window_sums
from peerbrief.tasks.models.actions.style import is_act_by_act
from peerbrief.tasks.models.actions.talks import make_talk
from peerbrief.training.actions.corpus import read_debriefs

DEBRIEFS = read_debriefs()


def test_names_are_made_generic_but_verbs_are_not():
    rows = [(0, "Sgt. Will Ames", "Um, Lt. Kim, you'll mark it."), (1, "Mark Kim", "Will, I will, will.")]
    first, second = make_talk("t", rows).utterances
    assert (first.words, first.named) == (["<name>", ",", "you", "will", "mark", "it", "."], [(0, "Mark Kim")])
    assert second.named == [(0, "Sgt. Will Ames")]


def test_the_paper_sums_roles_over_five_utterances():
    margins = np.full((12, 4), -1.0)
    margins[1, 0] = margins[5, 3] = margins[6, 1] = 1
    assert window_sums(margins).tolist() == [1, 2.25, 1.75, 1.75, 1.75, 1.75, 0.5, 0, 0, 0, 0, 0]
    windows = SubclassDetector({"window_threshold": np.array(1.5)}).windows(margins)
    assert [window for window, _ in windows] == [range(1, 6)]


def test_style_follows_the_shape_of_a_talk_and_not_its_length():
    weights = load_action_models().detector.weights["style"]
    long_debrief = [(turn, *row[1:]) for turn, row in enumerate(DEBRIEFS[7].talk.rows * 20)]
    acts = [("A", "Um so the uh case"), ("A", "could be rubber"), ("B", "Yeah."), ("B", "or um wood")] * 100
    assert not is_act_by_act(weights, make_talk("t", long_debrief))
    assert is_act_by_act(weights, make_talk("t", [(turn, *row) for turn, row in enumerate(acts)]))


def test_models_learn_and_survive_saving(tmp_path):
    def described(labelled):
        return {item.description_turns[0] for item in labelled.items}

    meetings = [replace(each, items=[], acts=dict.fromkeys(MEETING_ROWS, described(each))) for each in DEBRIEFS[1:48:6]]
    ActionModels().fit(DEBRIEFS[::4] + meetings).save(tmp_path / "models.npz")
    unseen = DEBRIEFS[2:80:8]
    rows = [(each.team, *row) for each in unseen for row in each.talk.rows]
    turns = pl.DataFrame(rows, ["transcript_id", "turn", "speaker", "text"], orient="row")
    items = items_in(talks_in(turns, load_action_models(tmp_path / "models.npz")), turns, "paper")
    found = set(items.select("transcript_id", pl.col("description_turns").list.first()).rows())
    true = {(each.team, turn) for each in unseen for item in each.items for turn in item.turns}
    assert len(found & true) > max(10, len(found) / 2)
