"""A balanced logistic regression as plain arrays, with each row's held-out score."""

from typing import Any, NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from irofeat.classifier._supervision import Supervision
from irofeat.utils import progress


class CrossFit(NamedTuple):
    coef: np.ndarray
    intercept: np.ndarray
    #: Each row's scores by the model of the folds that it is not in.
    held_out: np.ndarray


def cross_fit_linear(values: Any, supervision: Supervision, C: float) -> CrossFit:
    held_out = np.zeros((values.shape[0], supervision.width))
    for train, test in progress(supervision.folds, "Cross-validating"):
        coef, intercept = _fit(values, supervision, train, C)
        held_out[test] = values[test] @ coef.T + intercept
    return CrossFit(*_fit(values, supervision, np.arange(values.shape[0]), C), held_out)


def _fit(
    values: Any, supervision: Supervision, rows: np.ndarray, C: float
) -> tuple[np.ndarray, np.ndarray]:
    rows = rows[supervision.weights[rows] > 0]
    labels, weights = supervision.labels[rows], supervision.weights[rows]
    coef, intercept = np.zeros((supervision.width, values.shape[1])), np.zeros(supervision.width)
    present = np.unique(labels)
    if len(present) < 2 or not values.shape[1]:
        return coef, intercept
    model = LogisticRegression(alpha=1 / C, class_weight="balanced", solver="lbfgs", max_iter=1000)
    model.fit(values[rows], labels, sample_weight=weights)
    # A fold can lack a rare class. If that leaves two of several, the second has the scores.
    scored = [0] if supervision.width == 1 else present[-len(model.coef_) :]
    coef[scored], intercept[scored] = model.coef_, model.intercept_
    return coef, intercept
