"""Texts together with the turns that came before them."""

from typing import Any

import numpy as np

from irofeat.corpus._corpus import Corpus
from irofeat.corpus._input import MAX_CHARACTERS, read_context, read_texts
from irofeat.corpus._language import Language

#: In place of a number of turns back: the whole context as one text.
ALL_TURNS = -1


class Conversation:
    """A batch of texts and their contexts, as they were given.

    Attributes
    ----------
    texts : tuple of str
    contexts : list of tuple of str, or None
        Each text's earlier turns, oldest first. None if the input had no context field.
    """

    def __init__(self, X: Any, language: Language) -> None:
        self.language = language
        self.texts = X.texts if isinstance(X, Corpus) else read_texts(X)
        self.contexts = None if isinstance(X, Corpus) else read_context(X)
        self._given = {0: Corpus.of(X, language)} if isinstance(X, Corpus) else {}
        # Held here too, so that a batch too large for the memo is still analysed once.
        self._corpora = dict(self._given)

    def __len__(self) -> int:
        return len(self.texts)

    def turn(self, back: int) -> tuple[str, ...]:
        """Return each row's turn so many places before its text; empty where there is none."""
        if back == 0:
            return self.texts
        if self.contexts is None:
            return ("",) * len(self)
        if back == ALL_TURNS:
            return tuple(" ".join(turns)[-MAX_CHARACTERS:] for turns in self.contexts)
        return tuple(turns[-back] if len(turns) >= back else "" for turns in self.contexts)

    def has_turn(self, back: int) -> np.ndarray:
        return np.array([bool(turn) and not turn.isspace() for turn in self.turn(back)], bool)

    def corpus(self, back: int = 0) -> Corpus:
        """Return the analysis of :meth:`turn`; by default, of the texts themselves."""
        if back not in self._corpora:
            self._corpora[back] = Corpus.of(self.turn(back), self.language)
        return self._corpora[back]

    def forget_analyses(self) -> None:
        self._corpora = dict(self._given)
