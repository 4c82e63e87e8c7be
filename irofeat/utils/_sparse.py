"""Joining sparse matrices."""

from typing import Any

import numpy as np
from scipy import sparse


def stack_rows(blocks: list[sparse.csr_matrix]) -> sparse.csr_matrix:
    """Stack CSR blocks, emptying the list as it goes so that they are not held twice."""
    if len(blocks) == 1:
        return blocks.pop()
    shape = sum(block.shape[0] for block in blocks), blocks[0].shape[1]
    n_cells = sum(block.nnz for block in blocks)
    index_type = np.int32 if n_cells < 2**31 else np.int64
    data, indices = np.empty(n_cells, np.float32), np.empty(n_cells, index_type)
    offsets = np.zeros(shape[0] + 1, index_type)
    row, cell = shape[0], n_cells
    while blocks:
        block = blocks.pop()
        start = cell - block.nnz
        data[start:cell], indices[start:cell] = block.data, block.indices
        offsets[row - block.shape[0] + 1 : row + 1] = block.indptr[1:] + index_type(start)
        row, cell = row - block.shape[0], start
    return sparse.csr_matrix((data, indices, offsets), shape)


def stack_columns(blocks: list[Any]) -> Any:
    """Put blocks side by side: as CSR if any is sparse, which is SciPy's quick way."""
    if not any(map(sparse.issparse, blocks)):
        return np.hstack(blocks)
    return sparse.hstack([sparse.csr_matrix(block, dtype=np.float32) for block in blocks], "csr")
