"""The binary files of word2vec and fastText."""

import struct
from collections.abc import Iterator
from io import BufferedReader
from itertools import chain

import numpy as np
from scipy import sparse

from irofeat.arrays import Segments, lengths

FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
# Each skips, as "x", the fields that say nothing about the vectors.
_FASTTEXT_SETTINGS = "<8x i 28x 3i 12x"
_FASTTEXT_DICTIONARY = "<4x 2i 8x q"
_FASTTEXT_COUNT_AND_KIND = "<9x"
_FASTTEXT_MATRIX = "<x 2q"
# fastText's table takes gigabytes, and is read this many numbers at a time.
_BLOCK = 2**22
_FNV_OFFSET = 2166136261
_FNV_PRIME = 16777619


def read_word2vec(file: BufferedReader, n_words: int, size: int) -> tuple[list[str], np.ndarray]:
    """Read the entries after the header: each a word, a space and ``size`` numbers."""
    words = []
    vectors = []
    for _ in range(n_words):
        # The word2vec tool ends each entry with a line break, and gensim does not.
        words.append(_read_until(file, b" ").lstrip(b"\n").decode("utf-8", "surrogateescape"))
        vectors.append(_read_numbers(file, size))
    return words, np.array(vectors)


def read_fasttext(file: BufferedReader, max_words: int) -> tuple[list[str], np.ndarray]:
    """Read a model. A word's vector is the mean of its own row and those of its n-grams."""
    size, n_buckets, shortest, longest = _unpack(file, _FASTTEXT_SETTINGS)
    n_words, n_labels, n_pruned = _unpack(file, _FASTTEXT_DICTIONARY)
    # Only classifiers are pruned or quantised.
    if n_labels or n_pruned > 0:
        raise ValueError("it is a fastText classifier, not a model of word vectors")
    words = []
    for place in range(n_words):
        word = _read_until(file, b"\0")
        _unpack(file, _FASTTEXT_COUNT_AND_KIND)
        if place < max_words:
            words.append(word.decode("utf-8", "backslashreplace"))
    n_rows = n_words + n_buckets
    if _unpack(file, _FASTTEXT_MATRIX) != (n_rows, size) or size < 1 or n_buckets < 0:
        raise ValueError("its table is not of the size that its header gives")

    sizes = range(max(shortest, 1), longest + 1) if n_buckets else range(0)
    rows = [
        [place, *(n_words + _hash(ngram) % n_buckets for ngram in _ngrams(word, sizes))]
        for place, word in enumerate(words)
    ]
    per_word = Segments(lengths(rows))
    counts = per_word.matrix(np.fromiter(chain.from_iterable(rows), np.intp), n_rows)
    return words, _times_table(counts.tocsc(), file, size) / per_word.sizes[:, None]


def _ngrams(word: str, sizes: range) -> Iterator[str]:
    marked = f"<{word}>"
    for size in sizes[: len(marked)]:
        # The marks alone are no n-grams.
        text = word if size == 1 else marked
        yield from (text[start : start + size] for start in range(len(text) - size + 1))


def _hash(ngram: str) -> int:
    """FNV-1a, on bytes that fastText takes as signed."""
    value = _FNV_OFFSET
    for byte in memoryview(ngram.encode()).cast("b"):
        value = (value ^ byte) * _FNV_PRIME & 0xFFFFFFFF
    return value


def _times_table(counts: sparse.csc_matrix, file: BufferedReader, size: int) -> np.ndarray:
    """Multiply by the table that comes next in the file, without holding all of it."""
    product = np.zeros((counts.shape[0], size), np.float32)
    step = max(_BLOCK // size, 1)
    for start in range(0, counts.shape[1], step):
        part = counts[:, start : start + step].tocsr()
        block = _read_numbers(file, part.shape[1] * size).reshape(-1, size)
        used = np.diff(part.indptr).nonzero()[0]
        product[used] += part[used] @ block
    return product


def _read_until(file: BufferedReader, end: bytes) -> bytearray:
    word = bytearray()
    while (byte := file.read(1)) != end:
        if not byte:
            raise ValueError("it ends too early")
        word += byte
    return word


def _read_numbers(file: BufferedReader, count: int) -> np.ndarray:
    return np.frombuffer(_read_exactly(file, 4 * count), "<f4")


def _unpack(file: BufferedReader, layout: str) -> tuple[int, ...]:
    return struct.unpack(layout, _read_exactly(file, struct.calcsize(layout)))


def _read_exactly(file: BufferedReader, n_bytes: int) -> bytes:
    if len(content := file.read(n_bytes)) < n_bytes:
        raise ValueError("it ends too early")
    return content
