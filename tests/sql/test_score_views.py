"""The views of scores, from a store that is filled directly."""

import pytest
from peerbrief.schemas import results
from peerbrief.schemas.workspace import Workspace
from peerbrief.sql.store import open_store
from peerbrief.sql.warehouse import publish_warehouse, query_warehouse

# Iteration, candidate, squad, peers' mean, own score and the top of a scale on which low is best.
SCORES = [
    (1, "A", "1", 2.0, 1.0, 5), (1, "B", "1", 4.0, None, 5), (1, "C", "2", 3.0, 4.0, 5),
    (2, "A", "2", 1.5, 2.0, 5), (2, "C", "2", 3.0, None, 7),
    (3, "B", "1", 4.5, None, 5),
]  # fmt: skip


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    workspace = Workspace.create(tmp_path_factory.mktemp("scores"))
    with open_store(workspace) as store:
        for iteration, who, squad, mean, own, high in SCORES:
            person = {"candidate_id": who, "raters": 3}
            standing = person | {"last_name": who, "first_name": "", "company": "", "platoon": "S", "squad": squad}
            standing |= {"squad_size": 4, "tied": False, "above": 0, "within": 0, "below": 0}
            score = person | {"question": "delay", "position": 1, "peers_mean": mean, "self_score": own}
            score |= {"low": 1, "high": high, "best": "low"}
            store.append("standings", results.Standings.of([standing]), cycle="1", iteration=iteration)
            store.append("question_scores", results.QuestionScores.of([score]), cycle="1", iteration=iteration)
    publish_warehouse(workspace)
    return lambda query: query_warehouse(workspace, query)[1]


def test_a_unit_s_means_count_each_candidate_once(ask):
    figures = "candidates, peers_mean, lowest_mean, highest_mean, self_rated, self_mean, self_gap"
    assert ask(f"SELECT {figures} FROM scores_by_squad WHERE iteration = 1") == [
        (2, 3, 2, 4, 1, 1, 1),
        (1, 3, 3, 3, 1, 4, -1),
    ]
    for view in ("scores_by_platoon", "scores_by_company"):
        assert ask(f"SELECT {figures} FROM {view} WHERE iteration = 1") == [(3, 3, 2, 4, 2, 2.5, 0)]
        assert ask(f"SELECT high, peers_mean FROM {view} WHERE iteration = 2") == [(5, 1.5), (7, 3)]


def test_a_gain_is_towards_the_best_end_of_the_same_scale(ask):
    assert ask("SELECT candidate_id, previous_iteration, transferred, gain FROM score_changes") == [
        ("A", 1, True, 0.5),
        ("B", 1, False, -0.5),
    ]


def test_the_views_of_ranks_and_traits_are_empty(ask):
    for view in ("ranks_by_company", "ranks_by_candidate", "rank_changes", "traits_by_squad", "trait_changes"):
        assert ask(f"FROM {view}") == []
