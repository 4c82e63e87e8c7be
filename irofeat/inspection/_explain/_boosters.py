"""LightGBM and XGBoost, which compute SHAP values themselves.

They are given their input as it is: to XGBoost, an absent cell of a sparse matrix is not a 0.
"""

from typing import Any

import numpy as np
from scipy import sparse
lazy from xgboost import DMatrix

from irofeat.arrays import to_dense


def is_booster(model: Any) -> bool:
    return bool({"LGBMClassifier", "XGBClassifier"} & {cls.__name__ for cls in type(model).__mro__})


def margins(booster: Any, X: Any) -> np.ndarray:
    """Return the scores before the sigmoid or softmax, which the SHAP values add up to."""
    option = "output_margin" if hasattr(booster, "get_booster") else "raw_score"
    return booster.predict(X, **{option: True})


def shap_values(booster: Any, X: Any) -> np.ndarray:
    """Return an array of shape (rows, scores, columns)."""
    if hasattr(booster, "get_booster"):
        # predict stops at the best iteration too; 0 stands for all of them.
        n_trees = getattr(booster, "best_iteration", -1) + 1
        values = booster.get_booster().predict(
            DMatrix(X, missing=booster.missing), pred_contribs=True, iteration_range=(0, n_trees)
        )
    else:
        values = booster.predict(X, pred_contrib=True)
        values = sparse.hstack(values) if isinstance(values, list) else values
    # Both libraries put the average score after the columns.
    return to_dense(values).reshape(X.shape[0], -1, X.shape[1] + 1)[:, :, :-1]
