"""Reading GloVe, word2vec and fastText files, compressed or not."""

import re
from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path

import numpy as np

_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
# The word2vec tool cuts long words, at times in the middle of a character.
_CUT_WORD = 16
_HEADER = re.compile(rb"(\d+) \d+\s*")
# Some of GloVe's words hold spaces, such as ". . .", on which gensim's reader fails.
_ENTRY = re.compile(r"(.*?) ([-+]?\.?\d.*)")


def read_vectors(path: Path, max_words: int) -> tuple[Mapping[str, int], np.ndarray]:
    """Return the row of each word, and the table; of at least the first ``max_words``."""
    try:
        rows, table = _read(str(path), ".bin" in path.suffixes, max_words)
    except (ValueError, EOFError) as error:
        raise ValueError(
            f"{path} is not a GloVe, word2vec or fastText file: {error}. A binary file's name "
            "must hold '.bin'. Load other formats yourself, and pass the KeyedVectors."
        ) from error
    if _STRAY_BYTE.search("".join(word for word in rows if len(word) < _CUT_WORD)):
        raise ValueError(
            f"{path} is not UTF-8, so its accented words would match nothing. Convert it, or pass "
            "KeyedVectors.load_word2vec_format(path, encoding='latin-1') as vectors."
        )
    return rows, table


def _read(path: str, is_binary: bool, max_words: int) -> tuple[Mapping[str, int], np.ndarray]:
    # gensim takes a second to import.
    from gensim import utils
    from gensim.models import KeyedVectors, fasttext

    with utils.open(path, "rb") as file:
        first_line = file.readline(100)
    if first_line.startswith(_FASTTEXT_MAGIC):
        keyed = fasttext.load_facebook_vectors(path)
    elif is_binary:
        keyed = KeyedVectors.load_word2vec_format(
            path, binary=True, limit=max_words, unicode_errors="surrogateescape"
        )
    else:
        header = _HEADER.fullmatch(first_line)
        with utils.open(path, "rb") as file:
            rows, table = _parse_text(islice(enumerate(file, 1), bool(header), None), max_words)
        if header and len(table) < min(int(header[1]), max_words):
            raise ValueError(f"it ends after {len(table)} of its {int(header[1])} words")
        return rows, table
    return keyed.key_to_index, keyed.vectors


def _parse_text(
    lines: Iterable[tuple[int, bytes]], max_words: int
) -> tuple[dict[str, int], np.ndarray]:
    rows: dict[str, int] = {}
    numbers: list[str] = []
    for line_number, line in islice(lines, max_words):
        if entry := _ENTRY.match(line.decode("utf-8", "surrogateescape")):
            rows.setdefault(entry[1], len(numbers))
            numbers.append(entry[2].rstrip())
        elif line.strip():
            raise ValueError(f"line {line_number} is not a word and numbers, with spaces between")
    if not rows:
        raise ValueError("it lists no words")
    return rows, np.loadtxt(numbers, np.float32, ndmin=2)
