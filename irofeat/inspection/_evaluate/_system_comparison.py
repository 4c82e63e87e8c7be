"""The result of ``compare_systems``, and how it is shown."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from irofeat.inspection._display import Report, list_sentence, plot_intervals, with_interval

#: What tells the comparisons of one call apart.
KEYS = ["train", "test", "metric"]
_ALPHA = 0.05


@dataclass(frozen=True, repr=False, eq=False)
class SystemComparison(Report):
    """What :func:`compare_systems` found.

    Attributes
    ----------
    table : DataFrame
        One row per ``train`` set, ``test`` set, ``metric`` and ``system``: its ``score``, the 95%
        interval from ``low`` to ``high``, and its ``difference`` from the baseline with the
        corrected ``p_value``.
    pairs : DataFrame
        One row per comparison of a ``system`` ``against`` another: the ``difference``, its 95%
        interval from ``low`` to ``high``, ``p_uncorrected`` and ``p_value``. Only the last is
        corrected for the number of comparisons.
    errors : DataFrame
        One row per text that any system misjudged, those that most did first: its ``row`` (from 0),
        ``text``, any ``context``, its ``label``, ``n_wrong``, and each system's answer.
    baseline : str
        The system that ``table`` compares with: the one that was named, or else the first.
    held_out : str
        What was scored.
    """

    table: pd.DataFrame
    pairs: pd.DataFrame
    errors: pd.DataFrame
    baseline: str
    held_out: str

    def plot(self, ax: Any = None) -> Any:
        """Draw each system's scores with their intervals. Needs the ``plot`` extra.

        Parameters
        ----------
        ax : matplotlib Axes, optional
            Where to draw; a new figure by default.

        Returns
        -------
        matplotlib Axes
        """
        systems, settings = self.table["system"].map(str), self._settings(self.table)
        lines, series = (settings, systems) if settings.any() else (systems, settings)
        points = pd.concat([lines, series, self.table[["score", "low", "high"]]], axis=1)
        label = " or ".join(self.table["metric"].unique())
        return plot_intervals(points, label, ax, marks_zero=False)

    def _varying(self) -> list[str]:
        return [key for key in KEYS if self.table[key].nunique() > 1]

    def _settings(self, table: pd.DataFrame) -> pd.Series:
        """Name each row's sets and metric, as far as there are several."""
        wording = {"train": "from {}", "test": "on {}", "metric": "by {}"}
        template = " ".join(wording[key] for key in self._varying())
        names = [template.format(*row) for row in table[self._varying()].to_numpy()]
        return pd.Series(names, table.index, object)

    def _title(self) -> str:
        metrics, n_pairs = ", ".join(self.table["metric"].unique()), len(self.pairs)
        title = f"{metrics} {self.held_out}, with 95% intervals."
        if n_pairs:
            title += f" Differences are from {self.baseline}."
        return f"{title} p is corrected for {n_pairs} comparisons." if n_pairs > 1 else title

    def _sentences(self) -> list[str]:
        clear = self.pairs[self.pairs["p_value"] < _ALPHA]
        findings = []
        for pair, setting in zip(clear.itertuples(), self._settings(clear), strict=True):
            better, worse = pair.system, pair.against
            if pair.difference < 0:
                better, worse = worse, better
            findings.append(f"{better} beats {worse} {setting}".rstrip())
        none = ["No difference is clear."] if len(self.pairs) else []
        return list_sentence(f"Clear at p < {_ALPHA}", pd.Series(findings)) or none

    def _shown(self) -> pd.DataFrame:
        return self.table.drop(columns=[key for key in KEYS if key not in self._varying()])

    def _for_latex(self) -> pd.DataFrame:
        metric = "score" if "metric" in self._varying() else self.table["metric"].iloc[0]
        table = self.table[[*self._varying(), "system"]].copy()
        table[f"{metric} [95% CI]"] = with_interval(self.table[["score", "low", "high"]])
        if len(self.pairs):
            table[f"vs {self.baseline}"] = self.table["difference"]
            table["p (Holm)" if len(self.pairs) > 1 else "p"] = self.table["p_value"]
        return table
