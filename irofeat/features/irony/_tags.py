from dataclasses import replace
from typing import Any

import numpy as np

from irofeat.arrays import lines_at
from irofeat.corpus import Conversation, Corpus, Language, TextRules, as_language
from irofeat.features._base import BaseTextTransformer
from irofeat.features._columns import Columns
from irofeat.features._spans import Spans


class IronyTags(BaseTextTransformer):
    """Count the tags by which writers say that they are ironic, such as ``#sarcasm`` and ``/s``.

    These are the tags that every other feature is blind to. The ``/s`` of ``10 km/s`` is none, nor
    is the ``#not`` of ``I am #not going``. Use the column to count tagged texts or to label by
    them. Keep it out of a model: corpora are collected by these tags, so it gives the label away.

    It needs the texts as they were written. A :class:`Corpus` has already lost its tags.

    Parameters
    ----------
    lang : str or Language, default="en"
        Any language. Its ``irony_tags`` are the ones that count.

    Attributes
    ----------
    tags_ : tuple of str
        The tags that count.

    References
    ----------
    Van Hee et al. (2018) and Ghosh et al. (2020) collected their corpora by such tags.

    Examples
    --------
    >>> from irofeat import IronyTags
    >>> IronyTags().fit_transform(["What a bargain /s", "It does 10 km/s"]).tolist()
    [[1.0], [0.0]]
    """

    source = "Van Hee et al. 2018"
    units = {"*": "count"}
    columns = {"irony_tags": "Tags such as #sarcasm and /s, which other features do not see"}

    def learn(self, corpus: Corpus, y: np.ndarray | None) -> None:
        self.tags_ = as_language(self.lang).removed_tags

    def extract(self, corpus: Corpus) -> Columns:
        rows = self._places(corpus)[0]
        return {"irony_tags": np.bincount(rows, minlength=len(corpus))}

    def mark(self, corpus: Corpus) -> Columns:
        return {"irony_tags": self.find(corpus)["irony_tags"].shares(corpus)}

    def find(self, corpus: Corpus) -> dict[str, Spans]:
        rows, starts, ends = self._places(corpus)
        # With the texts laid end to end, one search finds the tokens of all tags.
        origins = corpus.n_characters.cumsum() - corpus.n_characters
        token_starts, token_ends = corpus.spans.T + corpus.segments.spread(origins)
        firsts = token_ends.searchsorted(origins[rows] + starts, "right")
        stops = token_starts.searchsorted(origins[rows] + ends)
        return {"irony_tags": Spans.between(firsts, stops)}

    def _places(self, corpus: Corpus) -> np.ndarray:
        """Return the row of each tag, and its start and end in the normalised text."""
        tags = self.tags_ if hasattr(self, "tags_") else as_language(self.lang).removed_tags
        rules = TextRules(Language(corpus.language.code, irony_tags=tags))
        chunks = corpus.chunks
        cues = [cue.start() for cue in rules.tag_cue.finditer(chunks.lines)]
        is_cued = np.isin(chunks.ids, lines_at(chunks.lines, cues))
        rows = chunks.segments.count(is_cued).nonzero()[0]
        found = [
            (row, *place)
            for row, text in zip(rows.tolist(), chunks.texts_at(rows), strict=True)
            for place in rules.find_tags(text)
        ]
        return np.array(found, np.intp).reshape(-1, 3).T

    def _language(self) -> Language:
        return replace(as_language(self.lang), irony_tags=())

    def _read(self, X: Any, language: Language) -> Corpus:
        # A conversation's own analysis has lost the tags.
        return Corpus.of(X.texts if isinstance(X, Conversation) else X, language)
