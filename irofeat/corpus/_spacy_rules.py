"""spaCy's attribute ruler over arrays.

The ruler tries each of its rules on each token, which for English takes as long as the network.
"""

import re
from functools import cache
from typing import Any

import numpy as np
lazy from spacy.attrs import IDS

from irofeat.arrays import Segments, lengths

_READ = ["TAG", "DEP", "LOWER", "IS_SPACE"]
_WRITTEN = ["POS", "MORPH", "LEMMA", "TAG", "DEP"]
_TESTS = {
    "IN": lambda value, wanted: value in wanted,
    "NOT_IN": lambda value, unwanted: value not in unwanted,
    "REGEX": lambda value, pattern: re.search(pattern, value) is not None,
}


def is_plain(ruler: Any) -> bool:
    """Tell whether the rules keep to what :func:`apply_rules` knows, as spaCy's own do."""
    rules = ruler.patterns
    tokens = [token for rule in rules for pattern in rule["patterns"] for token in pattern]
    tests = [test for token in tokens for test in token.values() if isinstance(test, dict)]
    return (
        all(set(rule["attrs"]) <= set(_WRITTEN) and rule["index"] >= 0 for rule in rules)
        and all(set(token) <= set(_READ) for token in tokens)
        and all(set(test) <= set(_TESTS) for test in tests)
        and all(isinstance(test.get("REGEX", ""), str) for test in tests)
    )


def apply_rules(ruler: Any, docs: list[Any]) -> None:
    """Do what ``ruler(doc)`` does to each doc."""
    sentences = Segments(lengths(docs))
    table = np.concatenate([doc.to_array(_READ + _WRITTEN) for doc in docs])
    seen, written = table[:, : len(_READ)].T.copy(), table[:, len(_READ) :]
    strings = ruler.vocab.strings

    @cache
    def distinct(attribute: str) -> tuple[list[str], np.ndarray]:
        keys, ids = np.unique(seen[_READ.index(attribute)], return_inverse=True)
        return [strings[key] for key in keys.tolist()], ids

    def passes(attribute: str, test: Any) -> np.ndarray:
        if not isinstance(test, dict):
            key = strings[test] if isinstance(test, str) else test
            return seen[_READ.index(attribute)] == key
        values, ids = distinct(attribute)
        verdicts = [[_TESTS[name](value, test[name]) for value in values] for name in test]
        return np.all(verdicts, axis=0).take(ids)

    columns = {IDS[name]: column for column, name in enumerate(_WRITTEN)}
    before = written.copy()
    for rule, attributes in zip(ruler.patterns, ruler.attrs, strict=True):
        for pattern in rule["patterns"]:
            starts = sentences.position + len(pattern) <= sentences.spread(sentences.sizes)
            for offset, token in enumerate(pattern):
                for attribute, test in token.items():
                    starts &= np.roll(passes(attribute, test), -offset)
            places = starts.nonzero()[0] + rule["index"]
            for attribute, value in attributes.items():
                written[places, columns[attribute]] = value

    changed = (written != before).any(axis=0).nonzero()[0]
    if len(changed):
        names = [_WRITTEN[column] for column in changed]
        parts = np.split(written.take(changed, axis=1), sentences.offsets[1:-1])
        for doc, part in zip(docs, parts, strict=True):
            doc.from_array(names, part)
