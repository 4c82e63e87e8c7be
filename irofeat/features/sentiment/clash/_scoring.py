"""How pleasant each token is, and how favourable each background text."""

from collections.abc import Callable
from typing import Any

import numpy as np

from irofeat.arrays import ratio
from irofeat.corpus import Corpus
from irofeat.languages import PROFILES
from irofeat.lexicons import Lexicon, vad_hits

# From this far on, a word that no lexicon holds counts towards the polarity of its text.
_POLAR_VALENCE = 1.5
# A text whose polarities add up to no more than this is neutral.
_NEUTRAL_SUM = 0.2


def token_valence(norms: Lexicon | None, corpus: Corpus) -> np.ndarray:
    """Return each token's valence minus the middle of the scale, or NaN."""
    if norms is None and corpus.language.code not in PROFILES:
        return np.full(len(corpus.type_ids), np.nan)
    hits, values = vad_hits(norms, corpus)
    rated = ~np.isnan(values[:, 0])
    total = hits.on_tokens(corpus, np.where(rated, values[:, 0] - 5, 0.0))
    return ratio(total, hits.on_tokens(corpus, rated), np.nan)


def score_texts(corpus: Corpus, polarity: np.ndarray, valence: np.ndarray) -> np.ndarray:
    """Add up each text's polarities, with the valence of strong words that no lexicon holds."""
    implied = np.where(np.abs(valence) >= _POLAR_VALENCE, valence / 4, 0.0)
    implied[corpus.is_negated] *= -1
    implied[corpus.is_negation] = 0
    sums = corpus.segments.sum(np.where(np.isnan(polarity), implied, polarity))
    return sums * (np.abs(sums) > _NEUTRAL_SUM)


def score_with(scorer: Callable[[list[str]], Any], background: Corpus) -> np.ndarray:
    """Return what a user's scorer makes of each text."""
    scores = np.asarray(scorer(list(background.texts)))
    is_usable = scores.shape == (len(background),) and scores.dtype.kind in "iuf"
    if not is_usable or not np.isfinite(scores).all():
        raise ValueError(
            f"scorer must return one finite number for each of the {len(background):,} texts, "
            f"below 0 for a negative one; got {scores!r:.80} of shape {scores.shape}."
        )
    return scores.astype(np.float64)
