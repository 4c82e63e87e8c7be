"""Lists of terms without values: one a line, or a JSON array."""

import json
import re

import pandas as pd

from irofeat.lexicons._readers._base import ReadRequest
from irofeat.lexicons._readers._numbers import NUMBER

# The space tells a comment from "#happy" and ";)".
_COMMENT = re.compile(r"[#;]+(\s|$)")
_HAS_VALUE = re.compile(rf"\t|[^\d;,|][;,|]\s*{NUMBER.pattern}$")


def read_word_list(text: str, request: ReadRequest) -> pd.DataFrame:
    """Read one term a line."""
    lines = content_lines(text)
    for number, line in lines:
        if _HAS_VALUE.search(line):
            raise request.error(
                f"{line!r} has several cells, but most lines have one. Give every term a value, "
                "or none.",
                number,
            )
    return as_entries([line for _, line in lines], request)


def read_json_list(text: str, request: ReadRequest) -> pd.DataFrame:
    """Read a JSON array of terms."""
    try:
        terms = json.loads(text)
    except json.JSONDecodeError as error:
        raise request.error(f"this is not JSON: {error.msg}.", error.lineno) from error
    if not isinstance(terms, list):
        raise request.error(
            "expected a JSON list of terms. For terms with values, pass a dict to Lexicon itself."
        )
    for position, term in enumerate(terms, start=1):
        if not isinstance(term, str) or not term.strip():
            raise request.error(f"item {position} of the list, {term!r}, is not a term.")
    return as_entries(terms, request)


def content_lines(text: str) -> list[tuple[int, str]]:
    """Return the stripped lines that are neither blank nor comments, with their numbers."""
    lines = enumerate(map(str.strip, text.split("\n")), start=1)
    return [(number, line) for number, line in lines if line and not _COMMENT.match(line)]


def as_entries(terms: list[str], request: ReadRequest) -> pd.DataFrame:
    """Give every term the value 1."""
    return request.select(pd.DataFrame({"value": 1.0}, index=terms))
