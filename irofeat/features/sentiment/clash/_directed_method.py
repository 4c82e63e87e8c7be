"""The default method: praise of something unwelcome."""

import numpy as np
import pandas as pd

from irofeat.arrays import Segments, ratio, run_starts
from irofeat.corpus import Corpus, is_content
from irofeat.features._spans import Spans
from irofeat.features.sentiment._expressions import Modifiers, find_praise
from irofeat.features.sentiment.clash._background import NEGATIVE, POSITIVE, Background
from irofeat.features.sentiment.clash._pairs import NO_PAIRS, PairFinder
from irofeat.lexicons import Lexicon
from irofeat.utils import computed_once

#: A pair of at least this distance is a clash.
MIN_CLASH = 0.175
# A word that the list lacks is unwelcome below the first valence, wholly so at the second, and
# welcome from the third. All are counted from the middle of the scale.
_UNPLEASANT, _WORST, _PLEASANT = -0.8, -3.8, 2.0
# The norms know how a word feels, but not whether it names something that happens to people.
_TRUST_IN_NORMS = 0.7


class DirectedClashes:
    """The pairs of an evaluation and a situation in a corpus, given each token's valence."""

    def __init__(
        self,
        corpus: Corpus,
        evaluations: Lexicon,
        situations: Lexicon,
        background: Background | None,
        valence: np.ndarray,
    ) -> None:
        self.corpus, self.lists = corpus, (evaluations, situations)
        self.background, self.valence, self.modifiers = background, valence, Modifiers(corpus)
        self.praise = find_praise(corpus, evaluations, self.modifiers)
        # Most single texts praise nothing, and then their situations do not matter.
        self.pairs = self.finder.pairs() if len(self.praise.starts) else NO_PAIRS
        self.rows = corpus.segments.owner[self.pairs.evaluations.starts]
        self.distances = self.pairs.distances
        self.opposed = self.distances >= MIN_CLASH

    @computed_once
    def finder(self) -> PairFinder:
        corpus = self.corpus
        valence = np.nan_to_num(self.valence) * (corpus.is_word & ~corpus.is_negation)
        unlisted = _TRUST_IN_NORMS * ((valence - _UNPLEASANT) / (_WORST - _UNPLEASANT)).clip(0, 1)
        unlisted -= valence >= _PLEASANT
        if self.background is not None:
            disliked = _disliked(corpus, self.background)
            np.maximum(unlisted, disliked, out=unlisted, where=disliked > 0)
        return PairFinder(self.modifiers, self.praise, *self.lists, unlisted)

    def strongest(self, among: np.ndarray) -> Spans:
        """Return both sides of each text's strongest pair."""
        order = np.lexsort([-self.distances, self.rows])
        candidates = order[among[order]]
        best = self.pairs.select(candidates[run_starts(self.rows[candidates])])
        spans = best.evaluations.join(best.situations)
        return spans.select(spans.stops > spans.starts)

    def table(self) -> pd.DataFrame:
        praise, situations = self.pairs.evaluations, self.pairs.situations
        listed = situations._replace(stops=situations.stops * self.pairs.is_known)
        quoted = {"evaluation": praise, "target": self.finder.phrases(self.pairs), "listed": listed}
        table = {
            "row": self.rows,
            **{
                name: pd.Series(spans.quote(self.corpus), dtype=str)
                for name, spans in quoted.items()
            },
            "strength": praise.values,
            "unwelcome": situations.values,
            "link": self.pairs.links,
            "distance": self.distances,
            "opposed": self.opposed,
        }
        order = np.lexsort([-self.distances, self.rows])
        return pd.DataFrame(table).take(order).drop_duplicates(list(table)[:3], ignore_index=True)


def _disliked(corpus: Corpus, background: Background) -> np.ndarray:
    """Return each word's share of negative background texts, less its share of positive ones."""
    words = is_content(corpus).nonzero()[0]
    counts = background.look_up(corpus, words, Segments(np.ones_like(words)), np.zeros_like(words))
    shares = ratio(counts[:, NEGATIVE] - counts[:, POSITIVE], counts.sum(axis=1))
    return np.bincount(words, shares, len(corpus.type_ids))
