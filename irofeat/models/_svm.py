"""An RBF SVM whose kernel comes from matrix products, where libsvm takes one pair at a time."""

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
    svc_ : SVC
        The fitted solver.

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
        self.svc_ = SVC(C=self.C, gamma=self.gamma, class_weight=self.class_weight)
        self.support_rows_ = None
        by_class = list(self.class_weight.values()) if isinstance(self.class_weight, dict) else 1
        # libsvm drops rows without weight, and then loses its place in a precomputed kernel.
        has_zeros = not np.all(by_class) or not (
            sample_weight is None or np.all(np.asarray(sample_weight) > 0)
        )
        if has_zeros or X.shape[0] > _MAX_KERNEL_ROWS:
            self.svc_.fit(X, y, sample_weight)
        else:
            self.svc_.set_params(kernel="precomputed").fit(_rbf(X, X, self.gamma), y, sample_weight)
            self.support_rows_ = X[self.svc_.support_]
        self.classes_ = self.svc_.classes_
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
        return self._apply("decision_function", X)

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
        return self._apply("predict", X)

    def _apply(self, method: str, X: Any) -> np.ndarray:
        check_is_fitted(self, "classes_")
        X = validate_data(self, X, accept_sparse="csr", dtype=np.float64, reset=False)
        if self.support_rows_ is None:
            return getattr(self.svc_, method)(X)
        parts = []
        for rows in gen_batches(X.shape[0], _BATCH_ROWS):
            # SVC wants a column for every training row, and reads those of its support vectors.
            kernel = np.zeros((rows.stop - rows.start, self.svc_.shape_fit_[0]))
            kernel[:, self.svc_.support_] = _rbf(X[rows], self.support_rows_, self.svc_.gamma)
            parts.append(getattr(self.svc_, method)(kernel))
        return np.concatenate(parts)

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
