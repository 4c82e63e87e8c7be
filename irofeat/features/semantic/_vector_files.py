"""Reading GloVe, word2vec and fastText files, compressed or not."""

import re
from collections.abc import Iterable
from io import BufferedReader
from itertools import islice
from pathlib import Path
from typing import cast

import numpy as np
lazy import smart_open

from irofeat.features.semantic._binary_vectors import FASTTEXT_MAGIC, read_fasttext, read_word2vec

_STRAY_BYTE = re.compile("[\udc80-\udcff]")
# The word2vec tool cuts long words, at times in the middle of a character.
_CUT_WORD = 16
_HEADER = re.compile(rb"(\d+) (\d{1,6})[ \r]*\n")
# Some of GloVe's words hold spaces, such as ". . .".
_ENTRY = re.compile(r"(.*?) ([-+]?\.?\d.*)")


def read_vectors(path: Path, max_words: int) -> tuple[dict[str, int], np.ndarray]:
    """Return the row of each of the first ``max_words`` words, and the table."""
    try:
        with smart_open.open(path, "rb") as file:
            words, table = _read(cast(BufferedReader, file), ".bin" in path.suffixes, max_words)
    except (ValueError, EOFError) as error:
        raise ValueError(
            f"{path} is not a GloVe, word2vec or fastText file: {error}. A binary file's name "
            "must hold '.bin'. Load other formats yourself, and pass a dict of words and vectors."
        ) from error
    if _STRAY_BYTE.search("".join(word for word in words if len(word) < _CUT_WORD)):
        raise ValueError(
            f"{path} is not UTF-8, so its accented words would match nothing. Save it as UTF-8, "
            "or load it yourself and pass a dict of words and vectors."
        )
    rows: dict[str, int] = {}
    for row, word in enumerate(words):
        rows.setdefault(word, row)
    return rows, table


def _read(file: BufferedReader, is_binary: bool, max_words: int) -> tuple[list[str], np.ndarray]:
    if file.peek().startswith(FASTTEXT_MAGIC):
        return read_fasttext(file, max_words)
    if not (header := _HEADER.match(file.peek())):
        if is_binary:
            raise ValueError("its first line is not the number of words and their vectors' length")
        return _parse_text(enumerate(file, 1), max_words)
    file.readline()
    n_words, size = map(int, header.groups())
    if is_binary:
        return read_word2vec(file, min(n_words, max_words), size)
    words, table = _parse_text(enumerate(file, 2), max_words)
    if len(words) < min(n_words, max_words):
        raise ValueError(f"it ends after {len(words)} of its {n_words} words")
    return words, table


def _parse_text(lines: Iterable[tuple[int, bytes]], max_words: int) -> tuple[list[str], np.ndarray]:
    words = []
    numbers = []
    for line_number, line in islice(lines, max_words):
        if entry := _ENTRY.match(line.decode("utf-8", "surrogateescape")):
            words.append(entry[1])
            numbers.append(entry[2].rstrip())
        elif line.strip():
            raise ValueError(f"line {line_number} is not a word and numbers, with spaces between")
    if not words:
        raise ValueError("it lists no words")
    return words, np.loadtxt(numbers, np.float32, ndmin=2)
