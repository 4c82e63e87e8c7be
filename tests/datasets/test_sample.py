import pytest
from sklearn.feature_extraction.text import CountVectorizer

from irofeat.datasets import load_sample

languages = pytest.mark.parametrize("lang", ["en", "nl", "it"])


@languages
def test_sample_is_balanced_with_and_without_context(lang):
    sample = load_sample(lang)
    has_context = sample["context"].map(len) > 0
    assert sample.groupby([has_context, "label"]).size().tolist() == [80, 80, 40, 40]
    assert sample["text"].is_unique
    assert all(isinstance(turns, list) for turns in sample["context"])
    assert set(sample["label"].head(10)) == {0, 1}
    assert "model-labelled" in sample.attrs["credit"]


@languages
def test_no_token_gives_the_label_away(lang):
    sample = load_sample(lang)
    present = CountVectorizer(binary=True, token_pattern=r"\w+|\S").fit_transform(sample["text"])
    accuracies = (present.toarray() == sample[["label"]].to_numpy()).mean(axis=0)
    assert abs(accuracies - 0.5).max() < 0.15


def test_context_is_oldest_first():
    contexts = load_sample().set_index("text")["context"]
    assert contexts["Great, I always wanted to write it twice"] == [
        "I forgot to save the file.",
        "All of it?",
    ]


def test_unknown_language():
    with pytest.raises(ValueError, match=r"lang must be one of 'en', 'nl', 'it'; got 'de'"):
        load_sample("de")
