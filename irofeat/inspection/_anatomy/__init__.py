"""Taking a model apart, and ``describe_features``."""

from irofeat.inspection._anatomy._columns import ColumnSource, is_numeric, trace_columns
from irofeat.inspection._anatomy._describe import describe_features
from irofeat.inspection._anatomy._steps import (
    adjusted_model,
    apply_steps,
    language_of,
    models_within,
    parts_of,
    picks_columns,
    pos_label_of,
    readers_in,
    split_extractor,
    split_model,
    unwrap,
)

__all__ = [
    "ColumnSource",
    "adjusted_model",
    "apply_steps",
    "describe_features",
    "is_numeric",
    "language_of",
    "models_within",
    "parts_of",
    "picks_columns",
    "pos_label_of",
    "readers_in",
    "split_extractor",
    "split_model",
    "trace_columns",
    "unwrap",
]
