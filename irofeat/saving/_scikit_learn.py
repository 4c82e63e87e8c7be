"""Bringing scikit-learn's own objects up to its current release, which it does not do itself."""

import inspect
from typing import Any

import numpy as np
import sklearn
from sklearn.frozen import FrozenEstimator

from irofeat.utils import Stored

type State = dict[str, Any]

# The releases whose models were checked to predict the same after the steps below.
_CARRIED_OVER = ("1.8.", "1.9.")
_NO_CATEGORIES = dict.fromkeys(
    ["is_categorical_", "_categorical_counts", "_categorical_encoder", "_preprocessor"]
)
_LEAF = -1


class DecisionsFirst(Stored, FrozenEstimator):
    """Gives a calibrator the scores that it was fitted on. Since 1.10 it asks for others."""

    def __init__(self, estimator: Any, method: str) -> None:
        self.estimator = estimator
        self.method = method

    def decision_function(self, X: Any) -> np.ndarray:
        if hasattr(self.estimator, "decision_function"):
            return self.estimator.decision_function(X)
        probabilities = self.estimator.predict_proba(X)
        if self.method == "temperature":
            return np.log(probabilities + 1e-12)
        return probabilities[:, 1] if probabilities.shape[1] == 2 else probabilities

    def __getattr__(self, name: str) -> Any:
        if name in ("predict_proba", "estimator"):
            raise AttributeError(name)
        return super().__getattr__(name)


def is_tree(cls: object) -> bool:
    return getattr(cls, "__module__", "") == "sklearn.tree._tree" and isinstance(cls, type)


def current_arguments(builder: object, arguments: list[Any]) -> list[Any]:
    """Since 1.10, a tree is told each feature's number of categories, or -1 for a number."""
    if not is_tree(builder):
        return arguments
    n_features, n_classes, n_outputs, *later = arguments
    n_categories = later[0] if later else np.full(n_features, -1, np.intp)
    if (len(n_classes), len(n_categories)) != (n_outputs, n_features):
        raise ValueError("a tree's sizes disagree")
    return [n_features, n_classes, n_outputs, n_categories]


def current_state(instance: Any, state: Any) -> Any:
    """Return the state that a blank instance of today's class needs."""
    if is_tree(type(instance)):
        return state | {"nodes": _current_nodes(instance, state["nodes"])}
    release = state.get("_sklearn_version") if isinstance(state, dict) else None
    if release in (None, sklearn.__version__):
        return state
    # A parameter that is new gets its default, so that the model can be printed and cloned.
    parameters = inspect.signature(type(instance)).parameters.values()
    defaults = {p.name: p.default for p in parameters if p.default is not p.empty}
    state = defaults | state
    if release.startswith(_CARRIED_OVER):
        _from_1_9({cls.__name__ for cls in type(instance).__mro__}, state, defaults)
        # This keeps scikit-learn from warning that the model may be wrong.
        state["_sklearn_version"] = sklearn.__version__
    return state


def _current_nodes(tree: Any, old: np.ndarray) -> np.ndarray:
    nodes = np.zeros(len(old), tree.__getstate__()["nodes"].dtype)
    is_leaf = old["left_child"] == _LEAF
    nodes["split_kind"][is_leaf] = _LEAF
    for field in old.dtype.names or ():
        nodes[field] = old[field]
    # Compiled code follows these numbers unchecked.
    places = (~is_leaf).nonzero()[0]
    children = np.array([nodes["left_child"][places], nodes["right_child"][places]])
    features = nodes["feature"][places]
    is_inside = (children > places) & (children < len(nodes))
    if not (is_inside & (features >= 0) & (features < tree.n_features)).all():
        raise ValueError("a tree's nodes point outside it")
    return nodes


def _from_1_9(classes: set[str], state: State, defaults: State) -> None:
    if classes & {"BaseDecisionTree", "BaseForest"} and "n_outputs_" in state:
        state |= _NO_CATEGORIES
    if "SplineTransformer" in classes and "bsplines_" in state:
        state["_unique_knot_mask"] = np.zeros(len(state["bsplines_"]), bool)
    if "CalibratedClassifierCV" in classes:
        for pair in state.get("calibrated_classifiers_", ()):
            pair.estimator = DecisionsFirst(pair.estimator, pair.method)
    if "LogisticRegression" not in classes:
        return
    for name, unused in {"dual": False, "intercept_scaling": 1}.items():
        if state[name] == unused:
            state[name] = defaults[name]
    if "coef_" in state:
        state["solver_"] = state["solver"]
    penalty = state.pop("penalty")
    if "LogisticRegressionCV" in classes:
        _cross_validated_from_1_9(state, defaults, penalty)
        return
    del state["n_jobs"]
    state["alpha"] = 0.0 if penalty is None else 1 / state["C"]
    state["C"] = defaults["C"]
    state["l1_ratio"] = {"l1": 1.0, "l2": 0.0}.get(penalty, state["l1_ratio"] or 0.0)


def _cross_validated_from_1_9(state: State, defaults: State, penalty: str) -> None:
    grid = state["Cs"]
    state["alphas"] = grid if np.ndim(grid) == 0 else 1 / np.asarray(grid)
    state["Cs"] = defaults["Cs"]
    state["use_legacy_attributes"] = defaults["use_legacy_attributes"]
    if penalty == "l1":
        state["l1_ratios"] = (1.0,)
    elif state["l1_ratios"] is None or isinstance(state["l1_ratios"], str):
        state["l1_ratios"] = defaults["l1_ratios"]
    if "C_" in state:
        state["_C_"] = float(np.ravel(state.pop("C_"))[0])
        state["_Cs_"] = state.pop("Cs_")
        state["alpha_"] = 1 / state["_C_"]
        state["alphas_"] = 1 / state["_Cs_"]
