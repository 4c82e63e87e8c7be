"""The tokens of the texts as they were written, and how each transformer's view maps onto them."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer

from irofeat.compose import ScaledUnion, as_fitted
from irofeat.corpus import Corpus, WrittenTokens, clean_characters
from irofeat.features import BaseTextTransformer

# How far past the last word a vectorizer's next word is looked for.
_REACH = 500
LINE_SEPARATOR = "\u2028"


def can_locate(transformer: Any) -> bool:
    """Tell whether a transformer's columns can be traced to tokens."""
    if isinstance(transformer, ScaledUnion):
        return any(can_locate(as_fitted(member)) for _, member in transformer.member_starts())
    cls = type(transformer)
    base = BaseTextTransformer
    if issubclass(cls, base):
        return cls.mark is not base.mark or cls.locate is not base.locate
    return issubclass(cls, CountVectorizer)


class ShownTexts(WrittenTokens):
    """Texts cut into the tokens that an explanation highlights.

    Names, addresses and irony tags are what the reader recognises and what scikit-learn's
    vectorizers see, so they stay. An author's texts are parted by a newline, and the lines within
    a text by ``LINE_SEPARATOR``.
    """

    def __init__(self, rows: list[tuple[str, ...]], code: str) -> None:
        self.texts = ["\n".join(map(_clean_lines, row)) for row in rows]
        super().__init__(self.texts, code)
        places = zip(self.segments.owner, self.starts, self.ends, strict=True)
        self.tokens = [self.texts[row][start:end] for row, start, end in places]

    def locate(self, transformer: Any, given: Any) -> sparse.csr_matrix:
        """Return the tokens behind a transformer's columns, of shape (n_tokens, n_columns)."""
        if isinstance(transformer, BaseTextTransformer):
            corpus = Corpus.of(given, transformer.language_)
            table = self._align(corpus) @ transformer.locate(corpus)
            members = transformer.member_starts() if isinstance(transformer, ScaledUnion) else []
        else:
            table = sparse.csr_matrix((len(self.tokens), len(transformer.vocabulary_)))
            members = [(0, transformer)]
        pairs = [
            (token, start + column)
            for start, member in members
            if isinstance(vectorizer := as_fitted(member), CountVectorizer)
            for row in range(len(self.texts))
            for token, column in self._terms(vectorizer, row)
        ]
        return table + _table(pairs, table.shape) if pairs else table

    def _align(self, corpus: Corpus) -> sparse.csr_matrix:
        """Return a table that splits each of a corpus's tokens among ours."""
        table = _table(self.pair_with(corpus), (len(self.tokens), len(corpus.type_ids)))
        table.data /= np.bincount(table.indices)[table.indices]
        return table

    def _terms(self, vectorizer: Any, row: int) -> Iterator[tuple[int, int]]:
        """Yield (token, column) for every term that a scikit-learn vectorizer finds in a row."""
        prepare = str if callable(vectorizer.analyzer) else vectorizer.build_preprocessor()
        tokens = self.of_row(row)
        # Prepared token by token, so that each character's token is known.
        parts, owners, end = [" "], [-1], 0
        for token in range(tokens.start, tokens.stop):
            gap, word = " " if self.starts[token] > end else "", prepare(self.tokens[token])
            parts += [gap, word]
            owners += [-1] * len(gap) + [token] * len(word)
            end = self.ends[token]
        for term, spans in _ngrams(vectorizer, "".join(parts) + " "):
            if (column := vectorizer.vocabulary_.get(term)) is not None:
                found = {owner for span in spans for owner in owners[span]}
                yield from ((token, column) for token in found - {-1})


def _ngrams(vectorizer: Any, text: str) -> Iterator[tuple[str, list[slice]]]:
    """Yield a vectorizer's candidate terms in a padded text, with the characters that they span."""
    shortest, longest = (1, 1) if callable(vectorizer.analyzer) else vectorizer.ngram_range
    if vectorizer.analyzer in ("char", "char_wb"):
        inner = slice(1, -1) if vectorizer.analyzer == "char" else slice(0, None)
        start, stop, _ = inner.indices(len(text))
        for size in range(shortest, longest + 1):
            for place in range(start, stop - size + 1):
                yield text[place : place + size], [slice(place, place + size)]
        return
    split = vectorizer.analyzer if callable(vectorizer.analyzer) else vectorizer.build_tokenizer()
    ignored = vectorizer.get_stop_words() or ()
    # Of all letters, only İ grows longer in lower case, which would shift the spans.
    folded = text.replace("İ", "I").lower()
    words, spans, end = [], [], 0
    for word in map(str, split(text.strip())):
        # A stemmer's word may not be there at all; it then spans nothing.
        start = folded.find(word.lower(), end, end + len(word) + _REACH)
        end = end if start < 0 else start + len(word)
        if word not in ignored:
            words.append(word)
            spans.append(slice(end if start < 0 else start, end))
    for size in range(shortest, longest + 1):
        for place in range(len(words) - size + 1):
            yield " ".join(words[place : place + size]), spans[place : place + size]


def _table(pairs: Any, shape: tuple[int, int]) -> sparse.csr_matrix:
    rows, columns = np.reshape(pairs, (-1, 2)).astype(np.intp).T
    return sparse.csr_matrix((np.ones(len(rows)), (rows, columns)), shape)


def _clean_lines(text: str) -> str:
    lines = clean_characters(text.splitlines(), inner_break=LINE_SEPARATOR)
    return LINE_SEPARATOR.join(filter(None, lines))
