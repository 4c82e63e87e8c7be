"""Class labels of any type, as integers, and the weights of rows."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils.multiclass import check_classification_targets

from irofeat.arrays import to_dense
from irofeat.inputs._texts import is_list


def read_labels(
    y: Any, n_rows: int, parameter: str = "y", *, min_classes: int = 2
) -> tuple[np.ndarray, np.ndarray]:
    """Return the sorted classes, and each row's place among them."""
    if y is None:
        raise ValueError(f"This requires y to be passed, but the target {parameter} is None.")
    if isinstance(y, list) and y and is_list(y[0]) and len(set(map(len, y))) > 1:
        raise several_labels(parameter)
    labels = to_dense(y)
    labels = labels[:, 0] if labels.shape[1:] == (1,) else labels
    if labels.ndim == 2 or (labels.size and isinstance(labels.flat[0], list | tuple | set)):
        raise several_labels(parameter)
    if labels.ndim != 1:
        raise ValueError(f"{parameter} must hold one label per text; got shape {labels.shape}.")
    if len(labels) != n_rows:
        raise ValueError(f"There are {n_rows} rows, but {parameter} has {len(labels)} labels.")
    if (missing := pd.isna(labels)).any():
        raise ValueError(f"{parameter} is missing in row {missing.argmax()}. Label or drop it.")
    if labels.dtype.kind == "f":
        check_classification_targets(labels)
    classes, codes = np.unique(labels, return_inverse=True)
    if len(classes) < min_classes:
        raise ValueError(
            f"{parameter} has {len(classes)} class, {classes.tolist()}. Pass examples of two or "
            "more classes."
        )
    return classes, codes


def several_labels(subject: str) -> ValueError:
    return ValueError(
        f"{subject} has several labels for each text (multi-label), and this needs one label per "
        "text. Take one label at a time, as in y['sarcasm'], each with its own model."
    )


def read_weights(sample_weight: Any, n_rows: int) -> np.ndarray:
    """Return a weight for each row; 1 if none are given."""
    weights = np.ones(n_rows) if sample_weight is None else np.asarray(sample_weight, float)
    if weights.shape != (n_rows,):
        raise ValueError(f"There are {n_rows} rows, but sample_weight has shape {weights.shape}.")
    if (is_bad := ~(np.isfinite(weights) & (weights >= 0))).any():
        row = is_bad.argmax()
        raise ValueError(f"sample_weight is {weights[row]} in row {row}. Use numbers from 0 up.")
    if not weights.any():
        raise ValueError("sample_weight is zero in every row. Give some rows a weight.")
    return weights
