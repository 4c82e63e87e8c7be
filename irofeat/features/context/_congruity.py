from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.base import clone

from irofeat.arrays import ratio, stack_columns
from irofeat.corpus import Conversation, Corpus, Language
from irofeat.features._base import BaseTextTransformer
from irofeat.features._columns import Matrix
from irofeat.features._context_base import BaseContextTransformer
from irofeat.features._spans import Spans
from irofeat.features._wrapping import WrappingTransformer, call_for_matrix, meanings_of
from irofeat.utils import check_choice, check_integer

_MEANINGS = {
    "difference": "The text minus the turn {} back: {}",
    "turn": "The turn {} back: {}",
    "cosine": "Cosine similarity of the text and the turn {} back",
}


class Congruity(WrappingTransformer[Conversation], BaseContextTransformer):
    """Compare each text with the turns before it, by any transformer's features.

    For the features ``f`` of a text ``x`` and a turn ``t``, the columns are ``f(x) - f(t)``,
    ``f(x) · f(t) / (|f(x)| |f(t)|)``, or ``f(t)``. They are 0 where the turn is absent, and a
    further column tells whether it exists. ``turn1`` is the turn that the text answers.

    Parameters
    ----------
    transformer : transformer
        Fitted on the training texts and their turns together. It gets no labels: a turn shares
        words with its reply, so a model of the replies' labels would leak them into the turns.
    how : {"difference", "cosine", "turn"}, default="difference"
        How to compare.
    turns : int, default=2
        How many turns to look back. There are no columns if ``fit`` sees no context field.
    sparse_output : bool, default=True
        Stay sparse if the transformer is. DataFrame output then needs False.

    References
    ----------
    Ducret et al. (2020), section 5.5.

    Examples
    --------
    >>> from irofeat import Congruity, StyleCounts
    >>> rows = [{"text": "Oh, how very nice", "context": ["Hi", "Train cancelled"]}]
    >>> congruity = Congruity(StyleCounts(), turns=1).set_output(transform="pandas")
    >>> congruity.fit_transform(rows)[["turn1_words", "turn1_exists"]]
       turn1_words  turn1_exists
    0          2.0           1.0
    """

    source = "Ducret 5.5"
    needs = "a context field"
    units = {"*_exists": "0 or 1", "*_cosine": "-1 to 1", "*": "as in its transformer"}
    columns = {
        "turn<k>_<column>": "A column for the text minus the turn k back, or for that turn alone",
        "turn<k>_cosine": "Cosine similarity of the features of the text and the turn k back",
        "turn<k>_exists": "Whether there is a turn k back",
    }

    def __init__(
        self,
        transformer: Any,
        *,
        how: str = "difference",
        turns: int = 2,
        sparse_output: bool = True,
    ) -> None:
        self.transformer = transformer
        self.how = how
        self.turns = turns
        self.sparse_output = sparse_output

    def learn(self, conversation: Conversation, y: np.ndarray | None) -> None:
        check_choice("how", self.how, _MEANINGS)
        check_integer("turns", self.turns)
        self.how_, self.turns_ = self.how, 0 if conversation.contexts is None else self.turns
        self.is_sparse_, self.n_inner_ = False, 0
        if self.turns_:
            turns = [
                turn
                for back in range(1, self.turns_ + 1)
                for turn in conversation.turn(back)
                if turn
            ]
            self.transformer_ = clone(self.transformer).fit([*conversation.texts, *turns])
            probe = call_for_matrix(self.transformer_.transform, [conversation.texts[0]])
            self.is_sparse_ = sparse.issparse(probe) and self.how != "cosine"
            self.n_inner_ = probe.shape[1]

    def extract(self, conversation: Conversation) -> Matrix:
        if not self.turns_:
            return np.empty((len(conversation), 0))
        own = None if self.how_ == "turn" else self._features(conversation, 0)
        return compare_turns(conversation, own, self._features, self.turns_, self.how_)

    def find(self, corpus: Corpus) -> Mapping[str, Spans]:
        inner = getattr(self, "transformer_", None)
        if self.how_ != "difference" or not isinstance(inner, BaseTextTransformer):
            return {}
        found, turns = inner.find(corpus), range(1, self.turns_ + 1)
        return {f"turn{back}_{name}": spans for back in turns for name, spans in found.items()}

    def locate(self, corpus: Corpus) -> sparse.csr_matrix:
        n_tokens = len(corpus.type_ids)
        if self.how_ != "difference" or not hasattr(getattr(self, "transformer_", None), "locate"):
            return sparse.csr_matrix((n_tokens, self.n_features_out_))
        per_turn = [self.transformer_.locate(corpus), sparse.csr_matrix((n_tokens, 1))]
        return sparse.hstack(per_turn * self.turns_, "csr")

    def describe_columns(self) -> Mapping[str, str]:
        inner = {"cosine": ""}
        if self.turns_ and self.how_ != "cosine":
            inner = dict(meanings_of(self.transformer_, self.n_inner_))
        return describe_turns(inner, self.turns_, self.how_)

    def describe_units(self) -> list[str]:
        inner = getattr(self, "transformer_", None)
        if self.how_ == "cosine" or not isinstance(inner, BaseTextTransformer):
            return super().describe_units()
        note = "difference: " if self.how_ == "difference" else ""
        return [*(note + unit for unit in inner.describe_units()), "0 or 1"] * self.turns_

    def reads_context(self) -> bool:
        return self.turns_ > 0

    def lacks(self, language: Language) -> list[str]:
        is_ours = isinstance(self.transformer, BaseTextTransformer)
        return self.transformer.lacks(language) if is_ours else []

    def _features(self, conversation: Conversation, back: int) -> Matrix:
        is_ours = isinstance(self.transformer_, BaseTextTransformer)
        texts = conversation.corpus(back) if is_ours else list(conversation.turn(back))
        return call_for_matrix(self.transformer_.transform, texts)

    def _count_columns(self) -> int:
        return self.turns_ * ((1 if self.how_ == "cosine" else self.n_inner_) + 1)

    def _why_empty(self) -> str:
        return "Pass a DataFrame or dicts with 'text' and 'context' fields."


def compare_turns(
    conversation: Conversation, own: Any, features: Any, turns: int, how: str
) -> Matrix:
    """Lay out, per turn, its comparison with the text and whether it exists."""
    blocks = []
    for back in range(1, turns + 1):
        other, exists = (
            features(conversation, back),
            conversation.has_turn(back)[:, None].astype(np.float32),
        )
        compared: Any
        if how == "cosine":
            norms = np.sqrt(_row_dot(own, own) * _row_dot(other, other))
            compared = ratio(_row_dot(own, other), norms)
        else:
            compared = other if how == "turn" else own - other
        is_sparse = sparse.issparse(compared)
        blocks += [compared.multiply(exists).tocsr() if is_sparse else compared * exists, exists]
    return stack_columns(blocks)


def describe_turns(inner: Mapping[str, str], turns: int, how: str) -> dict[str, str]:
    columns = {}
    for back in range(1, turns + 1):
        for name, meaning in inner.items():
            columns[f"turn{back}_{name}"] = _MEANINGS[how].format(back, meaning)
        # An inner column could have this name too, such as a vectorizer's word "exists".
        flag = f"turn{back}_exists?" if "exists" in inner else f"turn{back}_exists"
        columns[flag] = f"Whether there is a turn {back} back"
    return columns


def _row_dot(left: Any, right: Any) -> np.ndarray:
    product = left.multiply(right) if sparse.issparse(left) else left * right
    return np.asarray(product.astype(np.float64).sum(axis=1)).reshape(-1, 1)
