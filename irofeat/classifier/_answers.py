"""A classifier's answers on held-out rows, kept so that any choice of rows can be scored again."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.metaestimators import available_if


class Answers(ClassifierMixin, BaseEstimator):
    """Stands in for the classifier before a scorer, with row numbers as its ``X``."""

    def __init__(self, truth: np.ndarray, classes: np.ndarray, outputs: dict[str, np.ndarray]):
        self.truth = truth
        self.classes = classes
        self.outputs = outputs

    @classmethod
    def of(cls, model: Any, X: Any, truth: np.ndarray, methods: Iterable[str]) -> Answers:
        outputs = {m: np.asarray(getattr(model, m)(X)) for m in methods if hasattr(model, m)}
        outputs["predict"] = outputs["predict"].ravel()
        return cls(truth, np.asarray(getattr(model, "classes_", np.unique(truth))), outputs)

    @classmethod
    def join(cls, parts: Sequence[Answers]) -> Answers:
        """Put the rows of several one after another, with the outputs that all of them have."""
        outputs = {
            method: np.concatenate([part.outputs[method] for part in parts])
            for method in parts[0].outputs
            if all(method in part.outputs for part in parts)
            # A fold may lack a rare class.
            and len({part.outputs[method].shape[1:] for part in parts}) == 1
        }
        return cls(np.concatenate([part.truth for part in parts]), parts[0].classes, outputs)

    def with_one_for(self, label: Any) -> Answers:
        """Return the same answers with 1 for that label and 0 for the other, if one is given."""
        if label is None:
            return self
        outputs = dict(self.outputs)
        if "predict" in outputs:
            outputs["predict"] = (outputs["predict"] == label).astype(int)
        is_reversed = self.classes[-1] != label
        if is_reversed and "predict_proba" in outputs:
            outputs["predict_proba"] = outputs["predict_proba"][:, ::-1]
        if is_reversed and "decision_function" in outputs:
            outputs["decision_function"] = -outputs["decision_function"]
        return Answers((self.truth == label).astype(int), np.arange(2), outputs)

    @property
    def classes_(self) -> np.ndarray:
        return self.classes

    def predict(self, rows: np.ndarray) -> np.ndarray:
        return self.outputs["predict"][rows]

    @available_if(lambda self: "predict_proba" in self.outputs)
    def predict_proba(self, rows: np.ndarray) -> np.ndarray:
        return self.outputs["predict_proba"][rows]

    @available_if(lambda self: "decision_function" in self.outputs)
    def decision_function(self, rows: np.ndarray) -> np.ndarray:
        return self.outputs["decision_function"][rows]
