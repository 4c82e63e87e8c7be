"""What the classifiers of texts share: their input tags, and predictions from probabilities."""

from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags

from irofeat.utils import Stored


class TextClassifier(Stored, ClassifierMixin, BaseEstimator):
    """A classifier of texts. A subclass writes ``fit`` and ``predict_proba``."""

    classes_: np.ndarray
    #: Tells the tools of evaluation which texts it has been trained on.
    text_hashes_: np.ndarray

    def predict(self, X: Any) -> np.ndarray:
        """Return the most probable class of each row.

        Parameters
        ----------
        X : list, array, Series or DataFrame of texts, or list of dicts
            As in :meth:`fit`.

        Returns
        -------
        ndarray of shape (n_texts,)
        """
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def __sklearn_tags__(self) -> Tags:
        return with_text_input(super().__sklearn_tags__())


def with_text_input(tags: Tags) -> Tags:
    """Tell scikit-learn that an estimator takes texts or dicts, and no table of numbers."""
    tags.input_tags.string = tags.input_tags.one_d_array = tags.input_tags.dict = True
    tags.input_tags.two_d_array = False
    return tags
