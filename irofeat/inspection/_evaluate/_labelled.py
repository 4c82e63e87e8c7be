"""Rows with their labels, as the tools of evaluation take them."""

from collections.abc import Sequence
from copy import copy
from typing import Any

import numpy as np

from irofeat.arrays import to_csr_or_array
from irofeat.corpus import Corpus, Language, TextRules
from irofeat.inputs import (
    as_frame,
    edit_strings,
    read_joined,
    read_labels,
    read_row_groups,
    text_field,
    tie_rows,
)


class Labelled:
    """``X``, its ``texts``, its labels ``y``, and the user's ``groups`` or None."""

    def __init__(
        self,
        X: Any,
        y: Any,
        groups: Any = None,
        *,
        is_test: bool = False,
        fields: Sequence[Any] = (),
    ) -> None:
        self.X = X
        self.texts = texts_of(X, fields)
        if is_test:
            classes, codes = read_labels(y, len(self.texts), "y_test", min_classes=1)
        else:
            classes, codes = read_labels(y, len(self.texts))
        self.classes = np.array(classes.tolist())
        self.y = self.classes[codes]
        self.groups = read_row_groups(groups, len(self.y))
        self.copies = copies_among(self.texts)
        self.resampled_together = tie_rows(self.copies, self.groups)

    def groups_of(self, rows: np.ndarray) -> np.ndarray | None:
        return None if self.groups is None else self.groups[rows]

    def without_tags(self, language: Language) -> Labelled:
        """Return the same rows with none of that language's irony tags, in any field."""
        remove = TextRules(language).without_tags
        untagged = copy(self)
        untagged.X = edit_strings(self.X, remove)
        untagged.texts = list(map(remove, self.texts))
        return untagged


def texts_of(X: Any, read: Sequence[Any] = ()) -> list[str]:
    """Return each row's text or, if no field is named so, its strings in ``read``, or all."""
    if hasattr(X, "shape") and to_csr_or_array(X).dtype.kind in "biuf":
        return [""] * X.shape[0]
    fields = as_frame(X)
    if fields.columns.empty or text_field(list(fields)) is not None:
        return read_joined(X)
    chosen = [name for place, name in enumerate(fields) if name in read or place in read]
    fields = fields[chosen] if chosen else fields
    return [" ".join(cell for cell in row if isinstance(cell, str)) for row in fields.to_numpy()]


def check_one_text_field(X: Any) -> None:
    """Refuse to guess which strings are the text: others may give the label away."""
    fields = as_frame(X)
    holding = [name for name in fields if any(isinstance(cell, str) for cell in fields[name])]
    if len(holding) > 1 and text_field(list(fields)) is None:
        raise ValueError(f"The fields {holding} all hold strings. Rename the text's to 'text'.")


def copies_among(texts: list[str]) -> np.ndarray:
    """The rows of a table of numbers have no text, and are no copies."""
    return Corpus.of(texts).copies if any(texts) else np.arange(len(texts))
