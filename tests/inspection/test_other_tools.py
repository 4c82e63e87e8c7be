"""irofeat with LightGBM, XGBoost, calibrators, threshold wrappers and several labels."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lightgbm import LGBMClassifier
from numpy.testing import assert_allclose
from registry import sample
from scipy.special import expit, softmax
from sklearn.calibration import CalibratedClassifierCV
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import (
    FixedThresholdClassifier,
    GridSearchCV,
    TunedThresholdClassifierCV,
)
from sklearn.multiclass import OneVsRestClassifier
from sklearn.multioutput import MultiOutputClassifier
from sklearn.pipeline import make_pipeline, make_union
from xgboost import XGBClassifier

import irofeat
from irofeat import IronyFeatures, LiX, NgramFeatures, describe_features, explain
from irofeat.features import frame_names

TEXTS, LABELS, CONTEXTS = sample()
ROWS = pd.DataFrame({"text": TEXTS, "context": CONTEXTS})
BOOSTERS = {
    "lightgbm": lambda: LGBMClassifier(n_estimators=5, min_child_samples=3, verbose=-1, n_jobs=1),
    "xgboost": lambda: XGBClassifier(n_estimators=5, n_jobs=1),
}
WRAPPERS = {
    "calibrated": lambda model: CalibratedClassifierCV(model, cv=2),
    "once": lambda model: CalibratedClassifierCV(model, cv=2, ensemble=False),
    "tuned": lambda model: TunedThresholdClassifierCV(model, cv=2),
    "fixed": lambda model: FixedThresholdClassifier(model, threshold=0.9),
    "both": lambda model: FixedThresholdClassifier(CalibratedClassifierCV(model, cv=2)),
}


def features():
    return make_union(NgramFeatures(char_ngram_range=None), LiX())


def totals(explanation):
    sums = explanation.features.groupby("row")["contribution"].sum()
    return (
        sums.reindex(explanation.predictions.index, fill_value=0)
        + explanation.predictions["intercept"]
    )


@pytest.mark.parametrize("booster", BOOSTERS)
def test_boosters_take_our_frames(booster):
    hard = ROWS.assign(text=ROWS["text"] + ' a_b a b "x": [1], {2} <3 @ann')
    union = IronyFeatures(sparse_output=False).set_output(transform="pandas")
    model = make_pipeline(union, BOOSTERS[booster]()).fit(hard, LABELS)
    assert_allclose(
        totals(found := explain(model, hard[:2])), found.predictions["score"], atol=1e-4
    )
    assert describe_features(model)["column"].tolist() == list(union.transform(hard[:1]))
    assert len(irofeat.evidence(union, hard[:5]).query("feature == 'style__commas'")) >= 5
    table = irofeat.extract_features(ROWS)
    assert BOOSTERS[booster]().fit(table, LABELS).score(table, LABELS) > 0.8


def test_only_refused_names_in_frames_are_respelled():
    ngrams = NgramFeatures(char_ngram_range=None, min_df=1, sparse_output=False).fit(["oh,"])
    assert ngrams.get_feature_names_out().tolist() == ["word:,", "word:oh", "word:oh ,"]
    assert list(ngrams.set_output(transform="pandas").transform(["oh"])) == [
        "word=，",
        "word=oh",
        "word=oh ，",
    ]
    assert frame_names(["context__turn1:vader_score", "a > b"]) == [
        "context__turn1_vader_score",
        "a > b",
    ]


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.sets(st.text('a_ =:",<[{', max_size=3)))
def test_respelled_names_stay_distinct_even_to_lightgbm(terms):
    names = frame_names(f"char:'{term}'" for term in terms)
    assert len({name.replace(" ", "_") for name in names}) == len(terms)
    assert not set("".join(names)) & set('",:[]{}<')


@pytest.mark.filterwarnings("ignore:X does not have valid feature names")
@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize("booster", BOOSTERS)
def test_a_boosters_shap_values_add_up_to_its_probabilities(booster, n_classes):
    labels = np.where(np.arange(len(LABELS)) % 4, LABELS, n_classes - 1)
    model = make_pipeline(features(), BOOSTERS[booster]()).fit(TEXTS, labels)
    found = [explain(model, TEXTS[:70], target=label) for label in range(n_classes)]
    scores = np.column_stack(list(map(totals, found)))
    expected = expit(scores) if n_classes == 2 else softmax(scores, axis=1)
    assert_allclose(expected, model.predict_proba(TEXTS[:70]), atol=1e-5)
    assert np.ptp(found[0].predictions["intercept"].to_numpy()) < 1e-5
    assert (found[0].method, found[0].token_method) == ("shap", "features")


@pytest.mark.parametrize("is_around_all", [True, False])
@pytest.mark.parametrize("wrapper", WRAPPERS)
def test_the_tools_see_through_wrappers(wrapper, is_around_all):
    wrap = WRAPPERS[wrapper]
    model = make_pipeline(features(), wrap(LogisticRegression()))
    if is_around_all:
        model = wrap(make_pipeline(features(), LogisticRegression()))
    found = explain(model.fit(TEXTS, LABELS), TEXTS[:9])
    assert found.method == "linear"
    assert_allclose(totals(found), found.predictions["score"], atol=1e-5)
    assert found.predictions["prediction"].tolist() == model.predict(TEXTS[:9]).tolist()
    assert_allclose(found.predictions["probability"], model.predict_proba(TEXTS[:9])[:, 1])
    assert set(found.features["feature"]) <= set(describe_features(model)["column"])
    table = irofeat.ablate(model, TEXTS, LABELS, cv=2).table
    assert table.query("variant == 'alone'")["group"].tolist() == [
        "ngramfeatures",
        "lix",
    ]
    assert table["score"].notna().all()


def test_a_selector_stays_inside_its_calibrator():
    steps = irofeat.IronyMarkers(), SelectKBest(chi2, k=5), LogisticRegression()
    search = GridSearchCV(make_pipeline(*steps), {}, cv=2)
    model = CalibratedClassifierCV(search, cv=2).fit(TEXTS[:50], LABELS[:50])
    test = {"X_test": TEXTS[50:], "y_test": LABELS[50:], "scoring": "neg_log_loss"}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("irofeat.inspection._evaluate._uncertainty.N_RESAMPLES", 10)
        full = irofeat.ablate(model, TEXTS[:50], LABELS[:50], **test).table["score"][0]
    assert full == pytest.approx(-log_loss(LABELS[50:], model.predict_proba(TEXTS[50:])))
    assert len(irofeat.evidence(model, TEXTS))


def test_a_frozen_irony_classifier_that_is_calibrated_again():
    inner = irofeat.IronyClassifier(cv=2).fit(TEXTS[:50], LABELS[:50])
    model = CalibratedClassifierCV(FrozenEstimator(inner)).fit(TEXTS[50:], LABELS[50:])
    assert_allclose(
        totals(explain(model, TEXTS[:3])), inner.decision_function(TEXTS[:3]), atol=1e-5
    )
    groups = {"words": "ngrams"}
    result = irofeat.ablate(model, TEXTS[50:], LABELS[50:], cv=2, feature_groups=groups)
    assert result.table["score"].min() > 0


@pytest.mark.parametrize("kind", [OneVsRestClassifier, MultiOutputClassifier])
def test_several_labels_are_refused_in_plain_words(kind):
    y = pd.DataFrame({"a": LABELS, "b": LABELS[::-1]})
    model = make_pipeline(features(), kind(LogisticRegression())).fit(TEXTS, y)
    assert "lix__lix" in describe_features(model)["column"].tolist()
    for call in (
        lambda: explain(model, TEXTS[0]),
        lambda: irofeat.ablate(model, TEXTS, y),
        lambda: irofeat.feature_importance(model, TEXTS, y.to_numpy()),
        lambda: irofeat.compare_classes(model, TEXTS, y),
        lambda: irofeat.audit(TEXTS, [["a"] * label for label in LABELS]),
        lambda: irofeat.audit(TEXTS, pd.Series([["a"] * label for label in LABELS])),
    ):
        with pytest.raises(ValueError, match="several labels for each text"):
            call()
