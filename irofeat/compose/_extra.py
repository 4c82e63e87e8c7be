"""Users' own transformers as members of ``IronyFeatures``."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import clone
lazy from sklearn.compose import ColumnTransformer

from irofeat.compose._groups import GROUPS, Member
from irofeat.corpus import ALL_TURNS, Conversation, Language
from irofeat.features import (
    BaseContextTransformer,
    BaseTextTransformer,
    Matrix,
    call_for_matrix,
    lang_parameters,
    meanings_of,
)

# About the mean weight of the built-in members.
_WEIGHT = 0.3


class ExtraTransformer(BaseContextTransformer):
    """Gives the normalised texts to a transformer that is not irofeat's."""

    def __init__(self, transformer: Any, *, lang: str | Language = "en") -> None:
        self.transformer = transformer
        self.lang = lang

    def learn_and_extract(self, conversation: Conversation, y: np.ndarray | None) -> Matrix:
        self.transformer_ = clone(self.transformer)
        self.has_context_ = conversation.contexts is not None
        values = call_for_matrix(self.transformer_.fit_transform, self._input(conversation), y)
        self.is_sparse_ = sparse.issparse(values)
        self.n_inner_ = values.shape[1] if values.ndim > 1 else 1
        return values

    def extract(self, conversation: Conversation) -> Matrix:
        return call_for_matrix(self.transformer_.transform, self._input(conversation))

    def describe_columns(self) -> Mapping[str, str]:
        return meanings_of(self.transformer_, self.n_inner_)

    def _input(self, conversation: Conversation) -> Any:
        texts = list(conversation.corpus().texts)
        parts = self.transformer, *self.transformer.get_params().values()
        if not any(isinstance(part, BaseContextTransformer | ColumnTransformer) for part in parts):
            return texts
        if not self.has_context_:
            return pd.DataFrame({"text": texts})
        if any(isinstance(part, BaseContextTransformer) for part in parts):
            return pd.DataFrame(
                {"text": texts, "context": conversation.contexts or [()] * len(texts)}
            )
        return pd.DataFrame({"text": texts, "context": conversation.corpus(ALL_TURNS).texts})

    def _is_sparse(self) -> bool:
        return self.is_sparse_


def as_given(member: Any) -> Any:
    """Return the user's own transformer, if a member only wraps one."""
    return member.transformer if isinstance(member, ExtraTransformer) else member


def extra_members(extra: Any, language: Language) -> list[Member]:
    if extra is not None and not isinstance(extra, Mapping):
        raise TypeError(f"extra must be a dict such as {{'mine': transformer}}; got {extra!r:.60}.")
    return [_as_member(name, transformer, language) for name, transformer in (extra or {}).items()]


def _as_member(name: Any, transformer: Any, language: Language) -> Member:
    if not isinstance(name, str) or not name or "__" in name or name in GROUPS:
        raise ValueError(
            f"{name!r} cannot name a group in extra. Choose a word without '__', and none of "
            f"{', '.join(GROUPS)}."
        )
    if isinstance(transformer, type) or not hasattr(transformer, "fit_transform"):
        raise TypeError(
            f"extra[{name!r}] must be a transformer, such as LexiconCategories(lexicon=...); got "
            f"{transformer!r:.60}. Wrap a function in scikit-learn's FunctionTransformer."
        )
    own = clone(transformer)
    if unset := [name for name, lang in lang_parameters(own).items() if lang == "en"]:
        own.set_params(**dict.fromkeys(unset, language))
    if not isinstance(own, BaseTextTransformer):
        own = ExtraTransformer(own, lang=language)
    return Member(name, own, _WEIGHT, learns=True)
