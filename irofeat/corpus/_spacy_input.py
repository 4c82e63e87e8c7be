"""Our tokens as the words that a spaCy pipeline was trained on.

A token becomes no word (an emoji), one, or several (``can't``). These are its *pieces*.
"""

from collections.abc import Iterator
from itertools import chain, pairwise
from typing import Any

import numpy as np
lazy from spacy.tokens import Doc

from irofeat.arrays import Segments, lengths, one_of, run_starts, take_strings
from irofeat.corpus._spellings import Spellings
from irofeat.corpus._structure import is_emphasis_mark, punctuation_marks
from irofeat.corpus._tags import Kind
lazy from irofeat.corpus._corpus import Corpus

MAX_PIECE_LENGTH = 64
# A long text is cut at a sentence end about this often, and after twice as many tokens anyway.
_PASSAGE_TOKENS = 200
# Larger batches take more memory and no less time.
_BATCH_PIECES = 5000


class PipelineInput:
    """The pieces of a corpus, in passages that each become one ``Doc``.

    Attributes
    ----------
    pieces : Segments
        The pieces of each token.
    passages : Segments
        The pieces of each passage.
    """

    def __init__(self, corpus: Corpus, nlp: Any) -> None:
        self._vocab = nlp.vocab
        split = _split_types(corpus.spellings, nlp.tokenizer)
        self._words = [word for word, _ in chain.from_iterable(split)]
        self._norms = [norm for _, norm in chain.from_iterable(split)]
        shown = (~_is_aside(corpus)).nonzero()[0]
        self._ids, per_shown = Segments(lengths(split)).take(corpus.type_ids[shown])
        tokens = per_shown.spread(shown)
        self.pieces = Segments(np.bincount(tokens, minlength=len(corpus.type_ids)))
        sizes = np.bincount(_passages(corpus).owner[tokens])
        self.passages = Segments(sizes[sizes > 0])
        self._spaces = np.zeros(len(tokens), bool)
        self._spaces[:-1] = corpus.spans[tokens[1:], 0] > corpus.spans[tokens[:-1], 1]
        self._spaces[self.passages.offsets[1:] - 1] = False

    def batches(self) -> Iterator[list[Any]]:
        """Yield the passages as lists of blank docs."""
        words, spaces = take_strings(self._words, self._ids), self._spaces.tolist()
        norms = take_strings(self._norms, self._ids)
        for block in self.passages.blocks(_BATCH_PIECES) if words else ():
            docs = []
            for start, stop in pairwise(self.passages.offsets[block.start : block.stop + 1]):
                docs.append(doc := Doc(self._vocab, words[start:stop], spaces[start:stop]))
                for place, norm in enumerate(norms[start:stop]):
                    if norm:
                        doc[place].norm_ = norm
            yield docs


def _split_types(spellings: Spellings, tokenizer: Any) -> list[list[tuple[str, str]]]:
    """Return each type's pieces, with the norm that the tokenizer gives them, if it split them."""
    vocabulary, plain = spellings.vocabulary, spellings.plain
    special = getattr(tokenizer, "rules", None) or ()
    has_clitic = vocabulary.contains("'") & ~vocabulary.contains("-")
    is_flooded, split = vocabulary.is_flooded.tolist(), []
    for index, kind in enumerate(vocabulary.kinds.tolist()):
        word = plain.table[plain.ids[index]] if is_flooded[index] else vocabulary.types[index]
        word = (word.removeprefix("#") if kind == Kind.HASHTAG else word)[:MAX_PIECE_LENGTH]
        pieces = [(word, "")]
        if kind == Kind.WORD and (has_clitic[index] or word in special):
            found = [(piece.text, piece.norm_) for piece in tokenizer(word)]
            # A bare apostrophe is an accent or an elision, as in Italian e', and not a clitic.
            pieces = pieces if "'" in dict(found) else found
        split.append(pieces)
    return split


def _is_aside(corpus: Corpus) -> np.ndarray:
    """Mark what is no part of a sentence. spaCy would make verbs and objects of these tokens."""
    texts, kinds = corpus.segments, corpus.kinds
    words_so_far = texts.running_count(corpus.is_word)
    is_after_words = words_so_far == texts.spread(texts.count(corpus.is_word))
    return (
        one_of(kinds, Kind.EMOJI, Kind.EMOTICON, Kind.URL, Kind.CONTACT)
        | is_emphasis_mark(corpus)
        | ((kinds == Kind.MENTION) & (words_so_far == 0))
        | (one_of(kinds, Kind.MENTION, Kind.HASHTAG) & is_after_words)
    )


def _passages(corpus: Corpus) -> Segments:
    """Cut texts into their lines, and long lines further, so that time and memory stay linear."""
    texts = corpus.lines
    sentences = texts.split(texts.shift(punctuation_marks(corpus, ".!?"), 1))
    passages = texts.split(run_starts((texts.position - sentences.position) // _PASSAGE_TOKENS))
    return passages.split(passages.position % (2 * _PASSAGE_TOKENS) == 0)
