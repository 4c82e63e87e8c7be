"""Finding out whether a transformer learns from labels, which few of them declare."""

from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import get_tags

from irofeat.features import Matrix, call_for_matrix


def parts_of(transformer: Any) -> list[Any]:
    everything = (transformer, *transformer.get_params().values())
    return [part for part in everything if hasattr(part, "fit") and not isinstance(part, type)]


def may_keep_labels(transformer: Any) -> bool:
    """Tell whether its training rows may show their own labels. irofeat's never do."""
    return has_unknown_parts(transformer) or any(map(_takes_labels, parts_of(transformer)))


def has_unknown_parts(transformer: Any) -> bool:
    """Tell whether a user or another library wrote how some part is fitted."""
    hooks = [
        getattr(type(part), name, None)
        for part in parts_of(transformer)
        for name in ("fit", "learn", "learn_and_extract")
    ]
    return any(hook and not hook.__module__.startswith(("irofeat.", "sklearn.")) for hook in hooks)


def depends_on_labels(fitted: Any, X: Any, labels: np.ndarray, values: Matrix) -> bool:
    """Fit again with the labels shuffled among the texts, and see whether any value moves."""
    shuffled = np.random.default_rng(0).permutation(labels)
    other = call_for_matrix(clone(fitted).fit_transform, X, shuffled)
    return other.shape != values.shape or bool((other != values).sum())


def _takes_labels(part: Any) -> bool:
    if isinstance(part, SelectorMixin):
        return True
    return isinstance(part, BaseEstimator) and get_tags(part).target_tags.required
