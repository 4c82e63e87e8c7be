"""How many background texts of each polarity hold each sequence of content words."""

import numpy as np

from irofeat.arrays import (
    NgramIndex,
    Segments,
    as_stream,
    find_in_sorted,
    hash_strings,
    pack_pairs,
    tally,
    unpack_pairs,
)
from irofeat.corpus import Corpus, is_content
from irofeat.utils import Stored

POSITIVE, NEUTRAL, NEGATIVE = range(3)

_MAX_WORDS = 4


def polarity_classes(polarities: np.ndarray) -> np.ndarray:
    """Return ``POSITIVE``, ``NEUTRAL`` or ``NEGATIVE`` for each number."""
    return (NEUTRAL - np.sign(polarities)).astype(np.int8)


class Background(Stored):
    """An index from n-grams of content lemmas to the polarities of the texts that hold them.

    Distinct texts are ranked by their hashes, which makes the first ones a fair sample. Each
    n-gram counts one text more than it may use, so that any one text can be left out.

    Attributes
    ----------
    texts, lemmas : ndarray of uint64
        The sorted hashes of the texts, and of the lemmas that are frequent enough.
    polarities : ndarray
        The class of each text.
    counts, last_counted : list of ndarray
        Per order and n-gram: its texts of each class, and the rank of the last of them.
    """

    def __init__(
        self, corpus: Corpus, polarities: np.ndarray, min_texts: int, max_texts: int
    ) -> None:
        self.min_texts, self.max_texts = min_texts, max_texts
        self.texts, rows = np.unique(hash_strings(corpus.texts), return_index=True)
        self.polarities = polarity_classes(polarities[rows])
        table, ids = corpus.lemmas
        # Forms that share a lemma may each have their own place in the table.
        lemmas, ids_of_table = np.unique(hash_strings(table), return_inverse=True)
        tokens, _ = corpus.segments.take(rows)
        content_tokens = tokens[is_content(corpus)[tokens]]
        content_lemmas = ids_of_table[ids[content_tokens]]
        frequencies = np.bincount(content_lemmas)
        self.lemmas = lemmas[(frequencies >= min_texts).nonzero()[0]]

        stream, ranks = self._stream(corpus, self._symbols(corpus), rows)
        self.index, (found,) = NgramIndex.learn([stream], len(self.lemmas), _MAX_WORDS, min_texts)
        self.counts, self.last_counted = [], []
        for ngrams, n_ngrams in zip(found, self.index.sizes, strict=True):
            held, held_by = unpack_pairs(_held(ngrams, ranks.owner))
            holders = Segments(np.bincount(held, minlength=n_ngrams + 1))
            counted = holders.position <= max_texts
            holders, held_by = holders.select(counted), held_by[counted]
            self.counts.append(holders.histogram(self.polarities[held_by], 3).astype(np.int32))
            self.last_counted.append(holders.max(held_by).astype(np.int32))

    def look_up(
        self, corpus: Corpus, tokens: np.ndarray, targets: Segments, anchors: np.ndarray
    ) -> np.ndarray:
        """Count the texts of each class for each target, leaving out the target's own text.

        A target is looked up by its longest run of words that holds its anchor (a place in the
        target) and is in enough texts; the leftmost of several. Without one its counts are 0.
        """
        symbols = self._symbols(corpus)
        own_ranks = find_in_sorted(self.texts, hash_strings(corpus.texts))
        known = (own_ranks >= 0).nonzero()[0]
        own_stream, own_texts = self._stream(corpus, symbols, known)
        own_ngrams, own_holders = self.index.find(own_stream), own_texts.spread(own_ranks[known])

        stream, places = as_stream(symbols[tokens], targets)
        first_tokens = tokens[targets.offsets[:-1]]
        ranks = own_ranks[corpus.segments.owner[first_tokens]]
        to_anchor = places.spread(anchors) - places.position
        result = np.zeros((len(targets), 3), np.int32)
        for level, ngrams in enumerate(self.index.find(stream)):
            starts = ((ngrams > 0) & (to_anchor >= 0) & (to_anchor <= level)).nonzero()[0]
            owners, held = places.owner[starts], _held(own_ngrams[level], own_holders)
            counts = self._counts_without(level, ngrams[starts], ranks[owners], held)
            usable = (counts.sum(axis=1) >= self.min_texts).nonzero()[0]
            owners, first = np.unique(owners[usable], return_index=True)
            result[owners] = counts[usable[first]]
        return result

    def _counts_without(
        self, level: int, ngrams: np.ndarray, ranks: np.ndarray, held: np.ndarray
    ) -> np.ndarray:
        """Return the counts that each n-gram would have if the text of that rank were absent."""
        counts, last = self.counts[level][ngrams], self.last_counted[level][ngrams]
        was_counted = (find_in_sorted(held, pack_pairs(ngrams, ranks)) >= 0) & (ranks <= last)
        drops = (was_counted | (counts.sum(axis=1) > self.max_texts)).nonzero()[0]
        dropped_texts = np.where(was_counted, ranks, last)[drops]
        counts[drops, self.polarities[dropped_texts]] -= 1
        return counts

    def _symbols(self, corpus: Corpus) -> np.ndarray:
        table, ids = corpus.lemmas
        return (find_in_sorted(self.lemmas, hash_strings(table)) + 1).astype(np.int32).take(ids)

    @staticmethod
    def _stream(
        corpus: Corpus, symbols: np.ndarray, rows: np.ndarray
    ) -> tuple[np.ndarray, Segments]:
        """Return the content words of some texts, with a break at the end of each clause."""
        tokens, texts = corpus.segments.take(rows)
        content = is_content(corpus)
        kept = (content | corpus.ends_clause)[tokens]
        return as_stream((symbols * content)[tokens[kept]], texts.select(kept))


def _held(ngrams: np.ndarray, ranks: np.ndarray) -> np.ndarray:
    """Return the distinct pairs of an n-gram and a text that holds it, as sorted keys."""
    return tally(pack_pairs(ngrams, ranks)[ngrams > 0])[0]
