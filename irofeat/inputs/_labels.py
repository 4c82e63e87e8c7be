"""Class labels of any type, as integers, and the weights of rows."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils.multiclass import check_classification_targets

from irofeat.arrays import to_dense
from irofeat.inputs._texts import is_list

# With these, 1 stands for irony. True is equal to 1.
_NUMBERED = ([0, 1], [-1, 1])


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
    _check_one_type(labels, parameter)
    labels = with_inferred_type(labels)
    if labels.dtype.kind == "f":
        check_classification_targets(labels)
    classes, codes = np.unique(labels, return_inverse=True)
    if len(classes) < min_classes:
        raise ValueError(
            f"{parameter} has {len(classes)} class, {classes.tolist()}. Pass examples of two or "
            "more classes."
        )
    return classes, codes


def with_inferred_type(values: np.ndarray) -> np.ndarray:
    """Give numbers of dtype ``object`` their own, since scikit-learn takes only strings so."""
    if values.dtype != object:
        return values
    numbers = pd.Series(values, dtype=object).infer_objects().to_numpy()
    return numbers if numbers.dtype.kind in "biuf" else values


def _check_one_type(labels: np.ndarray, parameter: str) -> None:
    if labels.dtype != object:
        return
    is_string = np.array([isinstance(label, str) for label in labels], bool)
    if is_string.any() and not is_string.all():
        row = (is_string != is_string[0]).argmax()
        raise ValueError(
            f"{parameter} has {labels[0]!r} in row 0 and {labels[row]!r} in row {row}. Make all "
            "labels strings, or all numbers."
        )


def find_positive(classes: np.ndarray, pos_label: Any) -> int | None:
    """Return the place of the ironic class among two, or None if nothing tells which it is."""
    names = classes.tolist()
    if pos_label is None:
        return 1 if names in _NUMBERED else None
    if len(names) != 2 or pos_label not in names:
        raise ValueError(
            f"pos_label={pos_label!r} must name one of two classes, but the classes are "
            f"{names[:10]}. With more than two, leave it out."
        )
    return names.index(pos_label)


def require_positive(classes: np.ndarray, pos_label: Any, needed_by: str) -> int:
    if (place := find_positive(classes, pos_label)) is None:
        raise ValueError(
            f"{needed_by} needs to know which of the classes {classes.tolist()} is the ironic "
            "one. Pass that label as pos_label."
        )
    return place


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
