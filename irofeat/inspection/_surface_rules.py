"""Yes-or-no questions about a row that take no understanding of its text."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from irofeat.corpus import Corpus, Kind, Language
from irofeat.corpus._input import is_list
from irofeat.corpus._segments import lengths
from irofeat.inspection._report import printable
from irofeat.inspection._rows import text_field

_PATTERNS = {
    "start with whitespace": r"\A\s",
    "end in whitespace": r"\s\Z",
    "hold a run of spaces": r"\S  +\S",
    "hold a line break or a tab": r"[\n\r\t]",
    "hold a space before a comma or full stop": r"\w [,.](?:\s|\Z)",
    "hold an HTML entity": r"&#?\w{2,8};",
    "hold a | sign": r"\|",
}
_KINDS = {"url": Kind.URL, "mention": Kind.MENTION, "hashtag": Kind.HASHTAG}
_MAX_HASHTAGS = 200
_MAX_CATEGORIES = 30


class Rule(NamedTuple):
    """``wording`` completes "texts that ...". Rules of one ``topic`` are variants of each other."""

    check: str
    topic: str
    wording: str
    matches: np.ndarray


def surface_rules(
    texts: list[str], turns: list[tuple[str, ...]], fields: pd.DataFrame, language: Language
) -> list[Rule]:
    corpus = Corpus.of(texts, language)
    rules = [
        *_formatting_rules(texts),
        *_tag_rules(corpus, Corpus.of(texts, replace(language, irony_tags=()))),
        *_platform_rules(corpus),
        *_thresholds("length", "length", "have {} or more characters", lengths(corpus.texts)),
        *_thresholds("thread length", "turns", "have {} or more context turns", lengths(turns)),
        *_field_rules(fields),
    ]
    return [rule for rule in rules if 0 < rule.matches.sum() < len(texts)]


def _formatting_rules(texts: list[str]) -> Iterator[Rule]:
    raw = pd.Series(texts, dtype=object)
    for wording, pattern in _PATTERNS.items():
        yield Rule("formatting", wording, wording, raw.str.contains(pattern).to_numpy(bool))


def _tag_rules(corpus: Corpus, tagged: Corpus) -> Iterator[Rule]:
    was_removed = lengths(corpus.texts) != lengths(tagged.texts)
    yield Rule("irony tag", "irony tag", "hold an irony tag", was_removed)

    types = corpus.vocabulary
    is_hashtag = corpus.kinds == Kind.HASHTAG
    forms, owners = corpus.per_token(types.form_ids)[is_hashtag], corpus.segments.owner[is_hashtag]
    names = dict(zip(types.form_ids.tolist(), types.forms, strict=True))
    for form in pd.Series(forms).value_counts().index[:_MAX_HASHTAGS]:
        matches = np.bincount(owners[forms == form], minlength=len(corpus)) > 0
        yield Rule("leaking hashtag", names[form], f"hold {printable(names[form], 40)}", matches)


def _platform_rules(corpus: Corpus) -> Iterator[Rule]:
    for check, kind in _KINDS.items():
        noun = "URL" if kind == Kind.URL else check
        counts = corpus.segments.count(corpus.kinds == kind)
        yield Rule(check, check, f"hold a {noun}", counts > 0)
        yield from _thresholds(check, check, f"hold {{}} or more {noun}s", counts, above=1)
    opens = (corpus.kinds == Kind.MENTION) & (corpus.segments.position == 0)
    yield Rule("mention", "mention", "start with a mention", corpus.segments.count(opens) > 0)


def _field_rules(fields: pd.DataFrame) -> Iterator[Rule]:
    for name, column in fields.items():
        if name == text_field(list(fields)) or str(name).strip().lower() == "context":
            continue
        topic, field = f"column {name}", f"column '{printable(name, 40)}'"
        yield Rule("column", topic, f"have a value in {field}", column.notna().to_numpy())
        if any(is_list(cell) or isinstance(cell, dict | set) for cell in column):
            continue
        codes, values = pd.factorize(column)
        if len(values) <= _MAX_CATEGORIES:
            for code, value in enumerate(values):
                wording = f"have {printable(value, 40)} in {field}"
                yield Rule("column", f"{topic} {value}", wording, codes == code)
        elif pd.api.types.is_numeric_dtype(column):
            numbers = column.to_numpy(float, na_value=np.nan)
            yield from _thresholds("column", topic, f"have {{}} or more in {field}", numbers)


def _thresholds(
    check: str, topic: str, wording: str, values: np.ndarray, above: float = -np.inf
) -> Iterator[Rule]:
    """Cut at the deciles, and just above the smallest value."""
    larger = values[values > np.nanmin(values)]
    if len(larger):
        deciles = np.nanquantile(values, np.arange(1, 10) / 10, method="lower")
        for cut in np.unique([larger.min(), *deciles]):
            if cut > above:
                yield Rule(check, topic, wording.replace("{}", f"{cut:,.10g}", 1), values >= cut)
