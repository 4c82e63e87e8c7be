"""``explain``: why a model gave a text its label."""

from irofeat.inspection._explain._explain import explain
from irofeat.inspection._explain._explanation import Explanation

__all__ = ["Explanation", "explain"]
