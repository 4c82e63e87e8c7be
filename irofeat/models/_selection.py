"""What the selectors share: keep the columns that score highest."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from irofeat.inputs import read_labels
from irofeat.utils import Stored, check_integer


class BestColumns(Stored, SelectorMixin, BaseEstimator):
    """Keeps the ``k`` best columns by ``_score``; of equal ones, the first."""

    k: int

    def fit(self, X: Any, y: Any) -> Self:
        """Score the columns.

        Parameters
        ----------
        X : array-like or sparse matrix of shape (n_rows, n_features)
            The features.
        y : array-like of shape (n_rows,)
            Two or more classes.

        Returns
        -------
        self
        """
        check_integer("k", self.k)
        X = validate_data(self, X, accept_sparse="csr")
        classes, labels = read_labels(y, X.shape[0])
        self.scores_ = self._score(X, classes, labels)
        return self

    def _score(self, X: Any, classes: np.ndarray, labels: np.ndarray) -> np.ndarray:
        raise NotImplementedError

    def _get_support_mask(self) -> np.ndarray:
        check_is_fitted(self, "scores_")
        return (-self.scores_).argsort(kind="stable").argsort() < self.k

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.target_tags.required = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags
