"""How each feature differs between the classes."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse, stats

from irofeat.arrays import ratio
from irofeat.inputs import read_labels
from irofeat.inspection._anatomy import split_extractor
from irofeat.inspection._display import MAX_ROWS, Report, label_name, list_sentence, plot_intervals
from irofeat.inspection._evaluate._cut_model import fit_extractor
from irofeat.inspection._evaluate._labelled import texts_of


@dataclass(frozen=True, repr=False, eq=False)
class ClassComparison(Report):
    """What :func:`compare_classes` found. It shows the 20 leading features, also in LaTeX.

    Attributes
    ----------
    table : DataFrame
        One row per ``feature``, the most different first: ``mean_<class>`` for each class, the
        class in which it is ``highest``, ``eta`` (the correlation ratio, 0 to 1), ``p_value``
        (cautious, and times the number of features), ``group`` and ``meaning``.
    effects : DataFrame
        One row per ``feature`` and ``label``: the class's mean less the overall mean, in standard
        deviations (``effect``), and its 95% interval from ``low`` to ``high``.
    """

    table: pd.DataFrame
    effects: pd.DataFrame

    def plot(self, ax: Any = None, *, max_features: int = 20) -> Any:
        """Draw each class's mean of the features that differ most. Needs the ``plot`` extra.

        Parameters
        ----------
        ax : matplotlib Axes, optional
            Where to draw; a new figure by default.
        max_features : int, default=20
            How many to draw. A group gets at most a quarter of them while others have more.

        Returns
        -------
        matplotlib Axes
        """
        points = self.effects[self.effects["feature"].isin(self._leading(max_features)["feature"])]
        points = points.assign(label=points["label"].map(label_name))
        return plot_intervals(
            points, "Class mean, in standard deviations from the overall mean", ax
        )

    def _leading(self, n_features: int) -> pd.DataFrame:
        """Choose rows so that one group's near-copies, such as n-grams, do not take them all."""
        is_surplus = self.table.groupby("group").cumcount() >= n_features / 4
        return self.table.loc[is_surplus.sort_values(kind="stable").index[:n_features]].sort_index()

    def _title(self) -> str:
        n_clear = (self.table["p_value"] < 0.05).sum()
        return f"{n_clear:,} of {len(self.table):,} features differ clearly between the classes."

    def _sentences(self) -> list[str]:
        clear = self._leading(MAX_ROWS).query("p_value < 0.05")
        return [
            sentence
            for label, names in clear.groupby("highest")["feature"]
            for sentence in list_sentence(f"Highest in {label_name(label)}", names)
        ]

    def _shown(self) -> pd.DataFrame:
        return self._leading(MAX_ROWS).drop(columns=["group", "meaning"])

    def _more(self) -> str:
        is_cut = len(self.table) > MAX_ROWS
        return "The leading features of each group. All are in .table" if is_cut else ""


def compare_classes(model: Any, X: Any, y: Any) -> ClassComparison:
    """Show how each feature differs between the classes.

    Features are ranked by ``eta = sqrt(variance of the class means / total variance)``, which
    for two classes is the absolute correlation with the label. Those that learn from labels are
    cross-fitted.

    Parameters
    ----------
    model : transformer or Pipeline
        A copy of its feature steps is fitted; later scalers and the classifier are ignored.
        The means of ``IronyFeatures`` are those of its scaled columns.
    X : list, array, Series or DataFrame of texts, or list of dicts
        Anything that the model accepts.
    y : array-like of shape (n_texts,)
        The labels.

    Returns
    -------
    ClassComparison

    Examples
    --------
    >>> from irofeat import FloodingCounter, compare_classes
    >>> texts, labels = ["Sooo fun", "Greeeat, sooo late", "So fun", "Great"], [1, 1, 0, 0]
    >>> compare_classes(FloodingCounter(), texts, labels).table.iloc[:1, :5].round(2)
             feature  mean_0  mean_1  highest  eta
    0  flooded_words     0.0     1.5        1  0.9
    """
    classes, codes = read_labels(y, len(texts_of(X)))
    labels, sizes = classes[codes], np.bincount(codes)
    _, values, columns = fit_extractor(split_extractor(model)[0], X, labels)
    averager = sparse.csr_matrix((1 / sizes[codes], (codes, np.arange(len(codes)))))
    values = sparse.csr_matrix(values, dtype=np.float64)
    means = (averager @ values).toarray()
    squares = (averager @ values.power(2)).toarray()

    weights = sizes / len(labels)
    # What rounding leaves of a constant column is no variance.
    within, offsets = _beyond_rounding(squares - means**2, squares), means - weights @ means
    between = _beyond_rounding(weights @ offsets**2, weights @ squares)
    total = between + weights @ within
    table = pd.DataFrame(
        {
            "feature": columns["feature"],
            **{f"mean_{label}": row for label, row in zip(classes, means, strict=True)},
            "highest": classes[means.argmax(axis=0)],
            "eta": np.sqrt(ratio(between, total)),
            "p_value": np.minimum(_p_values(offsets, within, total, sizes) * len(columns), 1),
        }
    )
    table = table.join(columns[["group", "meaning"]])
    table = table.sort_values("eta", ascending=False, kind="stable")

    spare = np.maximum(sizes - 1, 1)[:, None]
    margins = stats.t.ppf(0.975, spare) * np.sqrt(within / spare)
    effect, margin = (
        ratio(x, np.sqrt(total))[:, table.index].T.ravel() for x in (offsets, margins)
    )
    effects = table[["feature"]].merge(pd.DataFrame({"label": classes}), how="cross")
    effects = effects.assign(effect=effect, low=effect - margin, high=effect + margin)
    return ClassComparison(table.reset_index(drop=True), effects)


def _p_values(
    means: np.ndarray, within: np.ndarray, total: np.ndarray, sizes: np.ndarray
) -> np.ndarray:
    """Test for equal means, giving each class its own variance but no less than the total.

    The usual F test finds a rare n-gram significant whenever a small class happens to hold it.
    """
    weights = ratio(sizes[:, None], np.maximum(within, total))
    centre = ratio((weights * means).sum(axis=0), weights.sum(axis=0))
    return stats.chi2.sf((weights * (means - centre) ** 2).sum(axis=0), len(sizes) - 1)


def _beyond_rounding(variance: np.ndarray, mean_square: np.ndarray) -> np.ndarray:
    return np.where(variance > 1e-12 * mean_square, variance, 0)
