from hypothesis import given, settings
from hypothesis import strategies as st
from peerbrief.tasks.text.ngrams import _punkt, ngrams, phrases, sentences

TOKENS = ["runs", "Fast", "late.", "Sgt.", "e.g.", "3.", "J.", "why?", "go!", "well...", '"stop."', "(ok)", "m."]


def test_stop_words_and_possessives_go_and_words_are_stemmed():
    assert ngrams("SNC's rifles were cleaned by the squad's leader") == [
        "rifl", "clean", "squad", "leader", "rifl clean", "clean squad", "squad leader",
        "rifl clean squad", "clean squad leader",
    ]  # fmt: skip


def test_negations_stay_and_read_alike():
    assert ngrams("Doesn’t listen") == ngrams("does not listen") == ["not", "listen", "not listen"]
    assert "never quit" in ngrams("He never quits")


def test_no_ngram_crosses_a_sentence_but_a_rank_ends_none():
    assert ngrams("Runs fast. Talks back.") == ["run", "fast", "run fast", "talk", "back", "talk back"]
    assert sentences("Argued with Sgt. Major. Twice.") == ["Argued with Sgt. Major.", "Twice."]


def test_lemmas_are_dictionary_words():
    assert ngrams("carried rifles", "lemmas") == ["carry", "rifle", "carry rifle"]


def test_phrases_give_every_ngram_its_wording():
    text = "Falls out of hikes. Doesn't ask for help."
    assert phrases(text).keys() == set(ngrams(text))
    assert phrases(text)["fall hike"] == "Falls out of hikes"


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(TOKENS), min_size=1))
def test_the_shortcut_splits_as_punkt_does(tokens):
    assert sentences(" ".join(tokens)) == _punkt().tokenize(" ".join(tokens))
