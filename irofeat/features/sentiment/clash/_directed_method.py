"""The default method: praise of something unwelcome."""

from itertools import compress

import numpy as np
import pandas as pd

from irofeat.arrays import Segments, ratio, run_starts
from irofeat.corpus import Corpus, is_content
from irofeat.features._spans import Spans
from irofeat.features.sentiment._expressions import Modifiers, find_praise
from irofeat.features.sentiment.clash._background import NEGATIVE, POSITIVE, Background
from irofeat.features.sentiment.clash._cues import Cues, cue_weights, probability, read_cues
from irofeat.features.sentiment.clash._pairs import NO_PAIRS, as_phrases, find_pairs
from irofeat.features.sentiment.clash._reading import Reading
from irofeat.lexicons import Lexicon
from irofeat.utils import computed_once

#: A pair that is at least this likely is a clash.
MIN_CLASH = 0.3
# A word that the list lacks is unwelcome below the first valence, and wholly so at the second.
# Both are counted from the middle of the scale.
_UNPLEASANT = -0.8
_WORST = -3.8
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
        self.corpus = corpus
        self.lists = evaluations, situations
        self.background = background
        self.valence = valence
        self.modifiers = Modifiers(corpus)
        self.praise = find_praise(corpus, evaluations, self.modifiers)
        # Most single texts praise nothing, and then their situations do not matter.
        self.pairs = find_pairs(self.reading) if len(self.praise.starts) else NO_PAIRS
        self.rows = corpus.segments.owner[self.pairs.evaluations.starts]

    @computed_once
    def distances(self) -> np.ndarray:
        return probability(self.cues)

    @property
    def opposed(self) -> np.ndarray:
        return self.distances >= MIN_CLASH

    @computed_once
    def reading(self) -> Reading:
        corpus = self.corpus
        valence = np.nan_to_num(self.valence) * (corpus.is_word & ~corpus.denies)
        unlisted = _TRUST_IN_NORMS * ((valence - _UNPLEASANT) / (_WORST - _UNPLEASANT)).clip(0, 1)
        if self.background is not None:
            unlisted = np.maximum(unlisted, _disliked(corpus, self.background))
        return Reading(self.modifiers, self.praise, *self.lists, valence, unlisted)

    @computed_once
    def cues(self) -> Cues:
        if not len(self.rows):
            return dict.fromkeys(cue_weights(), np.zeros(0))
        return read_cues(self.reading, self.pairs)

    def strongest(self, among: np.ndarray) -> Spans:
        """Return both sides of each text's strongest pair."""
        order = np.lexsort([-self.distances, self.rows])
        candidates = order[among[order]]
        best = self.pairs.select(candidates[run_starts(self.rows[candidates])])
        return best.evaluations.join(best.targets)

    def table(self) -> pd.DataFrame:
        praise, targets = self.pairs
        quoted = {
            "evaluation": praise,
            "target": as_phrases(self.reading, self.pairs),
            "listed": targets._replace(stops=targets.stops * self.pairs.is_known),
        }
        words = {name: pd.Series(s.quote(self.corpus), dtype=str) for name, s in quoted.items()}
        table = {
            "row": self.rows,
            **words,
            "strength": praise.values,
            "unwelcome": targets.values,
            "link": probability(self.cues | dict.fromkeys(["strength", "unwelcome"], np.ones(1))),
            "cues": pd.Series(self._names_of_cues(), dtype=str),
            "distance": self.distances,
            "opposed": self.opposed,
        }
        order = np.lexsort([-self.distances, self.rows])
        return pd.DataFrame(table).take(order).drop_duplicates(list(table)[:3], ignore_index=True)

    def _names_of_cues(self) -> list[str]:
        """Name the cues that each pair has, of those that a pair has or lacks."""
        flags = {name: values for name, values in self.cues.items() if values.dtype == bool}
        return [", ".join(compress(flags, row)) for row in zip(*flags.values(), strict=True)]


def _disliked(corpus: Corpus, background: Background) -> np.ndarray:
    """Return each word's share of negative background texts, less its share of positive ones."""
    words = is_content(corpus).nonzero()[0]
    counts = background.look_up(corpus, words, Segments(np.ones_like(words)), np.zeros_like(words))
    shares = ratio(counts[:, NEGATIVE] - counts[:, POSITIVE], counts.sum(axis=1))
    return np.bincount(words, shares, len(corpus.type_ids))
