"""What the detector does beyond the weights that it has learned."""

from dataclasses import dataclass

import numpy as np

from irofeat.classifier._members import MemberScore
from irofeat.classifier._passage_means import PassageMeans
from irofeat.compose import ScaledUnion
from irofeat.features import BaseTextTransformer, IronyTags
from irofeat.utils import Stored


@dataclass
class Reading(Stored):
    """It reads a long text by its passages, and believes the writer's irony tags.

    Both are columns with a fixed weight, in log-odds, so the model stays linear.
    """

    #: A text with more words is long.
    max_words: int
    length_weight: float
    #: A fitted transformer, or None to be blind to tags.
    tags: IronyTags | None
    tag_weight: float

    def parts(
        self, features: ScaledUnion, members: list[MemberScore]
    ) -> list[tuple[str, BaseTextTransformer]]:
        means = "ironyfeatures", PassageMeans(features, members, self.max_words)
        return [means] if self.tags is None else [means, ("tags", self.tags)]

    def weights(self, learned: np.ndarray) -> np.ndarray:
        """Return a weight for each column of :meth:`parts`."""
        fixed = [self.length_weight] if self.tags is None else [self.length_weight, self.tag_weight]
        return np.hstack([learned, [fixed]])
