"""Choosing, on held-out probabilities, where one class gives way to another."""

from typing import Any

import numpy as np
from scipy.special import expit, logit
from sklearn.metrics import get_scorer

from irofeat.classifier._answers import Answers
from irofeat.classifier._scoring import scored_label
from irofeat.classifier._supervision import Supervision

#: The probability of the second of two classes, or a divisor for each of several.
type Threshold = float | np.ndarray

_N_CANDIDATES = 61
_TIED = 1e-9


def thresholds_per_class(threshold: Any, n_classes: int) -> np.ndarray:
    """Return what each class's probability is divided by, before the largest is predicted."""
    is_binary = n_classes == 2
    values = np.asarray(threshold)
    is_formed = values.dtype.kind in "iuf" and values.shape == (() if is_binary else (n_classes,))
    if not is_formed or not ((values >= 0) & (values <= 1)).all():
        form = "a number" if is_binary else f"{n_classes} numbers, one per class,"
        raise ValueError(f"threshold must be {form} from 0 to 1; got {threshold!r}.")
    # A threshold of 0 or 1 still needs a logarithm.
    return np.maximum([1 - values, values] if is_binary else values, np.finfo(float).tiny)


class ThresholdSearch:
    """Finds the threshold with the best expected score.

    Each row counts as every class in turn, weighted by its calibrated probability. Unlike the
    score on the labels themselves, that is smooth in the threshold, and steady on a dozen rows.
    """

    def __init__(self, scoring: Any, supervision: Supervision) -> None:
        self._classes = classes = supervision.classes
        self._one = scored_label(scoring, classes, supervision.pos_label)
        each = np.arange(len(classes))
        try:
            self._scorer = get_scorer(scoring)
            self._takes_weights = self._can_weigh(each)
            is_weighted = np.ptp(supervision.weights) > 0
            self._score(each, each, np.ones(len(each)) if is_weighted else None)
        except (AttributeError, TypeError, ValueError) as error:
            raise ValueError(
                f"scoring={scoring!r} cannot judge predictions of the classes {classes.tolist()}. "
                "The threshold needs one scorer of labels, such as 'f1_macro', "
                f"'balanced_accuracy' or make_scorer(f1_score, pos_label=...).\n{error}"
            ) from error

    def best(self, probabilities: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> Threshold:
        n_classes = len(self._classes)
        steps = _steps(probabilities, labels)
        shares = weights @ probabilities / weights.sum()
        truth = np.tile(np.arange(n_classes), len(labels))
        chances = (weights[:, None] * probabilities).ravel()
        scores = np.zeros(len(steps))
        for place, step in enumerate(steps):
            divisors = thresholds_per_class(_threshold_at(step, shares), n_classes)
            predicted = (probabilities / divisors).argmax(axis=1)
            if self._takes_weights:
                scores[place] = self._score(truth, predicted.repeat(n_classes), chances)
            else:
                scores[place] = self._score(labels, predicted, None)
        scores = np.nan_to_num(scores)
        return _threshold_at(np.median(steps[scores >= scores.max() - _TIED]), shares)

    def _can_weigh(self, labels: np.ndarray) -> bool:
        try:
            self._score(labels, labels, np.ones(len(labels)))
        except TypeError:
            return False
        return True

    def _score(self, truth: np.ndarray, predicted: np.ndarray, weights: np.ndarray | None) -> float:
        names = self._classes
        answers = Answers(names[truth], names, {"predict": names[predicted]})
        answers = answers.with_one_for(self._one)
        weighted = {} if weights is None else {"sample_weight": weights}
        return self._scorer(answers, np.arange(len(truth)), answers.truth, **weighted)


def _steps(probabilities: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return log-odds across both of two classes, or powers for the shares of several."""
    if probabilities.shape[1] > 2:
        # From predicting the likeliest class, to beyond treating all classes as equally common.
        return np.linspace(0, 1.5, _N_CANDIDATES)
    odds = logit(probabilities[:, 1].clip(1e-9, 1 - 1e-9))
    ends = [np.percentile(odds[labels == label], [1, 99]) for label in np.unique(labels)]
    return np.linspace(np.min(ends), np.max(ends), _N_CANDIDATES)


def _threshold_at(step: float, shares: np.ndarray) -> Threshold:
    if len(shares) == 2:
        return float(expit(step))
    return shares**step / (shares**step).sum()
