"""Finding a lexicon's terms in a corpus: once per word type, then gathered onto the tokens."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import regex

from irofeat.arrays import Segments, Strings, look_up, run_starts
from irofeat.corpus import (
    PICTOGRAPH,
    Corpus,
    Kind,
    Spellings,
    negating_types,
    negation_scope,
    tokenize_terms,
)
from irofeat.languages import PROFILES
from irofeat.lexicons._phrases import PhraseEntry, Phrases

# In place of an entry, on the later tokens of a phrase.
_TAKEN = -2
_WILDCARD = re.compile(r"(?<=[^\W_])\*(?!\S)")
_WITH_CONTEXT = re.compile(r"(?:\((\w[^()]*)\) )?([^()]+?)(?: \((\w[^()]*)\))?")
_IS_PICTURE = regex.compile(rf"{PICTOGRAPH}|[©®™]|.\u20e3", regex.V1).match


class Matches(NamedTuple):
    """The hits of a lexicon, in text order. A hashtag can give several on one token."""

    tokens: np.ndarray
    widths: np.ndarray
    entries: np.ndarray
    negated: np.ndarray
    segments: Segments

    def on_tokens(self, corpus: Corpus, values: np.ndarray) -> np.ndarray:
        """Give every token of a hit that hit's value, added up where hits share a token."""
        spans = Segments(self.widths)
        tokens = spans.ranges(self.tokens)
        return np.bincount(tokens, spans.spread(values), len(corpus.type_ids))

    def covered(self, corpus: Corpus) -> np.ndarray:
        return self.on_tokens(corpus, np.ones(len(self.tokens))) > 0


class TermMatcher:
    """A lexicon's terms, cut into tokens as one language's texts are.

    Every term and every word of a phrase has a *symbol*; -1 stands for any other string.
    """

    def __init__(self, terms: Sequence[str], code: str) -> None:
        self.code = code
        self.symbols = {term: entry for entry, term in enumerate(terms)}
        compound = [term for term in terms if not term.rstrip("*").isalpha() and len(term) > 1]
        phrases = {}
        parts = [_split_context(term) for term in compound]
        # A letter that no term has stands in for the wildcard, which would be a token itself.
        tokenized = iter(
            tokenize_terms([_WILDCARD.sub("Z", p) for three in parts for p in three], code)
        )
        for term, before, own, after in zip(compound, tokenized, tokenized, tokenized, strict=True):
            if before is None or not own or after is None:
                continue
            words = [token.replace("Z", "*") for token in (*before, *own, *after)]
            if len(words) == 1:
                # The normaliser may spell it differently: felicità for felicita'.
                self.symbols.setdefault(words[0], self.symbols[term])
                continue
            symbols = [self.symbols.setdefault(word, len(self.symbols)) for word in words]
            phrases[tuple(symbols)] = PhraseEntry(self.symbols[term], len(before), len(after))
        self.n_terms = len(terms)
        self.phrases = Phrases(phrases, len(self.symbols)) if phrases else None
        self.prefixes = {
            word[:-1]: symbol
            for word, symbol in self.symbols.items()
            if word[-1:] == "*" and word[-2:-1].isalnum()
        }
        self.prefix_lengths = sorted(set(map(len, self.prefixes)), reverse=True)
        self.has_words = not all(map(_IS_PICTURE, terms))
        self._matches: WeakKeyDictionary[Corpus, Matches] = WeakKeyDictionary()

    def match(self, corpus: Corpus) -> Matches:
        matches = self._matches.get(corpus)
        if matches is None:
            matches = self._matches[corpus] = self._match(corpus)
        return matches

    def _match(self, corpus: Corpus) -> Matches:
        lemmas = corpus.lemmas if corpus.language.spacy and self.has_words else None
        entries, widths = self._find(corpus.spellings, corpus.type_ids, corpus.lines, lemmas)
        tokens = (entries >= 0).nonzero()[0]
        # Emoji and emoticons end a negation, so they are never negated themselves.
        negated = corpus.is_negated[tokens]
        hits: list[np.ndarray] = [tokens, widths[tokens], entries[tokens], negated]
        hashtags = (corpus.kinds == Kind.HASHTAG).nonzero()[0]
        if len(hashtags) and self.has_words:
            more = self._in_hashtags(corpus, hashtags[entries[hashtags] == -1])
            hits = [np.concatenate(pair) for pair in zip(hits, more, strict=True)]
            order = hits[0].argsort(kind="stable")
            hits = [column[order] for column in hits]
        tokens, widths, entries, negated = hits
        per_text = np.bincount(corpus.segments.owner[tokens], minlength=len(corpus))
        return Matches(tokens, widths, entries, negated, Segments(per_text))

    def _find(
        self, spellings: Spellings, ids: np.ndarray, texts: Segments, lemmas: Strings | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return the entry that starts at each token, or -1, and its width in tokens."""
        form_ids, has_lemmas = spellings.vocabulary.form_ids, self.code in PROFILES
        table, lemma_ids = spellings.lemmas if has_lemmas and self.has_words else spellings.plain
        readings = self._read(table)
        best = self._best(readings)
        by_type = best.take(form_ids)
        if len(types := spellings.plainer_types):
            found = best[spellings.plainer_ids]
            usable = ((found >= 0) & (by_type[types] < 0)).nonzero()[0]
            usable = usable[run_starts(types[usable])]
            by_type[types[usable]] = found[usable]
        if lemmas is None:
            entries = np.where(by_type < 0, best.take(lemma_ids), by_type).take(ids)
        else:
            entries = by_type.take(ids)
            np.copyto(entries, self._best(self._read(lemmas.table))[lemmas.ids], where=entries < 0)

        widths = np.ones(len(entries), np.int32)
        if self.phrases:
            readings = np.concatenate([readings.take(form_ids, 1), readings.take(lemma_ids, 1)])
            if len(phrases := self.phrases.find(readings, ids, texts)):
                starts, sizes, found = phrases.T
                entries[Segments(sizes).ranges(starts)] = _TAKEN
                entries[starts], widths[starts] = found, sizes
        return entries, widths

    def _read(self, strings: list[str]) -> np.ndarray:
        """Return the symbols of some strings: a row for each whole, then for shorter prefixes."""
        prefixes = ([string[:length] for string in strings] for length in self.prefix_lengths)
        rows = [look_up(beginnings, self.prefixes) for beginnings in prefixes]
        return np.array([look_up(strings, self.symbols), *rows])

    def _best(self, readings: np.ndarray) -> np.ndarray:
        """Return each string's first reading that is a term, or -1."""
        best, *others = np.where(readings < self.n_terms, readings, -1)
        for reading in others:
            np.copyto(best, reading, where=best < 0)
        return best

    def _in_hashtags(self, corpus: Corpus, hashtags: np.ndarray) -> list[np.ndarray]:
        parts, spellings = corpus.vocabulary.hashtag_parts, corpus.hashtag_spellings
        items, per_hashtag = parts.segments.take(corpus.type_ids[hashtags])
        word_ids = parts.ids[items]
        entries, _ = self._find(spellings, word_ids, per_hashtag)
        found = (entries >= 0).nonzero()[0]
        negated = np.zeros(len(items), bool)
        if len(found):
            is_negation = negating_types(spellings, corpus.language)[word_ids]
            negated = negation_scope(per_hashtag, is_negation, np.zeros(len(items), bool))
        tokens = per_hashtag.spread(hashtags)[found]
        return [tokens, np.ones(len(tokens), np.int32), entries[found], negated[found]]


def _split_context(term: str) -> tuple[str, ...]:
    """Return what must come before a term, the term itself, and what must follow."""
    match = _WITH_CONTEXT.fullmatch(term)
    return match.groups("") if match else ("", term, "")
