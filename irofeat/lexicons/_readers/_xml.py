"""Pattern's ``<word form= polarity=>`` and Duoman's ``<lexitem wordform= polarity=>``."""

from xml.parsers import expat

import pandas as pd

from irofeat.lexicons._readers._base import ReadRequest, column_key
from irofeat.lexicons._readers._numbers import parse_columns

_TERM_ATTRIBUTES = {"word": "form", "lexitem": "wordform"}
_VALUE_ATTRIBUTES = ["polarity", "subjectivity", "intensity"]


def read_xml(request: ReadRequest) -> pd.DataFrame:
    """Read one row per element, which in Pattern's files is one sense of a word."""
    lines: list[int] = []
    terms: list[str] = []
    elements: list[dict[str, str]] = []
    # Unlike ElementTree, expat tells on which line an element is.
    parser = expat.ParserCreate()

    def add_entry(tag: str, attributes: dict[str, str]) -> None:
        if (default := _TERM_ATTRIBUTES.get(tag.rpartition(":")[2].lower())) is None:
            return
        element = {name.lower(): value.strip() for name, value in attributes.items()}
        key = column_key(request.term or default)
        if not element.get(key):
            raise request.error(f"<{tag}> has no {key!r}.", parser.CurrentLineNumber)
        lines.append(parser.CurrentLineNumber)
        terms.append(element[key])
        elements.append(element)

    parser.StartElementHandler = add_entry
    try:
        parser.Parse(request.path.read_bytes(), True)
    except expat.ExpatError as error:
        raise request.error(f"bad XML: {expat.ErrorString(error.code)}.", error.lineno) from error
    if not elements:
        raise request.error("it has neither Pattern's <word> nor Duoman's <lexitem> elements.")

    available = sorted(set[str]().union(*elements))
    usual = [name for name in _VALUE_ATTRIBUTES if name in available]
    chosen = list(request.wanted.values()) or usual or ["polarity"]
    request.check_columns(chosen, available)
    columns = {name: [element.get(name, "") for element in elements] for name in chosen}
    return request.select(parse_columns(columns, lines, request).set_axis(terms))
