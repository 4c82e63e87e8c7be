"""Finding a lexicon's terms in a corpus: once per word type, then gathered onto the tokens."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import regex

from irofeat.corpus import Corpus, Kind, Language, Segments
from irofeat.corpus._characters import PICTOGRAPH
from irofeat.corpus._structure import reach
from irofeat.corpus._tags import one_of
from irofeat.corpus._vocabulary import Vocabulary, choose, look_up
from irofeat.corpus.languages import GRAMMARS

# In place of an entry, on the later tokens of a phrase.
_TAKEN = -2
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
        tokens = spans.spread(self.tokens) + spans.position
        return np.bincount(tokens, spans.spread(values), len(corpus.type_ids))

    def covered(self, corpus: Corpus) -> np.ndarray:
        return self.on_tokens(corpus, np.ones(len(self.tokens))) > 0


class _Words:
    """Single-token terms, some of which end in a wildcard."""

    def __init__(self, ids: dict[str, int]) -> None:
        self.exact = ids
        self.prefixes = {
            term[:-1]: index
            for term, index in ids.items()
            if term[-1:] == "*" and term[-2:-1].isalnum()
        }
        self.prefix_lengths = sorted(set(map(len, self.prefixes)), reverse=True)

    def readings(self, forms: list[str]) -> Iterator[np.ndarray]:
        """Yield the ids that each form matches, or -1: itself, then ever shorter prefixes."""
        yield look_up(forms, self.exact)
        for length in self.prefix_lengths:
            yield look_up([form[:length] for form in forms], self.prefixes)

    def best(self, forms: list[str]) -> np.ndarray:
        readings = self.readings(forms)
        found = next(readings)
        for reading in readings:
            np.copyto(found, reading, where=found < 0)
        return found


class _Phrases:
    """Terms of several tokens, as a trie that all candidate places walk in step."""

    def __init__(self, phrases: dict[tuple[str, ...], int]) -> None:
        words = dict.fromkeys(word for phrase in phrases for word in phrase)
        self.words = _Words({word: index for index, word in enumerate(words)})
        self.base = len(words)
        edges: dict[int, int] = {}
        ends = {}
        for phrase, entry in phrases.items():
            node = 0
            for word in phrase:
                node = edges.setdefault(node * self.base + self.words.exact[word], len(edges) + 1)
            ends[node] = entry
        self.edges, self.targets = np.array(sorted(edges.items())).T
        self.entries = np.array([ends.get(node, -1) for node in range(len(edges) + 1)])

    def find(self, spellings: list[list[str]], ids: np.ndarray, texts: Segments) -> np.ndarray:
        """Return (start, width, entry) rows that do not overlap: leftmost, then longest.

        ``spellings`` holds one or more ways to read the types that ``ids`` refers to.
        """
        readings = np.array([found for forms in spellings for found in self.words.readings(forms)])
        is_known = (readings.max(axis=0) >= 0).take(ids)
        continues = is_known & texts.shift(is_known, -1)
        starts = continues.nonzero()[0]
        readings[1:][readings[1:] == readings[0]] = -1
        nodes, width, found = np.zeros_like(starts), 0, []
        while len(starts):
            symbols = readings[:, ids[starts + width]]
            keys = nodes * self.base + symbols
            edges = np.minimum(self.edges.searchsorted(keys), len(self.edges) - 1)
            reading, walker = ((self.edges[edges] == keys) & (symbols >= 0)).nonzero()
            starts, nodes = starts[walker], self.targets[edges[reading, walker]]
            width += 1
            ends = self.entries[nodes] >= 0
            pairs = zip(starts[ends].tolist(), self.entries[nodes[ends]].tolist(), strict=True)
            found += [(start, -width, entry) for start, entry in pairs]
            going_on = continues[starts + width - 1]
            starts, nodes = starts[going_on], nodes[going_on]

        kept, free_from = [], 0
        for start, minus_width, entry in sorted(found):
            if start >= free_from:
                kept.append((start, -minus_width, entry))
                free_from = start - minus_width
        return np.array(kept, np.intp).reshape(-1, 3)


class Matcher:
    """A lexicon's terms, cut into tokens as one language's texts are."""

    def __init__(self, terms: Sequence[str], code: str) -> None:
        self.code = code
        words = {term: entry for entry, term in enumerate(terms)}
        compound = [term for term in terms if not term.rstrip("*").isalpha() and len(term) > 1]
        # A letter that no term has stands in for the wildcard, which would be a token itself.
        masked = [re.sub(r"(?<=[^\W_])\*(?!\S)", "Z", term) for term in compound]
        tokenized = Corpus(masked, Language(code, irony_tags=())).tokens()
        phrases = {
            tuple(token.replace("Z", "*") for token in tokens): words.pop(term)
            for term, tokens in zip(compound, tokenized, strict=True)
            if len(tokens) > 1
        }
        self.words = _Words(words)
        self.phrases = _Phrases(phrases) if phrases else None
        self.has_words = not all(map(_IS_PICTURE, terms))
        self._matches: WeakKeyDictionary[Corpus, Matches] = WeakKeyDictionary()

    def match(self, corpus: Corpus) -> Matches:
        matches = self._matches.get(corpus)
        if matches is None:
            matches = self._matches[corpus] = self._match(corpus)
        return matches

    def _match(self, corpus: Corpus) -> Matches:
        entries = corpus.per_token(self._by_form(corpus.vocabulary))
        spellings = [corpus.vocabulary.forms]
        if self.has_words and (self.code in GRAMMARS or corpus.language.spacy):
            by_lemma = self.words.best(corpus.lemmas.table).take(corpus.lemmas.ids)
            entries = np.where(entries < 0, by_lemma, entries)
        if self.phrases:
            types = corpus.vocabulary
            spellings.append(types.lemmas if self.code in GRAMMARS else types.plain_forms)
        widths = self._add_phrases(entries, spellings, corpus.type_ids, corpus.segments)

        tokens = (entries >= 0).nonzero()[0]
        is_picture = one_of(corpus.kinds[tokens], Kind.EMOJI, Kind.EMOTICON)
        hits: list[np.ndarray] = [
            tokens,
            widths[tokens],
            entries[tokens],
            corpus.is_negated[tokens] & ~is_picture,
        ]
        hashtags = ((corpus.kinds == Kind.HASHTAG) & (entries == -1)).nonzero()[0]
        if len(hashtags) and self.has_words:
            more = self._in_hashtags(corpus, hashtags)
            hits = [np.concatenate(pair) for pair in zip(hits, more, strict=True)]
            order = hits[0].argsort(kind="stable")
            hits = [column[order] for column in hits]
        tokens, widths, entries, negated = hits
        per_text = np.bincount(corpus.segments.owner[tokens], minlength=len(corpus))
        return Matches(tokens, widths, entries, negated, Segments(per_text))

    def _add_phrases(
        self, entries: np.ndarray, spellings: list[list[str]], ids: np.ndarray, texts: Segments
    ) -> np.ndarray:
        """Write the phrases over the entries of their words, and return each entry's width."""
        widths = np.ones(len(entries), np.int32)
        if self.phrases and len(phrases := self.phrases.find(spellings, ids, texts)):
            starts, sizes, found = phrases.T
            entries[Segments(sizes).ranges(starts)] = _TAKEN
            entries[starts], widths[starts] = found, sizes
        return widths

    def _by_form(self, vocabulary: Vocabulary) -> np.ndarray:
        """Look each type up as it is, and then in its plainer spellings."""
        if self.has_words:
            entries = self.words.best(vocabulary.forms)
        else:
            entries = np.full(len(vocabulary), -1, np.int32)
            signs = (vocabulary.n_letters < 2).nonzero()[0]
            entries[signs] = self.words.best(choose(vocabulary.forms, signs))
        types, spellings = vocabulary.plainer_spellings
        if spellings:
            found = self.words.best(spellings)
            usable = (found >= 0) & (entries[types] < 0)
            types, first = np.unique(types[usable], return_index=True)
            entries[types] = found[usable][first]
        return entries

    def _in_hashtags(self, corpus: Corpus, hashtags: np.ndarray) -> list[np.ndarray]:
        parts = corpus.vocabulary.hashtag_parts
        words = corpus.vocabulary.hashtag_words
        by_word = self._by_form(words)
        is_negation = np.zeros(len(words), bool)
        if self.code in GRAMMARS:
            by_word = np.where(by_word < 0, self.words.best(words.listed_lemmas), by_word)
            is_negation = words.among(GRAMMARS[self.code].negations)
        items, per_hashtag = parts.segments.take(corpus.type_ids[hashtags])
        word_ids = parts.ids[items]
        negated = reach(per_hashtag, is_negation[word_ids], np.zeros(len(items), bool))
        entries = by_word[word_ids]
        self._add_phrases(entries, [words.forms], word_ids, per_hashtag)
        found = entries >= 0
        tokens = per_hashtag.spread(hashtags)[found]
        return [tokens, np.ones(len(tokens), np.int32), entries[found], negated[found]]
