"""The choice of a reader for a file."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from irofeat.lexicons._readers._base import ReadRequest
from irofeat.lexicons._readers._delimited import find_separator, split_rows
from irofeat.lexicons._readers._excel import read_sheet
from irofeat.lexicons._readers._liwc import looks_like_liwc, read_liwc
from irofeat.lexicons._readers._table import read_table
from irofeat.lexicons._readers._word_list import read_json_list, read_word_list
from irofeat.lexicons._readers._xml import read_xml

_TWO_LETTERS = re.compile(r"[^\W\d_]{2}")


def read_entries(
    path: str | os.PathLike[str],
    *,
    term: str | None = None,
    values: str | Sequence[str] | Mapping[str, str] | None = None,
    encoding: str = "utf-8",
) -> pd.DataFrame:
    """Read a lexicon file of any supported format.

    Parameters
    ----------
    path : str or path-like
        A CSV, TSV or Excel table, wide or in NRC's long format; a LIWC dictionary; Pattern's or
        Duoman's XML; or a word list, as lines or as JSON.
    term : str, default=None
        The column that holds the terms. None looks for a usual name, such as ``word``.
    values : str, list of str or mapping, default=None
        The columns or categories to read, or a mapping from new names to them. Letter case is
        ignored. None reads all that hold numbers.
    encoding : str, default="utf-8"
        The encoding of a text file. XML and Excel files state their own.

    Returns
    -------
    pandas.DataFrame
        Indexed by term, possibly with duplicates. One float column per value or category, named
        in lower case unless ``values`` renames it, with NaN where a value is absent.
    """
    request = ReadRequest(Path(path).expanduser(), term, values, encoding)
    entries = _read(request)
    if entries.empty:
        raise request.error("it has no entries.")
    entries.index = pd.Index([_with_spaces(term) for term in entries.index], name="term")
    return entries


def _read(request: ReadRequest) -> pd.DataFrame:
    suffix = request.path.suffix.lower()
    if suffix in {".xls", ".ods", ".numbers"}:
        raise request.error(f"{suffix} files are not supported. Save it as .xlsx or CSV.")
    if suffix in {".xlsx", ".xlsm"}:
        return read_table(read_sheet(request), request)
    if suffix == ".xml":
        return read_xml(request)

    text = request.read_text()
    if suffix == ".json":
        return read_json_list(text, request)
    if suffix == ".dic" or looks_like_liwc(text):
        return read_liwc(text, request)
    separator = find_separator(text)
    if separator is None and request.term is None and suffix not in {".csv", ".tsv"}:
        return read_word_list(text, request)
    rows = split_rows(text, separator or "\t", request)
    return read_table(rows, request, decimal_comma=separator == ";")


def _with_spaces(term: str) -> str:
    """Turn ``a_caso`` into a phrase, but leave ``o_O`` and ``#a_caso`` alone."""
    if "_" in term and term[0] not in "#@" and _TWO_LETTERS.search(term):
        term = term.replace("_", " ")
    return " ".join(term.split())
