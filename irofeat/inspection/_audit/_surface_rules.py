"""Yes-or-no questions about a row that take no understanding of its text."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from irofeat.arrays import lengths
from irofeat.corpus import Corpus, Kind, Language
from irofeat.inputs import fields_named, is_list, text_field
from irofeat.inspection._display import printable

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


class SurfaceRule(NamedTuple):
    """``wording`` completes "texts that ...". Rules of one ``topic`` are variants of each other."""

    check: str
    topic: str
    wording: str
    matches: np.ndarray


def surface_rules(
    texts: list[str], turns: list[tuple[str, ...]], fields: pd.DataFrame, language: Language
) -> list[SurfaceRule]:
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


def _formatting_rules(texts: list[str]) -> Iterator[SurfaceRule]:
    raw = pd.Series(texts, dtype=object)
    for wording, pattern in _PATTERNS.items():
        yield SurfaceRule("formatting", wording, wording, raw.str.contains(pattern).to_numpy(bool))


def _tag_rules(corpus: Corpus, tagged: Corpus) -> Iterator[SurfaceRule]:
    was_removed = lengths(corpus.texts) != lengths(tagged.texts)
    yield SurfaceRule("irony tag", "irony tag", "hold an irony tag", was_removed)

    types = corpus.vocabulary
    is_hashtag = corpus.kinds == Kind.HASHTAG
    forms, owners = corpus.per_token(types.form_ids)[is_hashtag], corpus.segments.owner[is_hashtag]
    names = dict(zip(types.form_ids.tolist(), types.forms, strict=True))
    for form in pd.Series(forms).value_counts().index[:_MAX_HASHTAGS]:
        matches = np.bincount(owners[forms == form], minlength=len(corpus)) > 0
        yield SurfaceRule(
            "leaking hashtag", names[form], f"hold {printable(names[form], 40)}", matches
        )


def _platform_rules(corpus: Corpus) -> Iterator[SurfaceRule]:
    for check, kind in _KINDS.items():
        noun = "URL" if kind == Kind.URL else check
        counts = corpus.segments.count(corpus.kinds == kind)
        yield SurfaceRule(check, check, f"hold a {noun}", counts > 0)
        yield from _thresholds(check, check, f"hold {{}} or more {noun}s", counts, above=1)
    opens = (corpus.kinds == Kind.MENTION) & (corpus.segments.position == 0)
    yield SurfaceRule(
        "mention", "mention", "start with a mention", corpus.segments.count(opens) > 0
    )


def _field_rules(fields: pd.DataFrame) -> Iterator[SurfaceRule]:
    for name, column in fields.items():
        if name == text_field(list(fields)) or fields_named([name], ["context"]):
            continue
        topic, field = f"column {name}", f"column '{printable(name, 40)}'"
        yield SurfaceRule("column", topic, f"have a value in {field}", column.notna().to_numpy())
        if any(is_list(cell) or isinstance(cell, dict | set) for cell in column):
            continue
        codes, values = pd.factorize(column)
        if len(values) <= _MAX_CATEGORIES:
            for code, value in enumerate(values):
                wording = f"have {printable(value, 40)} in {field}"
                yield SurfaceRule("column", f"{topic} {value}", wording, codes == code)
        elif pd.api.types.is_numeric_dtype(column):
            numbers = column.to_numpy(float, na_value=np.nan)
            yield from _thresholds("column", topic, f"have {{}} or more in {field}", numbers)


def _thresholds(
    check: str, topic: str, wording: str, values: np.ndarray, above: float = -np.inf
) -> Iterator[SurfaceRule]:
    """Cut at the deciles, and just above the smallest value."""
    larger = values[values > np.nanmin(values)]
    if len(larger):
        deciles = np.nanquantile(values, np.arange(1, 10) / 10, method="lower")
        for cut in np.unique([larger.min(), *deciles]):
            if cut > above:
                yield SurfaceRule(
                    check, topic, wording.replace("{}", f"{cut:,.10g}", 1), values >= cut
                )
