"""A scorer, applied to many resamples of the same rows at a time."""

import warnings
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse, stats
from sklearn.metrics import check_scoring

from irofeat.arrays import ratio
from irofeat.classifier import Answers, scored_label

# Each is a function of a class's hits, its true rows and the rows predicted as it.
_PER_CLASS: dict[str, Callable[..., np.ndarray]] = {
    "f1": lambda hits, true, predicted: ratio(2 * hits, true + predicted),
    "precision": lambda hits, true, predicted: ratio(hits, predicted),
    "recall": lambda hits, true, predicted: ratio(hits, true),
}
# The recall of each class, weighted by its size, adds up to the accuracy.
_SAME_AS = {"accuracy": "recall_weighted"}
_BY_RANK = ("roc_auc", "average_precision")
# A resample may lack a rare class, which scorers warn of in these words, or refuse.
_ABOUT_A_MISSING_CLASS = (
    "(Precision|Recall|F-score|Jaccard) is ill-defined and being set to",
    "A single label was found in 'y_true' and 'y_pred'",
    "y_pred contains classes not in y_true",
    "Only one class is present in y_true",
    "No positive class found in y_true",
)


class Metric:
    """A scikit-learn scorer with a name.

    A scorer takes over a millisecond a call, so the common ones are counted here as arrays.
    """

    def __init__(
        self, scoring: Any, classes: np.ndarray, pos_label: Any = None, name: str | None = None
    ) -> None:
        if not isinstance(scoring, str) and not callable(scoring):
            raise ValueError(f"scoring must be one scorer, such as 'f1_macro'; got {scoring!r}.")
        self.scorer = check_scoring(scoring=scoring)
        self._known_as = scoring if isinstance(scoring, str) else "score"
        self.name = name or self._known_as
        quantity, _, average = _SAME_AS.get(self._known_as, self._known_as).partition("_")
        if quantity in _PER_CLASS and not average and len(classes) > 2:
            raise ValueError(
                f"{self.name!r} scores one class of two, but the classes are "
                f"{classes.tolist()[:5]}. Use '{self._known_as}_macro'."
            )
        self._one = scored_label(scoring, classes, pos_label)
        #: The scores that it can give, as far as is known.
        self.range = (
            (0, 1) if quantity in _PER_CLASS or self._known_as in _BY_RANK else (None, None)
        )
        #: What it may ask of a classifier.
        self.methods = ["predict", "decision_function", "predict_proba"]
        self._weighted: Callable[[Answers, np.ndarray], np.ndarray] = self._one_by_one
        if quantity in _PER_CLASS and average in ("", "macro", "weighted"):
            self.methods = ["predict"]
            self._weighted = partial(_by_class, _PER_CLASS[quantity], average or "binary")
        elif self._known_as == "roc_auc":
            self._weighted = _auc

    def as_scored(self, answers: Answers) -> Answers:
        """Return answers as the methods below take them, with the ironic class as 1."""
        return answers.with_one_for(self._one)

    def score(self, answers: Answers) -> float:
        try:
            return float(self.scorer(answers, np.arange(len(answers.truth)), answers.truth))
        except AttributeError as error:
            raise TypeError(
                f"The metric {self.name!r} needs more than this classifier has, which is "
                f"{' and '.join(answers.outputs)}. Choose another metric, or calibrate it."
            ) from error

    def can_score(self, answers: Answers) -> bool:
        """Mixed answers hold only the methods that both systems have."""
        try:
            self.score(answers)
        except TypeError:
            return False
        return True

    def resampled(self, answers: Answers, counts: np.ndarray) -> np.ndarray:
        """Score each line of ``counts``, which says how often each row is taken."""
        return self._weighted(answers, counts)

    def on_common_scale(self, answers: Answers) -> Answers:
        """Return answers that score the same, and can be mixed with another system's."""
        if self._known_as not in _BY_RANK or len(answers.classes) != 2:
            return answers
        ranks = stats.rankdata(_positive_scores(answers))
        return Answers(answers.truth, answers.classes, {"decision_function": ranks})

    def _one_by_one(self, answers: Answers, counts: np.ndarray) -> np.ndarray:
        def score(rows: np.ndarray) -> float:
            try:
                return self.scorer(answers, rows, answers.truth[rows])
            except ValueError:
                return np.nan

        with warnings.catch_warnings():
            for text in _ABOUT_A_MISSING_CLASS:
                warnings.filterwarnings("ignore", text)
            return np.array([score(np.arange(len(line)).repeat(line)) for line in counts])


def read_metrics(scoring: Any, classes: np.ndarray, pos_label: Any) -> list[Metric]:
    """Read one scorer, a list of their names, or a dict of them."""
    if isinstance(scoring, Mapping):
        metrics = [Metric(scoring[name], classes, pos_label, str(name)) for name in scoring]
    else:
        scorers = scoring if isinstance(scoring, list | tuple) else [scoring]
        metrics = [Metric(scorer, classes, pos_label) for scorer in scorers]
    if not metrics or len({metric.name for metric in metrics}) < len(metrics):
        raise ValueError(
            f"scoring must hold one or more metrics with different names; got {scoring!r:.80}. "
            "Name your own scorers in a dict."
        )
    return metrics


def _by_class(
    formula: Callable[..., np.ndarray], average: str, answers: Answers, counts: np.ndarray
) -> np.ndarray:
    labels, codes = np.unique([answers.truth, answers.outputs["predict"]], return_inverse=True)
    is_true, is_predicted = codes.reshape(2, -1, 1) == np.arange(len(labels))
    cells = np.hstack([is_true & is_predicted, is_true, is_predicted], dtype=float)
    hits, true, predicted = np.split(counts.astype(float) @ cells, 3, axis=1)
    weights = {
        "binary": labels.astype(object) == 1,
        "macro": true + predicted > 0,
        "weighted": true,
    }
    chosen = np.broadcast_to(weights[average], true.shape)
    return ratio((formula(hits, true, predicted) * chosen).sum(axis=1), chosen.sum(axis=1))


def _auc(answers: Answers, counts: np.ndarray) -> np.ndarray:
    levels = np.unique(_positive_scores(answers), return_inverse=True)[1]
    rows, is_positive = np.arange(len(levels)), answers.truth == answers.classes[1]
    positives, negatives = (
        counts @ sparse.csr_matrix((side.astype(float), (rows, levels)))
        for side in (is_positive, ~is_positive)
    )
    n_below = negatives.cumsum(axis=1) - negatives / 2
    n_pairs = positives.sum(axis=1) * negatives.sum(axis=1)
    return ratio((positives * n_below).sum(axis=1), n_pairs, np.nan)


def _positive_scores(answers: Answers) -> np.ndarray:
    if "decision_function" in answers.outputs:
        return answers.outputs["decision_function"]
    return answers.outputs["predict_proba"][:, 1]
