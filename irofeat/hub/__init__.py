"""Pretrained models from huggingface.co or a folder: loading them, and running them fast."""

from irofeat.hub._batches import batches_by_length, count_tokens
from irofeat.hub._freezing import FrozenLowerLayers
from irofeat.hub._layers import drop_layers_above, pool, read_layer, states_at
from irofeat.hub._loading import (
    count_layers,
    is_folder_checksum,
    load_config,
    load_pretrained,
    most_tokens,
    resolve_revision,
)
from irofeat.hub._precision import check_device, resolve_precision
from irofeat.hub._texts import CHARACTERS_PER_TOKEN, LINK, prepare_for_model
from irofeat.hub._windows import Windows, cut_into_windows

__all__ = [
    "CHARACTERS_PER_TOKEN",
    "LINK",
    "FrozenLowerLayers",
    "Windows",
    "batches_by_length",
    "check_device",
    "count_layers",
    "count_tokens",
    "cut_into_windows",
    "drop_layers_above",
    "is_folder_checksum",
    "load_config",
    "load_pretrained",
    "most_tokens",
    "pool",
    "prepare_for_model",
    "read_layer",
    "resolve_precision",
    "resolve_revision",
    "states_at",
]
