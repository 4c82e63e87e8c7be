"""Which class is the ironic one is never guessed from how the labels sort."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from irofeat import (
    IronyClassifier,
    NgramFeatures,
    ablate,
    compare_systems,
    explain,
    feature_importance,
)
from irofeat.datasets import load_sample

SAMPLE = load_sample("en").sample(frac=1, random_state=0)
TEXTS = SAMPLE["text"].to_numpy(object)
LABELS = SAMPLE["label"].to_numpy()
OWN = slice(-60, None)
NAMES = [("literal", "ironic"), ("NI", "I"), ("literal", "sarcastic"), (2, 1), (1, 0)]
WORDS = make_pipeline(NgramFeatures(), LogisticRegression())


def named(names):
    return np.array(names)[LABELS]


@pytest.fixture(scope="module")
def prior():
    return IronyClassifier().fit(TEXTS[:-120], LABELS[:-120])


@pytest.fixture(params=["threshold", "prior", "f1", "precision"])
def parameters(request, prior):
    others = {"threshold": {"threshold": 0.8}, "prior": {"prior": prior}}
    return others.get(request.param, {"scoring": request.param})


@pytest.mark.parametrize("names", NAMES)
def test_with_pos_label_all_is_as_with_1_and_0(names, parameters):
    numbered = IronyClassifier(**parameters).fit(TEXTS[OWN], LABELS[OWN])
    model = IronyClassifier(pos_label=names[1], **parameters).fit(TEXTS[OWN], named(names)[OWN])
    assert_array_equal(model.predict(TEXTS), np.array(names)[numbered.predict(TEXTS)])
    assert model.threshold_ == pytest.approx(numbered.threshold_)
    ours = explain(model, TEXTS[:3]).predictions
    assert set(ours["target"]) == {names[1]}
    assert_allclose(ours["score"], explain(numbered, TEXTS[:3]).predictions["score"], atol=1e-4)


def test_without_it_the_error_asks_for_it(parameters):
    with pytest.raises(ValueError, match=r"\['ironic', 'literal'\].*pos_label"):
        IronyClassifier(**parameters).fit(TEXTS[OWN], named(NAMES[0])[OWN])


def test_a_threshold_that_is_set_later_needs_it_too():
    model = IronyClassifier().fit(TEXTS, named(NAMES[0])).set_params(threshold=0.8)
    with pytest.raises(ValueError, match="pos_label"):
        model.predict(TEXTS)
    flagged = model.set_params(pos_label="ironic").predict(TEXTS) == "ironic"
    assert_array_equal(flagged, model.predict_proba(TEXTS)[:, 0] > 0.8)


def test_a_prior_with_names_of_its_own(prior):
    theirs = IronyClassifier().fit(TEXTS[:-120], named(NAMES[0])[:-120])
    with pytest.raises(ValueError, match="The prior itself needs"):
        IronyClassifier(prior=theirs).fit(TEXTS[OWN], LABELS[OWN])
    expected = IronyClassifier(prior=prior).fit(TEXTS[OWN], LABELS[OWN]).predict(TEXTS)
    alike = IronyClassifier(prior=theirs).fit(TEXTS[OWN], named(NAMES[0])[OWN])
    assert_array_equal(alike.predict(TEXTS) == "ironic", expected)
    told = IronyClassifier(prior=theirs.set_params(pos_label="ironic"))
    assert_array_equal(told.fit(TEXTS[OWN], LABELS[OWN]).predict(TEXTS), expected)


@pytest.mark.parametrize("n_rows", [7, 30, 200])
@pytest.mark.parametrize("n_classes", [2, 3])
def test_the_names_of_the_classes_change_no_prediction(n_rows, n_classes):
    codes = np.where((np.arange(len(LABELS)) % 3 == 0) & (n_classes == 3), 2, LABELS)[:n_rows]
    predictions = []
    for names in (["a", "b", "c"], ["z", "y", "x"]):
        model = IronyClassifier().fit(TEXTS[:n_rows], np.array(names)[codes])
        predictions.append(list(map(names.index, model.predict(TEXTS))))
    assert predictions[0] == predictions[1]


def test_explain_speaks_for_the_predicted_class_if_none_is_known_as_ironic():
    model = clone(WORDS).fit(TEXTS, named(NAMES[0]))
    table = explain(model, TEXTS[:20]).predictions
    assert table["target"].nunique() == 2
    assert table["target"].equals(table["prediction"])


@pytest.mark.parametrize("scoring", ["f1", "recall", "average_precision", "roc_auc"])
def test_the_tools_score_that_class(scoring):
    def tables(y, **settings):
        settings |= {"scoring": scoring}
        rows = TEXTS[:100], y[:100]
        test = {"X_test": TEXTS[100:], "y_test": y[100:]}
        on_test = test if scoring != "average_precision" else {"cv": 2}
        return [
            ablate(WORDS, *rows, cv=2, **settings).table,
            feature_importance(WORDS, *rows, **on_test, n_repeats=1, **settings).table,
            compare_systems({"words": WORDS}, rows, cv=2, **settings).table,
        ]

    by_name = tables(named(NAMES[0]), pos_label="ironic")
    for ours, expected in zip(by_name, tables(LABELS), strict=True):
        pd.testing.assert_frame_equal(ours, expected, atol=1e-3)


def test_the_tools_take_it_from_the_model_or_ask_for_it():
    rows = TEXTS[:80], named(NAMES[0])[:80]
    with pytest.raises(ValueError, match="scoring='f1' needs to know"):
        ablate(WORDS, *rows, scoring="f1")
    ours = compare_systems({"a": IronyClassifier(pos_label="ironic", cv=2)}, rows, None, "f1", cv=2)
    theirs = compare_systems({"a": IronyClassifier(cv=2)}, (rows[0], LABELS[:80]), None, "f1", cv=2)
    assert ours.table["score"].item() == theirs.table["score"].item()


@pytest.mark.parametrize("y", [LABELS, np.arange(len(LABELS)) % 3 + 5])
def test_a_pos_label_that_names_no_one_of_two_classes(y):
    with pytest.raises(ValueError, match="must name one of two classes"):
        IronyClassifier(pos_label=5).fit(TEXTS, y)


@pytest.mark.parametrize("seed", range(3))
def test_with_few_labels_the_threshold_still_serves_its_score(seed):
    rows = SAMPLE.groupby("label").sample(8, random_state=seed)
    precise, balanced, lenient = (
        IronyClassifier(scoring=scoring).fit(rows["text"], rows["label"]).threshold_
        for scoring in ("precision", "f1_macro", "f1")
    )
    assert lenient < balanced < precise
