import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.special import expit, softmax
from sklearn.linear_model import LogisticRegression

from irofeat.classifier._calibration import calibrate
from irofeat.classifier._linear import cross_fit_linear
from irofeat.classifier._pair_products import PairProducts
from irofeat.classifier._supervision import Supervision
from irofeat.classifier._threshold import ThresholdSearch


def threshold_for(scoring, chances, labels, weights=None):
    weights = np.ones(len(labels)) if weights is None else weights
    supervision = Supervision(labels, np.arange(len(labels)), cv=2, random_state=0)
    table = np.c_[1 - chances, chances]
    return ThresholdSearch(scoring, supervision).best(table, labels, weights)


def test_calibration_finds_the_true_weights():
    random = np.random.default_rng(0)
    scores = random.normal(size=(20_000, 2, 1))
    labels = (random.random(20_000) < expit(scores[:, :, 0] @ [2, 0.3] - 1.5)).astype(int)
    mix, intercept = calibrate(scores, labels, np.ones(20_000), np.array([0.5, 0.5]))
    assert_allclose([*mix, *intercept], [2, 0.3, -1.5], atol=0.06)


def test_calibration_of_three_classes():
    random = np.random.default_rng(0)
    scores = random.normal(size=(20_000, 1, 3))
    labels = random.multinomial(1, softmax(0.5 * scores[:, 0] + [1, 0, -1], axis=1)).argmax(axis=1)
    mix, intercept = calibrate(scores, labels, np.ones(20_000), np.full(3, 1 / 3))
    assert_allclose([*mix, *intercept], [0.5, 1, 0, -1], atol=0.04)


def test_a_member_is_never_turned_upside_down():
    scores, labels = np.array([3.0, -3.0] * 50).reshape(-1, 1, 1), np.array([0, 1] * 50)
    assert calibrate(scores, labels, np.ones(100), np.array([0.5, 0.5]))[0] > 0


@pytest.mark.parametrize(("scoring", "best"), [("accuracy", 0.5), ("balanced_accuracy", 0.2)])
def test_the_threshold_is_the_one_that_theory_gives(scoring, best):
    random = np.random.default_rng(0)
    chances = random.beta(1, 4, 20_000)
    labels = (random.random(20_000) < chances).astype(int)
    chosen = threshold_for(scoring, chances, labels)
    assert chosen == pytest.approx(best, abs=0.03)


def test_the_threshold_for_f1_by_hand():
    """The top three give 2 * 1.7 / (3 + 1.8), which is more than the top two or all four."""
    chosen = threshold_for("f1", np.array([0.1, 0.4, 0.5, 0.8]), np.array([0, 1, 0, 1]))
    assert 0.1 < chosen < 0.4


def test_a_few_unlucky_labels_do_not_move_the_threshold():
    chances = np.linspace(0.05, 0.95, 12)
    lucky = (chances > 0.5).astype(int)
    unlucky = (chances > 0.2).astype(int)
    assert threshold_for("accuracy", chances, lucky) == pytest.approx(0.5, abs=0.02)
    assert threshold_for("accuracy", chances, unlucky) == pytest.approx(0.5, abs=0.02)


def test_the_weights_of_rows_count_in_the_threshold():
    chances = np.linspace(0.05, 0.95, 100)
    labels = np.arange(100) % 2
    weights = np.where(chances < 0.3, 50.0, 1.0)
    share = weights @ chances / weights.sum()
    chosen = threshold_for("balanced_accuracy", chances, labels, weights)
    assert chosen == pytest.approx(share, abs=0.02)


def test_a_scorer_without_weights_is_served_on_the_labels():
    def hits(model, rows, truth):
        return (model.predict(rows) == truth).mean()

    chances = np.linspace(0.05, 0.95, 10)
    assert 0.15 < threshold_for(hits, chances, (chances > 0.2).astype(int)) < 0.25


def test_the_threshold_falls_in_the_gap_between_classes():
    chances, labels = np.repeat([0.1, 0.7], [80, 20]), np.repeat([0, 1], [80, 20])
    chosen = threshold_for("f1_macro", chances, labels)
    assert 0.1 < chosen < 0.7


def test_held_out_scores_are_those_of_scikit_learn():
    random = np.random.default_rng(0)
    values, labels = random.normal(size=(60, 4)), np.arange(60) % 3
    supervision = Supervision(labels, np.arange(60), cv=3, random_state=0)
    fit = cross_fit_linear(values, supervision, C=0.5)
    train, test = supervision.folds[1]
    model = LogisticRegression(alpha=2, class_weight="balanced").fit(values[train], labels[train])
    assert_allclose(fit.held_out[test], model.decision_function(values[test]))


@given(st.integers(1, 120), st.integers(1, 5), st.integers(0, 9))
def test_products_give_the_square_of_the_dot_product(n_rows, n_dimensions, seed):
    vectors = np.random.default_rng(seed).normal(3, 2, (n_rows, n_dimensions)).astype(np.float32)
    products = PairProducts(vectors)
    unit, pairs = np.split(products.expand(vectors), [n_dimensions], axis=1)
    main = unit @ products.directions
    assert_allclose(pairs @ pairs.T, (main @ main.T) ** 2, atol=1e-3, rtol=1e-3)
