"""One member of a ready union: its input, its column names and its scaling."""

import numpy as np
from scipy import sparse

from irofeat.compose._groups import Member
from irofeat.corpus import ALL_TURNS, Conversation, Corpus
from irofeat.features import BaseContextTransformer, Matrix
from irofeat.utils import Stored

_MAX_DEVIATIONS = 3


class Block(Stored):
    def __init__(self, member: Member) -> None:
        self.group = member.group
        self.transformer = member.transformer
        self.back = member.back
        self.skips_absent_turns = member.back != 0
        self.prefix = f"{member.group}__{member.prefix}"

    def fit_transform(self, conversation: Conversation, y: np.ndarray | None) -> Matrix:
        if self.back == ALL_TURNS and conversation.contexts is not None:
            # Threads that share a turn are no copies, so it would count for each toward min_df.
            turns = [turn for turns in conversation.contexts for turn in turns]
            self.transformer.fit_to_matrix(turns or [""])
            return self.transform(conversation)
        return self.transformer.fit_to_matrix(self._input(conversation), y)

    def transform(self, conversation: Conversation) -> Matrix:
        return self.transformer.to_matrix(self._input(conversation))

    def describe_columns(self) -> dict[str, str]:
        prefix, note = self.prefix, ""
        if self.back == ALL_TURNS:
            note = "In the context: "
        elif self.back:
            prefix, note = f"{prefix}turn{self.back}:", f"In the turn {self.back} back: "
        meanings = self.transformer.describe_columns()
        return {prefix + name: note + meaning for name, meaning in meanings.items()}

    def rows_with_turn(self, conversation: Conversation) -> np.ndarray | None:
        """Mark the rows that have the turn which it reads. None stands for all rows."""
        return conversation.has_turn(self.back) if self.skips_absent_turns else None

    def reads_context(self) -> bool:
        is_contextual = isinstance(self.transformer, BaseContextTransformer)
        return self.back != 0 or (is_contextual and self.transformer.reads_context())

    def reads_tokens_of(self, corpus: Corpus) -> bool:
        return not self.back and self.transformer.language_ == corpus.language

    def _input(self, conversation: Conversation) -> Conversation | Corpus:
        return conversation.corpus(self.back) if self.back else conversation


class BlockScaler(Stored):
    """Gives a block's training rows a chosen root mean square length.

    Dense columns are first compressed by a signed ``log1p``, standardised and clipped, so that
    one extreme text cannot outweigh the rest, and constant ones are dropped. Sparse columns keep
    their proportions and their zeros. A row without the block's turn gets zeros: for dense
    columns, that is the average turn.
    """

    def __init__(self, values: Matrix, weight: float, has_turn: np.ndarray | None) -> None:
        self.kept: np.ndarray | None = None
        if isinstance(values, np.ndarray):
            is_partial = has_turn is not None and has_turn.any()
            compressed = _compress(values[has_turn] if is_partial else values)
            deviation = compressed.std(axis=0, dtype=np.float64)
            self.kept = (deviation > 1e-6).nonzero()[0]
            self.mean = compressed.mean(axis=0, dtype=np.float64)[self.kept].astype(np.float32)
            self.deviation = deviation[self.kept].astype(np.float32)
            squared_length = float(len(self.kept))
        else:
            squares = np.einsum("i,i", values.data, values.data, dtype=np.float64)
            squared_length = float(squares) / values.shape[0]
        self.n_columns = values.shape[1] if self.kept is None else len(self.kept)
        self.factor = weight / squared_length**0.5 if squared_length else 0.0

    def select(self, values: Matrix) -> Matrix:
        """Drop the columns that were constant in training."""
        return values if self.kept is None else values[:, self.kept]

    def scale(self, values: Matrix, has_turn: np.ndarray | None) -> Matrix:
        """Scale the values; sparse ones in place."""
        if isinstance(values, sparse.csr_matrix):
            values.data *= self.factor
            return values
        scores = (_compress(self.select(values)) - self.mean) / self.deviation
        if has_turn is not None:
            scores[~has_turn] = 0
        return scores.clip(-_MAX_DEVIATIONS, _MAX_DEVIATIONS) * self.factor


def _compress(values: np.ndarray) -> np.ndarray:
    return np.copysign(np.log1p(np.abs(values)), values)
