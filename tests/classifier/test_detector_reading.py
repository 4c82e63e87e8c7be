"""What the detector does with long texts and with irony tags."""

import pickle
from functools import partial

import numpy as np
import pandas as pd
import pytest
from hub_models import save_model as save_encoder
from numpy.testing import assert_allclose
from sklearn.base import clone
from sklearn.frozen import FrozenEstimator

import irofeat
from irofeat import IronyClassifier, Language, explain, fetch_detector
from irofeat.classifier import _detector
from irofeat.datasets import load_sample

SENTENCES = [
    "The parcel came on a Monday in a brown box with a label on the side.",
    "Oh great, another delay!",
    "I put the lamp on the small table next to the window in the hall.",
    "My sister has the same one in green, and she uses it every day of the week.",
]
LONG = " ".join(SENTENCES)
PLAIN = "The shop opens at nine"
# Of these texts, only the tags tell the labels.
TEXTS = [f"Bus {letter} leaves from gate {n}" for n in range(10) for letter in "abcd"]
LABELS = np.random.default_rng(0).permutation(len(TEXTS)) % 2
TAGGED = [text + " /s" * label for text, label in zip(TEXTS, LABELS, strict=True)]

assert_close = partial(assert_allclose, atol=1e-4)


@pytest.fixture(scope="module")
def fetch(tmp_path_factory):
    corpus = _detector._TrainingSet("en", lambda data_home: load_sample())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_detector, "_TRAINING_SETS", {"sample": corpus})
        yield partial(fetch_detector, data_home=tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="module")
def detector(fetch):
    return fetch()


@pytest.fixture(scope="module")
def with_encoder(fetch, tmp_path_factory):
    pytest.importorskip("transformers", reason="needs the 'neural' extra")
    return fetch(encoder=save_encoder(tmp_path_factory.mktemp("encoder")))


@pytest.fixture(params=["detector", "with_encoder"])
def either(request):
    return request.getfixturevalue(request.param)


def test_a_long_text_gets_the_mean_of_its_passages_less_a_little(either):
    expected = either.decision_function(SENTENCES).mean() - 0.5 * (1 - 1 / 4)
    assert_close(either.decision_function([LONG]), [expected])


def test_a_short_text_is_read_whole(detector):
    texts = [" ".join(SENTENCES[:3]), PLAIN, "", "word " * 80]
    whole = pickle.loads(pickle.dumps(detector))
    del whole.reading_
    assert_close(detector.decision_function(texts), whole.decision_function(texts))


def test_length_alone_does_not_raise_the_score(detector):
    scores = detector.decision_function([" ".join([LONG] * n) for n in (1, 2, 20)])
    assert (np.diff(scores) < 0).all()
    assert np.ptp(scores) < 0.5 / 4


def test_a_score_does_not_depend_on_the_batch(detector):
    texts = [None, LONG, PLAIN, "\n".join(SENTENCES[::-1] * 2), ""]
    alone = [detector.decision_function([text])[0] for text in texts]
    frame = pd.DataFrame({"text": texts, "context": "Hello"}, index=[5, 3, 3, 1, 0])
    assert_close(detector.decision_function(frame), alone)
    assert detector.predict_proba([]).shape == (0, 2)


@pytest.mark.parametrize(
    "text", [f"{PLAIN} /s", f"{PLAIN} #Sarcasm", f"{LONG}\n/s", f"Fine #not. {LONG}"]
)
def test_it_believes_a_tag(either, text):
    assert either.predict_proba([text])[0, 1] > 0.99


@pytest.mark.parametrize("text", ["The train does 80 m/s on this line", "I am #not going there"])
def test_what_only_looks_like_a_tag_is_not_believed(detector, text):
    assert "irony_tags" not in set(explain(detector, text).features["feature"])


def test_the_tags_are_those_of_its_language(fetch):
    detector = fetch(Language("en", irony_tags=["#jk"]))
    assert detector.predict([f"{PLAIN} #jk", f"{PLAIN} /s"]).tolist() == [1, 0]


def test_explain_adds_up_and_finds_the_words(either):
    texts = [LONG, f"{PLAIN} /s"]
    explanation = explain(either, texts)
    totals = explanation.features.groupby("row")["contribution"].sum()
    assert_close(totals + explanation.predictions["intercept"], either.decision_function(texts))
    features = explanation.features.set_index(["row", "feature"])
    assert features.loc[(0, "length__passages"), "value"] == 0.75
    assert features.loc[(1, "irony_tags"), "words"] == "/s"
    # These words open a passage, and not the text.
    opening = features.loc[0].filter(regex="<s> oh$", axis=0)
    assert opening["words"].tolist() == ["Oh"]


def test_its_columns_are_described(with_encoder):
    groups = irofeat.describe_features(with_encoder)["group"]
    assert groups.tail(3).tolist() == ["encoder", "length", "tags"]


def test_it_is_saved_with_both(either, tmp_path):
    texts = [LONG, f"{PLAIN} /s"]
    irofeat.save_model(either, tmp_path / "model")
    loaded = irofeat.load_model(tmp_path / "model")
    assert type(loaded) is IronyClassifier
    assert_close(loaded.decision_function(texts), either.decision_function(texts))


@pytest.mark.parametrize(
    "build", [clone, lambda detector: detector, lambda detector: IronyClassifier(prior=detector)]
)
def test_a_fit_on_the_users_labels_is_blind_to_tags(fetch, build):
    model = build(fetch()).fit(TAGGED, LABELS)
    scores = model.decision_function([PLAIN, f"{PLAIN} /s", LONG, f"{LONG} #sarcasm"])
    assert_close(scores[::2], scores[1::2])
    assert_close(
        model.decision_function(TEXTS), clone(model).fit(TEXTS, LABELS).decision_function(TEXTS)
    )


def test_a_prior_reads_passages_and_leaves_the_detector_as_it_was(detector):
    model = IronyClassifier(prior=detector).fit(TAGGED, LABELS)
    explanation = explain(model, f"{LONG} /s")
    features = explanation.features.set_index("feature")
    total = features["contribution"].sum() + explanation.predictions["intercept"]
    assert_close(total, model.decision_function([LONG]))
    assert features.loc["prior__length__passages", "value"] == 0.75
    assert detector.predict([f"{PLAIN} /s"]).tolist() == [1]


def test_evaluations_are_blind_to_tags(detector):
    def compared(texts):
        systems = {"frozen": FrozenEstimator(detector), "prior": IronyClassifier(prior=detector)}
        split = (texts[:20], LABELS[:20]), (texts[20:], LABELS[20:])
        return irofeat.compare_systems(systems, *split, "roc_auc").table["score"]

    assert_close(compared(TAGGED), compared(TEXTS))
    assert compared(TAGGED).max() < 0.9
