"""Scores with their intervals, for outputs that are known already."""

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.base import BaseEstimator, ClassifierMixin

from irofeat import compare_systems

SCORERS = {"F1": "f1", "macro-F1": "f1_macro", "accuracy": "accuracy"}


class Recorded(ClassifierMixin, BaseEstimator):
    """Answers with the first column of ``X``, so that a system is timed apart from its scoring."""

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        return self

    def predict(self, X):
        return X[:, 0]

    decision_function = predict


def with_interval(scoring: str, truth: np.ndarray, outputs: np.ndarray) -> list[float]:
    """Return the score, and the two ends of its 95% interval."""
    rows = np.asarray(outputs)[:, None], truth
    table = compare_systems({"system": Recorded()}, rows, rows, scoring).table
    return table.loc[0, ["score", "low", "high"]].astype(float).tolist()


def auc_with_interval(labels: pd.Series, scores: np.ndarray) -> str:
    return "{:.3f} ({:.3f} to {:.3f})".format(*with_interval("roc_auc", labels, scores))


def rate(fires: np.ndarray) -> str:
    low, high = stats.binomtest(int(fires.sum()), len(fires)).proportion_ci()
    return f"{fires.mean():.1%} ({low:.0%} to {high:.0%})"
