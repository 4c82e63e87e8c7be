"""Cells of text as names and numbers."""

import re
import unicodedata
from collections.abc import Iterable

import numpy as np
import pandas as pd

NUMBER = r"[-+\u2212]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
is_number = re.compile(NUMBER).fullmatch

_ABSENT = {"", "-", "na", "n/a", "#n/a", "nan", "null", "none"}
_POLARITIES = {
    **dict.fromkeys(["negative", "neg", "negatief", "negativo", "negativa"], -1),
    **dict.fromkeys(["neutral", "neu", "neut", "neutraal", "neutro", "neutra", "neutrale"], 0),
    **dict.fromkeys(["positive", "pos", "positief", "positivo", "positiva"], 1),
    **{"very negative": -2, "very_negative": -2, "very positive": 2, "very_positive": 2},
}


class BadFile(Exception):
    """The problem and, if it is known, its line. ``read_entries`` adds the file's name."""


def column_key(name: str) -> str:
    """Return the form in which column names are compared."""
    return " ".join(unicodedata.normalize("NFC", name).lower().split())


def check_columns(names: Iterable[str], available: list[str]) -> None:
    for name in names:
        if name not in available:
            raise BadFile(f"it has no column {name!r}. Choose from {available}.")
        if available.count(name) > 1:
            raise BadFile(f"several columns are called {name!r}. Rename all but one.")


def is_absent(cell: str) -> bool:
    return cell.lower() in _ABSENT


def is_polarity(cell: str) -> bool:
    return cell.lower() in _POLARITIES


def holds_values(cells: pd.Series) -> bool:
    """Go by the majority, so that a typo is reported and does not make a column count as text."""
    present = cells[~cells.map(is_absent)]
    is_value = present.map(lambda cell: bool(is_number(cell)) or is_polarity(cell) or cell in "xX")
    return 2 * is_value.sum() >= len(present) > 0


def parse_numbers(table: pd.DataFrame, decimal_comma: bool = False) -> pd.DataFrame:
    """Convert cells, indexed by line, to floats. ``decimal_comma``: ``1,250`` is below two."""
    numbers = table.stack()[lambda cells: cells.map(is_number).astype(bool)].droplevel(1)
    commas, points = (numbers[[mark in cell for cell in numbers]] for mark in ",.")
    remedy = "Write all numbers with a decimal point and no thousands separator."
    if len(commas) and len(points):
        other = f"{points.iloc[0]!r} on line {points.index[0]} has a point"
        raise BadFile(f"{commas.iloc[0]!r} has a comma, but {other}. {remedy}", commas.index[0])
    if len(commas) and not decimal_comma and commas.str.fullmatch(r"[-+]?[1-9]\d?\d?,\d{3}").all():
        problem = f"the comma in {commas.iloc[0]!r} may mark decimals or thousands."
        raise BadFile(f"{problem} {remedy}", commas.index[0])
    return table.apply(_parse_column)


def _parse_column(cells: pd.Series) -> pd.Series:
    lower = cells.str.lower()
    is_present = ~lower.isin(_ABSENT)
    if lower[is_present].isin(_POLARITIES).all():
        # The strongest label in use becomes 1, whether the file has three grades or five.
        grades = lower.map(_POLARITIES).astype(float)
        return grades / np.nanmax(grades.abs().to_numpy(), initial=1)
    if (lower[is_present] == "x").all():
        # LIWC-22 ticks its categories.
        return is_present.astype(float)
    plain = lower.str.replace(",", ".").str.replace("\u2212", "-")
    numbers = plain.where(cells.map(is_number).astype(bool)).astype(float)
    if (is_bad := is_present & ~np.isfinite(numbers)).any():
        raise BadFile(
            f"{cells[is_bad].iloc[0]!r} in column {cells.name!r} is not a plain number. Correct "
            "it, empty the cell, or choose other columns with values=.",
            is_bad.idxmax(),
        )
    return numbers
