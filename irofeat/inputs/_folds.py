"""Choosing folds, such that no row is judged by a model that has seen a copy of it."""

import warnings
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedGroupKFold, check_cv
from sklearn.utils import check_random_state

from irofeat.inputs._ties import read_row_groups, tie_rows
from irofeat.utils import check_integer

type Fold = tuple[np.ndarray, np.ndarray]


def make_folds(
    cv: Any,
    labels: np.ndarray,
    *,
    copies: np.ndarray | None = None,
    groups: Any = None,
    X: Any = None,
    random_state: Any = 0,
) -> list[Fold]:
    """Return the (training rows, held-out rows) of a ``cv`` parameter.

    A number gives shuffled, stratified folds: fewer if the rarest class cannot fill them. Rows
    that ``groups`` or ``copies`` tie share a fold. A splitter gets ``X`` and ``groups``, or else
    ``copies`` as its groups. Wherever copies are parted, those on the training side are dropped.
    """
    rows = np.arange(len(labels))
    if X is None:
        X = rows[:, None]
    if copies is None:
        copies = rows
    groups = read_row_groups(groups, len(labels))
    if isinstance(cv, Integral):
        check_integer("cv", cv, 2)
        # Numbered as they come, so that the names of the classes move no row.
        classes = pd.factorize(labels)[0]
        if groups is None:
            return _deal(copies, classes, int(cv), random_state)
        folds = _split_by_groups(int(cv), classes, tie_rows(copies, groups), random_state)
    else:
        with warnings.catch_warnings():
            # Every splitter takes groups, but KFold and its kin warn that they have no use for
            # them. That is worth saying only of the user's own.
            if groups is None:
                warnings.filterwarnings("ignore", "The groups parameter is ignored")
            folds = _split(cv, X, labels, copies if groups is None else groups)
    return [(train[~np.isin(copies[train], copies[test])], test) for train, test in folds]


def check_each_held_out_once(folds: list[Fold], n_rows: int) -> None:
    """Cross-fitting fills each row from the one fold that holds it out."""
    if not np.array_equal(np.sort(np.concatenate([test for _, test in folds])), np.arange(n_rows)):
        raise ValueError("cv must hold out each row exactly once. Use an int or a K-fold splitter.")


def can_hold_out(share: float, labels: np.ndarray, copies: np.ndarray) -> bool:
    """Tell whether that share of every class is at least one text, copies counted once."""
    first_rows = np.unique(copies, return_index=True)[1]
    n_distinct = np.bincount(labels[first_rows], minlength=labels.max() + 1)
    return share > 0 and int(n_distinct.min()) >= round(1 / share)


def _deal(copies: np.ndarray, labels: np.ndarray, n_folds: int, seed: Any) -> list[Fold]:
    _, first_rows, copies = np.unique(copies, return_index=True, return_inverse=True)
    classes = pd.factorize(labels[first_rows])[0]
    order = np.lexsort([check_random_state(seed).permutation(len(classes)), classes])
    fold_of_row = (order.argsort() % _fillable(n_folds, classes))[copies]
    held_out = [fold_of_row == fold for fold in np.unique(fold_of_row)]
    return [((~rows).nonzero()[0], rows.nonzero()[0]) for rows in held_out]


def _split_by_groups(n_folds: int, labels: np.ndarray, groups: np.ndarray, seed: Any) -> list[Fold]:
    """Unlike copies, groups may be large and of mixed labels, so dealing is too rough."""
    n_groups = len(np.unique(groups))
    if n_groups < 2:
        raise ValueError("All rows are in one group, so none can be held out. Leave groups out.")
    n_folds = _fillable(min(n_folds, n_groups), labels)
    splitter = StratifiedGroupKFold(n_folds, shuffle=True, random_state=seed)
    return _split(splitter, labels[:, None], labels, groups)


def _split(cv: Any, X: Any, labels: np.ndarray, groups: np.ndarray) -> list[Fold]:
    splits = check_cv(cv, labels, classifier=True).split(X, labels, groups)
    folds = [(_row_numbers(train), _row_numbers(test)) for train, test in splits]
    if any(rows.max(initial=0) >= len(labels) for fold in folds for rows in fold):
        raise ValueError(
            f"cv names rows beyond these {len(labels)}. A list of splits suits only the rows that "
            "it was made for, and not a fold of them. Pass a number of folds, or a splitter."
        )
    return folds


def _row_numbers(rows: Any) -> np.ndarray:
    rows = np.asarray(rows)
    return rows.nonzero()[0] if rows.dtype == bool else rows.astype(np.intp)


def _fillable(n_folds: int, labels: np.ndarray) -> int:
    return min(n_folds, max(int(np.unique_counts(labels).counts.min()), 2))
