"""Joining and converting matrices that may be sparse."""

from itertools import groupby
from typing import Any

import numpy as np
from scipy import sparse
from sklearn import get_config

from irofeat.utils import thread_map

# SciPy holds its input three times over while it stacks, so it gets a strip at a time.
_STRIP_ROWS = 8192


def stack_rows(blocks: list[sparse.csr_matrix]) -> sparse.csr_matrix:
    """Stack CSR blocks, emptying the list as it goes so that they are not held twice."""
    if len(blocks) == 1:
        return blocks.pop()
    shape = sum(block.shape[0] for block in blocks), blocks[0].shape[1]
    starts = np.cumsum([0, *(block.nnz for block in blocks)])
    index_type = np.int32 if starts[-1] < 2**31 else np.int64
    ends = [
        block.indptr[1:] + np.int64(start) for block, start in zip(blocks, starts, strict=False)
    ]
    offsets = np.concatenate([[0], *ends]).astype(index_type)
    data, indices = np.empty(starts[-1], np.float32), np.empty(starts[-1], index_type)
    queue = dict(enumerate(blocks))
    blocks.clear()

    def move(number: int) -> None:
        block, cells = queue.pop(number), slice(starts[number], starts[number + 1])
        data[cells], indices[cells] = block.data, block.indices

    thread_map(move, list(queue))
    return sparse.csr_matrix((data, indices, offsets), shape)


def stack_columns(blocks: list[Any]) -> Any:
    """Put blocks side by side, as CSR if any is sparse. Empties the list, to save memory."""
    if not any(map(sparse.issparse, blocks)):
        return np.hstack(blocks)
    runs = groupby(blocks, key=sparse.issparse)
    blocks[:] = [b for is_sparse, run in runs for b in (run if is_sparse else [np.hstack([*run])])]
    n_rows = blocks[0].shape[0]

    def join(start: int) -> sparse.csr_matrix:
        parts = (
            blocks if n_rows <= _STRIP_ROWS else [b[start : start + _STRIP_ROWS] for b in blocks]
        )
        # SciPy is quick only if every part is CSR.
        return sparse.hstack(list(map(to_float32_csr, parts)), "csr")

    strips = thread_map(join, range(0, max(n_rows, 1), _STRIP_ROWS))
    blocks.clear()
    return stack_rows(strips)


def to_float32_csr(block: Any) -> sparse.csr_matrix:
    if not isinstance(block, np.ndarray) or block.ndim != 2:
        is_ready = isinstance(block, sparse.csr_matrix) and block.dtype == np.float32
        return block if is_ready else sparse.csr_matrix(block, dtype=np.float32)
    # SciPy would go by way of coordinates, which takes twice as long.
    cells = np.asarray(block, np.float32).ravel()
    filled, width = (cells != 0).nonzero()[0], block.shape[1]
    offsets = filled.searchsorted(np.arange(len(block) + 1) * width)
    return sparse.csr_matrix((cells.take(filled), filled % width, offsets), block.shape)


def to_dense(matrix: Any) -> np.ndarray:
    return matrix.toarray() if sparse.issparse(matrix) else np.asarray(matrix)


def to_csr_or_array(values: Any) -> Any:
    """Return any transformer's output as a CSR matrix or an array."""
    return sparse.csr_matrix(values) if sparse.issparse(values) else np.asarray(values)


def in_chosen_interface(values: np.ndarray | sparse.csr_matrix) -> Any:
    """Return a result for users, as a sparse array if scikit-learn is set to give those."""
    wants_array = get_config()["sparse_interface"] == "sparray"
    return sparse.csr_array(values) if wants_array and sparse.issparse(values) else values
