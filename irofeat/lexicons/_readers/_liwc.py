"""LIWC dictionaries: numbered categories between two ``%`` lines, then terms and their numbers."""

import re
from collections import defaultdict

import pandas as pd

from irofeat.lexicons._readers._base import ReadRequest, column_key

_OPENING = re.compile(r"\s*%\s*\n\s*\d+\s")
_CATEGORY = re.compile(r"(\d+)\s+([^(]+)(\(.*)?")
# LIWC 2007 writes "<of>131/125" for 131 before "of", and 125 otherwise.
_CONDITION = re.compile(r"(<[^<>\t]*>|\([\d ]*\))\d+/(?=\d)")


def looks_like_liwc(text: str) -> bool:
    """Tell whether a text opens as a LIWC dictionary does."""
    return _OPENING.match(text) is not None


def read_liwc(text: str, request: ReadRequest) -> pd.DataFrame:
    """Read a dictionary into one 0/1 column per category."""
    stripped = enumerate(map(str.strip, text.split("\n")), start=1)
    lines = [(number, line) for number, line in stripped if line]
    marks = [position for position, (_, line) in enumerate(lines) if line == "%"]
    if len(marks) < 2:
        raise request.error("a LIWC dictionary lists its categories between two lines of '%'.")
    categories = _read_categories(lines[marks[0] + 1 : marks[1]], request)

    # A term may have a line for each of its categories.
    members: defaultdict[str, set[str]] = defaultdict(set)
    for number, line in lines[marks[1] + 1 :]:
        term, codes = _split_entry(line)
        if not codes:
            raise request.error(f"expected a term and its category numbers: {line!r}.", number)
        for code in codes:
            if not code.isdecimal() or int(code) not in categories:
                raise request.error(f"{code!r} is not one of the categories at the top.", number)
            members[term.lower()].add(categories[int(code)])

    columns = {name: [name in found for found in members.values()] for name in categories.values()}
    return request.select(pd.DataFrame(columns, index=list(members), dtype=float))


def _read_categories(lines: list[tuple[int, str]], request: ReadRequest) -> dict[int, str]:
    categories: dict[int, str] = {}
    for number, line in lines:
        if not (match := _CATEGORY.fullmatch(line)):
            raise request.error(f"expected a category's number and name: {line!r}.", number)
        if int(match[1]) in categories:
            raise request.error(f"category {match[1]} is already taken.", number)
        categories[int(match[1])] = column_key(match[2])
    return categories


def _split_entry(line: str) -> tuple[str, list[str]]:
    """Split a line at its first tab or, if it has none, before the numbers that end it."""
    if "\t" in line:
        term, _, codes = line.partition("\t")
        return term.strip(), _CONDITION.sub("", codes).split()
    words = line.split()
    end = len(words)
    while end > 1 and words[end - 1].isdecimal():
        end -= 1
    return " ".join(words[:end]), words[end:]
