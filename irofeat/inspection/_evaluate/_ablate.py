"""What each group of features is worth, found by fitting with and without it."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.dummy import DummyClassifier

from irofeat.inspection._display import Report, list_sentence, plot_intervals, with_interval
from irofeat.inspection._evaluate._cut_model import CutModel, ExtractedFold, FeatureGroups

type Variant = tuple[str, str]
#: NaN for a variant that cannot be fitted.
type Draws = np.ndarray | float

_FULL = ("full", "all features")
_BASELINE = ("baseline", "TF-IDF")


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
        The score of each variant (columns) in each fold (rows). A test set is one fold.
    scoring : str
        The name of the metric.
    held_out : str
        What was scored: the folds, or the test texts.
    """

    table: pd.DataFrame
    scores: pd.DataFrame
    scoring: str
    held_out: str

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
        return f"Ablation: {self.scoring} {self.held_out}, with 95% intervals."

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

    def _for_latex(self) -> pd.DataFrame:
        table = self.table[["variant", "group"]].assign(**{self.scoring: self.table["score"]})
        for name, title in {"full": "full", "tfidf": "TF-IDF"}.items():
            parts = self.table[[f"vs_{name}", f"{name}_low", f"{name}_high"]]
            is_itself = self.table["variant"] == {"tfidf": "baseline"}.get(name, name)
            table[f"vs {title} [95% CI]"] = with_interval(parts).mask(is_itself)
        return table


def ablate(
    model: Any,
    X: Any,
    y: Any,
    *,
    X_test: Any = None,
    y_test: Any = None,
    cv: Any = 5,
    scoring: Any = "f1_macro",
    pos_label: Any = None,
    groups: Any = None,
    feature_groups: FeatureGroups = None,
    random_state: Any = 0,
) -> Ablation:
    """Score each group of features alone, and the model without it, in folds or on a test set.

    Each variant is compared with the full model and with :func:`make_tfidf_baseline`. None of them
    sees irony tags. Over folds, intervals are the corrected paired t intervals of Nadeau and
    Bengio (2003). On a test set, they are the middle 95% of 2,000 paired resamples of its texts.
    Each fold's features are extracted once; the scalers, selectors and classifier after them are
    fitted anew for each variant.

    Parameters
    ----------
    model : Pipeline or IronyClassifier
        From texts to labels, fitted or not, or a fitted search, a calibrator or a threshold
        wrapper around one. It is left unchanged.
    X : list, array, Series or DataFrame of texts, or list of dicts
        Anything that the model accepts.
    y : array-like of shape (n_texts,)
        The labels.
    X_test, y_test : optional
        A test set. Each variant is then trained on all of ``X``, and ``cv`` is not used.
    cv : int or splitter, default=5
        An int gives shuffled, stratified folds. Repeated folds narrow the intervals. A
        ``PredefinedSplit`` with one fold marks a test set within ``X``.
    scoring : str or callable, default="f1_macro"
        One scikit-learn scorer.
    pos_label : label, optional
        The ironic one of two classes, which scorers such as ``"f1"`` are about. By default the
        model's own ``pos_label``. Labels of 0 and 1 need none.
    groups : array-like of shape (n_texts,), optional
        Rows that must share a fold, such as one author's. Copies of a text always do.
    feature_groups : dict, optional
        Maps a name to one or more groups or column patterns, such as ``"*word:*"``. By default
        the groups are the members of the union, or the groups of ``IronyFeatures``.
    random_state : int, default=0
        Seeds the folds and the resamples.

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
    cut = CutModel(
        model,
        X,
        y,
        X_test=X_test,
        y_test=y_test,
        groups=groups,
        scoring=scoring,
        pos_label=pos_label,
        cv=cv,
        random_state=random_state,
    )
    held_out = cut.trial.held_out
    per_fold = []
    names: dict[str, Any] = {}
    for fold in cut.extracted(feature_groups, "Ablating"):
        per_fold.append(_draws_of_variants(cut, fold))
        names.update(fold.groups)

    changed = [(kind, name) for kind in ("without", "alone") for name in names]
    variants = pd.MultiIndex.from_tuples([_FULL, _BASELINE, *changed], names=["variant", "group"])
    draws = pd.concat(map(pd.DataFrame, per_fold), ignore_index=True).reindex(columns=variants)
    draws[_BASELINE] = _attempt(_BASELINE, _draws_of_baseline, cut)
    scores = draws.head(len(held_out.folds))
    summary = pd.DataFrame({"score": scores.mean(skipna=False)})
    for name, reference in (("full", _FULL), ("tfidf", _BASELINE)):
        differences = held_out.interval(draws.sub(draws[reference], axis=0))
        summary[[f"vs_{name}", f"{name}_low", f"{name}_high"]] = differences
    return Ablation(summary.reset_index(), scores, cut.metric.name, str(held_out))


def _draws_of_variants(cut: CutModel, fold: ExtractedFold) -> dict[Variant, Draws]:
    everything = np.ones(len(fold.columns), bool)
    draws: dict[Variant, Draws] = {_FULL: _draws(cut, fold, everything)}
    # With two groups, each alone is the model without the other.
    known = {everything.tobytes(): draws[_FULL]}
    for name, mask in fold.groups.items():
        for variant, kept in {("without", name): ~mask, ("alone", name): mask}.items():
            if kept.tobytes() not in known:
                known[kept.tobytes()] = _attempt(variant, _draws, cut, fold, kept)
            draws[variant] = known[kept.tobytes()]
    return draws


def _attempt(variant: Variant, measure: Callable[..., np.ndarray], *arguments: Any) -> Draws:
    """A step such as PCA may need more columns than a variant has."""
    try:
        return measure(*arguments)
    except ValueError as error:
        warnings.warn(f"The variant {variant} has no score: {error}", stacklevel=4)
        return np.nan


def _draws(cut: CutModel, fold: ExtractedFold, kept: np.ndarray) -> np.ndarray:
    X_train = cut.keep_columns(fold.X_train, kept)
    X_test = cut.keep_columns(fold.X_test, kept)
    if kept.any():
        head = cut.fit_head(X_train, fold.train)
    else:
        # With no features left, a model can only guess the commonest class.
        # The first row breaks a tie, which would otherwise go by the names of the classes.
        weights = np.ones(len(fold.train))
        weights[0] += 1e-6
        head = DummyClassifier().fit(X_train, cut.trial.train.y[fold.train], weights)
    return cut.draws(cut.trial.ask(head, X_test, fold.test))


def _draws_of_baseline(cut: CutModel) -> np.ndarray:
    return cut.trial.held_out.draws(cut.metric, cut.trial.baseline_answers(beside=cut.model))
