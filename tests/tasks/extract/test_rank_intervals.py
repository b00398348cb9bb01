import random

import pytest
from peerbrief.schemas.rubric import Rubric
from peerbrief.schemas.sheets import Marks, Members, Rankings, Remarks, Scores
from peerbrief.tasks.extract.numbers import find_standings

UNIT = {"company": "A", "platoon": "1", "squad": "1"}


def intervals(orders):
    sheets = {
        "members": Members.of(
            UNIT | {"candidate_id": id, "last_name": id, "first_name": "", "active": True} for id in orders
        ),
        "rankings": Rankings.of(
            UNIT | {"rater_id": rater, "candidate_id": id, "rank": rank}
            for rater, order in orders.items()
            for rank, id in enumerate(order, 1)
        ),
        "marks": Marks.of(),
        "remarks": Remarks.of(),
        "scores": Scores.of(),
        "own_marks": Marks.of(),
    }
    rows = find_standings(sheets, Rubric()).select("candidate_id", "rank_low", "rank", "rank_high").rows()
    return {id: tuple(places) for id, *places in rows}


def test_a_squad_that_agrees_is_sure_of_every_place():
    ids = "ABCDEFGH"
    assert intervals({rater: ids.replace(rater, "") for rater in ids}) == {id: (n, n, n) for n, id in enumerate(ids, 1)}


def test_a_squad_that_agrees_on_nothing_leaves_every_place_open():
    ids = "ABCDEFGH"
    assert set(intervals({id: ids[n + 1 :] + ids[:n] for n, id in enumerate(ids)}).values()) == {(1, 1, 8)}


@pytest.mark.parametrize("seed", range(10))
def test_intervals_hold_the_rank_and_depend_on_neither_ids_nor_row_order(seed):
    rng, ids = random.Random(seed), "ABCDEFGHIJKLMN"[: 8 + seed % 7]
    orders = {rater: sorted(ids.replace(rater, ""), key=lambda id: rng.gauss(ids.index(id), 3)) for rater in ids}
    found = intervals(orders)
    assert len(found) == len(ids) and all(1 <= low <= rank <= high <= len(ids) for low, rank, high in found.values())
    names = dict(zip(ids, rng.sample(ids, len(ids)), strict=True))
    renamed = {names[rater]: [names[id] for id in orders[rater]] for rater in rng.sample(ids, len(ids))}
    assert intervals(renamed) == {names[id]: places for id, places in found.items()}
