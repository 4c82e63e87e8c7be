"""Candidate targets of an evaluation, as sets of tokens."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
from scipy import sparse

from irofeat.arrays import Segments, pack_pairs, run_starts, tally, unpack_pairs
from irofeat.corpus import Corpus

#: Tokens, each with a label that the tokens of one target share.
type TargetTokens = tuple[np.ndarray, np.ndarray]
type TargetFinder = Callable[[Corpus], TargetTokens]


class Targets(NamedTuple):
    """The tokens of all targets end to end, which form each target, and the pattern of each."""

    tokens: np.ndarray
    segments: Segments
    patterns: np.ndarray

    def rows(self, corpus: Corpus) -> np.ndarray:
        """Return the text of each target."""
        return corpus.segments.owner[self.tokens[self.segments.offsets[:-1]]]

    def take(self, chosen: np.ndarray) -> Targets:
        items, segments = self.segments.take(chosen)
        return Targets(self.tokens[items], segments, self.patterns[chosen])


def find_targets(corpus: Corpus, patterns: Mapping[str, TargetFinder]) -> Targets:
    """Gather the matches of each pattern, with their tokens in order."""
    tokens, sizes = [], []
    for pattern in patterns.values():
        members, labels = pattern(corpus)
        labels, members = unpack_pairs(tally(pack_pairs(labels, members))[0])
        tokens.append(members)
        sizes.append(np.diff(run_starts(labels).nonzero()[0], append=len(labels)))
    found_by = np.arange(len(sizes)).repeat(list(map(len, sizes)))
    return Targets(np.concatenate(tokens), Segments(np.concatenate(sizes)), found_by)


def is_most_specific(targets: Targets, n_tokens: int) -> np.ndarray:
    """Mark the targets that are not part of a larger one."""
    sizes = targets.segments.sizes
    members = targets.segments.matrix(targets.tokens, n_tokens)
    shared = sparse.coo_matrix(members @ members.T)
    is_part = (shared.data == sizes[shared.row]) & (sizes[shared.col] > sizes[shared.row])
    return np.bincount(shared.row[is_part], minlength=len(sizes)) == 0
