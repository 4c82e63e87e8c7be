"""Tools to understand a model and its data."""

from irofeat.inspection._ablate import Ablation, ablate
from irofeat.inspection._audit import Audit, audit
from irofeat.inspection._compare import ClassComparison, compare_classes
from irofeat.inspection._describe import describe_features
from irofeat.inspection._explain import explain
from irofeat.inspection._explanation import Explanation
from irofeat.inspection._importance import Importance, feature_importance

__all__ = [
    "Ablation",
    "Audit",
    "ClassComparison",
    "Explanation",
    "Importance",
    "ablate",
    "audit",
    "compare_classes",
    "describe_features",
    "explain",
    "feature_importance",
]
