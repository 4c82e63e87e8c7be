"""What each group of features is worth, found by fitting with and without it."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn import config_context
from sklearn.dummy import DummyClassifier

from irofeat.corpus import Corpus
from irofeat.inputs import take_rows
from irofeat.inspection._display import Report, list_sentence, plot_intervals
from irofeat.inspection._evaluate._baseline import make_tfidf_baseline
from irofeat.inspection._evaluate._experiment import Experiment, ExtractedFold, FeatureGroups

_FULL, _BASELINE = ("full", "all features"), ("baseline", "TF-IDF")


@dataclass(frozen=True, repr=False, eq=False)
class Ablation(Report):
    """What :func:`ablate` found.

    Attributes
    ----------
    table : DataFrame
        One row per ``variant`` (``full``, ``baseline``, ``without``, ``alone``) and ``group``:
        the mean ``score``; its difference ``vs_full``, with the 95% interval from ``full_low``
        to ``full_high``; and likewise ``vs_tfidf``, ``tfidf_low`` and ``tfidf_high``.
    scores : DataFrame
        The score of each variant (columns) in each fold (rows).
    scoring : str
        The name of the metric.
    """

    table: pd.DataFrame
    scores: pd.DataFrame
    scoring: str

    def plot(self, ax: Any = None) -> Any:
        """Draw each variant's difference from the full model. Needs the ``plot`` extra.

        Parameters
        ----------
        ax : matplotlib Axes, optional
            Where to draw; a new figure by default.

        Returns
        -------
        matplotlib Axes
        """
        names = {"without": "Model without it", "alone": "It alone", "baseline": "Baseline"}
        rows = pd.concat(self.table[self.table["variant"] == variant] for variant in names)
        points = rows[["group", "variant", "vs_full", "full_low", "full_high"]]
        full = self.scores[_FULL].mean()
        label = f"Difference in {self.scoring} from the full model's {full:.3f}"
        return plot_intervals(points.assign(variant=rows["variant"].map(names)), label, ax)

    def _title(self) -> str:
        return f"Ablation: {self.scoring} over {len(self.scores)} folds, with 95% intervals."

    def _sentences(self) -> list[str]:
        full, baseline = self.table.iloc[0], self.table.iloc[1]
        is_clear = full["tfidf_low"] > 0 or full["tfidf_high"] < 0
        without = self.table[self.table["variant"] == "without"]
        helps, hurts = without["full_high"] < 0, without["full_low"] > 0
        is_unclear = ~helps & ~hurts & without["score"].notna()
        return [
            f"The full model scores {full['score']:.3f} and TF-IDF {baseline['score']:.3f}: "
            f"{full['vs_tfidf']:+.3f} ({full['tfidf_low']:+.3f} to {full['tfidf_high']:+.3f}), "
            + ("a clear difference." if is_clear else "no clear difference."),
            *list_sentence("The model is clearly worse without", without["group"][helps]),
            *list_sentence("It is clearly better without", without["group"][hurts]),
            *list_sentence("No clear change without", without["group"][is_unclear]),
        ]

    def _shown(self) -> pd.DataFrame:
        return self.table


def ablate(
    model: Any,
    X: Any,
    y: Any,
    *,
    cv: Any = 5,
    scoring: Any = "f1_macro",
    groups: Any = None,
    feature_groups: FeatureGroups = None,
    random_state: Any = 0,
) -> Ablation:
    """Cross-validate each group of features alone, and the model without it.

    Each variant is compared, fold by fold, with the full model and with
    :func:`make_tfidf_baseline` on the normalised text. Intervals are the
    corrected paired t intervals of Nadeau and Bengio (2003). Each fold's features are extracted
    once; the scalers, selectors and classifier after them are fitted anew for each variant.

    Parameters
    ----------
    model : Pipeline or IronyClassifier
        From texts to labels, fitted or not, or a fitted search over one. It is left unchanged.
    X : list, array, Series or DataFrame of texts, or list of dicts
        Anything that the model accepts.
    y : array-like of shape (n_texts,)
        The labels.
    cv : int or splitter, default=5
        An int gives shuffled, stratified folds. Repeated folds narrow the intervals.
    scoring : str or callable, default="f1_macro"
        One scikit-learn scorer.
    groups : array-like of shape (n_texts,), optional
        Rows that must share a fold, as in scikit-learn. By default, copies of a text.
    feature_groups : dict, optional
        Maps a name to one or more groups or column patterns, such as ``"*word:*"``. By default
        the groups are the members of the union, or the groups of ``IronyFeatures``.
    random_state : int, default=0
        Seeds the folds.

    Returns
    -------
    Ablation

    Examples
    --------
    >>> from sklearn.linear_model import RidgeClassifier
    >>> from sklearn.pipeline import make_pipeline, make_union
    >>> from irofeat import LiX, NgramFeatures, ablate
    >>> from irofeat.datasets import load_sample
    >>> sample = load_sample()
    >>> model = make_pipeline(make_union(NgramFeatures(), LiX()), RidgeClassifier())
    >>> ablate(model, sample["text"], sample["label"], cv=3).table[["variant", "group"]]
        variant          group
    0      full   all features
    1  baseline         TF-IDF
    2   without  ngramfeatures
    3   without            lix
    4     alone  ngramfeatures
    5     alone            lix
    """
    experiment = Experiment(model, X, y, cv, scoring, groups, random_state)
    texts = Corpus.of(experiment.texts).texts
    per_fold, names = [], {}
    for fold in experiment.extracted(feature_groups, "Ablating"):
        per_fold.append(_score_variants(experiment, fold, texts))
        names.update(fold.groups)

    variants = [
        _FULL,
        _BASELINE,
        *((kind, name) for kind in ("without", "alone") for name in names),
    ]
    table = pd.DataFrame(
        [[scores.get(variant, np.nan) for variant in variants] for scores in per_fold],
        columns=pd.MultiIndex.from_tuples(variants, names=["variant", "group"]),
    )
    summary = pd.DataFrame({"score": table.mean(skipna=False)})
    for name, reference in (("full", _FULL), ("tfidf", _BASELINE)):
        differences = experiment.interval(table.sub(table[reference], axis=0))
        summary[[f"vs_{name}", f"{name}_low", f"{name}_high"]] = differences
    return Ablation(summary.reset_index(), table, experiment.scoring)


def _score_variants(
    experiment: Experiment, fold: ExtractedFold, texts: tuple[str, ...]
) -> dict[tuple[str, str], float]:
    everything = np.ones(len(fold.columns), bool)
    scores = {_FULL: _score(experiment, fold, everything)}
    scores[_BASELINE] = _attempt(_BASELINE, _score_baseline, experiment, fold, texts)
    # With two groups, each alone is the model without the other.
    known = {everything.tobytes(): scores[_FULL]}
    for name, mask in fold.groups.items():
        for variant, kept in ((("without", name), ~mask), (("alone", name), mask)):
            if kept.tobytes() not in known:
                known[kept.tobytes()] = _attempt(variant, _score, experiment, fold, kept)
            scores[variant] = known[kept.tobytes()]
    return scores


def _attempt(variant: tuple[str, str], score: Callable[..., float], *arguments: Any) -> float:
    """A step such as PCA may need more columns than a variant has."""
    try:
        return score(*arguments)
    except ValueError as error:
        warnings.warn(f"The variant {variant} has no score: {error}", stacklevel=4)
        return np.nan


def _score(experiment: Experiment, fold: ExtractedFold, kept: np.ndarray) -> float:
    X_train, X_test = (experiment.keep_columns(X, kept) for X in (fold.X_train, fold.X_test))
    if kept.any():
        head = experiment.fit_head(X_train, fold.train)
    else:
        # With no features left, a model can only guess the commonest class.
        head = DummyClassifier().fit(X_train, experiment.y[fold.train])
    return experiment.scorer(head, X_test, experiment.y[fold.test])


def _score_baseline(experiment: Experiment, fold: ExtractedFold, texts: tuple[str, ...]) -> float:
    baseline = make_tfidf_baseline()
    with config_context(transform_output="default"):
        baseline.fit(take_rows(texts, fold.train), experiment.y[fold.train])
        return experiment.scorer(baseline, take_rows(texts, fold.test), experiment.y[fold.test])
