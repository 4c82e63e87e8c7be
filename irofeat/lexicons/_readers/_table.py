"""Entries from rows of cells, whichever kind of file they came from."""

import re
from statistics import mode

import numpy as np
import pandas as pd

from irofeat.lexicons._readers._cells import (
    NUMBER,
    BadFile,
    check_columns,
    column_key,
    holds_values,
    is_absent,
    is_number,
    is_polarity,
    parse_numbers,
)

type CellRows = dict[int, list[str]]

_TERM_NAMES = """word words term terms dicterm wordform form token lemma phrase emoji emoticon woord
    woorden parola parole termine""".split()
# Any other heading, such as "pos", may well describe the term and not name a value.
_CATEGORY_NAMES = {"emotion", "category", "dimension", "affect", "affectdimension"}
# What NRC's files, which have no header, hold in that column.
_CATEGORIES = """anger anticipation disgust fear joy love negative positive sadness surprise trust
    valence arousal dominance""".split()
_ROW_NUMBER = re.compile(r"(.*[ _])?id|index|idx|nr|no\.?|#|row|unnamed: 0").fullmatch
_TOTAL = re.compile(
    r"(grand |sub|eind)?(totals?|totaal|totale( generale)?|sum|somma?)(:| \(.*\))?", re.I
).fullmatch
_POLARITY_NAME = re.compile(r".*polarit.*|sentiment.?|valen(ce|tie|za)|label|class").fullmatch
_MEAN = re.compile(r"mean|average|gemiddelde|media", re.I).fullmatch
_MAX_TITLE_ROWS = 50


def read_table(
    rows: CellRows, term: str | None, keys: list[str], decimal_comma: bool = False
) -> pd.DataFrame:
    """Read a table with one row per term, or one per term and category."""
    header = find_header(rows, term, keys)
    table = _as_table(rows, header, term)
    if table.empty:
        return table
    names = list(table.columns)
    texts = [name for name, cells in table.items() if any(cells) and not holds_values(cells)]
    if header is None and (category := _category_column(table, term, keys)):
        table = table.rename(columns={category: "category"})
        texts = [name for name in texts if name != category]
    term = term or next(name for name in [*_TERM_NAMES, *texts, names[0]] if name in table)
    check_columns([term], names)
    terms = table.pop(term)
    if (is_bad := (terms == "") | terms.str.contains("\n")).any():
        problem = "spans lines. Is a quotation mark left open?" if terms[is_bad].iloc[0] else ""
        raise BadFile(
            f"the term {problem or 'is empty. Fill it in or remove the row.'}", is_bad.idxmax()
        )

    filled = [name for name, cells in table.items() if any(cells) and not _ROW_NUMBER(name)]
    categories = _CATEGORY_NAMES.intersection(filled).difference(keys)
    if filled == ["category"] and categories and not any(map(is_polarity, table["category"])):
        # Terms with a category each are members of it.
        table, filled = table.assign(value="1"), [*filled, "value"]
    if (
        len(filled) == 2
        and len(categories) == 1
        and not table[[*categories]].map(is_number).any(axis=None)
    ):
        category, value = sorted(filled, key=lambda name: name not in categories)
        if (is_empty := table[category] == "").any():
            raise BadFile("the category is empty.", is_empty.idxmax())
        numbers = parse_numbers(table[[value]], decimal_comma)[value]
        return (
            numbers.groupby([terms, table[category].map(column_key)])
            .mean()
            .unstack()
            .rename_axis(columns=None)
        )
    if not filled and not keys:
        return pd.DataFrame({"value": 1.0}, index=terms.tolist())
    # Parsing a column that should hold values, and does not, reports its first bad cell.
    chosen = (
        list(dict.fromkeys(keys))
        or [name for name in filled if name not in texts or _POLARITY_NAME(name)]
        or filled
    )
    check_columns(chosen, list(table.columns))
    return _without_totals(parse_numbers(table[chosen], decimal_comma).set_axis(terms.tolist()))


def find_header(rows: CellRows, term: str | None, keys: list[str]) -> int | None:
    """Return the line of the first row that names a column that we know, and is no entry."""
    known, is_list = {term} if term else {*_TERM_NAMES, *keys}, all(map(_is_lone, rows.values()))
    # Further down a plain list, "word" is one of the words.
    lines = list(rows)[: 1 if is_list and not term else _MAX_TITLE_ROWS]
    for line, neighbour in zip(lines, [*lines[1:], *lines[-2:][:1]], strict=True):
        cells = rows[line]
        # "term,neutral" is an entry beside "nice,positive", and a header above "nice,1".
        is_entry = any(map(is_number, cells)) or any(
            (is_polarity(cell) and is_polarity(other)) or (cell != "" and is_absent(cell))
            for cell, other in zip(cells, rows[neighbour], strict=False)
        )
        if not is_entry and (is_list or not _is_lone(cells)) and known & {*map(column_key, cells)}:
            return line
    return None


def _as_table(rows: CellRows, header: int | None, term: str | None) -> pd.DataFrame:
    """Return the named columns of the entries, indexed by line."""
    first = header or next((line for line in rows if not _is_title(rows[line])), 0)
    body = {line: cells for line, cells in rows.items() if line >= first and line != header}
    if header:
        names = list(map(column_key, rows[header]))
        width = max(place for place, name in enumerate(names, 1) if name)
    else:
        width = mode(map(len, body.values())) if body else 0
        names = [f"column{place + 1}" for place in range(width)]
        cells = list(filter(None, rows.get(first, [])))
        if len(cells) > 1 and not any(
            is_number(c) or is_absent(c) or is_polarity(c) for c in cells
        ):
            raise BadFile(
                f"cannot tell which of {cells} {f'is {term!r}' if term else 'holds the terms'}. If "
                "this is the header, pass one of these as term=; if not, add a header.",
                first,
            )
    for line, cells in body.items():
        if len(cells) < width or any(cells[width:]):
            raise BadFile(
                f"expected {width} cells but found {len(cells)}: {str(cells)[:200]}. Give every "
                "row one cell per column, and quote cells that hold the separator or a quote.",
                line,
            )
    table = pd.DataFrame([row[:width] for row in body.values()], list(body), names[:width], object)
    return table.loc[:, table.columns != ""]


def _category_column(table: pd.DataFrame, term: str | None, keys: list[str]) -> str | None:
    """Tell the categories from the terms, in a headerless table of those two and a number."""
    cells = {name: set(table[name].str.lower()) - {""} for name in table if any(table[name])}
    texts = [
        name
        for name in cells
        if not any(map(is_number, cells[name])) or not holds_values(table[name])
    ]
    if len(cells) != 3 or len(texts) != 2:
        return None
    known = [
        name for name in texts if name != term and (term or cells[name] <= {*_CATEGORIES, *keys})
    ]
    if not known and keys:
        # A category's name may be among the terms as well, but terms are far more.
        known = sorted((n for n in texts if cells[n] >= set(keys)), key=lambda n: len(cells[n]))[:1]
    labels = [name for name in texts if all(map(is_polarity, cells[name]))]
    # One label a term is a polarity, and the number beside it may be anything.
    if (
        labels
        and max(len(cells[name]) for name in texts) == len(table)
        and not cells[labels[0]] & set(keys)
    ):
        return None
    if len(known) != 1:
        raise BadFile(f"either of {texts} may hold the terms. Pass one of them as term=.")
    return known[0]


def _without_totals(entries: pd.DataFrame) -> pd.DataFrame:
    """Drop a spreadsheet's last rows, which add up or average the others."""
    name, last, rest = entries.index[-1], entries.iloc[-1], entries.iloc[:-1]
    if not len(rest) or not (_TOTAL(name) or _MEAN(name)):
        return entries
    is_exact = np.allclose(last, rest.mean() if _MEAN(name) else rest.sum(), atol=0.005)
    is_odd = not name.islower() and rest.index[-1].islower()
    is_huge = bool(_TOTAL(name)) and (last.abs() > 2 * rest.abs().max()).any()
    return _without_totals(rest) if is_exact or is_odd or is_huge else entries


def _is_lone(cells: list[str]) -> bool:
    return sum(map(bool, cells)) == 1


def _is_title(cells: list[str]) -> bool:
    """Tell a title from an entry, even one with no value or with the wrong separator."""
    is_unsplit_entry = re.fullmatch(rf"[^\s;,|]+[\s;,|]+{NUMBER}", max(cells))
    return _is_lone(cells) and " " in max(cells) and not is_unsplit_entry
