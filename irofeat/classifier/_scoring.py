"""Scorers, and the class that they are about."""

from typing import Any

import numpy as np

from irofeat.inputs import find_positive, require_positive

# These score one class of two, which scikit-learn takes to be the label 1 or the last one.
_ONE_SIDED = frozenset(
    """average_precision f1 jaccard neg_negative_likelihood_ratio positive_likelihood_ratio
    precision recall""".split()
)


def scored_label(scoring: Any, classes: np.ndarray, pos_label: Any) -> Any:
    """Return the label that a named scorer must see as 1, or None to leave the labels as they are.

    A user's own scorer has its own ``pos_label``.
    """
    place = find_positive(classes, pos_label)
    if not isinstance(scoring, str):
        return None
    if scoring in _ONE_SIDED and len(classes) == 2:
        place = require_positive(classes, pos_label, f"scoring={scoring!r}")
    return None if place is None else classes[place]
