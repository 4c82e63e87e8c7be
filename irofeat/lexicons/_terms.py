"""The notation of a lexicon's terms: wildcards, stand-ins, context and the edges of a clause."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from irofeat.corpus import tokenize_terms

# Terms are in lower case, so capitals can stand for what would not survive tokenising.
ANY_NUMBER, ANY_WORD, EDGE, _ANY_ENDING = "N", "W", "E", "Z"

_WILDCARD = re.compile(r"(?<=[^\W_])\*(?!\S)")
_CONTEXT_SIGN = re.compile(r"[(^$]")
_WITH_CONTEXT = re.compile(r"(?:(\^) |\((\w[^()]*)\) )?([^()]+?)(?: (\$)| \((\w[^()]*)\))?")


class ParsedTerm(NamedTuple):
    """The tokens that must come before a term, its own, and those that must follow."""

    before: list[str]
    own: list[str]
    after: list[str]


def parse_terms(terms: Sequence[str], code: str) -> dict[str, ParsedTerm]:
    """Cut terms into tokens as texts are. Those that no text can hold are left out."""
    contexts = list(map(_split_context, terms))
    parts = list(dict.fromkeys(chain.from_iterable(contexts)))
    tokenized = tokenize_terms(list(map(_mask, parts)), code)
    tokens_of = {
        part: [token.replace(_ANY_ENDING, "*") for token in tokens]
        for part, tokens in zip(parts, tokenized, strict=True)
        if tokens is not None
    }
    return {
        term: ParsedTerm(tokens_of[before], tokens_of[own], tokens_of[after])
        for term, (before, own, after) in zip(terms, contexts, strict=True)
        if tokens_of.get(own) and before in tokens_of and after in tokens_of
    }


def _split_context(term: str) -> tuple[str, str, str]:
    if not _CONTEXT_SIGN.search(term) or not (match := _WITH_CONTEXT.fullmatch(term)):
        return "", term, ""
    opens, before, own, closes, after = match.groups("")
    return EDGE if opens else before, own, EDGE if closes else after


def _mask(part: str) -> str:
    return (
        _WILDCARD.sub(_ANY_ENDING, part).replace("<number>", ANY_NUMBER).replace("<word>", ANY_WORD)
    )
