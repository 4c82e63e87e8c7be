from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from irofeat.arrays import ratio
from irofeat.corpus import Corpus, Language
from irofeat.features._base import BaseTextTransformer
from irofeat.features._columns import Columns
from irofeat.features.semantic._kneser_ney import (
    END,
    KneserNey,
    KneserNeyEstimator,
    Sentences,
    sentence_stream,
)
from irofeat.inputs import Fold, check_each_held_out_once, make_folds, read_labels
from irofeat.utils import DEFAULT_LANG, check_integer, computed_once

_MEANINGS = {
    "log_prob": "Mean log10 probability per token under the language model of {}",
    "best_fit": "1 if no language model fits the text better than that of {}",
    "has_oov": "1 if a token is unknown to the language model of {}",
    "oov_rate": "Share of the tokens that are unknown to the language model of {}",
}


class LanguageModelFeature(BaseTextTransformer):
    """How well an n-gram language model of each class predicts a text.

    The models are interpolated modified Kneser-Ney over lower-case tokens, with each text as
    one sentence: ``p(w | h) = (c(h w) - D) / c(h) + b(h) * p(w | shorter h)``, where ``D``
    depends on the order and on whether the count is 1, 2 or more. They are those of KenLM's
    ``lmplz --discount_fallback --vocab_pad V``. All classes share the vocabulary size ``V``, so
    that their probabilities can be compared.

    Per class, ``log_prob`` is the mean of ``log10 p`` over the tokens and the end of the text,
    ``best_fit`` is 1 where it is highest, and ``has_oov`` and ``oov_rate`` tell of tokens that
    the class never used. Without labels there is one model, and no ``best_fit``.

    ``fit_transform`` scores each text by models that have seen neither it nor a retweet or copy,
    so it differs from ``fit(X, y).transform(X)``. A class with no texts outside a fold has a
    uniform model there. A saved transformer holds every n-gram of the texts that it modelled,
    with hashes for their words: someone with a word list can still piece sentences together.

    Parameters
    ----------
    lang : str or Language, default="en"
        Any language.
    order : int, default=3
        The longest n-gram.
    background : texts or Corpus, optional
        Texts to model in place of the training texts; ``y`` is then not used. Training texts
        that stand in it are cross-fitted, but ``transform`` uses all of it: leave out every
        text that you evaluate on, also in cross-validation.
    background_labels : array-like, optional
        The class of each background text. Without it the background gives one model.
    cv : int, splitter or iterable of splits, default=5
        The folds of ``fit_transform``. Their number shrinks to fit small classes.
    random_state : int, RandomState or None, default=0
        Shuffles the folds when ``cv`` is a number.

    Attributes
    ----------
    classes_ : ndarray or None
        The class of each model, or None without labels.

    References
    ----------
    Maladry et al. (2023), section 5.1. Chen and Goodman (1998), An empirical study of smoothing
    techniques for language modeling. Heafield et al. (2013), Scalable modified Kneser-Ney
    language model estimation.

    Examples
    --------
    >>> from irofeat import LanguageModelFeature
    >>> texts = ["oh great , rain", "oh great , work", "the train is late", "the shop is shut"]
    >>> model = LanguageModelFeature().fit(texts, ["ironic", "ironic", "plain", "plain"])
    >>> row = model.set_output(transform="pandas").transform(["oh great , snow"]).loc[0]
    >>> row[["best_fit=ironic", "best_fit=plain", "oov_rate=ironic"]].tolist()
    [1.0, 0.0, 0.25]
    """

    source = "Maladry 5.1"
    units = {"log_prob:*": "log10 probability", "oov_rate:*": "share", "*": "0 or 1"}
    columns = {f"{name}:<class>": text.format("a class") for name, text in _MEANINGS.items()}
    classes_: np.ndarray | None

    def __init__(
        self,
        *,
        lang: str | Language = DEFAULT_LANG,
        order: int = 3,
        background: Any = None,
        background_labels: Any = None,
        cv: Any = 5,
        random_state: Any = 0,
    ) -> None:
        self.lang = lang
        self.order = order
        self.background = background
        self.background_labels = background_labels
        self.cv = cv
        self.random_state = random_state

    def learn(self, corpus: Corpus, y: np.ndarray | None) -> None:
        self._learn_from(*self._modelled_texts(corpus, y))

    def learn_and_extract(self, corpus: Corpus, y: np.ndarray | None) -> np.ndarray:
        modelled, labels = self._modelled_texts(corpus, y)
        estimator = self._learn_from(modelled, labels)
        folds: Iterable[Fold]
        if self.background is None:
            sentences = estimator.sentences
            folds = self._folds(corpus, labels)
        else:
            sentences, folds = self._sentences(corpus), self._background_folds(corpus, modelled)
        table = np.empty((len(corpus), self._count_columns()))
        for kept, held_out in folds:
            is_whole = len(kept) == len(modelled)
            models = self.models_ if is_whole else estimator.estimate(self._by_class(kept, labels))
            table[held_out] = self._score(models, sentences, held_out)
        return table

    def extract(self, corpus: Corpus) -> np.ndarray:
        return self._score(self.models_, self._sentences(corpus), np.arange(len(corpus)))

    def mark(self, corpus: Corpus) -> Columns:
        sentences = self._sentences(corpus)
        places, _ = sentences.predicted(np.arange(len(corpus)))
        places = places[sentences.ngrams[0][places] != END]
        logs = np.log10([model.probabilities(sentences.ngrams, places) for model in self.models_])
        unknown = [~model.is_known[sentences.ngrams[0][places]] for model in self.models_]
        lead = np.maximum(logs - logs.mean(axis=0), 0)
        marks = self._in_order(log_prob=logs, best_fit=lead, has_oov=unknown, oov_rate=unknown)
        return dict(zip(self.describe_columns(), marks, strict=True))

    def describe_columns(self) -> Mapping[str, str]:
        if self.classes_ is None:
            return {name: _MEANINGS[name].format("all texts") for name in self._measures()}
        return {
            f"{name}:{label}": _MEANINGS[name].format(f"class {label!r}")
            for name in self._measures()
            for label in self.classes_.tolist()
        }

    def _measures(self) -> list[str]:
        return [name for name in _MEANINGS if name != "best_fit" or self.classes_ is not None]

    def _in_order(self, **per_model: Any) -> np.ndarray:
        """Stack each measure's values per model in the order of the columns."""
        return np.concatenate([per_model[name] for name in self._measures()])

    def _modelled_texts(self, corpus: Corpus, y: np.ndarray | None) -> tuple[Corpus, np.ndarray]:
        """Settle the classes; return the texts to model, and the class number of each."""
        name = "y"
        if self.background is not None:
            corpus = Corpus.of(self.background, corpus.language)
            y, name = self.background_labels, "background_labels"
            if not len(corpus):
                raise ValueError("background is empty. Give it texts, or leave it at None.")
        elif self.background_labels is not None:
            raise ValueError("background_labels needs the texts that they label: set background.")
        self.classes_, labels = None, np.zeros(len(corpus), np.intp)
        if y is not None:
            self.classes_, labels = read_labels(y, len(corpus), name, min_classes=1)
        return corpus, labels

    def _learn_from(self, modelled: Corpus, labels: np.ndarray) -> KneserNeyEstimator:
        check_integer("order", self.order)
        estimator = KneserNeyEstimator(modelled, self.order)
        self.__dict__.pop("_word_index", None)
        self.word_hashes_, self.index_ = estimator.word_hashes, estimator.index
        self.models_ = estimator.estimate(self._by_class(np.arange(len(modelled)), labels))
        return estimator

    def _by_class(self, rows: np.ndarray, labels: np.ndarray) -> list[np.ndarray]:
        return [rows[labels[rows] == label] for label in range(labels.max() + 1)]

    def _folds(self, corpus: Corpus, labels: np.ndarray) -> list[Fold]:
        folds = make_folds(self.cv, labels, copies=corpus.copies, random_state=self.random_state)
        check_each_held_out_once(folds, len(corpus))
        return folds

    def _background_folds(self, corpus: Corpus, background: Corpus) -> Iterator[Fold]:
        """Yield (background rows, training rows) that have no text in common."""
        groups = Corpus([*corpus.texts, *background.texts], corpus.language).copies
        ours, theirs = np.split(groups, [len(corpus)])
        one_class = np.zeros(len(corpus), np.intp)
        for _, held_out in self._folds(corpus, one_class):
            yield np.flatnonzero(~np.isin(theirs, ours[held_out])), held_out

    @computed_once
    def _word_index(self) -> pd.Index:
        return pd.Index(self.word_hashes_)

    def _sentences(self, corpus: Corpus) -> Sentences:
        stream, segments = sentence_stream(corpus, self._word_index)
        return Sentences(self.index_.find(stream), segments)

    def _score(self, models: list[KneserNey], sentences: Sentences, rows: np.ndarray) -> np.ndarray:
        places, texts = sentences.predicted(rows)
        symbols = sentences.ngrams[0].take(places)
        logs = (np.log10(model.probabilities(sentences.ngrams, places)) for model in models)
        log_prob = np.array(list(map(texts.sum, logs))) / texts.sizes
        n_unknown = np.array(
            [texts.count(~model.is_known.take(symbols) & (symbols != END)) for model in models]
        )
        return self._in_order(
            log_prob=log_prob,
            best_fit=log_prob == log_prob.max(axis=0),
            has_oov=n_unknown > 0,
            oov_rate=ratio(n_unknown, texts.sizes - 1),
        ).T
