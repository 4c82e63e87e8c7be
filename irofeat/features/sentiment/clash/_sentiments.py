"""The implicit and the explicit sentiment of each target."""

from typing import NamedTuple

import numpy as np

from irofeat.arrays import ratio
from irofeat.corpus import Corpus, is_content
from irofeat.features.sentiment.clash._background import (
    NEGATIVE,
    NEUTRAL,
    POSITIVE,
    Background,
    polarity_classes,
)
from irofeat.features.sentiment.clash._targets import Targets
from irofeat.languages import Pos

# A word this far from the middle of the 1 to 9 scale is wholly positive or negative.
_FULL_VALENCE = 2.0


class Sentiments(NamedTuple):
    """Per target: two (positive, neutral, negative) distributions, each all 0 if unknown."""

    implicit: np.ndarray
    explicit: np.ndarray
    n_texts: np.ndarray

    @property
    def distance(self) -> np.ndarray:
        scale = np.linalg.norm(self.implicit, axis=1) * np.linalg.norm(self.explicit, axis=1)
        cosine = ratio((self.implicit * self.explicit).sum(axis=1), scale, 1.0)
        # Equal distributions must give 0 and not a rounding error.
        return (1 - cosine).round(12)

    @property
    def opposed(self) -> np.ndarray:
        said = self.explicit[:, POSITIVE] - self.explicit[:, NEGATIVE]
        is_positive, _, is_negative = (self.implicit > 0.5).T
        return (is_negative & (said > 0)) | (is_positive & (said < 0))


def weigh_targets(
    corpus: Corpus,
    targets: Targets,
    background: Background,
    polarity: np.ndarray,
    valence: np.ndarray,
) -> Sentiments:
    """Find both sentiments, given each token's polarity and its valence minus 5, or NaN."""
    content = is_content(corpus)[targets.tokens]
    tokens, words = targets.tokens[content], targets.segments.select(content)
    # The most charged word, or the last of several, stays however far a target is shortened.
    charge = np.nan_to_num(np.abs(valence[tokens]))
    places = words.max(words.position * (charge == words.spread(words.max(charge))))
    anchors = tokens[words.offsets[:-1] + places]

    counts = background.look_up(corpus, tokens, words, places)
    n_texts = counts.sum(axis=1)
    implicit = np.where(n_texts[:, None] > 0, _shares(counts), _from_valence(valence[anchors]))
    denied = _is_denied(corpus, polarity)[anchors]
    implicit[denied] = implicit[denied, ::-1]

    # Words outside the lexicons go to a fourth class, which is dropped.
    classes = np.where(np.isnan(polarity), 3, polarity_classes(np.nan_to_num(polarity)))
    in_text = corpus.segments.histogram(classes, 4)[targets.rows(corpus)]
    outside = in_text - targets.segments.histogram(classes[targets.tokens], 4)
    return Sentiments(implicit, _shares(outside[:, :3]), n_texts)


def _shares(counts: np.ndarray) -> np.ndarray:
    return ratio(counts, counts.sum(axis=1, keepdims=True))


def _from_valence(valence: np.ndarray) -> np.ndarray:
    shares = np.empty((len(valence), 3))
    shares[:, POSITIVE] = (valence / _FULL_VALENCE).clip(0, 1)
    shares[:, NEGATIVE] = (-valence / _FULL_VALENCE).clip(0, 1)
    shares[:, NEUTRAL] = 1 - shares[:, POSITIVE] - shares[:, NEGATIVE]
    return np.nan_to_num(shares)


def _is_denied(corpus: Corpus, polarity: np.ndarray) -> np.ndarray:
    """Mark the negated tokens, but not the rain in "don't love rain" or "not in the rain"."""
    takes = corpus.is_negated & ((np.abs(polarity) > 0) | (corpus.pos == Pos.ADP))
    return corpus.is_negated & ~corpus.segments.shift(takes, 1) & ~corpus.segments.shift(takes, 2)
