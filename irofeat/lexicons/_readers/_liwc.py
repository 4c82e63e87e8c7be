"""LIWC dictionaries: numbered categories between two ``%`` lines, then terms and their numbers."""

import re
from collections import defaultdict

import pandas as pd

from irofeat.lexicons._readers._cells import BadFile, column_key

_CATEGORY = re.compile(r"(\d+)\s+([^(]+)(\(.*)?")
# LIWC 2007 writes "<of>131/125" for 131 before "of" and 125 otherwise, and "(02 134)126" for 126
# after a word of category 2 or 134. Only what holds otherwise is kept.
_CONDITION = re.compile(r"(?<=\s)(?:<[^<>\t]*>|\([\d ]*\))\d+/?")
# LIWC 2015 writes "(53) like*" for "like" after any word of category 53.
_AFTER_CATEGORY = re.compile(r"\((\d+)\) (.+)")


def read_liwc(text: str) -> pd.DataFrame:
    """Read a dictionary into one 0/1 column per category."""
    lines = [pair for pair in enumerate(map(str.strip, text.split("\n")), start=1) if pair[1]]
    marks = [place for place, (_, line) in enumerate(lines) if line == "%"]
    if len(marks) < 2:
        raise BadFile("a LIWC dictionary lists its categories between two lines of '%'.")
    names: dict[int, str] = {}
    for number, line in lines[marks[0] + 1 : marks[1]]:
        if not (match := _CATEGORY.fullmatch(line)):
            raise BadFile(f"expected a category's number and name: {line!r}.", number)
        if int(match[1]) in names:
            raise BadFile(f"category {match[1]} is already taken.", number)
        names[int(match[1])] = column_key(match[2])

    # A term may have a line for each of its categories.
    members: defaultdict[str, set[int]] = defaultdict(set)
    for number, line in lines[marks[1] + 1 :]:
        plain = _CONDITION.sub("", line)
        # A line is split at its first tab or, if it has none, before the numbers that end it.
        term, rest = re.split(r"\t" if "\t" in plain else r"(?=(?: +\d+)* *$)", plain, maxsplit=1)
        if not rest.strip() and plain == line:
            raise BadFile(f"expected a term and its category numbers: {line!r}.", number)
        for code in rest.split():
            if not code.isdecimal() or int(code) not in names:
                raise BadFile(f"{code!r} is not one of the categories at the top.", number)
            members[term.strip().lower()].add(int(code))
    for match in list(filter(None, map(_AFTER_CATEGORY.fullmatch, members))):
        codes = members.pop(match[0])
        for word in [
            word for word in members if int(match[1]) in members[word] and "(" not in word
        ]:
            members[f"({word}) {match[2]}"] |= codes
    columns = {name: [code in found for found in members.values()] for code, name in names.items()}
    return pd.DataFrame(columns, index=list(members), dtype=float)
