"""Pretrained models from huggingface.co or a folder: loading them, and what they read."""

from irofeat.hub._loading import is_folder_checksum, load_pretrained, most_tokens, resolve_revision
from irofeat.hub._texts import LINK, prepare_for_model

__all__ = [
    "LINK",
    "is_folder_checksum",
    "load_pretrained",
    "most_tokens",
    "prepare_for_model",
    "resolve_revision",
]
