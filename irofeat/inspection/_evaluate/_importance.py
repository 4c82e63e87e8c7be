"""What a fitted model leans on, found by shuffling its features."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.utils import check_random_state

from irofeat.inspection._display import Report, list_sentence, plot_intervals
from irofeat.inspection._evaluate._cut_model import CutModel, ExtractedFold, FeatureGroups
from irofeat.utils import check_choice, check_integer, progress


@dataclass(frozen=True, repr=False, eq=False)
class Importance(Report):
    """What :func:`feature_importance` found.

    Attributes
    ----------
    table : DataFrame
        One row per ``feature`` (a group or a column), most important first: its ``group``, the
        mean fall in the score (``importance``), and the 95% interval from ``low`` to ``high``.
    scores : DataFrame
        The fall for each feature (columns) in each fold (rows).
    scoring : str
        The name of the metric.
    held_out : str
        What was scored: the folds, or the test texts.
    """

    table: pd.DataFrame
    scores: pd.DataFrame
    scoring: str
    held_out: str

    def plot(self, ax: Any = None, *, max_features: int = 20) -> Any:
        """Draw the most important features. Needs the ``plot`` extra.

        Parameters
        ----------
        ax : matplotlib Axes, optional
            Where to draw; a new figure by default.
        max_features : int, default=20
            How many to draw.

        Returns
        -------
        matplotlib Axes
        """
        points = self.table.head(max_features).assign(group="")
        return plot_intervals(points, f"Fall in {self.scoring} when shuffled", ax)

    def _title(self) -> str:
        return f"Fall in {self.scoring} when shuffled, {self.held_out}, with 95% intervals."

    def _sentences(self) -> list[str]:
        clear = self.table["feature"][self.table["low"] > 0]
        return list_sentence("The model clearly leans on", clear) or ["No fall is clearly above 0."]

    def _shown(self) -> pd.DataFrame:
        is_by_group = self.table["feature"].equals(self.table["group"])
        return self.table.drop(columns="feature") if is_by_group else self.table


def feature_importance(
    model: Any,
    X: Any,
    y: Any,
    *,
    X_test: Any = None,
    y_test: Any = None,
    by: str = "group",
    cv: Any = 5,
    scoring: Any = "f1_macro",
    pos_label: Any = None,
    groups: Any = None,
    feature_groups: FeatureGroups = None,
    n_repeats: int = 5,
    max_columns: int = 200,
    random_state: Any = 0,
) -> Importance:
    """Measure permutation importance on held-out rows, by group of features or by column.

    ``importance = score - score after shuffling the feature among the held-out rows`` (Breiman
    2001). Each fold's features are extracted, and its model fitted, once. A feature that others
    could replace may rank high here, and yet cost nothing in :func:`ablate`.

    Parameters
    ----------
    model, X, y, X_test, y_test, cv, scoring, pos_label, groups, feature_groups
        As in :func:`ablate`.
    by : {"group", "column"}, default="group"
        What is shuffled. A group's columns move together.
    n_repeats : int, default=5
        Shuffles per feature and fold.
    max_columns : int, default=200
        With ``by="column"``, a transformer with more, such as the n-grams, is shuffled whole.
    random_state : int, default=0
        Seeds the folds and the shuffles.

    Returns
    -------
    Importance

    Examples
    --------
    >>> from sklearn.linear_model import RidgeClassifier
    >>> from sklearn.pipeline import make_pipeline, make_union
    >>> from irofeat import NgramFeatures, PlatformCounts, feature_importance
    >>> from irofeat.datasets import load_sample
    >>> sample = load_sample()
    >>> model = make_pipeline(make_union(PlatformCounts(), NgramFeatures()), RidgeClassifier())
    >>> feature_importance(model, sample["text"], sample["label"]).table.columns.tolist()
    ['feature', 'group', 'importance', 'low', 'high']
    """
    check_choice("by", by, ["group", "column"])
    check_integer("n_repeats", n_repeats)
    check_integer("max_columns", max_columns)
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
    generator = check_random_state(random_state)
    per_fold = []
    group_of = {}
    limit = None if by == "group" else max_columns
    is_whole: dict[str, bool] = {}
    for fold in cut.extracted(feature_groups, "Fitting"):
        ask = partial(cut.trial.ask, cut.fit_head(fold.X_train, fold.train), rows=fold.test)
        intact = cut.draws(ask(fold.X_test))
        orders = [generator.permutation(len(fold.test)) for _ in range(n_repeats)]
        falls = {}
        for name, group, places in progress(list(_units(fold, limit, is_whole)), "Shuffling"):
            shuffled = [cut.draws(ask(X)) for X in _shuffled(fold.X_test, places, orders)]
            falls[name] = np.mean(intact - np.array(shuffled), axis=0)
            group_of[name] = group
        per_fold.append(falls)

    # A column that a fold lacks, such as a rare n-gram, does nothing for that fold's model.
    tables = (
        pd.DataFrame(falls).reindex(columns=list(group_of), fill_value=0) for falls in per_fold
    )
    draws = pd.concat(tables, ignore_index=True)
    table = held_out.interval(draws).rename(columns={"mean": "importance"})
    table.insert(0, "group", list(group_of.values()))
    table = table.sort_values("importance", ascending=False, kind="stable")
    scores = draws.head(len(held_out.folds))
    return Importance(table.reset_index(names="feature"), scores, cut.metric.name, str(held_out))


def _units(
    fold: ExtractedFold, max_columns: int | None, is_whole: dict[str, bool]
) -> Iterator[tuple[str, str, np.ndarray]]:
    """Yield the name, group and columns of everything that is shuffled."""
    for group, mask in fold.groups.items():
        if max_columns is None:
            yield group, group, mask.nonzero()[0]
            continue
        for maker, own in fold.columns[mask].groupby("maker", sort=False):
            name = group if len(own) == mask.sum() else f"{group} ({maker.__name__})"
            # Decided on first sight, so that a block near the limit is alike in every fold.
            if is_whole.setdefault(name, len(own) > max_columns):
                yield name, group, own.index.to_numpy()
            else:
                for place, feature in own["feature"].items():
                    yield feature, group, np.array([place])


def _shuffled(values: Any, places: np.ndarray, orders: list[np.ndarray]) -> Iterator[Any]:
    """Yield ``values`` with the rows of some columns in each of the orders."""
    if sparse.issparse(values):
        moved = values.copy()
        moved.data *= np.isin(moved.indices, places)
        moved.eliminate_zeros()
        rest = values - moved
        yield from (rest + moved[order] for order in orders)
        return
    for order in orders:
        shuffled = values.copy()
        shuffled[:, places] = values[np.ix_(order, places)]
        yield shuffled
