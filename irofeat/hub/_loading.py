"""Loading one exact version of a pretrained model."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from irofeat.hub._quiet import quietly
from irofeat.utils import import_extra

# A folder's weights and vocabulary. Saving the same model again rewrites its configuration.
_MODEL_FILES = ("*.safetensors", "pytorch_model*.bin", "tokenizer.json", "vocab*", "merges.txt")


def resolve_revision(name: str, revision: str | None) -> str:
    """Return the commit that a hub model's branch or tag is at, or the checksum of a folder."""
    if not Path(name).is_dir():
        return _commit_of(name, revision)
    if revision is not None:
        raise ValueError(f"{name} is a folder, which has no revisions. Leave revision at None.")
    paths = sorted(path for pattern in _MODEL_FILES for path in Path(name).glob(pattern))
    digests = (_digest(path, path.stat().st_mtime_ns, path.stat().st_size) for path in paths)
    return "sha256:" + hashlib.sha256(b"".join(digests)).hexdigest()[:16]


def is_folder_checksum(revision: str | None) -> bool:
    return revision is not None and revision.startswith("sha256:")


def load_pretrained(
    name: str, revision: str | None, auto_class: str, precision: str = "float32", **options: Any
) -> tuple[Any, Any]:
    """Return the tokenizer and the network of a resolved revision."""
    options["dtype"] = getattr(import_extra("torch", "neural"), precision)
    transformers = import_extra("transformers", "neural")
    pin = _pin(revision)
    with _naming_the_model(name):
        network, report = getattr(transformers, auto_class).from_pretrained(
            name, output_loading_info=True, **pin, **options
        )
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, **pin)
    unread = {*report["missing_keys"], *(key for key, *_ in report["mismatched_keys"])}
    _check_weights(name, network, unread, has_new_head="num_labels" in options)
    # Padding on the left would move a text's positions with the length of its batch.
    tokenizer.padding_side = "right"
    return tokenizer, network


@lru_cache(maxsize=32)
def load_config(name: str, revision: str | None) -> Any:
    """Return the configuration of a resolved revision, without loading its weights."""
    transformers = import_extra("transformers", "neural")
    with _naming_the_model(name):
        return transformers.AutoConfig.from_pretrained(name, **_pin(revision))


def count_layers(name: str) -> int:
    """Return how many blocks a model has."""
    return load_config(name, resolve_revision(name, None)).num_hidden_layers


def most_tokens(tokenizer: Any, config: Any) -> int:
    """Return how many tokens a model can read."""
    limit = tokenizer.model_max_length
    # Some tokenizers state no limit. RoBERTa reserves two of its positions.
    if limit > getattr(config, "max_position_embeddings", limit) > 0:
        return config.max_position_embeddings - 2
    return limit


def _pin(revision: str | None) -> dict[str, str]:
    return {} if is_folder_checksum(revision) else {"revision": revision or "main"}


def _check_weights(name: str, network: Any, unread: set[str], *, has_new_head: bool) -> None:
    """Refuse a model for which transformers made up weights, other than those to be trained."""
    has_head = network.base_model is not network
    if has_head and has_new_head:
        unread = {key for key in unread if key.startswith(f"{network.base_model_prefix}.")}
    if has_new_head or not has_head:
        # A pooler only feeds a head.
        unread = {key for key in unread if "pooler." not in key}
    if unread:
        kind = "trained sequence classifier" if has_head and not has_new_head else "whole model"
        raise ValueError(
            f"{name} is not a {kind}: it lacks {len(unread)} weights, such as {min(unread)}, "
            "which would be random. Choose another as model."
        )


@lru_cache(maxsize=32)
def _commit_of(name: str, revision: str | None) -> str:
    hub = import_extra("huggingface_hub", "neural")
    with _naming_the_model(name):
        # The cache keeps each file as snapshots/<commit>/<file>, and serves it offline too.
        return Path(hub.hf_hub_download(name, "config.json", revision=revision)).parent.name


@lru_cache(maxsize=256)
def _digest(path: Path, *unless_changed: int) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


@contextmanager
def _naming_the_model(name: str) -> Iterator[None]:
    try:
        with quietly():
            yield
    except (OSError, ValueError) as error:
        raise OSError(
            f"Could not load the model {name!r}. Give a name on huggingface.co that this machine "
            f"can reach, or a saved model's folder.\n{error}"
        ) from error
