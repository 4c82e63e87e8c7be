"""Tools to understand a model and its data."""

from irofeat.inspection._anatomy import describe_features
from irofeat.inspection._audit import Audit, audit, surface_rules
from irofeat.inspection._display import to_latex
from irofeat.inspection._evaluate import (
    Ablation,
    ClassComparison,
    Importance,
    SystemComparison,
    ablate,
    compare_classes,
    compare_systems,
    feature_importance,
    make_tfidf_baseline,
)
from irofeat.inspection._evidence import Highlights, evidence, highlight
from irofeat.inspection._explain import Explanation, explain

__all__ = [
    "Ablation",
    "Audit",
    "ClassComparison",
    "Explanation",
    "Highlights",
    "Importance",
    "SystemComparison",
    "ablate",
    "audit",
    "compare_classes",
    "compare_systems",
    "describe_features",
    "evidence",
    "explain",
    "feature_importance",
    "highlight",
    "make_tfidf_baseline",
    "surface_rules",
    "to_latex",
]
