import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from peerbrief import find_debrief_points
from peerbrief.schemas.errors import InputError
from polars.testing import assert_frame_equal

DEBRIEF = [
    ("Brook", "Sit down, everyone. What went well at the river?"),
    ("Cole", "The rope team was really quick, and nobody got wet."),
    ("Brook", "Agreed. What do we need to do better?"),
    ("Devi", "We never checked the radios before we left, so two were dead."),
    ("Cole", "Is lunch here or back at the hut?"),
    ("Brook", "At the hut. So it's decided, from now on we cross at the upper ford."),
    ("Devi", "Roger."),
]


def talk(lines, name="t"):
    rows = [(name, at, *line) for at, line in enumerate(lines)]
    return pl.DataFrame(rows, ["transcript_id", "turn", "speaker", "text"], orient="row")


@pytest.mark.parametrize("captions", [False, True])
def test_each_kind_comes_with_its_words(captions):
    turns = talk(DEBRIEF)
    if captions:
        turns = turns.with_columns(pl.col("text").str.to_lowercase().str.replace_all(r"[^\w' ]", ""))
    points = find_debrief_points(turns)
    assert points.columns == ["transcript_id", "kind", "turns", "text", "confidence"]
    assert points.select("kind", "turns").rows() == [("went_well", [1]), ("to_improve", [3]), ("decision", [5])]
    for text, words in zip(points["text"], ["rope team", "checked the radios", "upper ford"], strict=True):
        assert words in text


def test_small_talk_has_no_points():
    lines = [("Cole", "Did you see the game?"), ("Devi", "No, I was at my aunt's."), ("Cole", "Okay. See you.")]
    points = find_debrief_points(talk(lines))
    assert points.is_empty() and points.schema == find_debrief_points(talk(DEBRIEF)).schema


def test_row_order_other_talks_and_speakers_names_change_nothing():
    alone = find_debrief_points(talk(DEBRIEF))
    batch = pl.concat([talk(DEBRIEF[::-1], "a"), talk(DEBRIEF)]).with_columns(pl.col("speaker") + "son")
    assert_frame_equal(
        find_debrief_points(batch.sample(fraction=1, shuffle=True, seed=1)).filter(transcript_id="t"), alone
    )


def test_a_missing_column_is_named():
    with pytest.raises(InputError, match="no column text"):
        find_debrief_points(talk(DEBRIEF).drop("text"))


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(DEBRIEF) | st.tuples(st.none() | st.text(max_size=8), st.text(max_size=30)), min_size=1)
)
def test_points_have_words_and_point_only_at_what_was_given(lines):
    for point in find_debrief_points(talk(lines)).to_dicts():
        assert point["text"] and set() < set(point["turns"]) <= set(range(len(lines)))
        assert 0.5 <= point["confidence"] <= 1


def test_the_account_of_a_mishap_did_not_go_well():
    lines = [
        *DEBRIEF[:2],
        ("Brook", "Good. So what happened at the power lines?"),
        ("Devi", "That was me. My hip belt let go and the whole load went onto my shoulders."),
    ]
    assert find_debrief_points(talk(lines)).filter(kind="went_well")["turns"].to_list() == [[1]]
