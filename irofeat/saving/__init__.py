"""Models in files that hold no code, and that later releases of any library can open."""

from irofeat.saving._files import load_model, save_model

__all__ = ["load_model", "save_model"]
