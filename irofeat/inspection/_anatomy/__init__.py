"""Taking a model apart, and ``describe_features``."""

from irofeat.inspection._anatomy._columns import ColumnSource, is_numeric, trace_columns
from irofeat.inspection._anatomy._describe import describe_features
from irofeat.inspection._anatomy._steps import (
    apply_steps,
    language_code,
    models_within,
    picks_columns,
    readers_in,
    split_model,
    steps_of,
    unwrap,
)

__all__ = [
    "ColumnSource",
    "apply_steps",
    "describe_features",
    "is_numeric",
    "language_code",
    "models_within",
    "picks_columns",
    "readers_in",
    "split_model",
    "steps_of",
    "trace_columns",
    "unwrap",
]
