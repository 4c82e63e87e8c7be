"""The official metrics, for labels counted from 0, and their bootstrap intervals."""

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.metrics import roc_auc_score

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
    labels = {"F1": [1], "macro-F1": range(int(truth.max()) + 1)}[metric]
    return np.mean([f1(label) for label in labels], axis=0)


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


def auc_with_interval(labels: pd.Series, scores: np.ndarray) -> str:
    low, high = auc_interval(labels.to_numpy(), scores)
    return f"{roc_auc_score(labels, scores):.3f} ({low:.3f} to {high:.3f})"


def rate(fires: np.ndarray) -> str:
    low, high = stats.binomtest(int(fires.sum()), len(fires)).proportion_ci()
    return f"{fires.mean():.1%} ({low:.0%} to {high:.0%})"
