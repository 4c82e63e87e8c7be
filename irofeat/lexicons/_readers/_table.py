"""Entries from rows of cells, whichever kind of file they came from."""

import re
from collections.abc import Callable, Sequence
from statistics import mode

import pandas as pd

from irofeat.lexicons._readers._base import ReadRequest, Row, column_key
from irofeat.lexicons._readers._long import is_long, widen
from irofeat.lexicons._readers._numbers import (
    NUMBER,
    is_absent,
    is_number,
    is_polarity,
    parse_columns,
)
from irofeat.lexicons._readers._word_list import as_entries

_TERM_NAMES = (
    *("word", "words", "term", "terms", "wordform", "form", "token", "lemma", "phrase"),
    *("emoji", "emoticon", "woord", "woorden", "parola", "parole", "termine"),
)
_MAX_TITLE_ROWS = 50
_UNSPLIT_ENTRY = re.compile(rf"[^\s;,|]+[\s;,|]+{NUMBER.pattern}")


def read_table(
    rows: list[Row], request: ReadRequest, *, decimal_comma: bool = False
) -> pd.DataFrame:
    """Read a table with one row per term, or one per term and category."""
    rows = [row for row in rows if any(row.cells)]
    header = find_header(rows, request)
    if header is None:
        body = _skip_titles(rows, request)
        width = mode(len(row.cells) for row in body) if body else 0
        names = [f"column{position + 1}" for position in range(width)]
    else:
        body = rows[header + 1 :]
        names = [column_key(cell) for cell in _trim(rows[header].cells)]
    if not body:
        return pd.DataFrame()
    _check_shape(body, len(names), request)

    lines = [row.line for row in body]
    columns = {name: [row.cells[i] for row in body] for i, name in enumerate(names) if name}
    term = _find_term_column(columns, request)
    request.check_columns([term], names)
    terms = columns.pop(term)
    _check_terms(terms, lines, request)

    filled = {name: cells for name, cells in columns.items() if any(cells)}
    if not filled and not request.wanted:
        return as_entries(terms, request)
    if is_long(filled, request):
        return request.select(widen(terms, filled, lines, request, decimal_comma=decimal_comma))

    chosen = list(request.wanted.values()) or _find_value_columns(filled)
    request.check_columns(chosen, [name for name in names if name and name != term])
    cells = {name: columns[name] for name in chosen}
    numbers = parse_columns(cells, lines, request, decimal_comma=decimal_comma)
    return request.select(numbers.set_axis(terms))


def find_header(rows: Sequence[Row], request: ReadRequest) -> int | None:
    """Return the position of the first row that has a column name we know, and no number."""
    if request.term is None:
        known = {*_TERM_NAMES, *request.wanted.values()}
    else:
        known = {column_key(request.term)}
    is_list = all(_count_filled(row) <= 1 for row in rows)
    # Further down a plain list, "word" is one of the words.
    limit = 1 if is_list and request.term is None else _MAX_TITLE_ROWS
    for position, row in enumerate(rows[:limit]):
        is_entry = any(map(is_number, row.cells))
        is_title = _count_filled(row) == 1 and not is_list
        if not is_entry and not is_title and known.intersection(map(column_key, row.cells)):
            return position
    return None


def _skip_titles(rows: list[Row], request: ReadRequest) -> list[Row]:
    """Return the entries of a table in which no header was found."""
    start = next((i for i, row in enumerate(rows) if not _is_title(row)), 0)
    cells = [cell for cell in rows[start].cells if cell] if rows else []
    has_value = any(is_number(cell) or is_absent(cell) for cell in cells)
    if len(cells) > 1 and not has_value and not (len(cells) == 2 and is_polarity(cells[1])):
        wanted = "holds the terms" if request.term is None else f"is {request.term!r}"
        raise request.error(
            f"cannot tell which of {cells} {wanted}. If this is the header, pass one of these "
            "as term=; if not, add a header above the entries.",
            rows[start].line,
        )
    return rows[start:]


def _is_title(row: Row) -> bool:
    """Tell a title from an entry, even one with no value or with the wrong separator."""
    text = max(row.cells)
    return _count_filled(row) == 1 and " " in text and not _UNSPLIT_ENTRY.fullmatch(text)


def _check_shape(body: Sequence[Row], width: int, request: ReadRequest) -> None:
    """Refuse rows whose cells may have ended up under the wrong name."""
    for line, cells in body:
        if len(cells) < width or any(cells[width:]):
            raise request.error(
                f"expected {width} cells but found {len(cells)}: {str(cells)[:200]}. Give every "
                "row one cell per column, and quote cells that hold the separator or a quote.",
                line,
            )


def _check_terms(terms: Sequence[str], lines: Sequence[int], request: ReadRequest) -> None:
    for term, line in zip(terms, lines, strict=True):
        if not term:
            raise request.error("the term is empty. Fill it in or remove the row.", line)
        if "\n" in term:
            raise request.error("the term spans lines. Is a quotation mark left open?", line)


def _find_term_column(columns: dict[str, list[str]], request: ReadRequest) -> str:
    if request.term is not None:
        return column_key(request.term)
    usual = [name for name in _TERM_NAMES if name in columns]
    textual = (name for name, cells in columns.items() if not _mostly(is_number, cells))
    return usual[0] if usual else next(textual, next(iter(columns)))


def _find_value_columns(columns: dict[str, list[str]]) -> list[str]:
    for holds_value in (is_number, is_polarity):
        if names := [name for name, cells in columns.items() if _mostly(holds_value, cells)]:
            return names
    # Parsing these reports the first cell that is not a number, with its line.
    return list(columns)


def _mostly(test: Callable[[str], bool], cells: Sequence[str]) -> bool:
    """Go by the majority, so that a typo is reported and does not make a column count as text."""
    present = [cell for cell in cells if not is_absent(cell)]
    return 2 * sum(map(test, present)) >= len(present) > 0


def _count_filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _trim(cells: list[str]) -> list[str]:
    """Drop the empty cells that end a row."""
    return cells[: max(i for i, cell in enumerate(cells) if cell) + 1]
