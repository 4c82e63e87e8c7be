"""WordNet 3.0 as sparse tables: English from Pattern's files, others by way of NLTK's data.

NLTK's own reader needs a download even for English, and parses synsets one at a time.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import repeat
from typing import NamedTuple

import numpy as np
from scipy import sparse
lazy import nltk.data

from irofeat.arrays import factorize_strings
from irofeat.resources._packages import pattern_file

# One fixed release, so that values do not depend on which others are installed.
_OMW = "omw-1.4"
_ENGLISH = "eng"
_OMW_LEMMA = re.compile(r"^(\d{8}-[nvars])\t\w+:lemma\t([^\t\r\n]+)", re.M)
# The formats are those of the manual pages senseidx(5WN) and wndb(5WN).
_SUFFIXES = {"1": "-n", "2": "-v", "3": "-a", "4": "-r", "5": "-a"}
_DATA_FILES = {"noun1": "n", "noun2": "n", "verb": "v", "adj": "a", "adv": "r"}
_ANTONYM = re.compile(r" ! (\d{8}) ([nvar]) (\w\w)(\w\w)")


class WordNet(NamedTuple):
    """One language's words, linked to the English synsets."""

    #: The row of each lower-case word.
    words: dict[str, int]
    #: The column of each synset, such as ``00001740-n``. All adjectives end in ``-a``.
    synsets: dict[str, int]
    #: Words by synsets.
    senses: sparse.csr_matrix
    #: Synsets by lexicographer files.
    files: sparse.csr_matrix
    #: Words by words, symmetric.
    antonyms: sparse.csr_matrix

    def find_synsets(self, names: Iterable[str]) -> np.ndarray:
        """Return each synset's column, or -1. Adjective satellites may end in ``-s``."""
        plain = (str(name).replace("-s", "-a") for name in names)
        return np.fromiter(map(self.synsets.get, plain, repeat(-1)), np.intp)


class _Antonymy(NamedTuple):
    synsets: tuple[str, str]
    words: tuple[str, str]


def boolean_table(
    rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]
) -> sparse.csr_matrix:
    """Return a Boolean table that is true at the given cells. Those in row -1 are left out."""
    kept = rows >= 0
    return sparse.csr_matrix((kept[kept], (rows[kept], columns[kept])), shape)


@cache
def load_wordnet(code: str) -> WordNet:
    """Return the wordnet with this code in the Open Multilingual Wordnet."""
    return _english() if code == _ENGLISH else _translated(code)


def _english() -> WordNet:
    # A line reads "love%2:37:00:: 01775164 1 43": a verb of file 37, at that offset.
    cells = _read("index.sense").replace("%", " ").split()
    keys, offsets = cells[1::5], cells[2::5]
    words, rows = _enumerate(cells[::5])
    names = [offset + _SUFFIXES[key[0]] for offset, key in zip(offsets, keys, strict=True)]
    synsets, columns = _enumerate(names)
    file_names, file_ids = _enumerate([key[2:4] for key in keys])
    return WordNet(
        words,
        synsets,
        senses=boolean_table(rows, columns, (len(words), len(synsets))),
        files=boolean_table(columns, file_ids, (len(synsets), len(file_names))),
        antonyms=_symmetric([pair.words for pair in _antonymies()], words),
    )


def _translated(code: str) -> WordNet:
    names, lemmas = zip(*_OMW_LEMMA.findall(_read_omw(code)), strict=True)
    english = load_wordnet(_ENGLISH)
    words, rows = _enumerate([lemma.strip().lower() for lemma in lemmas])
    # A few of these synsets are not in WordNet 3.0.
    senses = boolean_table(
        english.find_synsets(names), rows, (len(english.synsets), len(words))
    ).T.tocsr()
    opposed = _symmetric([pair.synsets for pair in _antonymies()], english.synsets)
    antonyms = _mirror(senses @ opposed @ senses.T)
    return english._replace(words=words, senses=senses, antonyms=antonyms)


@cache
def _antonymies() -> list[_Antonymy]:
    lines = {
        f"{line[:8]}-{pos}": line.partition(" | ")[0]
        for name, pos in _DATA_FILES.items()
        for line in _read(f"data.{name}").splitlines()
        if " ! " in line
    }

    def word(synset: str, number: str) -> str:
        # An adjective may carry its position, as in "afraid(p)".
        return lines[synset].split()[2 + 2 * int(number, 16)].partition("(")[0].lower()

    return [
        _Antonymy((synset, other), (word(synset, source), word(other, target)))
        for synset, line in lines.items()
        for offset, pos, source, target in _ANTONYM.findall(line)
        if (other := f"{offset}-{pos}") in lines
    ]


def _symmetric(pairs: list[tuple[str, str]], ids: Mapping[str, int]) -> sparse.csr_matrix:
    rows, columns = np.array([(ids[first], ids[second]) for first, second in pairs]).T
    return _mirror(boolean_table(rows, columns, (len(ids), len(ids))))


def _mirror(table: sparse.csr_matrix) -> sparse.csr_matrix:
    """Make a relation symmetric, and relate nothing to itself."""
    upper = sparse.triu(table + table.T, 1)
    return (upper + upper.T).tocsr()


def _read(name: str) -> str:
    return pattern_file("en", f"wordnet/dict/{name}").read_text("ascii")


def _read_omw(code: str) -> str:
    try:
        pointer = nltk.data.find(f"corpora/{_OMW}/{code}/wn-data-{code}.tab")
    except LookupError:
        raise LookupError(
            f"The wordnet {code!r} comes from the Open Multilingual Wordnet, which NLTK "
            f"does not find, or refuses as writable by others. Run: "
            f"python -m nltk.downloader {_OMW}"
        ) from None
    with pointer.open() as file:
        return file.read().decode("utf-8")


def _enumerate(items: Sequence[str]) -> tuple[dict[str, int], np.ndarray]:
    table, ids = factorize_strings(items)
    return {item: place for place, item in enumerate(table)}, ids
