"""Word vectors: trained here, read from a file, or taken from an object."""

import os
from collections.abc import Mapping
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.utils import check_random_state

from irofeat.arrays import take_strings
from irofeat.corpus import MENTION, Corpus, Language, clean_characters
from irofeat.features._base import BaseTextTransformer
from irofeat.features.semantic._cbow import train_cbow
from irofeat.features.semantic._vector_files import read_vectors
from irofeat.features.semantic._word_table import WordTable
from irofeat.resources import load_pipeline
from irofeat.utils import BoundedCache, check_integer

_TOKENS_TO_SEE = 1_000_000
# GloVe's Twitter vectors spell our placeholder differently.
_ALIASES = {"<user>": MENTION}


class Vectors(NamedTuple):
    """Words, most frequent first, with the row of each in a table. Words may share a row."""

    words: WordTable
    table: np.ndarray


_FILES: BoundedCache[Vectors] = BoundedCache(max_bytes=512 * 2**20, max_entries=2)


class VectorTransformer(BaseTextTransformer):
    """A transformer that gets word vectors from the parameters below."""

    vectors: Any
    background: Any
    vector_size: int
    window: int
    min_count: int
    epochs: int | None
    max_words: int
    random_state: Any

    def _get_vectors(self, corpus: Corpus) -> Vectors:
        for name in ("vector_size", "window", "min_count", "max_words"):
            check_integer(name, getattr(self, name))
        if self.vectors is not None and self.background is not None:
            raise ValueError("Set either vectors, or a background to train them on; not both.")
        if self.vectors is not None:
            given = _given_vectors(self.vectors, self.max_words, corpus.language)
            if corpus.is_word.any() and (given.words.find(corpus)[corpus.is_word] < 0).all():
                raise ValueError(
                    f"vectors has none of the words of the training texts; its first are "
                    f"{given.words.words[:3]}. Use vectors of plain words in the texts' language."
                )
            return given
        if self.background is None:
            return self._train(corpus)
        return self._train(Corpus.of(self.background, corpus.language))

    def _train(self, corpus: Corpus) -> Vectors:
        forms, form_ids = corpus.forms
        # Copies would lift a private text's words over min_count, and into the saved model.
        is_read = corpus.segments.spread(~pd.Index(corpus.copies).duplicated())
        counts = np.bincount(form_ids[is_read], minlength=len(forms))
        known = np.argsort(-counts, kind="stable")[: (counts >= self.min_count).sum()]
        if not len(known):
            return Vectors(WordTable([], np.empty(0)), np.empty((0, 0), np.float32))
        numbers = np.full(len(forms), -1)
        numbers[known] = np.arange(len(known))
        words = numbers[form_ids]
        is_kept = is_read & (words >= 0)
        table = train_cbow(
            words[is_kept],
            corpus.segments.select(is_kept),
            size=self.vector_size,
            window=self.window,
            epochs=self._n_epochs(int(is_read.sum())),
            seed=check_random_state(self.random_state).randint(2**31 - 1),
        )
        rows = {word: row for row, word in enumerate(take_strings(forms, known))}
        return _tidy(rows, table, self.max_words)

    def _n_epochs(self, n_tokens: int) -> int:
        if self.epochs is None:
            # Five passes leave the vectors of a few thousand texts close to random.
            return min(max(_TOKENS_TO_SEE // max(n_tokens, 1), 5), 50)
        check_integer("epochs", self.epochs)
        return self.epochs


def _given_vectors(source: Any, max_words: int, language: Language) -> Vectors:
    """Return the first ``max_words`` vectors of a file, a dict, gensim or spaCy."""
    if isinstance(source, str) and source == "spacy":
        return _from_spacy(language, max_words)
    if isinstance(source, str | os.PathLike):
        return _from_file(Path(source).expanduser(), max_words)
    if isinstance(source, Mapping):
        shapes = set(map(np.shape, source.values()))
        if len(shapes) != 1 or len(shapes.pop()) != 1:
            raise ValueError("vectors must map words to lists of numbers, all of one length.")
        rows = {word: row for row, word in enumerate(source)}
        return _tidy(rows, np.array(list(source.values()), np.float32), max_words)
    keyed = getattr(source, "wv", source)
    if not hasattr(keyed, "key_to_index"):
        raise TypeError(
            "vectors must be a path, a dict, gensim's KeyedVectors or model, or 'spacy'; "
            f"got {type(source).__name__}."
        )
    return _tidy(keyed.key_to_index, keyed.vectors, max_words)


def _from_spacy(language: Language, max_words: int) -> Vectors:
    if language.spacy is None:
        raise ValueError("vectors='spacy' needs a pipeline: set lang=Language(code, spacy=name).")
    vocabulary = load_pipeline(language.spacy, language.code).nlp.vocab
    vectors = vocabulary.vectors
    if not vectors.key2row:
        raise ValueError(f"{language.spacy} lists no word vectors. Use an _md or _lg pipeline.")
    # The rows are in order of frequency and the keys are not. Many keys share a row.
    rows = {vocabulary.strings[key]: row for key, row in vectors.key2row.items() if row < max_words}
    words = sorted(rows, key=rows.__getitem__)
    return _tidy({word: rows[word] for word in words}, vectors.data, len(words))


def _from_file(path: Path, max_words: int) -> Vectors:
    if not path.is_file():
        raise FileNotFoundError(
            f"There is no file {str(path)!r}. vectors takes the path of a GloVe, word2vec or "
            "fastText file that you have downloaded."
        )
    # Cross-validation fits many times on the same file.
    key = path.resolve(), path.stat().st_mtime_ns, path.stat().st_size, max_words
    if (vectors := _FILES.get(key)) is None:
        vectors = _tidy(*read_vectors(path, max_words), max_words)
        _FILES.put(key, vectors, vectors.table.nbytes)
    return vectors


def _tidy(rows: Mapping[Any, int], table: np.ndarray, max_words: int) -> Vectors:
    """Spell the words as our tokens are. Of those that then coincide, the first is kept."""
    kept: dict[str, int] = {}
    forms = map(str.lower, clean_characters(map(str, islice(rows, max_words))))
    for form, row in zip(forms, rows.values(), strict=False):
        if form and " " not in form:
            kept.setdefault(_ALIASES.get(form, form), row)
    if not kept:
        raise ValueError("vectors holds no single words. Its keys must be tokens, without spaces.")
    used, numbers = np.unique(list(kept.values()), return_inverse=True)
    words, table = list(kept), np.asarray(table[used], np.float32)
    if not (is_finite := np.isfinite(table).all(axis=1)[numbers]).all():
        raise ValueError(f"The vector of {words[is_finite.argmin()]!r} is not finite. Remove it.")
    table.flags.writeable = False
    return Vectors(WordTable(words, numbers), table)
