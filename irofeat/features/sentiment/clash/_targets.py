"""Candidate targets of an evaluation, as sets of tokens."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy import sparse

from irofeat.corpus import Corpus, Segments
from irofeat.corpus._segments import run_starts, tally

#: Tokens, each with a label that the tokens of one target share.
Members: TypeAlias = tuple[np.ndarray, np.ndarray]
Pattern: TypeAlias = Callable[[Corpus], Members]


class Targets(NamedTuple):
    """The tokens of all targets end to end, which form each target, and the pattern of each."""

    tokens: np.ndarray
    segments: Segments
    patterns: np.ndarray

    def rows(self, corpus: Corpus) -> np.ndarray:
        """Return the text of each target."""
        return corpus.segments.owner[self.tokens[self.segments.offsets[:-1]]]

    def take(self, chosen: np.ndarray) -> "Targets":
        items, segments = self.segments.take(chosen)
        return Targets(self.tokens[items], segments, self.patterns[chosen])


def find_targets(corpus: Corpus, patterns: Mapping[str, Pattern]) -> Targets:
    """Gather the matches of each pattern, with their tokens in order."""
    tokens, sizes = [], []
    for pattern in patterns.values():
        members, labels = pattern(corpus)
        pairs, _ = tally(labels.astype(np.int64) << 32 | members)
        tokens.append(pairs & 0xFFFFFFFF)
        sizes.append(np.diff(run_starts(pairs >> 32).nonzero()[0], append=len(pairs)))
    found_by = np.arange(len(sizes)).repeat(list(map(len, sizes)))
    return Targets(np.concatenate(tokens), Segments(np.concatenate(sizes)), found_by)


def is_most_specific(targets: Targets, n_tokens: int) -> np.ndarray:
    """Mark the targets that are not part of a larger one."""
    sizes = targets.segments.sizes
    members = targets.segments.matrix(targets.tokens, n_tokens)
    shared = sparse.coo_matrix(members @ members.T)
    is_part = (shared.data == sizes[shared.row]) & (sizes[shared.col] > sizes[shared.row])
    return np.bincount(shared.row[is_part], minlength=len(sizes)) == 0
