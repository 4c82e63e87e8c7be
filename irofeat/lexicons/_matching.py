"""Finding a lexicon's terms in a corpus: once per word type, then gathered onto the tokens."""

from collections.abc import Sequence
from itertools import compress, count
from operator import itemgetter
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import regex

from irofeat.arrays import Segments, Strings, enclose, look_up, one_of, run_starts, take_strings
from irofeat.corpus import (
    PICTOGRAPH,
    Compounds,
    Corpus,
    Kind,
    Spellings,
    Vocabulary,
    negating_types,
    negation_scope,
)
from irofeat.languages import PROFILES
from irofeat.lexicons._phrases import PhraseEntry, Phrases, without_overlap
from irofeat.lexicons._terms import ANY_NUMBER, ANY_WORD, EDGE, parse_terms

# In place of an entry, on the later tokens of a phrase and on words in another sense.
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
        phrases, self.run_together = {}, {}
        for term, (before, own, after) in parse_terms(compound, code).items():
            entry, words = self.symbols[term], [*before, *own, *after]
            if len(words) == 1:
                # The normaliser may spell it differently: felicità for felicita'.
                self.symbols.setdefault(words[0], entry)
                continue
            symbols = [self.symbols.setdefault(word, len(self.symbols)) for word in words]
            phrases[tuple(symbols)] = PhraseEntry(entry, len(before), len(after))
            if len(own) > 1 and not before and not after:
                self.run_together["".join(own).replace("'", "")] = entry
        # What a token of each kind can be read as, besides itself.
        self.stand_ins = np.full(Kind.CONTACT + 1, self.symbols.get(EDGE, -1), np.int32)
        self.stand_ins[[Kind.WORD, Kind.NUMBER]] = look_up([ANY_WORD, ANY_NUMBER], self.symbols)
        self.has_stand_ins = (self.stand_ins >= 0).any() or "?" in self.symbols
        self.n_terms = len(terms)
        self.phrases = Phrases(phrases, len(self.symbols)) if phrases else None
        self.prefixes = {
            word[:-1]: symbol
            for word, symbol in self.symbols.items()
            if word[-1:] == "*" and word[-2:-1].isalnum()
        }
        self.prefix_lengths = sorted(set(map(len, self.prefixes)), reverse=True)
        self.openings = {prefix[: self.prefix_lengths[-1]] for prefix in self.prefixes}
        self.has_words = not all(map(_IS_PICTURE, terms))
        self._matches: WeakKeyDictionary[Corpus, dict[Any, Matches]] = WeakKeyDictionary()

    def match(self, corpus: Corpus, overlapping: bool, inflected: bool, by_sense: bool) -> Matches:
        inflected = inflected and self.has_words
        options = overlapping, inflected, by_sense and inflected and not overlapping
        known = self._matches.setdefault(corpus, {})
        if options not in known:
            known[options] = self._match(corpus, *options)
        return known[options]

    def _match(self, corpus: Corpus, overlapping: bool, inflected: bool, by_sense: bool) -> Matches:
        lemmas = corpus.lemmas if corpus.language.spacy and inflected else None
        entries, phrases = self._find(
            corpus.spellings, corpus.type_ids, corpus.lines, inflected, lemmas
        )
        if inflected and lemmas is None and len(nouns := corpus.verblike_nouns):
            entries[nouns] = self._look_up(
                take_strings(corpus.vocabulary.forms, corpus.type_ids[nouns])
            )
        parts = []
        if overlapping:
            widths = np.ones(len(entries), np.int32)
            parts.append([*phrases.T, _is_denied(corpus, phrases[:, 0], phrases[:, 1])])
        else:
            widths = _put_phrases(entries, phrases)
        if by_sense:
            others = corpus.other_senses
            entries[others[widths[others] == 1]] = _TAKEN
            if corpus.compounds:
                parts.append(self._in_compounds(corpus, corpus.compounds, entries))
        tokens = (entries >= 0).nonzero()[0]
        # Emoji and emoticons end a negation, so they are never negated themselves.
        widths = widths[tokens]
        parts.append([tokens, widths, entries[tokens], _is_denied(corpus, tokens, widths)])
        if self.has_words and len(hashtags := (corpus.kinds == Kind.HASHTAG).nonzero()[0]):
            parts.append(self._in_hashtags(corpus, hashtags[entries[hashtags] == -1], inflected))
        hits = parts[0]
        if len(parts) > 1:
            hits = list(map(np.concatenate, zip(*parts, strict=True)))
            order = hits[0].argsort(kind="stable")
            hits = [column[order] for column in hits]
        tokens, widths, entries, negated = hits
        per_text = np.bincount(corpus.segments.owner[tokens], minlength=len(corpus))
        return Matches(tokens, widths, entries, negated, Segments(per_text))

    def _find(
        self,
        spellings: Spellings,
        ids: np.ndarray,
        texts: Segments | None,
        inflected: bool,
        lemmas: Strings | None = None,
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return each token's own entry or -1, and the start, width and entry of each phrase.

        Without ``texts``, each token stands alone.
        """
        form_ids, has_lemmas = spellings.vocabulary.form_ids, self.code in PROFILES
        table, lemma_ids = spellings.lemmas if has_lemmas and inflected else spellings.plain
        readings = self._read(table, spellings.vocabulary)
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
            np.copyto(entries, self._look_up(lemmas.table)[lemmas.ids], where=entries < 0)

        if not self.phrases or texts is None:
            return entries, np.empty((0, 3), np.intp)
        readings = np.concatenate([readings.take(form_ids, 1), readings.take(lemma_ids, 1)])
        return entries, self._find_phrases(self.phrases, readings, spellings, ids, texts)

    def _find_phrases(
        self,
        phrases: Phrases,
        readings: np.ndarray,
        spellings: Spellings,
        ids: np.ndarray,
        lines: Segments,
    ) -> np.ndarray:
        if not self.has_stand_ins:
            return phrases.find(readings, ids, lines)
        types = spellings.vocabulary
        # A run of marks, such as "?!", is read as a question mark too.
        asks = np.where(types.asks, self.symbols.get("?", -1), -1)
        # A quotation mark is no edge: the "not" of 'not "free"' does not stand alone.
        is_quote = one_of(types.initials, *b"\"'") & (types.kinds == Kind.PUNCTUATION)
        stand_ins = np.where(is_quote, -1, self.stand_ins.take(types.kinds))
        # One more type, which is only an edge, goes before and after each line.
        extended = np.full((len(readings) + 2, len(types) + 1), -1, np.int32)
        extended[:-2, :-1], extended[-2, :-1], extended[-1, :-1] = readings, stand_ins, asks
        extended[0, -1] = self.stand_ins[Kind.PUNCTUATION]
        padded = Segments(lines.sizes + 2)
        found = phrases.find(extended, enclose(ids, lines, len(types), len(types)), padded)
        found[:, 0] -= 2 * padded.offsets.searchsorted(found[:, 0], "right") - 1
        return found

    def _read(self, strings: list[str], vocabulary: Vocabulary | None = None) -> np.ndarray:
        """Return the symbols of some strings: a row for each whole, then for shorter prefixes.

        With a vocabulary, the strings start with its distinct forms.
        """
        readings = np.full((1 + len(self.prefix_lengths), len(strings)), -1, np.int32)
        n_forms = 0
        if vocabulary is not None:
            n_forms = len(vocabulary.distinct_forms)
            readings[0, :n_forms] = vocabulary.look_up(self.symbols)
        readings[0, n_forms:] = look_up(strings[n_forms:], self.symbols)
        if self.prefixes:
            openings = map(itemgetter(slice(self.prefix_lengths[-1])), strings)
            likely = list(compress(count(), map(self.openings.__contains__, openings)))
            for row, length in enumerate(self.prefix_lengths, 1):
                readings[row, likely] = look_up(
                    [strings[i][:length] for i in likely], self.prefixes
                )
        return readings

    def _best(self, readings: np.ndarray) -> np.ndarray:
        """Return each string's first reading that is a term, or -1."""
        terms = np.where(readings < self.n_terms, readings, -1)
        for row in range(1, len(terms)):
            np.copyto(terms[0], terms[row], where=terms[0] < 0)
        return terms[0]

    def _look_up(self, words: list[str]) -> np.ndarray:
        return self._best(self._read(words))

    def _run_together(self, words: Vocabulary) -> np.ndarray:
        """Return the entry of each type that is a phrase without its spaces, or -1."""
        return words.look_up(self.run_together).take(words.form_ids)

    def _in_compounds(
        self, corpus: Corpus, compounds: Compounds, entries: np.ndarray
    ) -> list[np.ndarray]:
        """Return the hits on compounds that have no entry as a whole."""
        types, word_ids, denies, is_whole, spellings = compounds
        found = self._find(spellings, word_ids, None, inflected=True)[0]
        phrases = self._run_together(spellings.vocabulary)[word_ids]
        np.copyto(found, phrases, where=is_whole & (found < 0))
        usable = (found >= 0).nonzero()[0]
        usable = usable[run_starts(types[usable])]
        readings = np.full(len(corpus.vocabulary), -1, np.int32)
        readings[types[usable]] = usable
        tokens = corpus.per_token(readings >= 0).nonzero()[0]
        tokens = tokens[entries[tokens] == -1]
        chosen = readings[corpus.type_ids[tokens]]
        is_denied = denies[chosen] ^ corpus.is_negated[tokens]
        return [tokens, np.ones(len(tokens), np.int32), found[chosen], is_denied]

    def _in_hashtags(
        self, corpus: Corpus, hashtags: np.ndarray, inflected: bool
    ) -> list[np.ndarray]:
        parts, spellings = corpus.vocabulary.hashtag_parts, corpus.hashtag_spellings
        items, per_hashtag = parts.segments.take(corpus.type_ids[hashtags])
        word_ids = parts.ids[items]
        entries, phrases = self._find(spellings, word_ids, per_hashtag, inflected)
        _put_phrases(entries, phrases)
        if self.run_together:
            whole = self._run_together(spellings.vocabulary)
            np.copyto(entries, whole[word_ids], where=entries == -1)
        found = (entries >= 0).nonzero()[0]
        tokens = per_hashtag.spread(hashtags)[found]
        is_negated = np.zeros(len(found), bool)
        if len(found):
            is_negation = negating_types(spellings, corpus.language)[word_ids]
            negators = negation_scope(per_hashtag, is_negation, np.zeros(len(items), bool))
            is_negated = (negators[found] >= 0) | corpus.is_negated[tokens]
        return [tokens, np.ones(len(tokens), np.int32), entries[found], is_negated]


def _is_denied(corpus: Corpus, starts: np.ndarray, widths: np.ndarray) -> np.ndarray:
    """Mark the hits that are denied from outside. The negation of "werkt niet" is part of it."""
    if not len(starts):
        return np.zeros(0, bool)
    negators = corpus.negators[starts]
    return (negators >= 0) & ((negators < starts) | (negators >= starts + widths))


def _put_phrases(entries: np.ndarray, phrases: np.ndarray) -> np.ndarray:
    """Let phrases take the place of the words in them, and return each entry's width."""
    widths = np.ones(len(entries), np.int32)
    if len(phrases):
        starts, sizes, found = without_overlap(phrases).T
        entries[Segments(sizes).ranges(starts)] = _TAKEN
        entries[starts], widths[starts] = found, sizes
    return widths
