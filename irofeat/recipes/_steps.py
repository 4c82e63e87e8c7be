"""Two steps that the papers need and no stock transformer quite is."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted
lazy from sklearn.decomposition import PCA

from irofeat.corpus import MENTION, Corpus, Language
from irofeat.features import NgramFeatures
from irofeat.utils import Stored, check_integer


class NgramsWithoutMentions(NgramFeatures):
    """:class:`~irofeat.NgramFeatures` of the texts with their mentions cut out."""

    def _read(self, X: Any, language: Language) -> Corpus:
        texts = super()._read(X, language).texts
        return Corpus.of([text.replace(MENTION, " ") for text in texts], language)


class CappedPCA(Stored, ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """PCA of a sparse matrix to ``n_components``, or as many as it has, which may be none."""

    def __init__(self, *, n_components: int = 20) -> None:
        self.n_components = n_components

    def fit(self, X: Any, y: Any = None) -> Self:
        check_integer("n_components", self.n_components)
        n_rows, n_columns = X.shape
        rows_differ = (X[1:] != X[:-1]).sum() > 0
        size = min(self.n_components, n_rows - 1, n_columns) if rows_differ else 0
        self.components_, self.mean_ = np.empty((0, n_columns)), np.zeros(n_columns)
        if size:
            # Both keep the matrix sparse, but ARPACK cannot give every component.
            solver = "arpack" if size < n_columns else "covariance_eigh"
            pca = PCA(size, svd_solver=solver, random_state=0).fit(X)
            self.components_, self.mean_ = pca.components_, pca.mean_
        return self

    def transform(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return X @ self.components_.T - self.mean_ @ self.components_.T

    @property
    def _n_features_out(self) -> int:
        return len(self.components_)
