"""Every form that ``X`` may take, read into plain tuples."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from irofeat.inputs._printed_lists import read_printed_list

MAX_CHARACTERS = 1_000_000

TEXT_FIELDS = ("text", "response", "tweet")
_AUTHOR_FIELDS = ("texts", "text", "tweets")
#: The field of a row that may be a text or an author.
ROW_FIELDS = tuple(dict.fromkeys(TEXT_FIELDS + _AUTHOR_FIELDS))


def read_texts(X: Any) -> tuple[str, ...]:
    """Return one string per row of ``X``; a missing text is an empty one."""
    return _as_strings(read_cells(X), "Row {}")


def read_authors(X: Any) -> list[tuple[str, ...]]:
    """Return each author's texts."""
    cells = (
        X.tolist() if is_grid(X) else list(map(read_printed_list, read_cells(X, _AUTHOR_FIELDS)))
    )
    for row, cell in enumerate(cells):
        if isinstance(cell, str):
            raise TypeError(
                f"Row {row} is a single text, but each row must be one author's list of "
                "texts. From a frame, use df.groupby('author')['text'].agg(list)."
            )
    return read_groups(cells, "text")


def read_rows(X: Any) -> list[tuple[str, ...]]:
    """Return each row's texts: one, or all of an author's."""
    cells = X.tolist() if is_grid(X) else read_cells(X, ROW_FIELDS)
    if any(map(is_list, cells)):
        return read_groups(cells, "text")
    return [(text,) for text in read_texts(cells)]


def read_joined(X: Any) -> list[str]:
    """Return one string per row. An author's texts are its lines."""
    return list(map("\n".join, read_rows(X)))


def read_cells(X: Any, fields: Sequence[str] = TEXT_FIELDS) -> Sequence[Any]:
    """Return the cells of the only column of ``X``, or of the one named among ``fields``."""
    rows, names = _open(X)
    if names is None:
        return rows
    found = fields_named(names, fields)
    if len(found) == 1 or (len(names) == 1 and not fields_named(names, ["context"])):
        return _column(rows, (found or names)[0])
    problem = f"several text fields, {found}" if found else f"no text field among {names[:20]}"
    raise ValueError(
        f"X has {problem}. Exactly one must be named {' or '.join(map(repr, fields))}: rename it, "
        f"as in df.rename(columns={{'body': {fields[0]!r}}}), or pass that column alone."
    )


def read_context(X: Any) -> list[tuple[str, ...]] | None:
    """Return each row's earlier turns, oldest first, or None if ``X`` has no context field."""
    rows, names = _open(X)
    if names is None or len(names) == 1:
        return None
    found = fields_named(names, ["context"])
    if len(found) > 1:
        raise ValueError(f"X has several context fields, {found}. Keep one.")
    if not found:
        return None
    cells = _column(rows, found[0])
    return read_groups(map(read_printed_list, cells), "turn")


def check_has_context(X: Any) -> None:
    """Refuse a frame without the context that a model was fitted with. Bare texts have none."""
    if is_frame(X) and not fields_named(column_names(X), ["context"]):
        raise ValueError(
            "This model was fitted with a 'context' column, and this frame has none among "
            f"{column_names(X)[:20]}. Pass that column too or, for texts that have no context, "
            "the text column alone, as in df['text']."
        )


def read_groups(cells: Iterable[Any], member: str) -> list[tuple[str, ...]]:
    """Read cells that each hold a list of texts, one text, or nothing."""
    return [
        _as_strings(cell, f"Row {row}, {member} {{}},")
        if is_list(cell)
        else tuple(filter(None, _as_strings([cell], f"The {member} of row {row}")))
        for row, cell in enumerate(cells)
    ]


def fields_named(names: Iterable[Any], wanted: Container[str]) -> list[Any]:
    return [name for name in names if str(name).strip().lower() in wanted]


def text_field(names: Sequence[Any]) -> Any:
    """Return the name of the field that holds a row's text or texts, or None."""
    return next(iter(names if len(names) == 1 else fields_named(names, ROW_FIELDS)), None)


def column_names(frame: Any) -> list[Any]:
    # To pyarrow, the columns are the data.
    return list(frame.column_names if hasattr(type(frame), "column_names") else frame.columns)


def is_frame(X: Any) -> bool:
    return hasattr(X, "columns")


def is_grid(X: Any) -> bool:
    return isinstance(X, np.ndarray) and X.ndim == 2


def is_list(cell: Any) -> bool:
    return isinstance(cell, list | tuple | np.ndarray | pd.Series)


def _open(X: Any) -> tuple[Any, list[Any] | None]:
    """Return a frame or a sequence of rows, with its field names if it has any."""
    if not isinstance(X, list | tuple):
        if is_frame(X) and not hasattr(X, "compute") and hasattr(X, "__len__"):
            return X, column_names(X)
        X = _as_list(X)
    if not X or not isinstance(X[0], Mapping):
        return X, None
    for row, record in enumerate(X):
        if not isinstance(record, Mapping):
            raise TypeError(
                f"Row {row} is a {type(record).__name__}, but row 0 is a dict. Make all rows "
                "dicts, or all strings."
            )
    return X, list({name: None for record in X for name in record})


def _as_list(X: Any) -> list[Any]:
    if isinstance(X, str | bytes):
        raise TypeError("X is a single string. Pass a list of texts: [text].")
    if isinstance(X, Iterator):
        raise TypeError("X is an iterator, which can be read only once. Pass a list: list(X).")
    if isinstance(X, np.ndarray) and X.ndim != 1:
        if X.shape[1:] != (1,):
            raise ValueError(
                f"X is an array of shape {X.shape}. Pass one column of texts, or a DataFrame "
                "with 'text' and 'context' columns."
            )
        X = X[:, 0]
    for method in ("tolist", "to_list", "to_pylist"):
        if hasattr(X, method):
            return getattr(X, method)()
    if isinstance(X, Sequence):
        return list(X)
    raise TypeError(
        f"X is a {type(X).__name__}. Pass a list, array or Series of texts, a DataFrame, or a "
        "list of dicts."
    )


def _column(rows: Any, name: Any) -> list[Any]:
    if isinstance(rows, list | tuple):
        return [record.get(name) for record in rows]
    return _as_list(rows[name])


def _as_strings(cells: Sequence[Any], place: str) -> tuple[str, ...]:
    texts = tuple(cells)
    if not set(map(type, texts)) <= {str}:
        texts = tuple(_as_string(cell, place, row) for row, cell in enumerate(texts))
    if max(map(len, texts), default=0) > MAX_CHARACTERS:
        row = next(row for row, text in enumerate(texts) if len(text) > MAX_CHARACTERS)
        raise ValueError(
            f"{place.format(row)} has {len(texts[row]):,} characters, and the limit is "
            f"{MAX_CHARACTERS:,}. Split or shorten that text."
        )
    return texts


def _as_string(cell: Any, place: str, row: int) -> str:
    if isinstance(cell, str):
        return str(cell)
    if is_list(cell):
        remedy = "For one list of texts per author, wrap the transformer in PerAuthor"
    elif pd.isna(cell) is True:
        return ""
    elif isinstance(cell, bytes):
        remedy = "Decode it first, as in text.decode('utf-8')"
    else:
        remedy = "Check that this is the text column, or convert it with str()"
    raise TypeError(f"{place.format(row)} is of type {type(cell).__name__}, not str. {remedy}.")
