"""Giving authors' labels to a transformer of texts, without any author seeing their own."""

from typing import Any

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, clone
from sklearn.utils import get_tags

from irofeat.arrays import take_strings
from irofeat.compose._label_use import depends_on_labels, has_unknown_parts, parts_of
from irofeat.corpus import Authors
from irofeat.features import Matrix, call_for_matrix, meanings_of
from irofeat.inputs import Fold, make_folds, read_labels


def fit_on_authors(transformer: Any, authors: Authors, y: np.ndarray | None) -> tuple[Any, Matrix]:
    """Return a fitted copy, and the rows of the texts: cross-fitted by author if labels matter."""
    fitted, texts = clone(transformer), list(authors.texts)
    if y is None:
        return fitted, call_for_matrix(fitted.fit_transform, texts)
    _refuse_selectors(fitted)
    given = {name: cv for name, cv in fitted.get_params().items() if name.split("__")[-1] == "cv"}
    labels = y[authors.segments.owner]
    if y.size == len(y):
        fitted.set_params(**{name: _text_folds(cv, authors, y) for name, cv in given.items()})
    values = call_for_matrix(fitted.fit_transform, texts, labels)
    if has_unknown_parts(fitted) and depends_on_labels(fitted, texts, labels, values):
        values = _cross_fit(transformer, fitted, authors, y)
    return fitted.set_params(**given), values


def _refuse_selectors(transformer: Any) -> None:
    for part in filter(lambda part: isinstance(part, BaseEstimator), parts_of(transformer)):
        own = part.get_params()
        is_selector = hasattr(part, "get_support") and {"score_func", "estimator"} & set(own)
        is_leaf = not any(isinstance(value, BaseEstimator) for value in own.values())
        if (is_selector or (is_leaf and get_tags(part).target_tags.required)) and "cv" not in own:
            raise _refusal(part, "has no cv parameter")


def _cross_fit(transformer: Any, fitted: Any, authors: Authors, y: np.ndarray) -> Matrix:
    texts, labels = list(authors.texts), y[authors.segments.owner]
    blocks, rows = [], []
    for train, test in _text_folds(5, authors, y):
        if not len(test):
            continue
        part = clone(transformer).fit(take_strings(texts, train), labels[train])
        blocks.append(call_for_matrix(part.transform, take_strings(texts, test)))
        rows.append(test)
        width = call_for_matrix(fitted.transform, texts[:1]).shape[1]
        if blocks[-1].shape[1] != width or list(meanings_of(part, width)) != list(
            meanings_of(fitted, width)
        ):
            raise _refusal(transformer, "its columns differ from fold to fold")
    stacked = sparse.vstack(blocks, "csr") if sparse.issparse(blocks[0]) else np.vstack(blocks)
    return stacked[np.concatenate(rows).argsort()]


def _text_folds(cv: Any, authors: Authors, y: np.ndarray) -> list[Fold]:
    """Split the authors, and return the rows of their texts."""
    folds = make_folds(cv, read_labels(y, len(authors), min_classes=1)[1])
    texts_of = authors.segments.take
    return [(texts_of(train)[0], texts_of(test)[0]) for train, test in folds]


def _refusal(part: Any, reason: str) -> ValueError:
    return ValueError(
        f"{type(part).__name__} learns from labels and {reason}, so each author's features would "
        "hold their own label. Put it after PerAuthor, or in a PerAuthor of its own."
    )
