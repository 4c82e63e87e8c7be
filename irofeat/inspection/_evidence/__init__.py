"""The words behind each feature, without a classifier."""

from irofeat.inspection._evidence._evidence import evidence
from irofeat.inspection._evidence._highlight import Highlights, highlight

__all__ = ["Highlights", "evidence", "highlight"]
