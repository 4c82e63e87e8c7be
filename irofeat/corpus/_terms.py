"""Words and phrases that are looked for, cut into tokens as texts are."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from irofeat.corpus._language import Language
from irofeat.corpus._placeholders import MASKS
lazy from irofeat.corpus._corpus import Corpus


def tokenize_terms(terms: Sequence[str], code: str) -> list[list[str] | None]:
    """Cut terms into tokens as texts are. None stands for one that no text can hold.

    Texts lose their handles, links and contact details, so a term that names one would match all.
    """
    tokenized = Corpus(terms, Language(code, irony_tags=())).tokens()
    return [
        None if any(t in MASKS and t not in term.lower() for t in tokens) else tokens
        for term, tokens in zip(terms, tokenized, strict=True)
    ]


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
