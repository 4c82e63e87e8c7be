"""``ablate``, ``feature_importance`` and ``compare_classes``: what features are worth."""

from irofeat.inspection._evaluate._ablate import Ablation, ablate
from irofeat.inspection._evaluate._baseline import make_tfidf_baseline
from irofeat.inspection._evaluate._compare import ClassComparison, compare_classes
from irofeat.inspection._evaluate._importance import Importance, feature_importance

__all__ = [
    "Ablation",
    "ClassComparison",
    "Importance",
    "ablate",
    "compare_classes",
    "feature_importance",
    "make_tfidf_baseline",
]
