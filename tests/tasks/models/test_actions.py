from dataclasses import replace

import numpy as np
import polars as pl
from peerbrief.tasks.extract.actions import find_action_items
from peerbrief.tasks.models.actions.model_set import ActionModels, load_action_models
from peerbrief.tasks.models.actions.paper import SubclassDetector, window_sums
from peerbrief.tasks.models.actions.style import meeting_share
from peerbrief.tasks.models.actions.talks import make_talk
from peerbrief.training.actions.corpus import read_debriefs

DEBRIEFS = read_debriefs()


def test_the_corpus_is_well_formed():
    assert len({each.team for each in DEBRIEFS}) == len(DEBRIEFS)
    for each in DEBRIEFS:
        assert len(each.items_by_place()) == len(each.items), each.team
        assert {item.owner for item in each.items} <= {*each.talk.speakers, "all", None}, each.team
        assert not any("|" in text for _, _, text in each.rows), each.team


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
    long_debrief = [(turn, *row[1:]) for turn, row in enumerate(DEBRIEFS[7].rows * 20)]
    acts = [("A", "Um so the uh case"), ("A", "could be rubber"), ("B", "Yeah."), ("B", "or um wood")] * 100
    assert meeting_share(weights, make_talk("t", long_debrief)) == 0
    assert meeting_share(weights, make_talk("t", [(turn, *row) for turn, row in enumerate(acts)])) == 1


def test_models_learn_and_survive_saving(tmp_path):
    own = [each for each in DEBRIEFS if not each.team.startswith("other-writer")]
    as_meetings = [
        replace(each, items=[], actions={item.description_turns[0] for item in each.items}) for each in own[20:28]
    ]
    ActionModels().fit(own[:20] + as_meetings).save(tmp_path / "models.npz")
    unseen = own[30:40]
    rows = [(each.team, *row) for each in unseen for row in each.rows]
    turns = pl.DataFrame(rows, ["transcript_id", "turn", "speaker", "text"], orient="row")
    items = find_action_items(turns, models=load_action_models(tmp_path / "models.npz"))
    found = set(items.select("transcript_id", pl.col("description_turns").list.first()).rows())
    true = {(each.team, item.description_turns[0]) for each in unseen for item in each.items}
    assert 2 * len(found & true) / (len(found) + len(true)) > 0.5
