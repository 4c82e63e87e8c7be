"""Which rows belong together: those of one group, and the copies of a text."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
lazy from scipy.sparse.csgraph import connected_components

from irofeat.inputs._labels import with_inferred_type

# A few stock phrases can chain nearly all authors together, which would leave nothing to split.
_MAX_SHARE_TIED = 0.5


def read_row_groups(groups: Any, n_rows: int) -> np.ndarray | None:
    """Return the user's ``groups`` as an array, if there are any."""
    if groups is None:
        return None
    values = np.asarray(groups)
    if values.shape != (n_rows,):
        raise ValueError(
            f"groups needs one value per text, such as its author: there are {n_rows} rows, but "
            f"groups has shape {values.shape}. For groups of features, there is feature_groups."
        )
    # Among strings, NumPy would spell a missing value as "nan".
    cells = np.asarray(groups, object)
    if (is_missing := pd.isna(cells)).any():
        raise ValueError(
            f"groups is missing in row {is_missing.argmax()}. Give that row a group, which may be "
            "one of its own."
        )
    return with_inferred_type(values)


def tie_rows(copies: np.ndarray, groups: np.ndarray | None) -> np.ndarray:
    """Number the rows alike that a group or a copy links, directly or through other rows.

    If that would tie most rows together, only the groups count.
    """
    if groups is None:
        return copies
    group_ids = pd.factorize(groups)[0]
    text_ids = pd.factorize(copies)[0] + len(groups)
    n_nodes = 2 * len(groups)
    links = sparse.coo_array((np.ones(len(groups)), (group_ids, text_ids)), (n_nodes, n_nodes))
    tied = connected_components(links, directed=False)[1][group_ids]
    return tied if np.bincount(tied).max() <= _MAX_SHARE_TIED * len(tied) else group_ids
