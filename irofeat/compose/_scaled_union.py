"""Members side by side, each scaled for a linear model."""

import warnings
from collections.abc import Mapping
from itertools import accumulate
from typing import Any

import numpy as np
from scipy import sparse

from irofeat.arrays import stack_columns
from irofeat.compose._block import Block, BlockScaler
from irofeat.compose._groups import GROUPS, Member
from irofeat.compose._usable import member_name
from irofeat.corpus import Conversation, Corpus
from irofeat.features import BaseContextTransformer, BaseTextTransformer, Matrix, Spans
from irofeat.utils import computed_once, progress


class ScaledUnion(BaseContextTransformer):
    """A subclass chooses the members."""

    def choose_members(self, conversation: Conversation) -> list[Member]:
        raise NotImplementedError

    def learn(self, conversation: Conversation, y: np.ndarray | None) -> None:
        self._learn_blocks(conversation, y)

    def learn_and_extract(self, conversation: Conversation, y: np.ndarray | None) -> Matrix:
        return _join(self._learn_blocks(conversation, y), conversation)

    def extract(self, conversation: Conversation) -> Matrix:
        self._check_fitted()
        blocks = progress(self.blocks_, "Extracting features")
        scaled = [
            scaler.scale(block.transform(conversation), block.rows_with_turn(conversation))
            for block, scaler in blocks
        ]
        return _join(scaled, conversation)

    def reads_context(self) -> bool:
        return self.fitted_with_context_ and any(block.reads_context() for block, _ in self.blocks_)

    @property
    def used_(self) -> list[str]:
        self._check_fitted()
        names = (member_name(block.group, block.transformer) for block, _ in self.blocks_)
        return list(dict.fromkeys(names))

    def unscaled(self, X: Any) -> Matrix:
        """Return the columns of ``transform`` as the members give them, before any scaling."""
        self._check_fitted()
        conversation = Conversation.of(X, self.language_)
        blocks = [scaler.select(block.transform(conversation)) for block, scaler in self.blocks_]
        return _join(blocks, conversation)

    def column_members(self) -> list[tuple[str, BaseTextTransformer[Any]]]:
        """Return the group and the fitted member of each column."""
        self._check_fitted()
        return [
            (block.group, block.transformer)
            for block, scaler in self.blocks_
            for _ in range(scaler.n_columns)
        ]

    def member_starts(self) -> list[tuple[int, BaseTextTransformer[Any]]]:
        """Return the first column of each fitted member, and the member."""
        starts = accumulate((scaler.n_columns for _, scaler in self.blocks_), initial=0)
        members = (block.transformer for block, _ in self.blocks_)
        return list(zip(starts, members, strict=False))

    def find(self, corpus: Corpus) -> Mapping[str, Spans]:
        return {
            block.prefix + name: spans
            for block, _ in self.blocks_
            if block.reads_tokens_of(corpus)
            for name, spans in block.transformer.find(corpus).items()
        }

    def locate(self, corpus: Corpus) -> sparse.csr_matrix:
        tables = [sparse.csr_matrix((len(corpus.type_ids), 0))]
        for block, scaler in self.blocks_:
            if not block.reads_tokens_of(corpus):
                tables.append(sparse.csr_matrix((len(corpus.type_ids), scaler.n_columns)))
            else:
                tables.append(scaler.select(block.transformer.locate(corpus)))
        return sparse.hstack(tables, "csr")

    def describe_columns(self) -> Mapping[str, str]:
        return self._meanings

    @computed_once
    def _meanings(self) -> Mapping[str, str]:
        """Kept, since spelling out the n-grams takes longer than explaining a text."""
        columns: dict[str, str] = {}
        for block, scaler in self.blocks_:
            items = list(block.describe_columns().items())
            columns.update(items if scaler.kept is None else [items[i] for i in scaler.kept])
        return frozendict(columns)

    def _learn_blocks(self, conversation: Conversation, y: np.ndarray | None) -> list[Matrix]:
        members = self.choose_members(conversation)
        self.__dict__.pop("_meanings", None)
        self.blocks_: list[tuple[Block, BlockScaler]] = []
        scaled = []
        for member in progress(members, "Fitting features"):
            block = Block(member)
            values = block.fit_transform(conversation, y)
            has_turn = block.rows_with_turn(conversation)
            scaler = BlockScaler(values, member.weight, has_turn)
            if scaler.n_columns:
                self.blocks_.append((block, scaler))
                scaled.append(scaler.scale(values, has_turn))
            elif member.group not in GROUPS:
                warnings.warn(
                    f"The member {member.group!r} is the same for all texts, and gives no columns.",
                    stacklevel=2,
                )
        return scaled

    def _count_columns(self) -> int:
        return sum(scaler.n_columns for _, scaler in self.blocks_)


def _join(blocks: list[Matrix], conversation: Conversation) -> Matrix:
    # Stacking is the peak of memory, so the analysis goes first.
    conversation.forget_analyses()
    return stack_columns(blocks) if blocks else np.empty((len(conversation), 0))
