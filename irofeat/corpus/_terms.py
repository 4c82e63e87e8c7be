"""Words and phrases that are looked for, cut into tokens as texts are."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from irofeat.corpus._language import Language
from irofeat.corpus._placeholders import MASKS
lazy from irofeat.corpus._corpus import Corpus

_NEXT_WORD = "a"


def tokenize_terms(terms: Sequence[str], code: str) -> list[list[str] | None]:
    """Cut terms into tokens as texts are. None stands for one that no text can hold.

    Texts lose their handles, links and contact details, so a term that names one would match all.
    """
    language = Language(code, irony_tags=())
    tokenized = Corpus(terms, language).tokens()
    # An elision, as in "viva l'", keeps its apostrophe only before a word, so it is given one.
    if places := [place for place, tokens in enumerate(tokenized) if _may_end_elided(tokens)]:
        continued = Corpus([terms[place] + _NEXT_WORD for place in places], language).tokens()
        for place, (*tokens, last) in zip(places, continued, strict=True):
            if last == _NEXT_WORD:
                tokenized[place] = tokens
    return [
        None if any(t in MASKS and t not in term.lower() for t in tokens) else tokens
        for term, tokens in zip(terms, tokenized, strict=True)
    ]


def _may_end_elided(tokens: list[str]) -> bool:
    """Tell whether a term ends in an apostrophe that is no accent and closes no quotation."""
    if len(tokens) < 2 or tokens[-1] != "'" or tokens.count("'") > 1:
        return False
    return tokens[-2][-1] not in "aeiouAEIOU"


def mark_terms(corpus: Corpus, terms: frozenset[str]) -> np.ndarray:
    """Mark the first token of each occurrence of some terms."""
    words, phrases = _read_terms(terms, corpus.language.code)
    marked = corpus.per_token(corpus.vocabulary.among(words))
    for first, *rest in phrases:
        found = corpus.forms == first
        for distance, word in enumerate(rest, 1):
            found &= corpus.lines.shift(corpus.forms == word, -distance)
        marked |= found
    return marked


@lru_cache(maxsize=256)
def _read_terms(terms: frozenset[str], code: str) -> tuple[set[str], list[list[str]]]:
    """Return the lower-case terms of one token, and the tokens of the longer ones."""
    words = {term.lower() for term in terms if term.isalpha()}
    others, phrases = [term for term in terms if not term.isalpha()], []
    for term, tokens in zip(others, tokenize_terms(others, code), strict=True):
        if tokens is None:
            raise ValueError(
                f"No text holds {term!r}, as it becomes a placeholder. Use '@user' or '<url>'."
            )
        if len(tokens) == 1:
            words.add(tokens[0].lower())
        elif tokens:
            phrases.append([token.lower() for token in tokens])
    return words, phrases
