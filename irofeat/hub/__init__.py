"""Pretrained models from huggingface.co or a folder: loading them, and what they read."""

from irofeat.hub._texts import LINK, prepare_for_model

__all__ = ["LINK", "prepare_for_model"]
