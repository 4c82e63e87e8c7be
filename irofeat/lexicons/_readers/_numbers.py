"""Cells of text as numbers."""

import math
import re
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from irofeat.lexicons._readers._base import ReadRequest

NUMBER = re.compile(r"[-+\u2212]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:[eE][-+]?\d+)?")

_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
_ABSENT = {"", "-", "na", "n/a", "#n/a", "nan", "null", "none"}
_POLARITIES = {"very negative": -2, "negative": -1, "neutral": 0, "positive": 1, "very positive": 2}


def is_number(cell: str) -> bool:
    """Tell whether a cell holds a number, with a decimal point or comma."""
    return NUMBER.fullmatch(cell) is not None


def is_absent(cell: str) -> bool:
    """Tell whether a value's cell says that there is no value."""
    return cell.lower() in _ABSENT


def is_polarity(cell: str) -> bool:
    """Tell whether a cell holds a polarity in words, such as ``very_negative``."""
    return _as_label(cell) in _POLARITIES


def parse_columns(
    columns: Mapping[str, Sequence[str]],
    lines: Sequence[int],
    request: ReadRequest,
    *,
    decimal_comma: bool = False,
) -> pd.DataFrame:
    """Convert columns of cells to floats.

    ``decimal_comma`` says that the file is known to come from where ``1,250`` is below two.
    """
    cells = [pair for column in columns.values() for pair in zip(lines, column, strict=True)]
    _check_decimal_marks(cells, request, decimal_comma)
    return pd.DataFrame(
        {name: _parse_column(name, column, lines, request) for name, column in columns.items()},
        dtype=float,
    )


def _parse_column(
    name: str, cells: Sequence[str], lines: Sequence[int], request: ReadRequest
) -> Sequence[float]:
    if all(is_polarity(cell) or is_absent(cell) for cell in cells):
        # The strongest label in use becomes 1, whether the file has three grades or five.
        grades = np.array([_POLARITIES.get(_as_label(cell), np.nan) for cell in cells])
        return list(grades / np.nanmax(np.abs(grades), initial=1))

    numbers = []
    for line, cell in zip(lines, cells, strict=True):
        number = float(cell.replace(",", ".").replace("\u2212", "-")) if is_number(cell) else np.nan
        if not math.isfinite(number) and not is_absent(cell):
            raise request.error(
                f"{cell!r} in column {name!r} is not a plain number. Correct it, empty the cell, "
                "or choose other columns with values=.",
                line,
            )
        numbers.append(number)
    return numbers


def _check_decimal_marks(
    cells: Sequence[tuple[int, str]], request: ReadRequest, decimal_comma: bool
) -> None:
    """Refuse numbers in which a comma or a point may be separating thousands."""
    with_comma = [(line, cell) for line, cell in cells if "," in cell and is_number(cell)]
    if not with_comma:
        return
    line, cell = with_comma[0]
    remedy = "Write all numbers with a decimal point and no thousands separator."
    for other_line, other in cells:
        if "." in other and is_number(other):
            raise request.error(
                f"{cell!r} has a comma, but {other!r} on line {other_line} has a point. {remedy}",
                line,
            )
    if not decimal_comma and all(_THOUSANDS.fullmatch(cell) for _, cell in with_comma):
        raise request.error(f"the comma in {cell!r} may mark decimals or thousands. {remedy}", line)


def _as_label(cell: str) -> str:
    return cell.lower().replace("_", " ")
