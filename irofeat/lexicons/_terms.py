"""The notation of a lexicon's terms: wildcards, stand-ins, context and the edges of a clause."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from irofeat.corpus import tokenize_terms

# Terms are in lower case, so capitals can stand for what would not survive tokenising.
ANY_NUMBER, ANY_WORD, EDGE, _ANY_ENDING = "N", "W", "E", "Z"

_WILDCARD = re.compile(r"(?<=[^\W_])\*(?!\S)")
_WITH_CONTEXT = re.compile(r"(?:(\^) |\((\w[^()]*)\) )?([^()]+?)(?: (\$)| \((\w[^()]*)\))?")


class ParsedTerm(NamedTuple):
    """The tokens that must come before a term, its own, and those that must follow."""

    before: list[str]
    own: list[str]
    after: list[str]


def parse_terms(terms: Sequence[str], code: str) -> dict[str, ParsedTerm]:
    """Cut terms into tokens as texts are. Those that no text can hold are left out."""
    parts = [_mask(part) for term in terms for part in _split_context(term)]
    tokenized, parsed = iter(tokenize_terms(parts, code)), {}
    for term, before, own, after in zip(terms, tokenized, tokenized, tokenized, strict=True):
        if own and before is not None and after is not None:
            unmasked = (
                [t.replace(_ANY_ENDING, "*") for t in part] for part in (before, own, after)
            )
            parsed[term] = ParsedTerm(*unmasked)
    return parsed


def _split_context(term: str) -> tuple[str, str, str]:
    if not (match := _WITH_CONTEXT.fullmatch(term)):
        return "", term, ""
    opens, before, own, closes, after = match.groups("")
    return EDGE if opens else before, own, EDGE if closes else after


def _mask(part: str) -> str:
    return (
        _WILDCARD.sub(_ANY_ENDING, part).replace("<number>", ANY_NUMBER).replace("<word>", ANY_WORD)
    )
