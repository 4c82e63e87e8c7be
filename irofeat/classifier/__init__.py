"""The ready classifier, and the detector that is trained on public corpora."""

from irofeat.classifier._blend import Blend
from irofeat.classifier._detector import fetch_detector
from irofeat.classifier._irony_classifier import IronyClassifier

__all__ = ["Blend", "IronyClassifier", "fetch_detector"]
