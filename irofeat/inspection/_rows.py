"""Reading, choosing and rewriting the rows of ``X``, whatever its form."""

from collections.abc import Mapping, Sequence
from typing import Any

import narwhals as nw
import numpy as np
import pandas as pd
import regex

from irofeat.corpus import Corpus, Language
from irofeat.corpus._input import _TEXT_FIELDS, is_list, read_cells, read_groups, read_texts
from irofeat.corpus._normalize import MENTION, URL
from irofeat.corpus._segments import lengths
from irofeat.corpus._tokenize import number
from irofeat.features._cross_fitting import encode_labels, text_groups

TEXT_FIELDS = (*_TEXT_FIELDS, "texts", "tweets")

_DECORATION = regex.compile(rf"{MENTION}|{URL}|\W")
_MIN_LETTERS = 16


def read_rows(X: Any) -> list[tuple[str, ...]]:
    """Return each row's texts: one, or all of an author's."""
    cells = X.tolist() if _is_grid(X) else read_cells(X, TEXT_FIELDS)
    if any(map(is_list, cells)):
        return read_groups(cells, "text")
    return [(text,) for text in read_texts(cells)]


def read_joined(X: Any) -> list[str]:
    """Return one string per row. An author's texts are its lines."""
    return list(map("\n".join, read_rows(X)))


def read_labels(y: Any, n_rows: int, parameter: str = "y") -> np.ndarray:
    classes, codes = encode_labels(y, parameter)
    if len(codes) != n_rows:
        raise ValueError(f"There are {n_rows} texts, but {len(codes)} labels in {parameter}.")
    return classes[codes]


def check_classes(labels: np.ndarray) -> None:
    if len(classes := np.unique(labels)) < 2:
        raise ValueError(f"y holds only {classes.tolist()}. Pass texts of two or more classes.")


def duplicate_groups(texts: Sequence[str], lang: str | Language = "en") -> np.ndarray:
    """Number the texts so that copies share a number.

    Beyond a few words, copies may also differ in emoji, punctuation, mentions and URLs.
    """
    corpus = Corpus.of(texts, lang)
    letters = [_DECORATION.sub("", text.lower()) for text in corpus.texts]
    loose, strict = number([letters])[1], text_groups(corpus)
    return np.where(lengths(letters) >= _MIN_LETTERS, loose, len(corpus) + strict)


def is_frame(X: Any) -> bool:
    return hasattr(X, "columns")


def _is_grid(X: Any) -> bool:
    return isinstance(X, np.ndarray) and X.ndim == 2


def text_field(names: Sequence[Any]) -> Any:
    """Return the name of the text field, or None."""
    found = [name for name in names if str(name).strip().lower() in TEXT_FIELDS]
    return next(iter(names if len(names) == 1 else found), None)


def as_frame(X: Any) -> pd.DataFrame:
    """Return the fields of ``X`` by row number; a plain list of texts has none."""
    if isinstance(X, pd.DataFrame):
        return X.reset_index(drop=True)
    if _is_grid(X):
        return pd.DataFrame(X)
    if is_frame(X):
        return pd.DataFrame(nw.from_native(X).to_dict(as_series=False))
    if isinstance(next(iter(X), None), Mapping):
        return pd.DataFrame(list(X))
    return pd.DataFrame(index=range(len(X)))


def take_rows(X: Any, rows: np.ndarray) -> Any:
    if isinstance(X, list | tuple):
        return [X[row] for row in rows]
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
    if _is_grid(X):
        if field is None:
            return np.array([text.split("\n") for text in texts], object)
        taken = taken.astype(object)
        taken[:, field] = texts
        return taken
    before = read_cells(taken if field is None else as_frame(taken)[field], TEXT_FIELDS)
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
