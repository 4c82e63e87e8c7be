"""A balanced logistic regression as plain arrays, with each row's held-out score."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from irofeat.classifier._supervision import Supervision
from irofeat.features import Matrix
from irofeat.utils import progress

#: Gives the columns of a fold's training rows and of its held-out rows.
type FoldColumns = Callable[[np.ndarray, np.ndarray], tuple[Matrix, Matrix]]


class CrossFit(NamedTuple):
    coef: np.ndarray
    intercept: np.ndarray
    #: Each row's scores by the model of the folds that it is not in.
    held_out: np.ndarray


def cross_fit_linear(
    values: Matrix, supervision: Supervision, C: float, in_fold: FoldColumns | None = None
) -> CrossFit:
    """``in_fold`` is for columns that must be learned anew in each fold."""
    held_out = np.zeros((values.shape[0], supervision.width))
    for train, test in progress(supervision.folds, "Cross-validating"):
        if not len(train):
            continue
        seen, unseen = in_fold(train, test) if in_fold else (values[train], values[test])
        coef, intercept = _fit(seen, supervision, train, C)
        held_out[test] = unseen @ coef.T + intercept
    coef, intercept = _fit(values, supervision, np.arange(values.shape[0]), C)
    return CrossFit(coef, intercept, held_out)


def _fit(
    values: Matrix, supervision: Supervision, rows: np.ndarray, C: float
) -> tuple[np.ndarray, np.ndarray]:
    """Fit on ``values``, which are the columns of these ``rows``."""
    counts = supervision.weights[rows] > 0
    if not counts.all():
        values = values[counts]
        rows = rows[counts]
    # Numbered as they come, so that not even the rounding depends on the names of the classes.
    labels, present = pd.factorize(supervision.labels[rows])
    # The last column is the intercept. A fold can lack a rare class, which then scores 0.
    by_class = np.zeros((len(supervision.classes), values.shape[1] + 1))
    if len(present) > 1 and values.shape[1]:
        model = LogisticRegression(
            alpha=1 / C, class_weight="balanced", solver="lbfgs", max_iter=1000
        )
        model.fit(values, labels, sample_weight=supervision.weights[rows])
        # Of two classes, only the second has scores.
        scored = present[-len(model.coef_) :]
        by_class[scored] = np.column_stack([model.coef_, model.intercept_])
    if supervision.width == 1:
        by_class = np.diff(by_class, axis=0)
    return by_class[:, :-1], by_class[:, -1]
