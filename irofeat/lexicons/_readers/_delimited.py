"""Rows of a CSV or TSV file."""

import csv
import io
import re
from statistics import mode

from irofeat.lexicons._readers._base import ReadRequest, Row
from irofeat.lexicons._readers._numbers import is_number
from irofeat.lexicons._readers._word_list import content_lines

# Commas come last, since files that use another separator often have decimal commas.
_SEPARATORS = "\t;|,"
_QUOTED = re.compile(r'"(?:[^"\n\t]|"")*"')


def find_separator(text: str) -> str | None:
    """Return what separates the cells on at least half of the lines, or None for a plain list."""
    raw = _QUOTED.sub(_hide_text, text).split("\n")
    lines = [raw[number - 1] for number, _ in content_lines(text)]
    if not lines:
        return None
    spaced = 2 * sum(_count_trailing_numbers(line) > 0 for line in lines) >= len(lines)
    candidates = []
    for separator in _SEPARATORS:
        # "good 0,5" is separated by its space.
        pattern = r"(?<!\d),|,(?!\d)" if spaced and separator == "," else re.escape(separator)
        tails = [tail for line in lines if (tail := re.split(pattern, line)[1:])]
        if 2 * len(tails) < len(lines):
            continue
        # Emoticons hold separators too, but only the real one sets numbers apart.
        if any(is_number(cell.strip()) for tail in tails for cell in tail):
            return separator
        candidates.append(separator)
    return " " if spaced else next(iter(candidates), None)


def split_rows(text: str, separator: str, request: ReadRequest) -> list[Row]:
    """Split a text into rows of cells."""
    if separator == " ":
        # Splitting from the right keeps phrases whole.
        lines = content_lines(text)
        n_values = mode(filter(None, (_count_trailing_numbers(line) for _, line in lines)))
        return [Row(number, line.rsplit(maxsplit=n_values)) for number, line in lines]

    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append(Row(line, [cell.strip() for cell in cells]))
            line = reader.line_num + 1
    except csv.Error as error:
        raise request.error(f"{error}. Is a quotation mark left open?", line) from error
    return rows


def _count_trailing_numbers(line: str) -> int:
    words = line.split()[:0:-1]
    return next((n for n, word in enumerate(words) if not is_number(word)), len(words))


def _hide_text(quoted: re.Match[str]) -> str:
    """Keep the separators within a quoted cell from being counted."""
    return "0" if is_number(quoted[0][1:-1]) else "text"
