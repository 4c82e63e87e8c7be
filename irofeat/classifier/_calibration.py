"""Weighing the members' held-out scores, such that their sum is a calibrated log-odds."""

from typing import NamedTuple

import numpy as np
from scipy import optimize
from scipy.special import log_softmax

from irofeat.classifier._supervision import as_scores, per_class

# What is expected before any label is seen, which decides if there are few.
_USUAL_WEIGHT = 1.0
_WEIGHT_DEVIATION = 0.4
_MIN_WEIGHT = 0.05
_INTERCEPT_DEVIATION = 3.0


class Calibration(NamedTuple):
    member_weights: np.ndarray
    intercept: np.ndarray


def calibrate(
    scores: np.ndarray, labels: np.ndarray, weights: np.ndarray, shares: np.ndarray
) -> Calibration:
    """Return the likeliest weights and intercept, for scores of shape (rows, members, width).

    Unlike ``CalibratedClassifierCV``, this cannot turn a member upside down on a few unlucky
    rows, and it keeps several classes linear in the columns, which ``explain`` needs.
    """
    _, n_members, width = scores.shape
    usual = np.append(np.full(n_members, _USUAL_WEIGHT), as_scores(np.log(shares)))
    deviations = np.repeat([_WEIGHT_DEVIATION, _INTERCEPT_DEVIATION], [n_members, width])
    truth = np.eye(len(shares))[labels]

    def loss_and_gradient(parameters: np.ndarray) -> tuple[float, np.ndarray]:
        logits = per_class(parameters[:n_members] @ scores + parameters[n_members:])
        logarithms = log_softmax(logits, axis=1)
        surprise = (parameters - usual) / deviations
        loss = surprise @ surprise / 2 - weights @ (logarithms * truth).sum(axis=1)
        errors = (weights[:, None] * (np.exp(logarithms) - truth))[:, -width:]
        gradient = np.append(np.einsum("rmw,rw->m", scores, errors), errors.sum(axis=0))
        return loss, gradient + surprise / deviations

    bounds = [(_MIN_WEIGHT, None)] * n_members + [(None, None)] * width
    best = optimize.minimize(loss_and_gradient, usual, jac=True, bounds=bounds).x
    return Calibration(best[:n_members], best[n_members:])
