"""Folds for features that learn from labels, such that no text ever sees its own label."""

from collections.abc import Iterator
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import check_cv
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets

from irofeat.corpus import Corpus
from irofeat.corpus._tokenize import number
from irofeat.utils._validation import check_integer

Fold = tuple[np.ndarray, np.ndarray]


def encode_labels(y: Any, parameter: str = "y") -> tuple[np.ndarray, np.ndarray]:
    """Return the sorted classes, and each row's place among them."""
    labels = np.asarray(y)
    labels = labels[:, 0] if labels.shape[1:] == (1,) else labels
    if labels.ndim != 1:
        raise ValueError(f"{parameter} must hold one label per text; got shape {labels.shape}.")
    if (missing := pd.isna(labels)).any():
        raise ValueError(f"{parameter} is missing in row {missing.argmax()}. Label or drop it.")
    if labels.dtype.kind == "f":
        check_classification_targets(labels)
    return np.unique(labels, return_inverse=True)


def text_groups(corpus: Corpus) -> np.ndarray:
    """Number the texts so that equal ones, letter case and spacing aside, share a number."""
    return number([[text.lower().replace(" ", "") for text in corpus.texts]])[1]


def deal_folds(groups: np.ndarray, labels: np.ndarray, n_folds: int, seed: Any) -> list[Fold]:
    """Deal whole groups to stratified folds: no more folds than the rarest class fills, or 2."""
    check_integer("cv", n_folds, 2)
    _, first_rows, groups = np.unique(groups, return_index=True, return_inverse=True)
    classes = np.unique(labels[first_rows], return_inverse=True)[1]
    n_folds = min(n_folds, max(np.bincount(classes).min(), 2))
    order = np.lexsort([check_random_state(seed).permutation(len(classes)), classes])
    fold_of_row = (order.argsort() % n_folds)[groups]
    held_out = [fold_of_row == fold for fold in range(n_folds)]
    return [((~rows).nonzero()[0], rows.nonzero()[0]) for rows in held_out if rows.any()]


def is_grouped(splitter: Any) -> bool:
    """Tell whether a splitter wants groups; scikit-learn's others warn when given any."""
    return "Group" in type(splitter).__name__


def cross_fitting_folds(corpus: Corpus, labels: np.ndarray, cv: Any, seed: Any) -> Iterator[Fold]:
    """Yield (training rows, held-out rows), in which no training text equals a held-out one."""
    groups = text_groups(corpus)
    if isinstance(cv, Integral):
        yield from deal_folds(groups, labels, int(cv), seed)
        return
    splitter = check_cv(cv, labels, classifier=True)
    folds = list(splitter.split(groups[:, None], labels, groups if is_grouped(splitter) else None))
    held_out = np.sort(np.concatenate([test for _, test in folds]))
    if not np.array_equal(held_out, np.arange(len(corpus))):
        raise ValueError("cv must hold out each row exactly once. Use an int or a K-fold splitter.")
    for train, test in folds:
        train, test = np.asarray(train), np.asarray(test)
        yield train[~np.isin(groups[train], groups[test])], test
