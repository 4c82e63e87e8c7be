"""Ready unions of the transformers, and features per author."""

from irofeat.compose._author_vocabulary import AuthorVocabulary
from irofeat.compose._dask import apply_to_dask
from irofeat.compose._extra import as_fitted, as_given
from irofeat.compose._extract_features import extract_features
from irofeat.compose._irony_features import IronyFeatures
from irofeat.compose._label_use import depends_on_labels, may_keep_labels
from irofeat.compose._own_features import OwnFeatures
from irofeat.compose._passages import passages
from irofeat.compose._per_author import PerAuthor
from irofeat.compose._scaled_union import ScaledUnion

__all__ = [
    "AuthorVocabulary",
    "IronyFeatures",
    "OwnFeatures",
    "PerAuthor",
    "ScaledUnion",
    "apply_to_dask",
    "as_fitted",
    "as_given",
    "depends_on_labels",
    "extract_features",
    "may_keep_labels",
    "passages",
]
