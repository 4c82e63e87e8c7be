from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from irofeat.corpus import Corpus, Language
from irofeat.features._base import BaseTextTransformer
from irofeat.features._columns import Columns
from irofeat.features._spans import Spans
from irofeat.lexicons import LexiconsLike, Matches, choose_lexicons, lexicon_resources, polar_hits
from irofeat.utils import DEFAULT_LANG

_MEANINGS = {
    "positive": "Hits with a polarity above 0",
    "negative": "Hits with a polarity below 0",
    "neutral": "Hits with a polarity of 0",
    "score": "Sum of the polarities of the hits",
}


class LexiconSentiment(BaseTextTransformer):
    """Count positive, negative and neutral terms, and add up their polarities, per lexicon.

    Terms are words, phrases, emoji and emoticons, matched as :class:`~irofeat.Lexicon`
    describes. A negation reverses the words that it denies, mostly among the next three tokens of
    its clause, but not emoji or emoticons. A denied superlative keeps 15% of its strength.

    Parameters
    ----------
    lang : str or Language, default="en"
        English, Dutch or Italian; any language with lexicons and ``negations`` of your own.
    lexicons : dict, list, Lexicon or str, optional
        Replaces the built-in lexicons, which can be named in it: ``"pattern"`` (-1 to 1),
        ``"vader"`` (-4 to 4, English only) and ``"emoji"`` (-1 to 1, model-labelled). A lexicon
        with a ``scale`` is mapped to -1 to 1.

    References
    ----------
    Maladry et al. (2023), section 5.1.

    Examples
    --------
    >>> from irofeat import Lexicon, LexiconSentiment
    >>> mine = Lexicon({"fun": 2, "late": -1})
    >>> sentiment = LexiconSentiment(lexicons={"mine": mine}).set_output(transform="pandas")
    >>> sentiment.fit_transform(["Late again, so fuuun", "not fun"])
       mine_positive  mine_negative  mine_neutral  mine_score
    0            1.0            1.0           0.0         1.0
    1            0.0            1.0           0.0        -2.0
    """

    source = "Maladry 5.1"
    needs = "Your own lexicons and negations, for a language other than en, nl or it"
    language_parts = ("lexicons", "negations")
    units = {"*_score": "sum", "*": "count"}
    columns = {f"<lexicon>_{column}": meaning for column, meaning in _MEANINGS.items()}

    def __init__(
        self, *, lang: str | Language = DEFAULT_LANG, lexicons: LexiconsLike = None
    ) -> None:
        self.lang = lang
        self.lexicons = lexicons

    def learn(self, corpus: Corpus, y: np.ndarray | None) -> None:
        self.lexicons_ = choose_lexicons(self.lexicons, corpus)

    def extract(self, corpus: Corpus) -> np.ndarray:
        sums = [hits.segments.sum(values) for _, hits, values in self._per_hit(corpus)]
        return np.array(sums, np.float32).T

    def mark(self, corpus: Corpus) -> Columns:
        return {
            name: hits.on_tokens(corpus, values) for name, hits, values in self._per_hit(corpus)
        }

    def find(self, corpus: Corpus) -> Mapping[str, Spans]:
        return {
            name: Spans.of_matches(hits, values) for name, hits, values in self._per_hit(corpus)
        }

    def describe_columns(self) -> Mapping[str, str]:
        return {
            f"{name}_{column}": f"{meaning} in the {name} lexicon"
            + (", which is model-labelled" if source == "emoji" else "")
            for name, source in self.lexicons_.items()
            for column, meaning in _MEANINGS.items()
        }

    def _per_hit(self, corpus: Corpus) -> Iterator[tuple[str, Matches, np.ndarray]]:
        for name, source in self.lexicons_.items():
            hits, scores = polar_hits(source, corpus)
            yield f"{name}_positive", hits, scores > 0
            yield f"{name}_negative", hits, scores < 0
            yield f"{name}_neutral", hits, scores == 0
            yield f"{name}_score", hits, np.where(np.isnan(scores), 0, scores)

    def _reads_word_lists(self) -> bool:
        return True

    def _resources(self, code: str) -> Iterable[str]:
        return lexicon_resources(self.lexicons_.values(), code)
