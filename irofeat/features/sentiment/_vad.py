from collections.abc import Iterable, Mapping

import numpy as np

from irofeat.corpus import Corpus, Language
from irofeat.features._base import BaseTextTransformer
from irofeat.features._columns import Columns
from irofeat.features._spans import Spans
from irofeat.lexicons import DIMENSIONS, Lexicon, choose_norms, norms_resources, vad_hits
from irofeat.utils import DEFAULT_LANG

_MIDDLE = 5.0


class VadScores(BaseTextTransformer):
    """Mean valence, arousal and dominance of a text's words and emoji, from 1 to 9.

    Terms are matched by form and then by lemma, as :class:`~irofeat.Lexicon` describes.
    Negation changes nothing. A text without a match gets 5, the middle of the scale.

    Parameters
    ----------
    lang : str or Language, default="en"
        English, Dutch or Italian; any language with norms of your own.
    norms : Lexicon, optional
        With columns named valence, arousal and dominance, on any scale: for example
        ``fetch_lexicon("warriner")``. The default is irofeat's own, model-labelled norms.

    References
    ----------
    Ducret et al. (2020), section 5.2.

    Examples
    --------
    >>> from irofeat import Lexicon, VadScores
    >>> norms = Lexicon({"holiday": {"valence": 7, "arousal": 4, "dominance": 5.5}}, scale=(1, 7))
    >>> VadScores(norms=norms).fit_transform(["No holidays", "Nothing"]).tolist()
    [[9.0, 5.0, 7.0, 0.5], [5.0, 5.0, 5.0, 0.0]]
    """

    source = "Ducret 5.2"
    needs = "Your own norms, for a language other than en, nl or it"
    language_parts = ("norms",)
    units = {"coverage": "share", "*": "1 to 9"}
    columns = {
        "valence": "Mean pleasantness of the matched terms, 1 to 9",
        "arousal": "Mean excitement of the matched terms, 1 to 9",
        "dominance": "Mean sense of control of the matched terms, 1 to 9",
        "coverage": "Words found in the norms / words",
    }

    def __init__(
        self, *, lang: str | Language = DEFAULT_LANG, norms: Lexicon | None = None
    ) -> None:
        self.lang = lang
        self.norms = norms

    def learn(self, corpus: Corpus, y: np.ndarray | None) -> None:
        self.norms_ = choose_norms(self.norms, corpus)

    def extract(self, corpus: Corpus) -> np.ndarray:
        covered = vad_hits(self.norms_, corpus)[0].covered(corpus)
        coverage = corpus.segments.mean(covered, corpus.is_word)
        return np.column_stack([mean_vad(self.norms_, corpus), coverage])

    def mark(self, corpus: Corpus) -> Columns:
        return mark_vad(self.norms_, corpus)

    def find(self, corpus: Corpus) -> Mapping[str, Spans]:
        hits, ratings = vad_hits(self.norms_, corpus)
        ratings = np.nan_to_num(ratings.T)
        found = {name: Spans.of_matches(hits, ratings[i]) for i, name in enumerate(DIMENSIONS)}
        return found | {"coverage": Spans.of_tokens(hits.covered(corpus) & corpus.is_word)}

    def describe_columns(self) -> Mapping[str, str]:
        return {name: text + norms_note(self.norms_) for name, text in self.columns.items()}

    def _reads_word_lists(self) -> bool:
        return True

    def _resources(self, code: str) -> Iterable[str]:
        return norms_resources(code) if self.norms_ is None else []


def mean_vad(norms: Lexicon | None, corpus: Corpus, tokens: np.ndarray | None = None) -> np.ndarray:
    """Return each text's three means, over all its tokens or the marked ones."""
    hits, values = vad_hits(norms, corpus)
    counted = ~np.isnan(values.T) & (True if tokens is None else tokens[hits.tokens])
    means = [hits.segments.mean(*pair, _MIDDLE) for pair in zip(values.T, counted, strict=True)]
    return np.column_stack(means)


def mark_vad(norms: Lexicon | None, corpus: Corpus) -> Columns:
    """Weigh each token by its distance from the middle of the scale."""
    hits, values = vad_hits(norms, corpus)
    distances = np.nan_to_num(values.T - _MIDDLE)
    return {name: hits.on_tokens(corpus, distances[i]) for i, name in enumerate(DIMENSIONS)}


def norms_note(norms: Lexicon | None) -> str:
    return " (model-labelled norms)" if norms is None else ""
