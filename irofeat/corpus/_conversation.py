"""Texts together with the turns that came before them."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from irofeat.corpus._corpus import Corpus
from irofeat.corpus._language import Language, as_language
from irofeat.inputs import MAX_CHARACTERS, as_frame, read_context, read_texts, take_rows
from irofeat.utils import check_integer

#: In place of a number of turns back: the whole context as one text.
ALL_TURNS = -1


class Conversation:
    """A batch of texts, each with the turns that came before it.

    Turns are counted backwards: 0 is the text itself, and 1 the turn that it answers.

    Parameters
    ----------
    X : list, array, Series or DataFrame of texts, or list of dicts
        Anything that a transformer accepts.
    lang : str or Language, default="en"
        How to analyse the texts and the turns.

    Attributes
    ----------
    language : Language
        How they are analysed.
    texts : tuple of str
        The texts as they were given.
    contexts : list of tuple of str, or None
        Each text's earlier turns, oldest first. None if the input had no context field.

    Examples
    --------
    >>> from irofeat import Conversation
    >>> rows = [{"text": "Lovely", "context": ["Hi", "Train cancelled"]}, {"text": "Fine"}]
    >>> conversation = Conversation(rows)
    >>> conversation.corpus(1).tokens()
    [['Train', 'cancelled'], []]
    >>> conversation.has_turn(1).tolist()
    [True, False]
    """

    texts: tuple[str, ...]
    contexts: list[tuple[str, ...]] | None

    def __init__(self, X: Any, lang: str | Language = "en") -> None:
        self.language = as_language(lang)
        self._given: dict[int, Corpus] = {}
        self._rows: Any = X
        if isinstance(X, Conversation):
            self.texts, self.contexts = X.texts, X.contexts
            self._rows = X._rows  # noqa: SLF001
        elif isinstance(X, Corpus):
            self.texts, self.contexts = X.texts, None
            self._rows = X.texts
            self._given[0] = Corpus.of(X, self.language)
        else:
            self.texts, self.contexts = read_texts(X), read_context(X)
        # Held here too, so that a batch too large for the cache is still analysed once.
        self._corpora = dict(self._given)

    @classmethod
    def of(cls, X: Any, lang: str | Language = "en") -> Conversation:
        """Return ``X`` itself if it is a conversation in this language, and else read it."""
        is_ready = isinstance(X, Conversation) and X.language == as_language(lang)
        return X if is_ready else cls(X, lang)

    def __len__(self) -> int:
        return len(self.texts)

    def __repr__(self) -> str:
        return f"<Conversation of {len(self):,} texts, {self.language!r}>"

    def content(self) -> Hashable:
        """Return a value that is equal for batches with the same rows."""
        return self.texts, None if self.contexts is None else tuple(self.contexts)

    def take(self, rows: np.ndarray) -> Conversation:
        """Return the conversation of some rows, given by number."""
        taken = Conversation([self.texts[row] for row in rows], self.language)
        taken.contexts = None if self.contexts is None else [self.contexts[row] for row in rows]
        taken._rows = take_rows(self._rows, rows)
        return taken

    def fields(self) -> pd.DataFrame:
        """Return all fields of the input as they were given. A list of texts has none."""
        return as_frame(self._rows)

    def turn(self, back: int) -> tuple[str, ...]:
        """Return each row's turn so many places before its text; empty where there is none.

        With ``back=-1``, all of a row's earlier turns are the lines of one text.
        """
        check_integer("back", back, ALL_TURNS)
        if back == 0:
            return self.texts
        if self.contexts is None:
            return ("",) * len(self)
        if back == ALL_TURNS:
            return tuple("\n".join(turns)[-MAX_CHARACTERS:] for turns in self.contexts)
        return tuple(turns[-back] if len(turns) >= back else "" for turns in self.contexts)

    def has_turn(self, back: int) -> np.ndarray:
        """Mark the rows in which that :meth:`turn` is not blank."""
        return np.array([bool(turn) and not turn.isspace() for turn in self.turn(back)], bool)

    def corpus(self, back: int = 0) -> Corpus:
        """Return the analysis of that :meth:`turn`; by default, of the texts themselves."""
        if back not in self._corpora:
            self._corpora[back] = Corpus.of(self.turn(back), self.language)
        return self._corpora[back]

    def forget_analyses(self) -> None:
        """Free the memory of the analyses so far. They are made again if they are needed."""
        self._corpora = dict(self._given)
