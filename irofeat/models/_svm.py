"""An RBF SVM whose kernel comes from matrix products, where libsvm takes one pair at a time."""

from itertools import combinations
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, gen_batches
from sklearn.utils.extmath import row_norms
from sklearn.utils.validation import check_is_fitted, validate_data
lazy from sklearn.svm import SVC

from irofeat.arrays import to_dense
from irofeat.utils import Stored

# The kernel of this many rows takes 512 MB.
_MAX_KERNEL_ROWS = 8192
_BATCH_ROWS = 1024
# A column that this share of the rows fills is multiplied faster as a dense one.
_DENSE_SHARE = 0.04


class RbfSVM(Stored, ClassifierMixin, BaseEstimator):
    """scikit-learn's ``SVC`` with the kernel ``exp(-gamma * |x - z|²)``, quicker on n-grams.

    It gives the same model, up to rounding. Up to 8,192 training rows, the whole kernel is
    computed at once. With more it would take too much memory, and ``SVC`` computes it.

    Parameters
    ----------
    C : float, default=1.0
        As in ``SVC``.
    gamma : float, default=0.002
        The kernel's coefficient. The default is that of Maladry et al. (2023).
    class_weight : "balanced", dict or None, default=None
        As in ``SVC``.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The labels.
    support_rows_ : array or CSR matrix of shape (n_support, n_columns)
        The support vectors, class by class.
    dual_coef_, intercept_, n_support_ : ndarray
        As in ``SVC``.

    References
    ----------
    Maladry et al. (2023), section 5.2.

    Examples
    --------
    >>> from irofeat.models import RbfSVM
    >>> RbfSVM(gamma=1.0).fit([[0], [1], [4], [5]], [0, 0, 1, 1]).predict([[4.5]]).tolist()
    [1]
    """

    def __init__(self, *, C: float = 1.0, gamma: float = 0.002, class_weight: Any = None) -> None:
        self.C = C
        self.gamma = gamma
        self.class_weight = class_weight

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Train on rows of numbers.

        Parameters
        ----------
        X : array-like or sparse matrix of shape (n_rows, n_columns)
            The features.
        y : array-like of shape (n_rows,)
            Two or more classes.
        sample_weight : array-like of shape (n_rows,), optional
            How much each row counts.

        Returns
        -------
        self
        """
        if isinstance(self.gamma, str) or not self.gamma > 0:
            raise ValueError(f"gamma must be a number above 0; got {self.gamma!r}.")
        X = validate_data(self, X, accept_sparse="csr", dtype=np.float64)
        svc = SVC(C=self.C, gamma=self.gamma, class_weight=self.class_weight)
        by_class = list(self.class_weight.values()) if isinstance(self.class_weight, dict) else 1
        # libsvm drops rows without weight, and then loses its place in a precomputed kernel.
        has_zeros = not np.all(by_class) or not (
            sample_weight is None or np.all(np.asarray(sample_weight) > 0)
        )
        if has_zeros or X.shape[0] > _MAX_KERNEL_ROWS:
            self.support_rows_ = svc.fit(X, y, sample_weight).support_vectors_
        else:
            svc.set_params(kernel="precomputed").fit(_rbf(X, X, self.gamma), y, sample_weight)
            self.support_rows_ = X[svc.support_]
        self.classes_ = svc.classes_
        self.dual_coef_ = to_dense(svc.dual_coef_)
        self.intercept_ = svc.intercept_
        self.n_support_ = svc.n_support_
        self.gamma_ = self.gamma
        return self

    def decision_function(self, X: Any) -> np.ndarray:
        """Return the scores, as ``SVC`` does.

        Parameters
        ----------
        X : array-like or sparse matrix of shape (n_rows, n_columns)
            The features.

        Returns
        -------
        ndarray of shape (n_rows,) for two classes, and else (n_rows, n_classes)
        """
        margins = self._margins(X)
        if len(self.classes_) == 2:
            return margins[:, 0]
        # As in SVC, the margins only break ties between votes.
        sums = margins @ self._sides()
        return self._votes(margins) + sums / (3 * (np.abs(sums) + 1))

    def predict(self, X: Any) -> np.ndarray:
        """Return each row's class.

        Parameters
        ----------
        X : array-like or sparse matrix of shape (n_rows, n_columns)
            The features.

        Returns
        -------
        ndarray of shape (n_rows,)
        """
        margins = self._margins(X)
        if len(self.classes_) == 2:
            return self.classes_[(margins[:, 0] > 0).astype(int)]
        return self.classes_[self._votes(margins).argmax(axis=1)]

    def _margins(self, X: Any) -> np.ndarray:
        """Return each row's score in the contest of each pair of classes."""
        check_is_fitted(self, "classes_")
        X = validate_data(self, X, accept_sparse="csr", dtype=np.float64, reset=False)
        owners = np.arange(len(self.n_support_)).repeat(self.n_support_)
        # A support vector has a coefficient against each class but its own.
        weights = [
            self.dual_coef_[second - 1] * (owners == first)
            + self.dual_coef_[first] * (owners == second)
            for first, second in combinations(range(len(self.classes_)), 2)
        ]
        parts = [
            _rbf(X[rows], self.support_rows_, self.gamma_) @ np.transpose(weights)
            for rows in gen_batches(X.shape[0], _BATCH_ROWS)
        ]
        return np.concatenate(parts) + self.intercept_

    def _sides(self) -> np.ndarray:
        """Return, for each pair of classes, 1 at its first and -1 at its second."""
        units = np.eye(len(self.classes_))
        return np.array([first - second for first, second in combinations(units, 2)])

    def _votes(self, margins: np.ndarray) -> np.ndarray:
        sides = self._sides()
        return (margins > 0) @ sides.clip(min=0) - (margins <= 0) @ sides.clip(max=0)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags


def _rbf(X: Any, Z: Any, gamma: float) -> np.ndarray:
    """Unlike ``rbf_kernel``, this never holds a sparse product as large as the result."""
    X, Z = sparse.csr_matrix(X), sparse.csr_matrix(Z)
    is_dense = np.bincount(Z.indices, minlength=Z.shape[1]) > _DENSE_SHARE * Z.shape[0]
    kernel = to_dense(X[:, is_dense]) @ to_dense(Z[:, is_dense]).T
    rare, others_rare = X[:, ~is_dense], Z[:, ~is_dense].T.tocsr()
    for rows in gen_batches(X.shape[0], _BATCH_ROWS):
        kernel[rows] += to_dense(rare[rows] @ others_rare)
    kernel *= 2 * gamma
    kernel -= gamma * row_norms(X, squared=True)[:, None]
    kernel -= gamma * row_norms(Z, squared=True)
    return np.exp(kernel, out=kernel)
