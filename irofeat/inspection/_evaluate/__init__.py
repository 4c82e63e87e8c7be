"""``ablate``, ``feature_importance`` and the comparisons: what features and systems are worth."""

from irofeat.inspection._evaluate._ablate import Ablation, ablate
from irofeat.inspection._evaluate._baseline import make_tfidf_baseline
from irofeat.inspection._evaluate._compare_classes import ClassComparison, compare_classes
from irofeat.inspection._evaluate._compare_systems import compare_systems
from irofeat.inspection._evaluate._importance import Importance, feature_importance
from irofeat.inspection._evaluate._system_comparison import SystemComparison

__all__ = [
    "Ablation",
    "ClassComparison",
    "Importance",
    "SystemComparison",
    "ablate",
    "compare_classes",
    "compare_systems",
    "feature_importance",
    "make_tfidf_baseline",
]
