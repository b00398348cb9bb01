import pytest
from peerbrief.tasks.models.sentences.classifier import WEIGHTS_FILE, SentenceClassifier
from peerbrief.training import sentences
from peerbrief.training.__main__ import main


def test_missing_public_data_is_named_with_its_source_before_any_work(capsys):
    with pytest.raises(SystemExit):
        main(["all"])
    said = capsys.readouterr().err
    assert "--ami-turns: the AMI Meeting Corpus" in said and "--scowl: " in said


@pytest.mark.slow
def test_a_model_is_rebuilt(tmp_path, monkeypatch):
    monkeypatch.setattr(sentences, "WEIGHTS_FILE", tmp_path / "weights.npz")
    main(["sentences"])
    texts = ["SNC should speak to peers with more respect.", "SNC never falls behind on a hike."]
    rebuilt, shipped = (SentenceClassifier.load(path).predict(texts) for path in (sentences.WEIGHTS_FILE, WEIGHTS_FILE))
    assert list(rebuilt) == list(shipped)
