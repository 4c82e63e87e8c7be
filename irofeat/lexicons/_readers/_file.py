"""The choice of a reader for a file."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from irofeat.lexicons._readers._cells import BadFile, check_columns, column_key
from irofeat.lexicons._readers._liwc import read_liwc
from irofeat.lexicons._readers._rows import find_separator, listed_terms, text_rows, workbook_rows
from irofeat.lexicons._readers._table import read_table
from irofeat.lexicons._readers._xml import read_xml

_TWO_LETTERS = re.compile(r"[^\W\d_]{2}")


def read_entries(
    path: str | os.PathLike[str],
    *,
    term: str | None = None,
    values: str | Sequence[str] | Mapping[str, str] | None = None,
    encoding: str = "utf-8",
) -> pd.DataFrame:
    """Return a file's float columns, indexed by term. ``Lexicon.read`` tells the parameters."""
    names = [values] if isinstance(values, str) else () if values is None else values
    wanted = names if isinstance(names, Mapping) else {column_key(name): name for name in names}
    keys = [column_key(name) for name in wanted.values()]
    try:
        entries = _read(Path(path).expanduser(), term and column_key(term), keys, encoding)
        if entries.empty:
            raise BadFile("it has no entries.")
        check_columns(keys, list(entries.columns))
    except BadFile as error:
        problem, *line = error.args
        place = f"{path}, line {line[0]}" if line else path
        raise ValueError(f"Cannot read {place}: {problem}") from error.__cause__
    entries = entries[keys].set_axis(list(wanted), axis="columns") if keys else entries
    return entries.set_axis(pd.Index(map(_with_spaces, entries.index), name="term"))


def _read(path: Path, term: str | None, keys: list[str], encoding: str) -> pd.DataFrame:
    suffix = path.suffix.lower()
    if suffix in {".xls", ".ods", ".numbers"}:
        raise BadFile(f"{suffix} files are not supported. Save it as .xlsx or CSV.")
    if suffix in {".xlsx", ".xlsm"}:
        return read_table(workbook_rows(path, term, keys), term, keys)
    if suffix == ".xml":
        return read_xml(path, term, keys)
    try:
        text = path.read_text(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise BadFile(
            f"this is not {encoding} text. Save the file as UTF-8, or pass its encoding: Excel on "
            "Windows writes encoding='cp1252', or 'utf-16' for \"Unicode Text\"."
        ) from error
    if "\0" in text:
        line = text.partition("\0")[0].count("\n") + 1
        raise BadFile("it holds a NUL character. Save it as UTF-8 text.", line)
    if suffix == ".json":
        return pd.DataFrame({"value": 1.0}, index=_json_terms(text))
    if suffix == ".dic" or re.match(r"\s*%\s*\n\s*\d+\s", text):
        return read_liwc(text)
    separator = find_separator(text)
    if separator is None and term is None and suffix not in {".csv", ".tsv"}:
        return pd.DataFrame({"value": 1.0}, index=listed_terms(text))
    return read_table(
        text_rows(text, separator or "\t"), term, keys, decimal_comma=separator == ";"
    )


def _json_terms(text: str) -> list[str]:
    try:
        terms = json.loads(text)
    except json.JSONDecodeError as error:
        raise BadFile(f"this is not JSON: {error.msg}.", error.lineno) from error
    if not isinstance(terms, list):
        raise BadFile("expected a JSON list of terms. For terms with values, use Lexicon(dict).")
    for position, term in enumerate(terms, start=1):
        if not isinstance(term, str) or not term.strip():
            raise BadFile(f"item {position} of the list, {term!r}, is not a term.")
    return terms


def _with_spaces(term: str) -> str:
    """Turn ``a_caso`` into a phrase, but leave ``o_O`` and ``#a_caso`` alone."""
    if term[0] not in "#@" and _TWO_LETTERS.search(term):
        term = term.replace("_", " ")
    return " ".join(term.split())
