"""Reading a long text sentence by sentence, with a model that was trained on short ones."""

from collections.abc import Callable, Mapping
from itertools import chain
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.base import clone
from sklearn.pipeline import FeatureUnion

from irofeat.arrays import Segments, stack_columns
from irofeat.classifier._members import MemberScore
from irofeat.compose import ScaledUnion, passages
from irofeat.corpus import Conversation, Corpus
from irofeat.features import BaseTextTransformer, Matrix

_LENGTH_GROUP = "length"
_LENGTH_COLUMN = {"length__passages": "1 - 1/n, for a long text that is read as n passages"}


class PassageMeans(ScaledUnion):
    """The columns of a classifier's fitted parts; for a long text, their mean over its passages.

    The model is linear in them, so its score is the mean of the passages' scores, and ``explain``
    stays exact. A maximum ranks reviews worse, since it grows with their length. A last column
    tells that a text was split.
    """

    units = {"*": "scaled"}
    sparse_output = True

    def __init__(self, features: ScaledUnion, members: list[MemberScore], max_words: int) -> None:
        self.features = features
        self.members = members
        self.max_words = max_words
        self.lang = self.language_ = features.language_
        self.blocks_ = features.blocks_
        self.n_features_out_ = self._count_columns()

    def __sklearn_clone__(self) -> FeatureUnion:
        """A new fit reads whole texts, as a clone of the detector does."""
        members = ((member.group, member) for member in self.members)
        parts = [("ironyfeatures", self.features), *members]
        return clone(FeatureUnion(parts, verbose_feature_names_out=False))

    def extract(self, conversation: Conversation) -> Matrix:
        return self._means(conversation, self.features.to_matrix)

    def unscaled(self, X: Any) -> Matrix:
        return self._means(Conversation.of(X, self.language_), self.features.unscaled)

    def locate(self, corpus: Corpus) -> sparse.csr_matrix:
        # Only there do the features of a sentence's start and end have tokens.
        split = self._split(Conversation.of(corpus, self.language_))[0].corpus()
        has_same_tokens = len(split.type_ids) == len(corpus.type_ids)
        table = self.features.locate(split if has_same_tokens else corpus)
        table.resize(table.shape[0], self.n_features_out_)
        return table

    def describe_columns(self) -> Mapping[str, str]:
        meanings = (part.describe_columns().items() for part in (self.features, *self.members))
        return dict(chain(*meanings, _LENGTH_COLUMN.items()))

    def column_members(self) -> list[tuple[str, BaseTextTransformer]]:
        scores = [(one.group, one) for one in self.members for _ in range(one.n_features_out_)]
        return [*self.features.column_members(), *scores, (_LENGTH_GROUP, self)]

    def _count_columns(self) -> int:
        return sum(part.n_features_out_ for part in (self.features, *self.members)) + 1

    def _means(self, texts: Conversation, features: Callable[[Conversation], Matrix]) -> Matrix:
        pieces, per_text = self._split(texts)
        values = stack_columns([features(pieces), *(one.to_matrix(pieces) for one in self.members)])
        shares = (1 / per_text.sizes).astype(np.float32)
        if len(pieces) > len(texts):
            weights = per_text.spread(shares), np.arange(len(pieces)), per_text.offsets
            values = sparse.csr_matrix(weights) @ values
        return stack_columns([values, 1 - shares[:, None]])

    def _split(self, texts: Conversation) -> tuple[Conversation, Segments]:
        """Return the short texts and the passages of the long ones, and which are each text's."""
        corpus = texts.corpus()
        long_rows = np.flatnonzero(corpus.segments.count(corpus.is_word) > self.max_words)
        sizes = np.ones(len(texts), np.intp)
        if not len(long_rows):
            return texts, Segments(sizes)
        written = np.array(texts.texts, object)
        sentences = passages(written[long_rows], lang=self.language_, n_before=0)
        sizes[long_rows] = np.bincount(sentences["row"])
        per_text = Segments(sizes)
        pieces = per_text.spread(written)
        pieces[per_text.take(long_rows)[0]] = sentences["text"]
        return Conversation(pieces, self.language_), per_text
