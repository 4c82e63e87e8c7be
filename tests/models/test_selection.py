import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.feature_selection import mutual_info_classif
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import mutual_info_score
from sklearn.utils.estimator_checks import parametrize_with_checks

from irofeat.models import MutualInformationSelector, ShapSelector

RANDOM = np.random.default_rng(0)
LABELS = RANDOM.integers(3, size=300)
NOISE = RANDOM.normal(size=(300, 5))
SIGNAL = (LABELS == 0) ^ (RANDOM.random(300) < 0.2)
MIXED = np.column_stack([NOISE, SIGNAL])


@pytest.fixture
def shap():
    return pytest.importorskip("shap", reason="needs the 'shap' extra")


@parametrize_with_checks([MutualInformationSelector(k=2)])
def test_scikit_learn_conventions(estimator, check):
    check(estimator)


@pytest.mark.parametrize("container", [np.array, sparse.csr_matrix, sparse.csc_array])
def test_few_values_score_as_in_scikit_learn(container):
    counts = np.random.default_rng(1).poisson(0.7, size=(300, 20)).clip(max=4) - np.arange(20) % 2
    counts[:, 3] = 0
    scores = MutualInformationSelector().fit(container(counts), LABELS).scores_
    expected = mutual_info_classif(counts, LABELS, discrete_features=True)
    np.testing.assert_allclose(scores, expected, atol=1e-12)


def test_many_values_are_cut_at_their_quantiles():
    scores = MutualInformationSelector().fit(NOISE, LABELS).scores_
    bins = [pd.qcut(column, 4, labels=False) for column in NOISE.T]
    np.testing.assert_allclose(scores, [mutual_info_score(cut, LABELS) for cut in bins])


def test_sparse_continuous_noise_does_not_rank_first():
    selector = MutualInformationSelector(k=1).fit(sparse.csr_matrix(MIXED), LABELS)
    assert selector.get_feature_names_out().tolist() == ["x5"]


def test_k_may_exceed_the_columns_but_not_be_zero():
    assert MutualInformationSelector(k=99).fit_transform(MIXED, LABELS).shape == MIXED.shape
    with pytest.raises(ValueError, match="k must be"):
        MutualInformationSelector(k=0).fit(MIXED, LABELS)


@pytest.mark.parametrize("labels", [LABELS, np.where(LABELS, "plain", "ironic")])
def test_shap_finds_the_signal_with_its_forest(shap, labels):
    selector = ShapSelector(k=1, n_samples=30).fit(sparse.csr_matrix(MIXED), labels)
    assert selector.get_support(indices=True).tolist() == [5]


def test_shap_of_a_linear_model_is_weight_times_distance_from_the_mean(shap):
    X, y = MIXED[:40], LABELS[:40] == 0
    expected = np.abs(LogisticRegression().fit(X, y).coef_ * (X - X.mean(axis=0))).mean(axis=0)
    np.testing.assert_allclose(ShapSelector(LogisticRegression()).fit(X, y).scores_, expected)


def test_shap_takes_values_that_differ_in_their_last_digit():
    y = np.arange(200) % 2
    low = np.float32(16.000002)
    close = np.where(y, np.nextafter(low, np.float32(17)), low)
    X = np.column_stack([np.random.default_rng(0).random(200, np.float32), close])
    assert ShapSelector(k=1).fit(X, y).get_support().tolist() == [False, True]


def test_columns_that_say_the_same_tie():
    rng = np.random.default_rng(0)
    values, y = rng.integers(4, size=500), rng.integers(3, size=500)
    X = np.column_stack([rng.permutation(4)[values] for _ in range(12)])
    assert MutualInformationSelector(k=3).fit(X, y).get_support(indices=True).tolist() == [0, 1, 2]
