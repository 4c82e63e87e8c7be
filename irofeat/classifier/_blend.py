"""The last step of the classifier: from features and other models' scores to a decision."""

from numbers import Real
from typing import Any, Self

import numpy as np
from scipy import sparse
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin

from irofeat.arrays import to_dense
from irofeat.classifier._calibration import calibrate
from irofeat.classifier._linear import FoldColumns, cross_fit_linear
from irofeat.classifier._supervision import Supervision, as_scores, per_class
from irofeat.classifier._threshold import Threshold, ThresholdSearch, thresholds_per_class
from irofeat.features import Matrix
from irofeat.inputs import find_positive, require_positive
from irofeat.utils import Stored


class Blend(Stored, ClassifierMixin, BaseEstimator):
    """A logistic regression on the features, added to ``n_members`` other models' scores.

    Those scores are the last columns. In training they are held-out ones, or NaN. One weight for
    each, one for the regression and an intercept are fitted on held-out scores by log loss, which
    both mixes and calibrates them. The whole stays linear in the columns.
    """

    def __init__(
        self,
        *,
        n_members: int,
        scoring: Any,
        threshold: Threshold | None,
        pos_label: Any,
        C: float,
        cv: Any,
        random_state: Any,
    ) -> None:
        self.n_members = n_members
        self.scoring = scoring
        self.threshold = threshold
        self.pos_label = pos_label
        self.C = C
        self.cv = cv
        self.random_state = random_state

    def check(self, supervision: Supervision) -> None:
        """Refuse faulty parameters, before any slow work."""
        if not isinstance(self.C, Real) or not self.C > 0:
            raise ValueError(f"C must be a number above 0; got {self.C!r}.")
        ThresholdSearch(self.scoring, supervision)
        if self.threshold is not None:
            self._given_divisors(supervision.classes)

    def fit(self, X: Matrix, y: Any, copies: np.ndarray | None = None, groups: Any = None) -> Self:
        supervision = Supervision(
            y,
            np.arange(X.shape[0]) if copies is None else copies,
            cv=self.cv,
            random_state=self.random_state,
            pos_label=self.pos_label,
            groups=groups,
        )
        self.check(supervision)
        return self.learn(X, supervision)

    def learn(
        self, X: Matrix, supervision: Supervision, in_fold: FoldColumns | None = None
    ) -> Self:
        width = supervision.width
        n_features = X.shape[1] - self.n_members * width
        own = cross_fit_linear(X[:, :n_features], supervision, self.C, in_fold)
        others = to_dense(X[:, n_features:]).reshape(X.shape[0], self.n_members, width)
        scores = np.concatenate([own.held_out[:, None], others], axis=1)

        is_judged = ~np.isnan(scores).any(axis=(1, 2)) & (supervision.weights > 0)
        scores = scores[is_judged]
        labels = supervision.labels[is_judged]
        row_weights = supervision.weights[is_judged]
        mix, intercept = calibrate(scores, labels, row_weights, supervision.shares)
        probabilities = softmax(per_class(mix @ scores + intercept), axis=1)

        self.classes_ = supervision.classes
        self.member_weights_ = mix
        self.coef_ = np.hstack([mix[0] * own.coef, *(w * np.eye(width) for w in mix[1:])])
        self.calibrated_intercept_ = mix[0] * own.intercept + intercept
        search = ThresholdSearch(self.scoring, supervision)
        self.chosen_threshold_ = search.best(probabilities, labels, row_weights)
        return self

    @property
    def threshold_(self) -> Threshold:
        """Of two classes, it is on the ironic one or, if that is not known, on the second."""
        if self.threshold is not None:
            return self.threshold
        is_first = find_positive(self.classes_, self.pos_label) == 0
        return 1 - self.chosen_threshold_ if is_first else self.chosen_threshold_

    @property
    def intercept_(self) -> np.ndarray:
        """The intercept of ``decision_function``, which has the threshold at 0."""
        if self.threshold is None:
            divisors = thresholds_per_class(self.chosen_threshold_, len(self.classes_))
        else:
            divisors = self._given_divisors(self.classes_)
        return self.calibrated_intercept_ - as_scores(np.log(divisors))

    def _given_divisors(self, classes: np.ndarray) -> np.ndarray:
        divisors = thresholds_per_class(self.threshold, len(classes))
        if len(classes) > 2:
            return divisors
        positive = require_positive(classes, self.pos_label, "A threshold")
        return divisors if positive == 1 else divisors[::-1]

    def decision_function(self, X: Matrix) -> np.ndarray:
        scores = X @ self.coef_.T + self.intercept_
        return scores[:, 0] if len(self.classes_) == 2 else scores

    def predict_proba(self, X: Matrix) -> np.ndarray:
        return softmax(per_class(X @ self.coef_.T + self.calibrated_intercept_), axis=1)

    def predict(self, X: Matrix) -> np.ndarray:
        return self.classes_[per_class(X @ self.coef_.T + self.intercept_).argmax(axis=1)]

    @staticmethod
    def blank_out(X: Matrix, kept: np.ndarray) -> Matrix:
        """Return ``X`` with only some columns filled, since this model knows them by place."""
        chosen = np.flatnonzero(kept)
        ones = np.ones(len(chosen), X.dtype)
        return X @ sparse.csr_matrix((ones, (chosen, chosen)), shape=(len(kept), len(kept)))
