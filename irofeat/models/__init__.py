"""The weighted vote, SVM, feature selectors and networks of the four papers."""

from irofeat.models._hybrid import HybridNetworkClassifier
from irofeat.models._mutual_information import MutualInformationSelector
from irofeat.models._shap import ShapSelector
from irofeat.models._svm import RbfSVM
from irofeat.models._transformer import TransformerClassifier
from irofeat.models._vote import F1WeightedVote

__all__ = [
    "F1WeightedVote",
    "HybridNetworkClassifier",
    "MutualInformationSelector",
    "RbfSVM",
    "ShapSelector",
    "TransformerClassifier",
]
