"""Splitting a predictor's score for one class over the columns that it is given."""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from irofeat.arrays import to_csr_or_array, to_dense
from irofeat.inputs import take_rows
from irofeat.inspection._explain._boosters import is_booster, margins, shap_values
from irofeat.utils import import_extra, progress

_TREES = {
    "DecisionTreeClassifier",
    "RandomForestClassifier",
    "ExtraTreesClassifier",
    "HistGradientBoostingClassifier",
}
# SHAP values are dense, so they are computed for this many rows at a time.
_BATCH = 64


class Contributions(NamedTuple):
    """For each row, ``intercepts + table.sum(axis=1)`` is the score."""

    table: sparse.csr_matrix
    intercepts: np.ndarray
    method: str


def scoring_method(model: Any) -> str | None:
    """Return the method that gives one score per class, or one in all for two classes."""
    if is_booster(model):
        return "margin"
    is_pairwise = getattr(model, "decision_function_shape", "") == "ovo" and len(model.classes_) > 2
    names = ["predict_proba"] if is_pairwise else ["decision_function", "predict_proba"]
    return next((name for name in names if hasattr(model, name)), None)


def class_scores(model: Any, method: str | None, X: Any, targets: np.ndarray) -> np.ndarray:
    """Return each row's score for its target, given as a place in ``classes_``."""
    if method is None:
        return (np.ravel(model.predict(X)) == np.asarray(model.classes_)[targets]).astype(float)
    found = margins(model, X) if method == "margin" else getattr(model, method)(X)
    scores = np.reshape(found, (len(targets), -1))
    return _with_opposite(scores.astype(float), axis=1)[np.arange(len(targets)), targets]


def _with_opposite(values: np.ndarray, axis: int) -> np.ndarray:
    """A binary model may score its second class only; the first then gets the opposite."""
    return np.concatenate([-values, values], axis) if values.shape[axis] == 1 else values


def split_scores(
    predictor: Any, inputs: Any, targets: np.ndarray, scores: np.ndarray
) -> Contributions | None:
    """Return each column's part in the scores, or None if the predictor has no such parts."""
    if is_booster(predictor):
        return _split_booster(predictor, inputs, targets, scores)
    table = to_csr_or_array(inputs)
    if _is_linear(predictor):
        return _split_linear(predictor, table, targets)
    return _split_trees(predictor, table, targets, scores) if _is_tree(predictor) else None


def can_split(predictor: Any) -> bool:
    return is_booster(predictor) or _is_linear(predictor) or _is_tree(predictor)


def _linear_members(predictor: Any) -> list[Any]:
    return (
        predictor.estimators_ if type(predictor).__name__ == "OneVsRestClassifier" else [predictor]
    )


def _is_linear(predictor: Any) -> bool:
    return all(
        hasattr(member, "coef_")
        and hasattr(member, "decision_function")
        # libsvm has weights per pair of classes, and its scores are votes.
        and not (hasattr(member, "decision_function_shape") and len(member.classes_) > 2)
        for member in _linear_members(predictor)
    )


def _is_tree(predictor: Any) -> bool:
    names = {cls.__name__ for cls in type(predictor).__mro__}
    # SHAP reads GradientBoostingClassifier for two classes only.
    return bool(names & _TREES) or (
        "GradientBoostingClassifier" in names and len(predictor.classes_) == 2
    )


def _split_linear(predictor: Any, inputs: Any, targets: np.ndarray) -> Contributions:
    members = _linear_members(predictor)
    weights = np.vstack([to_dense(member.coef_) for member in members])
    intercepts = np.broadcast_to(np.hstack([member.intercept_ for member in members]), len(weights))
    table = sparse.coo_matrix(inputs, dtype=np.float64, copy=True)
    table.data *= _with_opposite(weights, axis=0)[targets[table.row], table.col]
    return Contributions(table.tocsr(), _with_opposite(intercepts, axis=0)[targets], "linear")


def _split_booster(
    booster: Any, inputs: Any, targets: np.ndarray, scores: np.ndarray
) -> Contributions:
    blocks, n_rows = [], len(targets)
    for rows in progress(np.array_split(np.arange(n_rows), -(-n_rows // _BATCH)), "Explaining"):
        values = _with_opposite(shap_values(booster, take_rows(inputs, rows)), axis=1)
        blocks.append(sparse.csr_matrix(values[np.arange(len(rows)), targets[rows]], dtype=float))
    table = sparse.vstack(blocks, "csr")
    # With several classes, the average score that XGBoost 3.1.0 reports does not add up.
    return Contributions(table, scores - np.ravel(table.sum(axis=1)), "shap")


def _split_trees(
    predictor: Any, inputs: Any, targets: np.ndarray, scores: np.ndarray
) -> Contributions:
    explainer = import_extra("shap", "shap").TreeExplainer(predictor)
    intercepts = _with_opposite(np.ravel(explainer.expected_value), axis=0)[targets]
    # Exact SHAP loses all precision in the very deep trees that sparse n-grams grow.
    for method, approximate in (("shap", False), ("tree paths", True)):
        table = _shap_table(explainer, inputs, targets, scores - intercepts, approximate)
        if table is not None:
            return Contributions(table, intercepts, method)
    raise ValueError("SHAP's values do not add up to this model's scores. Pass method='words'.")


def _shap_table(
    explainer: Any, inputs: Any, targets: np.ndarray, totals: np.ndarray, approximate: bool
) -> sparse.csr_matrix | None:
    """Return the values, or None as soon as a row's fail to add up to its total."""
    blocks = []
    for row in progress(range(len(targets)), "Explaining"):
        # SHAP needs dense rows, so it gets one at a time.
        dense = to_dense(inputs[row : row + 1])
        values = explainer.shap_values(dense, approximate=approximate, check_additivity=False)
        chosen = _with_opposite(np.reshape(values, (dense.size, -1)), axis=1)[:, targets[row]]
        if not np.isclose(chosen.sum(), totals[row], atol=1e-5):
            return None
        blocks.append(sparse.csr_matrix(chosen))
    return sparse.vstack(blocks, "csr")
