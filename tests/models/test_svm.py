import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import check_estimator

from irofeat.models import RbfSVM


@pytest.mark.parametrize("max_rows", [10, 1000])
@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize("container", [np.asarray, sparse.csr_matrix])
def test_it_is_scikit_learns_svc(container, n_classes, max_rows, monkeypatch):
    monkeypatch.setattr("irofeat.models._svm._MAX_KERNEL_ROWS", max_rows)
    monkeypatch.setattr("irofeat.models._svm._BATCH_ROWS", 7)
    random = np.random.default_rng(0)
    # Some columns are filled in most rows, and most in few.
    X = container(random.random((120, 40)) * (random.random((120, 40)) < 1 / np.arange(1, 41)))
    y, weights = random.integers(n_classes, size=100), random.random(100) + 0.5
    settings = {"C": 2, "gamma": 0.5, "class_weight": "balanced"}
    ours, theirs = (kind(**settings).fit(X[:100], y, weights) for kind in (RbfSVM, SVC))
    ours = pickle.loads(pickle.dumps(ours))
    assert_allclose(ours.decision_function(X[100:]), theirs.decision_function(X[100:]), atol=2e-3)
    assert (ours.predict(X[100:]) == theirs.predict(X[100:])).all()


def test_rows_without_weight_are_left_out():
    X, weights = np.random.default_rng(0).normal(size=(100, 2)), np.arange(100) % 5
    ours, theirs = (kind(gamma=1).fit(X, X[:, 0] > 0, weights) for kind in (RbfSVM, SVC))
    assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=2e-3)


def test_scikit_learns_checks():
    results = check_estimator(RbfSVM(gamma=0.5), on_fail=None, on_skip=None)
    failed = {result["check_name"] for result in results if result["status"] == "failed"}
    # SVC fails these too.
    assert all("sample_weight_equivalence" in name for name in failed), failed
