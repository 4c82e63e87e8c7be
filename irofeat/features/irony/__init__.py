"""The devices by which writers signal irony."""

from irofeat.features.irony._markers import IronyMarkers
from irofeat.features.irony._tags import IronyTags

__all__ = ["IronyMarkers", "IronyTags"]
