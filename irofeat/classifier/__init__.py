"""The ready classifier, and the detector that is trained on public corpora."""

from irofeat.classifier._answers import Answers
from irofeat.classifier._blend import Blend
from irofeat.classifier._detector import fetch_detector
from irofeat.classifier._irony_classifier import IronyClassifier
from irofeat.classifier._prior import find_seen
from irofeat.classifier._review_sentences import are_marked
from irofeat.classifier._scoring import scored_label

__all__ = [
    "Answers",
    "Blend",
    "IronyClassifier",
    "are_marked",
    "fetch_detector",
    "find_seen",
    "scored_label",
]
