"""The models whose scores join the features: an encoder, and its fine-tuned form."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.base import clone

from irofeat.classifier._linear import cross_fit_linear
from irofeat.classifier._pair_products import PairProducts
from irofeat.classifier._supervision import Supervision, as_scores
from irofeat.corpus import Conversation, Language
from irofeat.features import BaseContextTransformer, Matrix
from irofeat.inputs import can_hold_out

# The products of this many rows are held at a time.
_CHUNK = 10_000


class MemberScore(BaseContextTransformer):
    """A model's log-odds as columns. In training they are held-out ones, or NaN."""

    group: ClassVar[str]
    meaning: ClassVar[str]

    def __init__(
        self,
        *,
        model: Any,
        lang: str | Language,
        pos_label: Any,
        C: float,
        cv: Any,
        random_state: Any,
    ) -> None:
        self.model = model
        self.lang = lang
        self.pos_label = pos_label
        self.C = C
        self.cv = cv
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        self.fit_transform(X, y)
        return self

    def fit_transform(self, X: Any, y: Any = None) -> Matrix:
        conversation = Conversation.of(X, self.lang)
        supervision = Supervision(
            y,
            conversation.corpus().copies,
            cv=self.cv,
            random_state=self.random_state,
            pos_label=self.pos_label,
        )
        return self.cross_fit(conversation, supervision)

    def cross_fit(self, conversation: Conversation, supervision: Supervision) -> np.ndarray:
        self.language_ = conversation.language
        self.classes_ = supervision.classes
        held_out = self._learn_scores(conversation, supervision)
        self._finish_fit()
        return held_out.astype(np.float32)

    def describe_columns(self) -> Mapping[str, str]:
        labels = self.classes_[1:] if len(self.classes_) == 2 else self.classes_
        return {
            f"{self.group}__score:{label}": f"Log-odds of {label}, by {self.meaning}"
            for label in labels
        }

    def _learn_scores(self, conversation: Conversation, supervision: Supervision) -> np.ndarray:
        raise NotImplementedError


class EncoderScore(MemberScore):
    """``model`` is a ``TransformerEmbeddings``."""

    group, meaning = "encoder", "a regression on the frozen encoder's vector"

    def extract(self, conversation: Conversation) -> np.ndarray:
        vectors = self.model_.to_matrix(conversation)
        scores = np.empty((len(vectors), len(self.intercept_)))
        for start in range(0, len(vectors), _CHUNK):
            rows = slice(start, start + _CHUNK)
            scores[rows] = self.products_.expand(vectors[rows]) @ self.coef_.T + self.intercept_
        return scores

    def _learn_scores(self, conversation: Conversation, supervision: Supervision) -> np.ndarray:
        self.model_ = clone(self.model)
        vectors = self.model_.fit_to_matrix(conversation)
        self.products_ = PairProducts(vectors)
        fit = cross_fit_linear(self.products_.expand(vectors), supervision, self.C)
        self.coef_, self.intercept_ = fit.coef, fit.intercept
        return fit.held_out


class TunedScore(MemberScore):
    """``model`` is a ``TransformerClassifier``. It is trained once, so few rows are held out."""

    group, meaning = "tuned", "the fine-tuned encoder"

    def extract(self, conversation: Conversation) -> np.ndarray:
        return self._scores(conversation)

    def _learn_scores(self, conversation: Conversation, supervision: Supervision) -> np.ndarray:
        labels = supervision.labels
        self.model_ = clone(self.model)
        if not can_hold_out(self.model.validation_fraction, labels, conversation.corpus().copies):
            raise ValueError(
                "Fine-tuning needs held-out rows of every class, to weigh its scores, and a class "
                "here is too small. Label more texts, or leave fine_tune off."
            )
        self.model_.fit(conversation, labels, supervision.weights, supervision.groups)
        rows = self.model_.held_out_
        scores = np.full((len(conversation), supervision.width), np.nan)
        scores[rows] = self._scores(conversation.take(rows))
        return scores

    def _scores(self, X: Any) -> np.ndarray:
        return as_scores(np.log(self.model_.predict_proba(X).clip(np.finfo(float).tiny)))
