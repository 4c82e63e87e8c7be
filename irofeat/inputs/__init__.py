"""What users pass: texts, contexts, authors, rows of any container, labels and folds."""

from irofeat.inputs._classifier import TextClassifier, with_text_input
from irofeat.inputs._folds import Fold, can_hold_out, check_each_held_out_once, make_folds
from irofeat.inputs._labels import (
    find_positive,
    read_labels,
    read_weights,
    require_positive,
    several_labels,
)
from irofeat.inputs._rows import as_frame, edit_strings, take_columns, take_rows, with_texts
from irofeat.inputs._texts import (
    MAX_CHARACTERS,
    check_has_context,
    fields_named,
    is_list,
    read_authors,
    read_cells,
    read_context,
    read_joined,
    read_rows,
    read_texts,
    text_field,
)
from irofeat.inputs._ties import read_row_groups, tie_rows

__all__ = [
    "MAX_CHARACTERS",
    "Fold",
    "TextClassifier",
    "as_frame",
    "can_hold_out",
    "check_each_held_out_once",
    "check_has_context",
    "edit_strings",
    "fields_named",
    "find_positive",
    "is_list",
    "make_folds",
    "read_authors",
    "read_cells",
    "read_context",
    "read_joined",
    "read_labels",
    "read_row_groups",
    "read_rows",
    "read_texts",
    "read_weights",
    "require_positive",
    "several_labels",
    "take_columns",
    "take_rows",
    "text_field",
    "tie_rows",
    "with_text_input",
    "with_texts",
]
