"""Users' own transformers as members of ``IronyFeatures``."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import clone
lazy from sklearn.compose import ColumnTransformer

from irofeat.compose._groups import GROUPS, Member
from irofeat.compose._label_use import parts_of
from irofeat.corpus import ALL_TURNS, Conversation, Language
from irofeat.features import (
    BaseContextTransformer,
    BaseTextTransformer,
    Matrix,
    call_for_matrix,
    lang_parameters,
    meanings_of,
)
from irofeat.inputs import text_field
from irofeat.utils import DEFAULT_LANG, DefaultLang

# About the mean weight of the built-in members.
_WEIGHT = 0.3


class ForeignTransformer(BaseContextTransformer):
    """Gives the normalised texts to a transformer that is not irofeat's."""

    def __init__(self, transformer: Any, *, lang: str | Language = DEFAULT_LANG) -> None:
        self.transformer = transformer
        self.lang = lang

    def learn_and_extract(self, conversation: Conversation, y: np.ndarray | None) -> Matrix:
        self.transformer_ = clone(self.transformer)
        values = call_for_matrix(self.transformer_.fit_transform, self._input(conversation), y)
        self.is_sparse_ = sparse.issparse(values)
        self.n_inner_ = values.shape[1] if values.ndim > 1 else 1
        return values

    def extract(self, conversation: Conversation) -> Matrix:
        return call_for_matrix(self.transformer_.transform, self._input(conversation))

    def describe_columns(self) -> Mapping[str, str]:
        return meanings_of(self.transformer_, self.n_inner_)

    def reads_context(self) -> bool:
        return self.fitted_with_context_ and (
            bool(self._parts(BaseContextTransformer)) or "context" in self._named_columns()
        )

    def _input(self, conversation: Conversation) -> list[str] | pd.DataFrame:
        texts = list(conversation.corpus().texts)
        if not self._parts(BaseContextTransformer | ColumnTransformer):
            return texts
        # Only the fields that are asked for by name, since another could be the label.
        named = self._named_columns()
        fields = conversation.fields()
        own_name = text_field(list(fields))
        frame = pd.DataFrame({own_name if own_name in named else "text": texts})
        if self.fitted_with_context_ and self._parts(BaseContextTransformer):
            frame["context"] = conversation.contexts or [()] * len(texts)
        elif self.fitted_with_context_:
            frame["context"] = conversation.corpus(ALL_TURNS).texts
        for name in named:
            if name in fields and name not in frame:
                frame[name] = fields[name]
        return frame

    def _parts(self, kind: Any) -> list[Any]:
        return [part for part in parts_of(self.transformer) if isinstance(part, kind)]

    def _named_columns(self) -> list[str]:
        pickers = self._parts(ColumnTransformer)
        chosen = [np.ravel(columns) for picker in pickers for *_, columns in picker.transformers]
        return [str(name) for names in chosen for name in names if isinstance(name, str)]

    def _is_sparse(self) -> bool:
        return self.is_sparse_


def as_given(member: Any) -> Any:
    """Return the user's own transformer, if a member only wraps one."""
    return member.transformer if isinstance(member, ForeignTransformer) else member


def as_fitted(member: Any) -> Any:
    """Return the fitted copy of the user's own transformer, if a member only wraps one."""
    return member.transformer_ if isinstance(member, ForeignTransformer) else member


def extra_members(extra: Any, language: Language) -> list[Member]:
    if extra is not None and not isinstance(extra, Mapping):
        raise TypeError(f"extra must be a dict such as {{'mine': transformer}}; got {extra!r:.60}.")
    for name in extra or ():
        if not isinstance(name, str) or not name or "__" in name or name in GROUPS:
            raise ValueError(
                f"{name!r} cannot name a group in extra. Choose a word without '__', and none of "
                f"{', '.join(GROUPS)}."
            )
    return [
        Member(name, adopt(transformer, language, f"extra[{name!r}]"), _WEIGHT, for_models=True)
        for name, transformer in (extra or {}).items()
    ]


def adopt(transformer: Any, language: Language, parameter: str) -> BaseTextTransformer[Any]:
    """Return an unfitted copy as one of irofeat's, in this language unless it was given one."""
    if isinstance(transformer, type) or not hasattr(transformer, "fit_transform"):
        raise TypeError(
            f"{parameter} must be a transformer, such as LexiconCategories(lexicon=...); got "
            f"{transformer!r:.60}. Wrap a function in scikit-learn's FunctionTransformer."
        )
    own = clone(transformer)
    languages = lang_parameters(own)
    if unset := [name for name in languages if isinstance(languages[name], DefaultLang)]:
        own.set_params(**dict.fromkeys(unset, language))
    return own if isinstance(own, BaseTextTransformer) else ForeignTransformer(own, lang=language)
