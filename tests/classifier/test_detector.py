import pandas as pd
import pytest
from hub_models import save_model
from numpy.testing import assert_allclose
from sklearn.base import clone

from irofeat import IronyClassifier, Language, datasets, fetch_detector
from irofeat.classifier import _detector, _review_sentences
from irofeat.datasets import load_sample


@pytest.fixture
def fetched(monkeypatch, tmp_path):
    """Put parts of the sample in place of the public corpora, and list those that are read."""
    names = []
    for part, (name, corpus) in enumerate(_detector._TRAINING_SETS.items()):

        def fetch(data_home, name=name, rows=slice(part % 5, None, 5), lang=corpus.lang):
            names.append(name)
            return load_sample(lang)[rows]

        monkeypatch.setitem(_detector._TRAINING_SETS, name, corpus._replace(fetch=fetch))
    monkeypatch.setenv("IROFEAT_DATA", str(tmp_path))
    return names


def test_it_is_trained_once_and_states_the_terms(fetched, caplog):
    first = fetch_detector()
    assert "- semeval2018: BSD-3-Clause" in caplog.text
    assert first.predict(["I just love being ignored", "The shop opens at nine"]).tolist() == [1, 0]
    first.set_params(threshold=0.1)
    again = fetch_detector("en", corpora=fetched[::-1])
    assert len(fetched) == 6
    assert again.threshold_ == 2 / 3
    assert_allclose(again.predict_proba(["Oh great"]), first.predict_proba(["Oh great"]))
    adapted = IronyClassifier(prior=again).fit(["a", "b"], [0, 1])
    assert adapted.corpora_["ghosh2016"]["terms"] == "BSD-3-Clause"


def test_only_the_chosen_corpora_are_read(fetched):
    assert list(fetch_detector(corpora="isarcasmeval").corpora_) == fetched == ["isarcasmeval"]
    assert list(fetch_detector("it").corpora_) == ["ironita"]


def test_another_irofeat_or_encoder_trains_again(fetched, monkeypatch, tmp_path):
    pytest.importorskip("transformers", reason="needs the 'neural' extra")
    fetch_detector("it")
    monkeypatch.setattr(_detector, "_package_checksum", lambda: "upgraded")
    fetch_detector("it")
    for seed in (0, 0, 1):
        assert "encoder" in fetch_detector("it", save_model(tmp_path, seed=seed)).weights_
    assert len(fetched) == 4


def test_sincere_praise_outweighs_the_irony_among_positive_texts():
    texts = ["I love it, wonderful"] * 4 + ["The table"] * 3
    rows = pd.DataFrame({"corpus": "one", "text": texts, "label": [1, 1, 1, 0, 1, 0, 0]})
    weights = _detector._balancing_weights(rows, Language("en"))
    assert_allclose(weights, [4 / 3, 4 / 3, 4 / 3, 4 * 1.4, 3, 1.5, 1.5])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [({"lang": "nl"}, "no detector for lang='nl'"), ({"corpora": ["ironita"]}, "Each of corpora")],
)
def test_what_is_not_offered(arguments, message):
    with pytest.raises(ValueError, match=message):
        fetch_detector(**arguments)


def test_each_corpus_is_balanced_by_itself():
    rows = pd.DataFrame({"corpus": list("aaabbb"), "text": "table", "label": [1, 1, 0, 1, 0, 0]})
    assert_allclose(_detector._balancing_weights(rows, Language("en")), [1.5, 1.5, 3, 3, 1.5, 1.5])


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-100], lambda data: data.replace(b"0", b"1", 9), lambda data: b""]
)
def test_a_damaged_cache_is_named_and_trained_again(fetched, tmp_path, caplog, damage):
    expected = fetch_detector("it").predict_proba(["Che bello"])
    (path,) = tmp_path.glob("detectors/*")
    path.write_bytes(damage(path.read_bytes()))
    assert_allclose(fetch_detector("it").predict_proba(["Che bello"]), expected)
    assert path.name in caplog.text
    fetch_detector("it")
    assert len(fetched) == 2


def test_reviews_give_their_marked_sentences_and_two_of_each_sincere_one(monkeypatch):
    reviews = pd.DataFrame(
        {
            "text": ["It came late. What a treat! Bye for now.", "Good. Cheap. Sturdy. Light."],
            "label": [1, 0],
            "marked": [[(8, 26)], []],
        }
    )
    reviews.attrs = {"credit": "Ann", "terms": "Free"}
    monkeypatch.setattr(datasets, "fetch_filatova", lambda data_home: reviews)
    sentences = _review_sentences.review_sentences()
    assert sentences.query("label == 1")["text"].tolist() == ["What a treat!"]
    assert len(sentences.query("label == 0")) == 2
    assert sentences.attrs == reviews.attrs


def test_a_text_of_two_corpora_stays_in_the_first():
    texts = {
        "one": ["So much fun today", "So much fun today"],
        "two": ["So much fun today", "Rain"],
    }
    frames = {name: pd.DataFrame({"text": own}) for name, own in texts.items()}
    rows = _detector._without_shared_texts(frames, Language("en"))
    assert rows["corpus"].tolist() == ["one", "one", "two"]
    assert rows["text"].iloc[-1] == "Rain"


def test_its_fitted_pipeline_can_be_cloned_and_fitted_again(fetched):
    sample = load_sample()[:40]
    pipeline = clone(fetch_detector().as_pipeline(fitted=True))
    assert pipeline[0].fit_transform(sample["text"], sample["label"]).shape[0] == 40
