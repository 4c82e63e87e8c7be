"""The rows of a text file or a workbook: each filled row's stripped cells, by its line."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path
from statistics import mode
from zipfile import BadZipFile

import pandas as pd

from irofeat.lexicons._readers._cells import NUMBER, BadFile, is_number
from irofeat.lexicons._readers._table import CellRows, find_header

# The space tells a comment from "#happy" and ";)".
_COMMENT = re.compile(r"[#;]+(\s|$)")
_QUOTED = re.compile(r'"((?:[^"\n\t]|"")*)"')
_HAS_VALUE = re.compile(rf"\t|[^\d;,|][;,|]\s*{NUMBER}$")


def find_separator(text: str) -> str | None:
    """Return what separates the cells on at least half of the lines, or None for a plain list."""
    hidden = _QUOTED.sub(lambda cell: "0" if is_number(cell[1]) else "text", text).split("\n")
    lines = [hidden[number - 1] for number in _content_lines(text)]
    is_spaced = 2 * sum(map(bool, map(_count_final_numbers, lines))) >= len(lines) > 0
    candidates = []
    # Commas come last, since files that use another separator often have decimal commas.
    for separator in "\t;|,":
        pattern = r"(?<!\d),|,(?!\d)" if is_spaced and separator == "," else re.escape(separator)
        tails = [tail for line in lines if (tail := re.split(pattern, line)[1:])]
        if 2 * len(tails) >= len(lines) > 0:
            # Emoticons hold separators too, but only the real one sets numbers apart.
            if any(is_number(cell.strip()) for tail in tails for cell in tail):
                return separator
            candidates.append(separator)
    return " " if is_spaced else next(iter(candidates), None)


def text_rows(text: str, separator: str) -> CellRows:
    if separator == " ":
        # Splitting from the right keeps phrases whole.
        lines = _content_lines(text)
        n_values = mode(filter(None, map(_count_final_numbers, lines.values())))
        return {number: line.rsplit(maxsplit=n_values) for number, line in lines.items()}
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    rows, line = {}, 1
    try:
        for cells in reader:
            rows[line], line = cells, reader.line_num + 1
    except csv.Error as error:
        raise BadFile(f"{error}. Is a quotation mark left open?", line) from error
    return _filled(rows.items())


def workbook_rows(path: Path, term: str | None, keys: list[str]) -> CellRows:
    """Return the rows of the only sheet that has a header, else of the only one in use."""
    try:
        book = pd.read_excel(path, None, header=None, dtype=str, na_filter=False, engine="openpyxl")
    except (BadZipFile, KeyError) as error:
        raise BadFile("it is not an Excel workbook. If it is text, name it .csv.") from error
    # Error cells, such as #N/A, arrive as NaN.
    sheets = {name: _filled(enumerate(book[name].fillna("").to_numpy(), 1)) for name in book}
    used = [name for name in sheets if sheets[name]]
    candidates = [name for name in used if find_header(sheets[name], term, keys)] or used
    if len(candidates) > 1:
        raise BadFile(
            f"each of the sheets {candidates} may be the lexicon. Name its columns with term= and "
            "values=, or save it as a file of its own."
        )
    return sheets[candidates[0]] if candidates else {}


def listed_terms(text: str) -> list[str]:
    lines = _content_lines(text)
    for number, line in lines.items():
        if _HAS_VALUE.search(line):
            problem = f"{line!r} has several cells, but most lines have one."
            raise BadFile(f"{problem} Give every term a value, or none.", number)
    return list(lines.values())


def _filled(rows: Iterable[tuple[int, Iterable[str]]]) -> CellRows:
    return {line: cells for line, row in rows if any(cells := [cell.strip() for cell in row])}


def _content_lines(text: str) -> dict[int, str]:
    lines = enumerate(map(str.strip, text.split("\n")), start=1)
    return {number: line for number, line in lines if line and not _COMMENT.match(line)}


def _count_final_numbers(line: str) -> int:
    words = line.split()[:0:-1]
    return next((n for n, word in enumerate(words) if not is_number(word)), len(words))
