"""Which kind of number a device should compute in."""

from typing import Any

from irofeat.utils import check_choice, import_extra

_AMPERE = 8


def check_device(device: str) -> Any:
    """Return the torch device of that name, unless this machine lacks it."""
    torch = import_extra("torch", "neural")
    place = torch.device(device)
    if place.type == "cuda" and not torch.cuda.is_available():
        raise ValueError(f"device={device!r}, but torch finds no GPU. Use device='cpu'.")
    return place


def resolve_precision(precision: str, device: str) -> str:
    """Return ``"float32"`` or ``"bfloat16"``; for ``"auto"``, the faster on that device."""
    check_choice("precision", precision, ["auto", "float32", "bfloat16"])
    place = check_device(device)
    if precision != "auto":
        return precision
    return "bfloat16" if _computes_bfloat16(place) else "float32"


def _computes_bfloat16(place: Any) -> bool:
    """Other devices accept bfloat16 too, but emulate it slowly."""
    torch = import_extra("torch", "neural")
    if place.type == "cuda":
        return torch.cuda.get_device_capability(place)[0] >= _AMPERE
    return place.type == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16", False)
