"""The official metrics, for labels 0 and 1, and their bootstrap intervals."""

import numpy as np
from scipy import stats

from irofeat.arrays import ratio

N_RESAMPLES = 2000


def score(metric: str, truth: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """Score along the last axis, so that all resamples take one call."""

    def f1(label: int) -> np.ndarray:
        is_true, is_predicted = truth == label, predicted == label
        hits = (is_true & is_predicted).sum(axis=-1)
        return ratio(2 * hits, is_true.sum(axis=-1) + is_predicted.sum(axis=-1))

    if metric == "accuracy":
        return (truth == predicted).mean(axis=-1)
    return {"F1": f1(1), "macro-F1": (f1(0) + f1(1)) / 2}[metric]


def interval(metric: str, truth: np.ndarray, predicted: np.ndarray) -> list[float]:
    """Return the middle 95% of the scores on resampled test rows."""
    rows = np.random.default_rng(0).integers(len(truth), size=(N_RESAMPLES, len(truth)))
    return np.percentile(score(metric, truth[rows], predicted[rows]), [2.5, 97.5]).tolist()


def auc_interval(truth: np.ndarray, scores: np.ndarray) -> list[float]:
    """Return the middle 95% of the AUCs on resampled rows."""
    rows = np.random.default_rng(0).integers(len(truth), size=(N_RESAMPLES, len(truth)))
    ranks, n_true = stats.rankdata(scores[rows], axis=1), truth[rows].sum(axis=1)
    n_above = (ranks * truth[rows]).sum(axis=1) - n_true * (n_true + 1) / 2
    return np.percentile(n_above / (n_true * (len(truth) - n_true)), [2.5, 97.5]).tolist()
