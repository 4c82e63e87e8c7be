"""Choosing and rewriting the rows of ``X``, whatever its form."""

from collections.abc import Callable, Mapping
from typing import Any

import narwhals as nw
import numpy as np
import pandas as pd
from scipy import sparse

from irofeat.inputs._texts import ROW_FIELDS, is_frame, is_grid, is_list, read_cells


def as_frame(X: Any) -> pd.DataFrame:
    """Return the fields of ``X`` by row number; a plain list of texts has none."""
    if isinstance(X, pd.DataFrame):
        return X.reset_index(drop=True)
    if is_grid(X):
        return pd.DataFrame(X)
    if is_frame(X):
        return pd.DataFrame(nw.from_native(X).to_dict(as_series=False))
    if isinstance(next(iter(X), None), Mapping):
        return pd.DataFrame(list(X))
    return pd.DataFrame(index=range(len(X)))


def take_rows(X: Any, rows: np.ndarray) -> Any:
    if isinstance(X, list | tuple):
        return [X[row] for row in rows]
    if sparse.issparse(X):
        return X.tocsr()[rows]
    if hasattr(X, "to_pylist"):
        return X.take(rows)
    return X.iloc[rows] if hasattr(X, "iloc") else X[rows]


def take_columns(X: Any, columns: Any) -> Any:
    """Choose columns as ``ColumnTransformer`` does: by name, position, slice or mask."""
    if np.asarray(columns).dtype == bool:
        columns = np.flatnonzero(columns)
    if not is_frame(X):
        return (X if hasattr(X, "shape") else np.asarray(X, object))[:, columns]
    key = list(columns) if np.ndim(columns) else columns
    return nw.to_native(nw.from_native(X, eager_only=True)[:, key])


def with_texts(X: Any, rows: np.ndarray, texts: list[str], field: Any) -> Any:
    """Return the chosen rows with other texts in them, and their other fields as they were."""
    taken = take_rows(X, rows)
    if is_grid(X):
        if field is None:
            return np.array([text.split("\n") for text in texts], object)
        taken = taken.astype(object)
        taken[:, field] = texts
        return taken
    before = read_cells(taken if field is None else as_frame(taken)[field], ROW_FIELDS)
    is_author = any(map(is_list, before))
    cells = [text.split("\n") for text in texts] if is_author else texts
    if is_frame(taken):
        if isinstance(taken, pd.DataFrame):
            taken = taken.reset_index(drop=True)
            taken[field] = pd.Series(cells)
            return taken
        frame = nw.from_native(taken, eager_only=True)
        column = nw.new_series(field, cells, backend=frame.implementation)
        return frame.with_columns(column).to_native()
    if isinstance(next(iter(taken)), Mapping):
        return [{**record, field: cell} for record, cell in zip(taken, cells, strict=True)]
    return pd.Series(cells, name=X.name) if isinstance(X, pd.Series) else cells


def edit_strings(X: Any, edit: Callable[[str], str]) -> Any:
    """Return ``X`` in its own form with every string in it edited, in any field or list."""

    def edit_cell(cell: Any) -> Any:
        return edit_strings(cell, edit)

    match X:
        case str():
            return edit(X)
        case list():
            return list(map(edit_cell, X))
        case tuple():
            return tuple(map(edit_cell, X))
        case Mapping():
            return {name: edit_cell(cell) for name, cell in X.items()}
        case np.ndarray() if X.dtype.kind in "OUT":
            return np.fromiter(map(edit_cell, X.flat), object).reshape(X.shape)
        case pd.Series() if X.dtype.kind in "OU":
            return X.map(edit_cell, na_action="ignore")
        case pd.DataFrame():
            return pd.concat([edit_cell(column) for _, column in X.items()], axis=1)
    match other := nw.from_native(X, eager_only=True, allow_series=True, pass_through=True):
        case nw.Series() if (cells := other.to_list()) != (edited := edit_cell(cells)):
            return nw.new_series(other.name, edited, backend=other.implementation).to_native()
        case nw.DataFrame():
            columns = {name: edit_cell(other[name].to_native()) for name in other.columns}
            return nw.from_dict(columns, backend=other.implementation).to_native()
    return X
