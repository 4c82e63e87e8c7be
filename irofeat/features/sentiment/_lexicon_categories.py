from collections.abc import Iterable, Mapping

import numpy as np
from scipy import sparse

from irofeat.arrays import Segments, ratio
from irofeat.corpus import Corpus, Language
from irofeat.features._base import BaseTextTransformer
from irofeat.features._spans import Spans
from irofeat.lexicons import (
    Lexicon,
    as_lexicon,
    builtin_cues,
    category_weights,
    cues_resource,
    warn_if_unused,
)
from irofeat.utils import DEFAULT_LANG


class LexiconCategories(BaseTextTransformer):
    """The share of a text's words in each category of a dictionary, as LIWC gives it.

    ``words in the category / words``, from 0 to 1. A phrase counts for each of its words, and
    a term with a value other than 1 is weighted by it. The words inside hashtags count as
    words, and so do emoji and other tokens that the dictionary lists.

    Parameters
    ----------
    lang : str or Language, default="en"
        Any language with a lexicon of your own; lemmas are tried in English, Dutch and Italian.
    lexicon : Lexicon, optional
        One column per category, such as ``Lexicon.read("LIWC2015.dic")``. LIWC itself is sold
        under licence, so the default is irofeat's own, model-labelled cues of irony:
        ``praise``, ``thanks``, ``interjection``, ``certainty``, ``hyperbole``, ``formula``
        (*who knew*) and ``hassle`` (*traffic*).

    References
    ----------
    Ducret et al. (2020), section 5.1; for the cues, Maladry et al. (2023), section 8.1.

    Examples
    --------
    >>> from irofeat import Lexicon, LexiconCategories
    >>> lexicon = Lexicon({"glad*": {"joy": 1}, "fed up": {"anger": 1}})
    >>> categories = LexiconCategories(lexicon=lexicon).set_output(transform="pandas")
    >>> categories.fit_transform(["Gladly, yet fed up"])
        joy  anger
    0  0.25    0.5
    """

    source = "Ducret 5.1"
    needs = "Your own lexicon, for a language other than en, nl or it"
    units = {"*": "share"}
    columns = {"<category>": "Words in the category / words (model-labelled cues by default)"}

    def __init__(
        self, *, lang: str | Language = DEFAULT_LANG, lexicon: Lexicon | None = None
    ) -> None:
        self.lang = lang
        self.lexicon = lexicon

    def learn(self, corpus: Corpus, y: np.ndarray | None) -> None:
        lexicon = corpus.language.categories if self.lexicon is None else self.lexicon
        self.lexicon_ = None if lexicon is None else as_lexicon(lexicon, "lexicon")
        if self.lexicon_ is not None:
            warn_if_unused(self.lexicon_.name or "lexicon", self.lexicon_, corpus, by_sense=False)

    def extract(self, corpus: Corpus) -> np.ndarray:
        tokens, weights = self._hits(corpus)
        n_words = corpus.is_word + corpus.per_token(corpus.vocabulary.hashtag_parts.segments.sizes)
        n_words[tokens] = np.maximum(n_words[tokens], 1)
        per_text = Segments(np.bincount(corpus.segments.owner[tokens], minlength=len(corpus)))
        totals = per_text.matrix(np.arange(len(tokens)), len(tokens)) @ weights
        return ratio(totals.toarray(), corpus.segments.sum(n_words)[:, None])

    def find(self, corpus: Corpus) -> Mapping[str, Spans]:
        lexicon = self._open()
        hits = lexicon.match(corpus, by_sense=False)
        n_words = np.nan_to_num(lexicon.values[hits.entries].T) * hits.widths
        return {name: Spans.of_matches(hits, n_words[i]) for i, name in enumerate(lexicon.columns)}

    def locate(self, corpus: Corpus) -> sparse.csr_matrix:
        tokens, weights = self._hits(corpus)
        per_token = Segments(np.bincount(tokens, minlength=len(corpus.type_ids)))
        return abs(per_token.matrix(np.arange(len(tokens)), len(tokens)) @ weights)

    def describe_columns(self) -> Mapping[str, str]:
        note = " (model-labelled)" if self.lexicon_ is None else ""
        return {
            name: f"Share of words in the category {name}{note}" for name in self._open().columns
        }

    def _open(self) -> Lexicon:
        return builtin_cues(self.language_.code) if self.lexicon_ is None else self.lexicon_

    def _hits(self, corpus: Corpus) -> tuple[np.ndarray, sparse.csr_matrix]:
        """Return every matched token, in order, and its weight in each category."""
        lexicon = self._open()
        matches = lexicon.match(corpus, by_sense=False)
        spans = Segments(matches.widths)
        tokens = spans.ranges(matches.tokens)
        return tokens, category_weights(lexicon)[spans.spread(matches.entries)]

    def _language_parts(self) -> tuple[str, ...]:
        return ("categories",) if self.lexicon is None else ()

    def _reads_word_lists(self) -> bool:
        return True

    def _resources(self, code: str) -> Iterable[str]:
        return [cues_resource(code)] if self.lexicon_ is None else []
