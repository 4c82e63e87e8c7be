import pickle

import numpy as np
import pandas as pd
import pytest
from hub_models import save_model
from numpy.testing import assert_allclose, assert_array_equal
from registry import sample
from sklearn import config_context
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.metrics import f1_score, make_scorer, roc_auc_score
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from irofeat import (
    IronyClassifier,
    ablate,
    compare_systems,
    describe_features,
    evidence,
    explain,
    feature_importance,
)
from irofeat.datasets import load_sample

SAMPLE = load_sample("en").sample(frac=1, random_state=0)
TEXTS, LABELS = SAMPLE["text"].to_numpy(object), SAMPLE["label"].to_numpy()
OTHER, OWN = slice(None, -120), slice(-60, None)
THREE = np.where(LABELS, "ironic", np.where(SAMPLE["text"].str.len() > 45, "long", "short"))
WORDS = sorted(set(" ".join(TEXTS).lower().split()))[100:300]


def noise(n_rows, seed):
    random = np.random.default_rng(seed)
    return [" ".join(random.choice(WORDS, 6)) for _ in range(n_rows)], random.random(n_rows)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    pytest.importorskip("transformers", reason="needs the 'neural' extra")
    return save_model(tmp_path_factory.mktemp("encoder"))


@pytest.fixture(scope="module")
def prior():
    return IronyClassifier().fit(TEXTS[OTHER], LABELS[OTHER])


@pytest.fixture(
    scope="module", params=["plain", "three", "prior", "three-prior", "all", "three-all"]
)
def case(request, prior):
    parameters = {"cv": 2, "prior": prior if request.param.endswith(("prior", "all")) else None}
    if request.param.endswith("all"):
        folder = request.getfixturevalue("folder")
        parameters |= {"encoder": folder, "fine_tune": {"epochs": 1}, "precision": "float32"}
    X, y = (
        SAMPLE[["text", "context"]][-120:],
        (THREE if "three" in request.param else LABELS)[-120:],
    )
    return IronyClassifier(**parameters).fit(X, y), X, y


def test_its_three_answers_agree(case):
    model, X, y = case
    probabilities, scores = model.predict_proba(X), model.decision_function(X)
    assert_allclose(probabilities.sum(axis=1), 1)
    if scores.ndim == 1:
        by_score, by_probability = scores > 0, probabilities[:, 1] > model.threshold_
    else:
        by_score, by_probability = scores.argmax(1), (probabilities / model.threshold_).argmax(1)
    assert_array_equal(by_score, by_probability)
    assert_array_equal(model.predict(X), model.classes_[by_score.astype(int)])
    assert model.score(X, y) > 0.7


def test_it_is_saved_as_our_own_arrays_without_its_texts(case):
    model, X, _ = case
    saved = pickle.dumps(model)
    assert b"sklearn" not in saved
    assert not any(text.encode() in saved for text in X["text"] if len(text) > 30)
    assert_allclose(pickle.loads(saved).predict_proba(X), model.predict_proba(X), atol=1e-6)


def test_a_clone_gives_the_same_and_rows_stand_alone(case):
    model, X, y = case
    with config_context(transform_output="pandas"):
        again = clone(model).fit(X, y)
        assert_allclose(again.predict_proba(X[3:4]), model.predict_proba(X)[3:4], atol=1e-5)


def test_explanations_add_up_to_the_decision(case):
    model, X, _ = case
    result, scores = explain(model, X[:5]), model.decision_function(X[:5])
    totals = result.features.groupby("row")["contribution"].sum() + result.predictions["intercept"]
    assert result.method == "linear"
    assert_allclose(totals, scores if scores.ndim == 1 else scores.max(axis=1), atol=1e-4)
    assert_array_equal(result.predictions["prediction"], model.predict(X[:5]))
    columns = describe_features(model)
    assert columns["column"].is_unique
    assert set(result.features["feature"]) <= set(columns["column"])
    assert {"ngrams", "context", *model.weights_} - set(columns["group"]) == {"features"}


def test_ablation_scores_the_model_itself_and_each_member(case):
    model, X, y = case
    folds = [(np.arange(120)[np.arange(120) % 2 != k], np.arange(k, 120, 2)) for k in (0, 1)]
    groups = {name: name for name in ["markers", *model.weights_] if name != "features"}
    result = ablate(model, X, y, cv=folds, feature_groups=groups)
    expected = cross_val_score(model, X, y, cv=folds, scoring="f1_macro")
    assert_allclose(result.scores["full", "all features"], expected)
    assert result.table["score"].notna().all()


def test_the_words_behind_a_prior_are_shown(prior):
    model = IronyClassifier(prior=prior).fit(["one", "two"], [0, 1])
    features = explain(model, "I just love being ignored").features
    assert features.query("group == 'prior'")["words"].str.contains("love").any()


def test_importance_within_a_pipeline(prior):
    model = make_pipeline(FunctionTransformer(list), IronyClassifier(prior=prior, cv=2))
    table = feature_importance(model, TEXTS[OWN], LABELS[OWN], cv=2, n_repeats=1).table
    assert table["feature"][0] == "prior"


def test_probabilities_are_calibrated_where_irony_is_rare():
    texts, chances = noise(1500, 0)
    truth = np.array([0.6 if text < "b" else 0.07 for text in texts])
    model = IronyClassifier().fit(texts[:1000], (chances < truth)[:1000])
    predicted = model.predict_proba(texts[1000:])[:, 1]
    assert predicted.mean() == pytest.approx(truth.mean(), abs=0.03)


def test_copies_do_not_make_it_confident_of_noise():
    texts, chances = noise(300, 1)
    model = IronyClassifier().fit(
        texts + [f"RT @ann: {t}" for t in texts], np.tile(chances < 0.5, 2)
    )
    assert model.predict_proba(noise(200, 2)[0])[:, 1].std() < 0.04


def test_the_threshold_follows_the_scoring_and_can_be_set():
    lenient, strict = (
        IronyClassifier(scoring=s).fit(TEXTS, LABELS) for s in ("recall", "precision")
    )
    assert lenient.threshold_ < 0.3 < 0.6 < strict.threshold_
    chosen, probabilities = strict.threshold_, strict.predict_proba(TEXTS)
    assert strict.set_params(threshold=0).predict(TEXTS).all()
    strict.threshold_ = 0.25
    assert_array_equal(strict.predict(TEXTS), probabilities[:, 1] > 0.25)
    assert_array_equal(strict.predict_proba(TEXTS), probabilities)
    assert strict.set_params(threshold=None).threshold_ == chosen


def test_a_scorer_may_name_the_first_class():
    labels = np.where(LABELS, "ironic", "literal")
    model = IronyClassifier(scoring=make_scorer(f1_score, pos_label="ironic")).fit(TEXTS, labels)
    assert model.predict(["Oh great, another delay"]).tolist() == ["ironic"]


def test_weights_count_in_training_and_in_calibration():
    weights = np.repeat([1, 0], len(TEXTS))
    model = IronyClassifier().fit([*TEXTS, *TEXTS], [*LABELS, *(1 - LABELS)], weights)
    assert model.score(TEXTS, LABELS) > 0.85
    texts, chances = noise(400, 3)
    model = IronyClassifier().fit(texts, chances < 0.5, np.where(chances < 0.5, 4e-3, 1e-3))
    assert model.predict_proba(noise(200, 4)[0])[:, 1].mean() == pytest.approx(0.8, abs=0.05)


@pytest.mark.parametrize("names", [[0, 1], ["literal", "sarcastic"], ["literal", "ironic"]])
def test_a_prior_helps_with_few_labels_whatever_their_names(prior, names):
    def area(model):
        model.fit(TEXTS[OWN][:12], np.array(names)[LABELS[OWN][:12]])
        column = model.classes_.tolist().index(names[1])
        return roc_auc_score(LABELS[OWN][12:], model.predict_proba(TEXTS[OWN][12:])[:, column])

    alone = roc_auc_score(LABELS[OWN][12:], prior.decision_function(TEXTS[OWN][12:]))
    helped = area(IronyClassifier(prior=prior, pos_label=names[1]))
    assert helped > max(area(IronyClassifier()), alone - 0.03)


def test_a_prior_stays_fitted_in_a_search_and_later_changes_do_not_reach_the_model(prior):
    own = pickle.loads(pickle.dumps(prior)).set_params(threshold=1.0)
    search = GridSearchCV(IronyClassifier(prior=own), {"C": [0.1, 1]}, cv=2, error_score="raise")
    before = search.fit(TEXTS[OWN], LABELS[OWN]).predict_proba(TEXTS[:9])
    assert search.best_score_ > 0.7
    own.fit(TEXTS[OWN], 1 - LABELS[OWN])
    assert_array_equal(search.predict_proba(TEXTS[:9]), before)


def test_the_encoder_can_classify_by_itself(folder):
    texts, chances = noise(200, 5)
    texts = [
        f"{'z z z z' if c < 0.5 else 'q q q q'} {t[:4]} good"
        for t, c in zip(texts, chances, strict=True)
    ]
    model = IronyClassifier(encoder=folder)
    table = ablate(model, texts, chances < 0.5, cv=2, feature_groups={"encoder": "encoder"}).table
    assert table.query("variant == 'alone'")["score"].item() > 0.9


@pytest.mark.parametrize("device", ["cpu", "cuda"])
def test_device_and_precision_can_change_after_fitting(folder, device):
    if device == "cuda" and not pytest.importorskip("torch").cuda.is_available():
        pytest.skip("needs a GPU")
    model = IronyClassifier(encoder=folder, fine_tune=True, device=device, precision="bfloat16")
    rounded = model.fit(TEXTS[OWN], LABELS[OWN]).predict_proba(TEXTS[:20])
    moved = pickle.loads(pickle.dumps(model)).set_params(device="cpu", precision="float32")
    assert 0 < np.abs(moved.predict_proba(TEXTS[:20]) - rounded).max() < 0.05


@pytest.mark.parametrize(
    ("texts", "labels"),
    [
        (["Oh great, rain", "It rains"], [1, 0]),
        (["", None, "", ""], [0, 1, 0, 1]),
        (TEXTS[:30], ["rare", *THREE[1:30]]),
        (pd.Series(TEXTS[:8], index=range(8, 0, -1)), pd.Series([True, False] * 4)),
    ],
)
def test_tiny_data_fits(texts, labels):
    model = IronyClassifier().fit(texts, labels)
    assert np.isfinite(model.predict_proba(["new"])).all()
    assert model.predict([]).shape == (0,)


@pytest.mark.parametrize("code", ["nl", "it"])
def test_other_languages(code):
    texts, labels, _ = sample(code)
    assert IronyClassifier(lang=code).fit(texts, labels).score(texts, labels) > 0.8


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"scoring": "roc_auc"}, "one scorer of labels"),
        ({"scoring": "f1"}, "one scorer of labels"),
        ({"scoring": None}, "one scorer of labels"),
        ({"threshold": 0.5}, "3 numbers, one per class"),
        ({"fine_tune": True}, "fine_tune needs an encoder"),
        ({"encoder": 8}, "encoder must be True"),
        ({"prior": IronyClassifier()}, "prior must be a fitted"),
        ({"C": 0}, "C must be"),
        ({"lang": "english"}, "pass 'en'"),
    ],
)
def test_bad_parameters(parameters, message):
    with pytest.raises((ValueError, TypeError), match=message):
        IronyClassifier(**parameters).fit(TEXTS, THREE)


def test_other_misuse(prior, folder):
    with pytest.raises(NotFittedError):
        IronyClassifier().predict(TEXTS)
    with pytest.raises(NotFittedError):
        explain(IronyClassifier(), "text")
    with pytest.raises(ValueError, match="prior reads lang='en'"):
        IronyClassifier(lang="it", prior=prior).fit(*sample("it")[:2])
    with pytest.raises(ValueError, match="prior was trained on 30 of these texts"):
        IronyClassifier(prior=prior).fit(TEXTS[90:], LABELS[90:])
    with pytest.raises(ValueError, match="a class here is too small"):
        IronyClassifier(encoder=folder, fine_tune=True).fit(TEXTS[:8], [0, 1] * 4)
    for weights, message in [([1], "has shape"), ([1, -1], "row 1"), ([0, 1], "class 0 has no")]:
        with pytest.raises(ValueError, match=message):
            IronyClassifier().fit(["a", "b"], [0, 1], weights)


def test_a_priors_texts_are_known_as_retweets_and_as_a_test_set():
    texts, labels, _ = sample(n_texts=120)
    model = IronyClassifier(prior=IronyClassifier(cv=2).fit(texts[:60], labels[:60]), cv=2)
    with pytest.raises(ValueError, match="prior was trained on"):
        model.fit([f"RT @bob: {text.lower()} https://t.co/a" for text in texts[:60]], labels[:60])
    with pytest.raises(ValueError, match="prior was trained on"):
        compare_systems({"a": model}, (texts[60:], labels[60:]), (texts[:60], labels[:60]))
    with pytest.raises(ValueError, match="prior is fitted already"):
        model.set_params(prior__C=9)
    model.fit(texts[60:], labels[60:]).set_params(precision="float32")
    assert (model.members_[0].model.precision, model.prior.precision) == ("float32", "auto")
    assert model.predict([]).tolist() == []


def test_it_works_under_scikit_learns_global_settings():
    texts, labels, _ = sample()
    with config_context(transform_output="pandas", enable_metadata_routing=True):
        model = make_pipeline(IronyClassifier(cv=2).set_fit_request(sample_weight=True))
        model = clone(model).fit(texts, labels, sample_weight=np.ones(80))
        assert explain(model, texts[0]).method == "linear"
        assert len(ablate(model, texts, labels, cv=2, feature_groups={"a": "style"}).table) == 4
    assert len(evidence(IronyClassifier(), texts))
