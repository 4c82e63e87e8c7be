"""Pattern's ``<word form= polarity=>`` and Duoman's ``<lexitem wordform= polarity=>``."""

from pathlib import Path
from xml.parsers import expat

import pandas as pd

from irofeat.lexicons._readers._cells import BadFile, check_columns, parse_numbers

_TERM_ATTRIBUTES = {"word": "form", "lexitem": "wordform"}
_VALUE_ATTRIBUTES = ["polarity", "subjectivity", "intensity"]


def read_xml(path: Path, term: str | None, keys: list[str]) -> pd.DataFrame:
    """Read one row per element, which in Pattern's files is one sense of a word."""
    lines, terms, elements = [], [], []
    # Unlike ElementTree, expat tells on which line an element is.
    parser = expat.ParserCreate()

    def add_entry(tag: str, attributes: dict[str, str]) -> None:
        if default := _TERM_ATTRIBUTES.get(tag.rpartition(":")[2].lower()):
            elements.append({name.lower(): value.strip() for name, value in attributes.items()})
            lines.append(parser.CurrentLineNumber)
            terms.append(elements[-1].get(term or default))
            if not terms[-1]:
                raise BadFile(f"<{tag}> has no {term or default!r}.", lines[-1])

    parser.StartElementHandler = add_entry
    try:
        parser.Parse(path.read_bytes(), True)
    except expat.ExpatError as error:
        raise BadFile(f"bad XML: {expat.ErrorString(error.code)}.", error.lineno) from error
    if not elements:
        raise BadFile("it has neither Pattern's <word> nor Duoman's <lexitem> elements.")
    table = pd.DataFrame(elements, lines, dtype=object).fillna("")
    chosen = keys or [name for name in _VALUE_ATTRIBUTES if name in table] or ["polarity"]
    check_columns(chosen, list(table.columns))
    return parse_numbers(table[chosen]).set_axis(terms)
