"""What transformers that wrap another transformer share."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy import sparse
from sklearn import config_context

from irofeat.corpus import Language, as_language
from irofeat.features._base import AnyBatch, BaseTextTransformer
from irofeat.features._columns import Matrix
from irofeat.utils import Stored


def call_for_matrix(method: Any, *arguments: Any) -> Matrix:
    """Call an inner transformer for a plain matrix, whatever output its owner is set to."""
    with config_context(transform_output="default"):
        values = method(*arguments)
    return sparse.csr_matrix(values) if sparse.issparse(values) else np.asarray(values, np.float32)


def lang_parameters(estimator: Any) -> dict[str, Any]:
    """Return each ``lang`` of irofeat's estimators within one, as ``set_params`` names it."""
    parameters = estimator.get_params()
    return {
        name: lang
        for name, lang in parameters.items()
        for owner, _, own_name in [name.rpartition("__")]
        if own_name == "lang" and isinstance(parameters.get(owner, estimator), Stored)
    }


def meanings_of(transformer: Any, n_columns: int) -> Mapping[str, str]:
    """Return the column names and meanings of any fitted transformer."""
    if isinstance(transformer, BaseTextTransformer):
        return transformer.describe_columns()
    try:
        return {str(name): str(name) for name in transformer.get_feature_names_out()}
    except AttributeError:
        return {f"x{index}": f"column {index}" for index in range(n_columns)}


class WrappingTransformer[Batch: AnyBatch](BaseTextTransformer[Batch]):
    """Takes its language from the wrapped transformer, and is sparse if that is."""

    transformer: Any
    sparse_output: bool
    is_sparse_: bool

    def _language(self) -> Language:
        if not hasattr(self.transformer, "get_params") or isinstance(self.transformer, type):
            raise TypeError(
                f"{type(self).__name__} needs a transformer, such as VaderScores(); "
                f"got {self.transformer!r}."
            )
        return as_language(next(iter(lang_parameters(self.transformer).values()), "en"))

    def _is_sparse(self) -> bool:
        return self.is_sparse_ and self.sparse_output
