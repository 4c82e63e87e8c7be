"""Features of a text against the turns before it."""

from irofeat.features.context._congruity import Congruity
from irofeat.features.context._vad_congruity import VadCongruity

__all__ = ["Congruity", "VadCongruity"]
