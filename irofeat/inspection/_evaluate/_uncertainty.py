"""Intervals and p-values for scores on held-out rows: one test set, or several folds."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.utils import check_random_state

from irofeat.classifier import Answers
from irofeat.inputs import Fold
from irofeat.inspection._evaluate._metrics import Metric

N_RESAMPLES = 2000
_LEVEL = 0.95
# Resamples are scored this many rows at a time.
_BATCH_ROWS = 2**19


class HeldOut:
    """Rows that judge a model. Those with one value in ``groups`` are drawn together.

    Its *draws* of a score are the score in each fold. With one fold, they are the score on it and
    then on each bootstrap resample. Two models' draws are paired, and can be subtracted.
    """

    def __init__(
        self,
        folds: Sequence[Fold],
        groups: np.ndarray,
        random_state: Any,
        left_out: np.ndarray | None = None,
    ) -> None:
        is_kept = np.ones(len(groups), bool) if left_out is None else ~left_out
        asked = np.unique(np.concatenate([test for _, test in folds]))
        self._n_left_out = np.count_nonzero(~is_kept[asked])
        self.folds = [(train, test[is_kept[test]]) for train, test in folds]
        self.rows = np.concatenate([test for _, test in self.folds])
        self._groups = pd.factorize(groups[self.rows])[0]
        self._n_groups = self._groups.max(initial=0) + 1
        if self._n_groups < 2:
            raise ValueError("An interval needs two or more different test texts. Pass more.")
        is_seed = isinstance(random_state, int | np.integer)
        self._seed = random_state if is_seed else check_random_state(random_state).randint(2**31)
        self._batch = max(_BATCH_ROWS // len(self.rows), 1)

    def __str__(self) -> str:
        if len(self.folds) > 1:
            return f"over {len(self.folds)} folds{self.note}"
        return f"on {len(self.rows):,} test texts{self.note}"

    @property
    def note(self) -> str:
        if not self._n_left_out:
            return ""
        return f" ({self._n_left_out:,} that a fitted model was trained on are left out)"

    def draws(self, metric: Metric, per_fold: Sequence[Answers]) -> np.ndarray:
        per_fold = list(map(metric.as_scored, per_fold))
        scores = np.array(list(map(metric.score, per_fold)))
        if len(self.folds) > 1:
            return scores

        def statistic(drawn: np.ndarray, axis: int) -> np.ndarray:
            places = np.atleast_2d(drawn)
            places = places + self._n_groups * np.arange(len(places))[:, None]
            counts = np.bincount(places.ravel(), minlength=places.size).reshape(places.shape)
            return metric.resampled(per_fold[0], counts[:, self._groups]).reshape(drawn.shape[:-1])

        with warnings.catch_warnings():
            # A resample may have no score, such as an AUC with one class. interval leaves it out.
            warnings.filterwarnings("ignore", "The BCa confidence interval cannot be calculated")
            result = stats.bootstrap(
                [np.arange(self._n_groups)],
                statistic,
                n_resamples=N_RESAMPLES,
                batch=self._batch,
                vectorized=True,
                method="percentile",
                random_state=np.random.default_rng(self._seed),
            )
        return np.append(scores, result.bootstrap_distribution)

    def interval(self, draws: pd.DataFrame) -> pd.DataFrame:
        """Return the ``mean`` score of each column of draws, and its 95% interval."""
        mean = draws.head(len(self.folds)).mean(skipna=False)
        if len(self.folds) > 1:
            margin = stats.t.ppf((1 + _LEVEL) / 2, len(draws) - 1) * self._error(draws)
            low, high = mean - margin, mean + margin
        else:
            low, high = (draws[1:].quantile((1 + side * _LEVEL) / 2) for side in (-1, 1))
        return pd.DataFrame({"mean": mean, "low": low, "high": high})

    def p_value(
        self,
        metric: Metric,
        first: Sequence[Answers],
        second: Sequence[Answers],
        gaps: pd.Series,
        n_swaps: int,
    ) -> float:
        """Return the chance of so large a difference, either way, between equally good systems.

        It is the larger of two. Swapping the answers is exact on few rows, but assumes that the
        systems err in the same ways, and that folds are independent. The t test on ``gaps``, the
        draws of the difference, assumes neither, but needs many rows.
        """
        if len(self.folds) > 1:
            error = self._error(gaps)
            n_free = len(gaps) - 1
        else:
            error = gaps[1:].std()
            n_free = self._n_groups - 1
        gap = abs(gaps.head(len(self.folds)).mean(skipna=False))
        by_t = 2 * stats.t.sf(gap / error, n_free) if error else np.nan
        return float(np.fmax(by_t, self._by_swapping(metric, first, second, n_swaps)))

    def _error(self, per_fold: Any) -> Any:
        """Nadeau and Bengio's (2003) error: ``s * sqrt(1 / n_folds + n_test / n_train)``."""
        n_train, n_test = np.sum([list(map(len, fold)) for fold in self.folds], axis=0)
        return np.sqrt(per_fold.var(skipna=False) * (1 / len(per_fold) + n_test / n_train))

    def _by_swapping(
        self, metric: Metric, first: Sequence[Answers], second: Sequence[Answers], n_swaps: int
    ) -> float:
        scored = map(metric.as_scored, [*first, *second])
        both = Answers.join(list(map(metric.on_common_scale, scored)))
        if not metric.can_score(both):
            return np.nan

        def gap(swapped: np.ndarray, axis: int) -> np.ndarray:
            taken = np.atleast_2d(swapped)[:, self._groups].astype(np.int8)
            counts = np.hstack([1 - taken, taken])
            gaps = metric.resampled(both, counts) - metric.resampled(both, 1 - counts)
            return np.abs(gaps).round(12).reshape(swapped.shape[:-1])

        generator = np.random.default_rng(self._seed)
        result = stats.monte_carlo_test(
            np.zeros(self._n_groups),
            lambda size: generator.integers(2, size=size),
            gap,
            vectorized=True,
            n_resamples=n_swaps,
            batch=self._batch,
            alternative="greater",
        )
        return np.nan if np.isnan(result.statistic) else result.pvalue


def holm(p_values: np.ndarray) -> np.ndarray:
    """Correct p-values for their number (Holm 1979). One that is NaN stays so."""
    order = np.argsort(p_values)
    corrected = np.empty(len(order))
    corrected[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(corrected, 1)
