"""The last step of the classifier: from features and other models' scores to a decision."""

from numbers import Real
from typing import Any, Self

import numpy as np
from scipy import optimize, sparse
from scipy.special import log_softmax, softmax
from sklearn.base import BaseEstimator, ClassifierMixin

from irofeat.arrays import to_dense
from irofeat.classifier._linear import cross_fit_linear
from irofeat.classifier._supervision import Supervision, as_scores, per_class
from irofeat.classifier._threshold import check_scoring, choose_threshold, thresholds_per_class
from irofeat.utils import Stored

# What is expected of a member's weight before any label is seen, which decides if there are few.
_USUAL_WEIGHT, _WEIGHT_DEVIATION, _MIN_WEIGHT = 1.0, 0.4, 0.05
_INTERCEPT_DEVIATION = 3.0


class Blend(Stored, ClassifierMixin, BaseEstimator):
    """A logistic regression on the features, added to ``n_members`` other models' scores.

    Those scores are the last columns. In training they are held-out ones, or NaN. One weight for
    each, one for the regression and an intercept are fitted on held-out scores by log loss, which
    both mixes and calibrates them. The whole stays linear in the columns.
    """

    def __init__(
        self, *, n_members: int, scoring: Any, threshold: Any, C: float, cv: Any, random_state: Any
    ) -> None:
        self.n_members = n_members
        self.scoring = scoring
        self.threshold = threshold
        self.C = C
        self.cv = cv
        self.random_state = random_state

    def check(self, supervision: Supervision) -> None:
        """Refuse faulty parameters, before any slow work."""
        if not isinstance(self.C, Real) or not self.C > 0:
            raise ValueError(f"C must be a number above 0; got {self.C!r}.")
        check_scoring(
            self.scoring, supervision.classes, is_weighted=np.ptp(supervision.weights) > 0
        )
        if self.threshold is not None:
            thresholds_per_class(self.threshold, len(supervision.classes))

    def fit(self, X: Any, y: Any, copies: np.ndarray | None = None, groups: Any = None) -> Self:
        copies = np.arange(X.shape[0]) if copies is None else copies
        return self.learn(X, Supervision(y, copies, self.cv, self.random_state, groups=groups))

    def learn(self, X: Any, supervision: Supervision) -> Self:
        self.check(supervision)
        n_rows, width = X.shape[0], supervision.width
        n_features = X.shape[1] - self.n_members * width
        own = cross_fit_linear(X[:, :n_features], supervision, self.C)
        others = to_dense(X[:, n_features:]).reshape(n_rows, self.n_members, width)
        scores = np.concatenate([own.held_out[:, None], others], axis=1)
        is_judged = ~np.isnan(scores).any(axis=(1, 2)) & (supervision.weights > 0)
        scores, labels = scores[is_judged], supervision.labels[is_judged]
        row_weights = supervision.weights[is_judged]
        mix, intercept = _calibrate(scores, labels, row_weights, supervision.shares)

        self.classes_, self.member_weights_ = supervision.classes, mix
        self.coef_ = np.hstack([mix[0] * own.coef, *(w * np.eye(width) for w in mix[1:])])
        self.calibrated_intercept_ = mix[0] * own.intercept + intercept
        probabilities = softmax(per_class(mix @ scores + intercept), axis=1)
        self.chosen_threshold_ = choose_threshold(
            probabilities, labels, row_weights, self.classes_, self.scoring
        )
        return self

    @property
    def threshold_(self) -> Any:
        return self.chosen_threshold_ if self.threshold is None else self.threshold

    @property
    def intercept_(self) -> np.ndarray:
        """The intercept of ``decision_function``, which has the threshold at 0."""
        thresholds = thresholds_per_class(self.threshold_, len(self.classes_))
        return self.calibrated_intercept_ - as_scores(np.log(thresholds))

    def decision_function(self, X: Any) -> np.ndarray:
        scores = X @ self.coef_.T + self.intercept_
        return scores[:, 0] if len(self.classes_) == 2 else scores

    def predict_proba(self, X: Any) -> np.ndarray:
        return softmax(per_class(X @ self.coef_.T + self.calibrated_intercept_), axis=1)

    def predict(self, X: Any) -> np.ndarray:
        return self.classes_[per_class(X @ self.coef_.T + self.intercept_).argmax(axis=1)]

    @staticmethod
    def blank_out(X: Any, kept: np.ndarray) -> Any:
        """Return ``X`` with only some columns filled, since this model knows them by place."""
        chosen = np.flatnonzero(kept)
        ones = np.ones(len(chosen), X.dtype)
        return X @ sparse.csr_matrix((ones, (chosen, chosen)), shape=(len(kept), len(kept)))


def _calibrate(
    scores: np.ndarray, labels: np.ndarray, weights: np.ndarray, shares: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return the likeliest weights and intercept, for scores of shape (rows, members, width).

    Unlike a plain regression, this cannot turn a member upside down on a few unlucky rows.
    """
    _, n_members, width = scores.shape
    usual = np.append(np.full(n_members, _USUAL_WEIGHT), as_scores(np.log(shares)))
    deviations = np.repeat([_WEIGHT_DEVIATION, _INTERCEPT_DEVIATION], [n_members, width])
    truth = np.eye(len(shares))[labels]

    def loss_and_gradient(parameters: np.ndarray) -> tuple[float, np.ndarray]:
        logits = per_class(parameters[:n_members] @ scores + parameters[n_members:])
        logarithms, surprise = log_softmax(logits, axis=1), (parameters - usual) / deviations
        errors = (weights[:, None] * (np.exp(logarithms) - truth))[:, -width:]
        gradient = np.append(np.einsum("rmw,rw->m", scores, errors), errors.sum(axis=0))
        loss = surprise @ surprise / 2 - weights @ (logarithms * truth).sum(axis=1)
        return loss, gradient + surprise / deviations

    bounds = [(_MIN_WEIGHT, None)] * n_members + [(None, None)] * width
    best = optimize.minimize(loss_and_gradient, usual, jac=True, bounds=bounds).x
    return best[:n_members], best[n_members:]
