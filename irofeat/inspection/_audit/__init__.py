"""``audit``: what would flatter a model on a corpus."""

from irofeat.inspection._audit._audit import Audit, audit
from irofeat.inspection._audit._surface_rules import surface_rules

__all__ = ["Audit", "audit", "surface_rules"]
