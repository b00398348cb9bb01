import re
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st
from peerbrief.tasks.models.actions.talks import make_talk
from peerbrief.tasks.models.actions.words import TOKEN
from peerbrief.tasks.models.debriefs.script import make_script
from peerbrief.tasks.models.encoder.graph import LONGEST
from peerbrief.training.debriefs.corpus import TALKS, Thing, read_talks
from peerbrief.training.debriefs.lessons import make_lesson

BENCHMARK_SETS = sorted((Path(__file__).parents[3] / "benchmarks" / "debriefs").glob("*.txt"))


def test_the_formats_own_example_is_read_as_it_says(tmp_path):
    (tmp_path / "talk.txt").write_text((TALKS / "FORMAT.md").read_text(encoding="utf-8").split("```")[1])
    [talk] = read_talks([tmp_path / "talk.txt"])
    assert talk.rows[2] == (2, "Sergeant Vance", "Then take it back tonight.")
    things = talk.things()
    assert things["t1"] == Thing(
        "t", {1, 2, 3, 4}, ["take it back"], "take it back", "The locker key", "Marsh", "Tomorrow", True
    )
    lesson = make_lesson(talk)
    assert [lesson.script.quote(each.first, each.stop) for each, right in lesson.answers.items() if right.is_best] == [
        things[name].best for name in ("w1", "i1", "t1", "d1")
    ]


def test_the_talks_are_well_formed_and_none_is_both_learnt_and_scored():
    talks = read_talks() + read_talks(BENCHMARK_SETS)
    assert len({talk.name for talk in talks}) == len({tuple(talk.rows) for talk in talks}) == len(talks) > 450
    for talk in talks:
        assert not any(re.search(r"[|{}<>]", text) for _, _, text in talk.rows), talk.name
        assert all(thing.best for thing in talk.things().values()), talk.name


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(["Ito", "go", ".", "antidisestablishmentarianism", "we'll", "é", "1"]) | st.text()),
    st.integers(1, 40),
)
def test_every_word_reaches_the_encoder_once_in_passages_that_fit(words, times):
    text = " ".join(words * times)
    script = make_script(make_talk("t", [(0, "Ito", text)]))
    assert [text[word.start : word.end] for word in script.words if word.text] == TOKEN.findall(text)
    assert all(len(script.tokens(passage)[0]) <= LONGEST for passage in script.passages)
