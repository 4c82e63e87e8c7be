"""The one kind of plot that the reports share: points with intervals, one name a line."""

from collections.abc import Callable
from itertools import cycle
from typing import Any

import pandas as pd
lazy from matplotlib import font_manager, rcParams

from irofeat.inspection._display._latex import name_character
from irofeat.inspection._display._markup import printable
from irofeat.inspection._display._report import NEGATIVE_COLOUR, POSITIVE_COLOUR
from irofeat.utils import import_extra

# Series differ in shape as well as in colour.
_COLOURS = (NEGATIVE_COLOUR, POSITIVE_COLOUR, "#009E73", "#CC79A7", "#E69F00")
_MARKERS = "osD^vPX"
_MAX_NAME = 60


def plot_intervals(
    points: pd.DataFrame, axis_label: str, ax: Any = None, *, marks_zero: bool = True
) -> Any:
    """Draw a table whose five columns are the name, series, value, low end and high end."""
    pyplot = import_extra("matplotlib.pyplot", "plot")
    points = points.set_axis(["name", "series", "value", "low", "high"], axis=1)
    lines, names = pd.factorize(points["name"])
    n_series = points["series"].nunique()
    if ax is None:
        height = 1.3 + len(names) * (0.2 + 0.05 * n_series)
        ax = pyplot.subplots(figsize=(8.5, height), layout="constrained")[1]

    # The points of one line lie side by side, around its middle.
    per_line = points.groupby(lines)
    offsets = per_line.cumcount() - (per_line["name"].transform("size") - 1) / 2
    points = points.assign(height=lines + offsets * 0.6 / n_series)
    spell = _speller()
    styles = zip(cycle(_COLOURS), cycle(_MARKERS))
    for (series, own), (colour, marker) in zip(
        points.groupby("series", sort=False), styles, strict=False
    ):
        ax.hlines(own["height"], own["low"], own["high"], colour, linewidth=1.5)
        ax.plot(own["value"], own["height"], marker, color=colour, ms=5, label=spell(series))

    if marks_zero:
        ax.axvline(0, color="grey", linewidth=0.8, zorder=0)
    for line in range(0, len(names), 2):
        ax.axhspan(line - 0.5, line + 0.5, color="grey", alpha=0.1, linewidth=0, zorder=0)
    ax.set_yticks(range(len(names)), list(map(spell, names)), parse_math=False)
    ax.set_ylim(max(len(names), 1) - 0.5, -0.5)
    ax.set_xlabel(f"{axis_label}\n(with 95% intervals)", parse_math=False)
    ax.tick_params(axis="y", length=0)
    ax.spines[["top", "right", "left"]].set_visible(False)
    if n_series > 1:
        legend = ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, frameon=False)
        for text in legend.get_texts():
            text.set_parse_math(False)
    return ax


def _speller() -> Callable[[str], str]:
    """Return a function that names the characters, such as emoji, that the fonts cannot draw."""
    families = (font_manager.FontProperties(family=[name]) for name in rcParams["font.family"])
    fonts = [font_manager.get_font(font_manager.findfont(family)) for family in families]

    def spell(character: str) -> str:
        if any(font.get_char_index(ord(character)) for font in fonts):
            return character
        return name_character(character)

    return lambda name: printable("".join(map(spell, printable(name, _MAX_NAME))), _MAX_NAME)
