"""The devices by which writers signal irony."""

from irofeat.features.irony._markers import IronyMarkers

__all__ = ["IronyMarkers"]
