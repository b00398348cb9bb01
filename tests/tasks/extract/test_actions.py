import datetime as dt

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from peerbrief import find_action_items
from peerbrief.schemas.errors import InputError
from polars.testing import assert_frame_equal

COLUMNS = [
    *("transcript_id", "turns", "description_turns", "description"),
    *("owner", "timeframe", "agreed", "confidence", "due"),
]
WEDNESDAY = dt.date(2026, 3, 4)
OPENING = [
    ("Sgt. Ana Brook", "How did the river crossing go?"),
    ("Cole", "Slowly. The water was colder than it looked."),
    ("Devi", "We were the second team across."),
]
CLOSING = [("Cole", "It was a long day."), ("Devi", "It really was.")]
ORDER = [
    ("Sgt. Ana Brook", "Cole, I need you to return the life vests to the boathouse by Friday."),
    ("Cole", "Will do, Sergeant."),
]


def talk(lines, name="t"):
    rows = [(name, 10 * at, *line) for at, line in enumerate(OPENING + lines + CLOSING)]
    return pl.DataFrame(rows, ["transcript_id", "turn", "speaker", "text"], orient="row")


def test_an_order_comes_out_whole():
    (item,) = find_action_items(talk(ORDER), date=WEDNESDAY).to_dicts()
    assert 0.5 <= item.pop("confidence") <= 1
    assert item == {
        "transcript_id": "t",
        "turns": [30, 40],
        "description_turns": [30],
        "description": "Return the life vests to the boathouse",
        "owner": "Cole",
        "timeframe": "by Friday",
        "agreed": True,
        "due": dt.date(2026, 3, 6),
    }


OWNERS = [
    ("Devi", [("Devi", "I'll write up the damage report and send it to the office tonight."), ("Cole", "Thanks.")]),
    ("Devi", [("Sgt. Ana Brook", "Can you get the ropes inspected by Monday?"), ("Devi", "Yes, I can do that.")]),
    ("Sgt. Ana Brook", [("Cole", "Ana, could you book the pool for us next week?"), ("Devi", "Good idea.")]),
    ("Cole", [("Sgt. Ana Brook", "Somebody needs to call the boathouse about the raft."), ("Cole", "I'll do it.")]),
    ("all", [("Sgt. Ana Brook", "Everyone needs to label their dry bag before Thursday."), ("Cole", "Roger.")]),
    (
        "Devi",
        [
            ("Sgt. Ana Brook", "Cole, can you submit the boat request by Tuesday?"),
            ("Cole", "I can't, I'm on duty all week."),
            ("Sgt. Ana Brook", "Okay, Devi, you take it instead."),
            ("Devi", "Sure, will do."),
        ],
    ),
]


@pytest.mark.parametrize("captions", [False, True])
@pytest.mark.parametrize(("owner", "lines"), OWNERS)
def test_owners_are_resolved(owner, lines, captions):
    turns = talk(lines)
    if captions:
        turns = turns.with_columns(pl.col("text").str.to_lowercase().str.replace_all(r"[^\w ]", ""))
    assert find_action_items(turns)["owner"].to_list() == [owner]


@pytest.mark.parametrize(
    "lines",
    [
        [],
        [("Cole", "Should I order new paddles?"), ("Sgt. Ana Brook", "No, don't bother, we have plenty.")],
        [("Devi", "I already returned the vests yesterday."), ("Sgt. Ana Brook", "Good.")],
        [("Cole", "If we had a second raft I would have sent it ahead."), ("Devi", "Yeah.")],
        [("Sgt. Ana Brook", "Devi, hand me that map a second."), ("Devi", "Here.")],
        [("Devi", "I'm going to get a sandwich after this, if anyone wants to come."), ("Cole", "Yes please.")],
        [*ORDER, *CLOSING, ("Sgt. Ana Brook", "Actually, forget the life vests. The boathouse is collecting them.")],
    ],
)
def test_refused_finished_unreal_instant_social_and_cancelled_tasks_are_not_items(lines):
    items = find_action_items(talk(lines))
    assert items.is_empty()
    assert items.schema == find_action_items(talk(ORDER)).schema


def test_a_long_unpunctuated_turn_can_hold_two_items():
    speech = (
        "so overall that went a lot better than last month and nobody fell in which is nice cole i need you to return "
        "the life vests to the boathouse by friday and devi can you write up the safety report and send it "
        "to me tomorrow"
    )
    items = find_action_items(talk([("Sgt. Ana Brook", speech), ("Cole", "will do"), ("Devi", "yes sergeant")]))
    assert items.select("description_turns", "owner", "timeframe").rows() == [
        ([30], "Cole", "by friday"),
        ([30], "Devi", "tomorrow"),
    ]


def test_a_later_deadline_joins_its_task():
    lines = [
        ("Sgt. Ana Brook", "Devi, put together a packing list for the next crossing."),
        ("Devi", "Okay. When do you want it?"),
        ("Sgt. Ana Brook", "I need it by Monday."),
    ]
    assert find_action_items(talk(lines)).select("owner", "timeframe").rows() == [("Devi", "by Monday")]


def test_a_task_is_followed_through_other_talk():
    lines = [
        ("Cole", "I'll patch the raft by Thursday."),
        ("Sgt. Ana Brook", "Good. Devi, can you book the pool for next week?"),
        ("Devi", "Sure."),
        *CLOSING * 4,
        ("Cole", "Oh, the glue won't be here Thursday. Make the raft Saturday."),
        ("Sgt. Ana Brook", "Okay, Saturday for the raft."),
    ]
    raft, pool = find_action_items(talk(lines), date=WEDNESDAY).to_dicts()
    assert (raft["description"], raft["owner"], raft["due"]) == ("Patch the raft", "Cole", dt.date(2026, 3, 7))
    assert (pool["owner"], pool["due"]) == ("Devi", dt.date(2026, 3, 13))


def test_the_task_is_taken_from_the_turn_that_describes_it():
    lines = [
        ("Cole", "What about the incident report? Isn't that due?"),
        ("Sgt. Ana Brook", "It is. Devi, you were in charge, so that one's yours."),
        ("Devi", "Okay, I'll get it filed by Friday."),
    ]
    [item] = find_action_items(talk(lines)).to_dicts()
    assert "incident report" in item["description"] and item["owner"] == "Devi"


@pytest.mark.parametrize("method", ["default", "paper", "flat"])
def test_row_order_batch_and_labels_change_nothing(method):
    order = [("Sgt. Ana Brook", "Cole, can you send me the report by Friday?"), ("Cole", "Yes, I'll do it. Will do.")]
    alone = find_action_items(talk(order), method)
    assert 30 in alone["description_turns"].explode()
    batch = pl.concat([talk(OWNERS[0][1], "a"), talk(order)]).with_columns(action=True, roles=pl.lit("description"))
    together = find_action_items(batch.sample(fraction=1, shuffle=True, seed=1), method)
    assert_frame_equal(together.filter(transcript_id="t"), alone)
    assert find_action_items(batch.clear(), method).columns == COLUMNS


def test_a_date_column_wins_over_the_argument():
    turns = pl.concat([talk(ORDER, "a").with_columns(date=pl.lit("2026-03-09")), talk(ORDER, "b")], how="diagonal")
    assert find_action_items(turns, date="2026-03-04")["due"].to_list() == [dt.date(2026, 3, 13), dt.date(2026, 3, 6)]
    assert find_action_items(turns)["due"].to_list() == [dt.date(2026, 3, 13), None]


@pytest.mark.parametrize(
    ("turns", "options", "message"),
    [
        (talk(ORDER), {"method": "svm"}, "default, paper, flat"),
        (talk(ORDER), {"date": "last week"}, "year-month-day"),
        (talk(ORDER).drop("speaker"), {}, "no column speaker"),
        (talk(ORDER).with_columns(turn=None), {}, "turn is blank"),
        (talk(ORDER).cast({"turn": pl.String}), {}, "does not hold numbers"),
    ],
)
def test_bad_input_is_explained(turns, options, message):
    with pytest.raises(InputError, match=message):
        find_action_items(turns, **options)


SPEAKERS = st.sampled_from([None, "", "Cole", "Will Cole", "A", "Zoë (she/her)"])
TEXTS = st.none() | st.text(max_size=30) | st.sampled_from([text for _, lines in OWNERS for _, text in lines])


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.tuples(SPEAKERS, TEXTS), min_size=1, max_size=8), st.sampled_from(["default", "paper", "flat"]))
def test_items_point_only_at_what_was_given(lines, method):
    schema = {"transcript_id": pl.Int32, "turn": pl.UInt32, "speaker": pl.String, "text": pl.String}
    turns = pl.DataFrame([(7, at + 5, *line) for at, line in enumerate(lines)], schema, orient="row")
    items = find_action_items(turns, method, WEDNESDAY)
    assert items.columns == COLUMNS
    for item in items.to_dicts():
        assert set() < set(item["description_turns"]) <= set(item["turns"]) <= set(turns["turn"])
        assert item["owner"] in {*turns["speaker"], "all", None}
        assert item["due"] is None or item["due"] >= WEDNESDAY


def test_a_time_and_a_yes_count_though_other_talk_comes_between():
    lines = [
        ("Devi", "I could patch the two rafts that leak. I don't mind."),
        ("Sgt. Ana Brook", "Great."),
        ("Cole", "Does it involve glue?"),
        ("Devi", "Sadly."),
        ("Devi", "Saturday morning, there's a dead hour."),
    ]
    (item,) = find_action_items(talk(lines)).to_dicts()
    assert (item["owner"], item["timeframe"], item["agreed"]) == ("Devi", "Saturday morning", True)
    assert 70 in item["turns"]


def test_a_task_takes_no_time_from_a_bystander_or_from_the_next_task():
    aside = [("Cole", "Did anyone see the heron?"), ("Cole", "It was there on Saturday too, I saw it.")]
    lines = [("Devi", "I'll patch the two rafts that leak."), *aside, *ORDER]
    assert find_action_items(talk(lines))["timeframe"].to_list() == [None, "by Friday"]


def test_an_order_is_for_the_person_whom_its_turn_calls_on():
    lines = [
        ("Sgt. Ana Brook", "Devi, you're off duty by then. Go over there and test the pump with our hose."),
        ("Cole", "Is it the green one?"),
    ]
    assert find_action_items(talk(lines)).select("owner", "timeframe").rows() == [("Devi", None)]


ASIDES = [
    "Anything else? No? Good work today. Go drink water.",
    "That's all for today.",
    "Thanks for coming in tonight.",
    "See you all tomorrow.",
    "I spoke to the medic this morning.",
    "The range was flooded on Monday.",
]


@pytest.mark.parametrize("aside", [*ASIDES, "Going down to thirty tonight."])
def test_a_time_in_an_aside_moves_no_deadline(aside):
    items = find_action_items(talk([*ORDER, ("Sgt. Ana Brook", aside)]))
    assert items.filter(owner="Cole").select("timeframe", "turns").rows() == [("by Friday", [30, 40])]


@pytest.mark.parametrize("aside", ASIDES)
def test_a_time_in_an_aside_sets_no_deadline(aside):
    lines = [("Sgt. Ana Brook", "Cole, I need you to return the life vests."), ORDER[1], ("Sgt. Ana Brook", aside)]
    assert find_action_items(talk(lines)).filter(owner="Cole")["timeframe"].to_list() == [None]


@pytest.mark.parametrize(
    "change", ["Actually, make that Monday.", "No, wait. Monday.", "The vests can wait till Monday."]
)
def test_a_later_time_that_is_said_of_the_task_moves_its_deadline(change):
    (timeframe,) = find_action_items(talk([*ORDER, ("Sgt. Ana Brook", change)]))["timeframe"]
    assert timeframe.endswith("Monday")
