"""Array operations that know nothing about language: segments, n-gram ids, sparse stacking."""

from irofeat.arrays._ngrams import NgramIndex, as_stream
from irofeat.arrays._numbers import (
    find_in_sorted,
    lengths,
    one_of,
    ratio,
    run_starts,
    tally,
    tree_depths,
)
from irofeat.arrays._pairs import pack_pairs, unpack_pairs
from irofeat.arrays._segments import Segments, enclose
from irofeat.arrays._sparse import (
    in_chosen_interface,
    stack_columns,
    stack_rows,
    to_csr_or_array,
    to_dense,
    to_float32_csr,
)
from irofeat.arrays._strings import (
    Strings,
    are_in,
    edit_lines,
    factorize_strings,
    hash_strings,
    index_strings,
    lines_at,
    look_up,
    take_strings,
)

__all__ = [
    "NgramIndex",
    "Segments",
    "Strings",
    "are_in",
    "as_stream",
    "edit_lines",
    "enclose",
    "factorize_strings",
    "find_in_sorted",
    "hash_strings",
    "in_chosen_interface",
    "index_strings",
    "lengths",
    "lines_at",
    "look_up",
    "one_of",
    "pack_pairs",
    "ratio",
    "run_starts",
    "stack_columns",
    "stack_rows",
    "take_strings",
    "tally",
    "to_csr_or_array",
    "to_dense",
    "to_float32_csr",
    "tree_depths",
    "unpack_pairs",
]
