"""NRC's long format: one row per term and category, as in ``abandon  fear  1``."""

from collections.abc import Sequence

import pandas as pd

from irofeat.lexicons._readers._base import ReadRequest, column_key
from irofeat.lexicons._readers._numbers import is_number, parse_columns

# Any other heading, such as "pos", may well describe the term and not name a value.
_CATEGORY_NAMES = {"column2", "emotion", "category", "dimension", "affect", "affectdimension"}


def is_long(columns: dict[str, list[str]], request: ReadRequest) -> bool:
    """Tell whether the columns beside the terms are a category and its value."""
    categories = _CATEGORY_NAMES.intersection(columns)
    if len(columns) != 2 or len(categories) != 1 or columns.keys() & request.wanted.values():
        return False
    return not any(map(is_number, columns[categories.pop()]))


def widen(
    terms: Sequence[str],
    columns: dict[str, list[str]],
    lines: Sequence[int],
    request: ReadRequest,
    *,
    decimal_comma: bool,
) -> pd.DataFrame:
    """Give each category a column, and each term one row."""
    category, value = sorted(columns, key=lambda name: name not in _CATEGORY_NAMES)
    categories = [column_key(cell) for cell in columns[category]]
    if "" in categories:
        raise request.error("the category is empty.", lines[categories.index("")])
    numbers = parse_columns({value: columns[value]}, lines, request, decimal_comma=decimal_comma)
    return numbers[value].groupby([pd.Index(terms), pd.Index(categories)]).mean().unstack()
