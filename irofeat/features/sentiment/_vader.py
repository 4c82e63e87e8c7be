from collections.abc import Collection, Iterable
from typing import ClassVar

import numpy as np

from irofeat.arrays import ratio
from irofeat.corpus import Corpus, Kind
from irofeat.features._base import BaseTextTransformer
from irofeat.features._columns import Columns
from irofeat.features.sentiment._vader_rules import apply_rules


class VaderScores(BaseTextTransformer):
    """VADER's four scores, as vaderSentiment gives them for the normalised text.

    ``compound = s / sqrt(s ** 2 + 15)``, where ``s`` is the sum of the words' valences after
    VADER's rules for negation, boosters, capitals, *but* and punctuation. Words are matched in
    VADER's own way, so flooded words are not found.

    Parameters
    ----------
    lang : str or Language, default="en"
        English only.

    References
    ----------
    Hutto and Gilbert (2014); Ribeiro et al. (2022), section 4.1.7; Ducret et al. (2020),
    section 5.3.

    Examples
    --------
    >>> from irofeat import VaderScores
    >>> VaderScores().set_output(transform="pandas").fit_transform(["This isn't good!"])
         neg    neu  pos  compound
    0  0.574  0.426  0.0   -0.4015
    """

    source = "Ribeiro 4.1.7, Ducret 5.3"
    languages: ClassVar[Collection[str]] = ("en",)
    units = {"compound": "-1 to 1", "*": "share"}
    columns = {
        "neg": "VADER's negative share of the text",
        "neu": "VADER's neutral share of the text",
        "pos": "VADER's positive share of the text",
        "compound": "VADER's overall polarity: s / √(s² + 15) for the sum s of the valences",
    }

    def extract(self, corpus: Corpus) -> Columns:
        values, hits, _, n_words, n_exclamations, n_questions = apply_rules(corpus)
        emphasis = np.minimum(n_exclamations, 4) * 0.292
        emphasis += np.where(n_questions > 3, 0.96, n_questions * 0.18 * (n_questions > 1))
        total = hits.sum(values)
        total += np.sign(total) * emphasis

        positive = hits.sum((values + 1) * (values > 0))
        negative = hits.sum((1 - values) * (values < 0))
        neutral = n_words - hits.count(values != 0)
        shares = np.array(
            [
                negative + emphasis * (negative > positive),
                neutral,
                positive + emphasis * (positive > negative),
            ]
        )
        neg, neu, pos = _round(ratio(shares, shares[2] + shares[0] + shares[1]), 3)
        compound = _round(total / np.sqrt(total * total + 15), 4)
        return {"neg": neg, "neu": neu, "pos": pos, "compound": compound}

    def mark(self, corpus: Corpus) -> Columns:
        valences = apply_rules(corpus)
        per_chunk = np.bincount(valences.chunks, valences.values, len(corpus.chunks.ids))
        chunk_ends = (corpus.chunks.spelling[1].sizes - 1)[corpus.chunks.ids].cumsum()
        token_ends = corpus.per_token(corpus.vocabulary.n_characters).cumsum()
        values = per_chunk[chunk_ends.searchsorted(token_ends)]
        values[corpus.kinds == Kind.PUNCTUATION] = 0
        return {"neg": np.minimum(values, 0), "pos": np.maximum(values, 0), "compound": values}

    def _resources(self, code: str) -> Iterable[str]:
        return ["vaderSentiment"]


def _round(values: np.ndarray, digits: int) -> np.ndarray:
    """Round as Python does. NumPy scales first, which tips near-ties the other way."""
    rounded = values.round(digits)
    error = np.abs(values - rounded) * 10**digits
    is_near_tie = np.abs(error - 0.5) < 1e-6
    rounded[is_near_tie] = [round(value, digits) for value in values[is_near_tie].tolist()]
    return rounded
