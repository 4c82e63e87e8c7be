"""Which kind of number a device should compute in."""

from typing import Any

from irofeat.utils import check_choice, import_extra

_AMPERE = 8
# The architectures whose vectors were measured to keep a cosine of 0.999. ModernBERT's and
# DeBERTa's do not.
_ACCURATE_IN_BFLOAT16 = frozenset("bert distilbert mpnet roberta xlm-roberta".split())


def check_device(device: str) -> Any:
    """Return the torch device of that name, unless this machine lacks it."""
    torch = import_extra("torch", "neural")
    place = torch.device(device)
    if place.type == "cuda" and not torch.cuda.is_available():
        raise ValueError(f"device={device!r}, but torch finds no GPU. Use device='cpu'.")
    return place


def resolve_precision(precision: str, device: str, model_type: str) -> str:
    """Return ``"float32"`` or ``"bfloat16"``; for ``"auto"``, the second if fast and accurate."""
    check_choice("precision", precision, ["auto", "float32", "bfloat16"])
    place = check_device(device)
    if precision != "auto":
        return precision
    is_suited = model_type in _ACCURATE_IN_BFLOAT16 and _computes_bfloat16(place)
    return "bfloat16" if is_suited else "float32"


def _computes_bfloat16(place: Any) -> bool:
    """Other devices accept bfloat16 too, but emulate it slowly."""
    torch = import_extra("torch", "neural")
    if place.type == "cuda":
        return torch.cuda.get_device_capability(place)[0] >= _AMPERE
    return place.type == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16", False)
