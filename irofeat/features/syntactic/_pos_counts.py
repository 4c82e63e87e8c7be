from collections.abc import Mapping

import numpy as np

from irofeat.corpus import Corpus, Language, Pos
from irofeat.features._base import BaseTextTransformer, Columns
from irofeat.utils._validation import check_choices

# Each statistic is the count, capped.
_STATS = {
    "present": (1, "Whether there is any token"),
    "ternary": (2, "0, 1, or 2 for two or more tokens"),
    "count": (np.inf, "Number of tokens"),
}


class PosCounts(BaseTextTransformer):
    """Count Universal POS tags.

    Each tag gives three columns: ``min(count, 1)``, ``min(count, 2)`` and ``count``.

    Parameters
    ----------
    lang : str or Language, default="en"
        English, Dutch or Italian.
    tags : list of str, optional
        The tags to count, such as ``["ADJ", "ADV"]``. All 17 by default.
    stats : list of {"present", "ternary", "count"}, default=all three
        The columns of each tag.

    References
    ----------
    Maladry et al. (2023), section 5.1; Ribeiro et al. (2022), section 4.1.6.

    Examples
    --------
    >>> from irofeat import PosCounts
    >>> counts = PosCounts(tags=["ADJ"]).set_output(transform="pandas")
    >>> counts.fit_transform(["What a nice, warm and sunny day"])
       ADJ_present  ADJ_ternary  ADJ_count
    0          1.0          2.0        3.0
    """

    source = "Maladry 5.1, Ribeiro 4.1.6"
    languages = ("en", "nl", "it")

    def __init__(
        self,
        *,
        lang: str | Language = "en",
        tags: list[str] | None = None,
        stats: tuple[str, ...] = ("present", "ternary", "count"),
    ) -> None:
        self.lang = lang
        self.tags = tags
        self.stats = stats

    def learn(self, corpus: Corpus, y: np.ndarray | None) -> None:
        tags = sorted(Pos.NAMES) if self.tags is None else self.tags
        self.tags_ = check_choices("tags", tags, sorted(Pos.NAMES))
        self.stats_ = check_choices("stats", self.stats, _STATS)

    def extract(self, corpus: Corpus) -> np.ndarray:
        counts = corpus.segments.histogram(corpus.pos, len(Pos.NAMES))
        counts = counts[:, list(map(Pos.NAMES.index, self.tags_))].astype(np.float32)
        capped = np.empty((*counts.shape, len(self.stats_)), np.float32)
        for index, stat in enumerate(self.stats_):
            np.minimum(counts, _STATS[stat][0], out=capped[..., index])
        return capped.reshape(len(corpus), counts.shape[1] * len(self.stats_))

    def mark(self, corpus: Corpus) -> Columns:
        return {
            f"{tag}_{stat}": corpus.pos == Pos.NAMES.index(tag)
            for tag in self.tags_
            for stat in self.stats_
        }

    def describe_columns(self) -> Mapping[str, str]:
        return {
            f"{tag}_{stat}": f"{_STATS[stat][1]} tagged {tag}"
            for tag in self.tags_
            for stat in self.stats_
        }
