"""The labels, weights and folds that all parts of the classifier learn from."""

from typing import Any

import numpy as np

from irofeat.inputs import (
    check_each_held_out_once,
    find_positive,
    make_folds,
    read_labels,
    read_weights,
)


class Supervision:
    """Labels as places in ``classes``, with weights of mean 1, and folds that cover every row."""

    def __init__(
        self,
        y: Any,
        copies: np.ndarray,
        *,
        cv: Any,
        random_state: Any,
        pos_label: Any = None,
        sample_weight: Any = None,
        groups: Any = None,
    ) -> None:
        self.classes, self.labels = read_labels(y, len(copies))
        weights = read_weights(sample_weight, len(copies))
        self.weights = weights / weights[weights > 0].mean()
        self.groups = groups
        self.pos_label = pos_label
        #: The place of the ironic class, if that is known.
        self.positive = find_positive(self.classes, pos_label)
        self.shares = np.bincount(self.labels, weights) / weights.sum()
        if not self.shares.all():
            lacking = self.classes.tolist()[self.shares.argmin()]
            raise ValueError(f"The class {lacking!r} has no weight. Weigh it, or drop its rows.")
        self.folds = make_folds(
            cv, self.labels, copies=copies, groups=groups, random_state=random_state
        )
        check_each_held_out_once(self.folds, len(copies))

    @property
    def width(self) -> int:
        """How many scores a row has: one per class, or one in all for two classes."""
        return 1 if len(self.classes) == 2 else len(self.classes)


def per_class(scores: np.ndarray) -> np.ndarray:
    """Give the first of two classes a score too, for a softmax."""
    return np.pad(scores, [(0, 0), (1, 0)]) if scores.shape[1] == 1 else scores


def as_scores(logarithms: np.ndarray) -> np.ndarray:
    """Undo :func:`per_class`, for values that are known up to a constant in each row."""
    if logarithms.shape[-1] == 2:
        return np.diff(logarithms)
    return logarithms - logarithms.mean(axis=-1, keepdims=True)
