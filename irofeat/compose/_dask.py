"""Applying a fitted model to a Dask DataFrame."""

import os
import uuid
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn import config_context
from sklearn.utils.validation import check_is_fitted

from irofeat.compose._dask_errors import naming_rows_of_frame, naming_rows_of_partition
from irofeat.compose._dask_parquet import write_parquet
from irofeat.inputs import text_field
from irofeat.utils import check_choice, check_choices, clear_caches, import_extra

_METHODS = ("transform", "predict", "predict_proba", "decision_function")


def apply_to_dask(
    model: Any,
    frame: Any,
    *,
    method: str | None = None,
    keep: Sequence[str] | None = None,
    to_parquet: str | os.PathLike[str] | None = None,
) -> Any:
    """Apply a fitted transformer or pipeline to a Dask DataFrame, partition by partition.

    The model is one task in the graph, so each worker receives it once and a worker that
    replaces a lost one gets it again. The first partition is read at once.
    Needs the ``dask`` extra.

    Parameters
    ----------
    model : estimator
        Fitted on texts, conversations or authors.
    frame : dask.dataframe.DataFrame or Series
        With the columns that the model takes.
    method : {"transform", "predict", "predict_proba", "decision_function"}, optional
        By default ``predict`` if the model has it, and otherwise ``transform``.
    keep : list of str, optional
        The columns of ``frame`` to put before the results. By default, a file gets all but the
        text, so that it can be joined back, and a lazy result gets none.
    to_parquet : str or path, optional
        Compute now, and write the result to this new or empty folder, in the order of the rows.
        The files appear only when all are written.

    Returns
    -------
    dask.dataframe.DataFrame, or None with ``to_parquet``
        Lazy, with the index of ``frame``. Dense features and class scores have a column each.
        Sparse features have two columns of arrays: ``indices``, into
        ``get_feature_names_out()``, and ``values``.

    Examples
    --------
    >>> import dask.dataframe as dd, pandas as pd
    >>> from irofeat import LiX, apply_to_dask
    >>> texts = pd.DataFrame({"text": ["Oh great", "no full stop here"]}, index=[7, 9])
    >>> apply_to_dask(LiX().fit(texts), dd.from_pandas(texts, npartitions=2)).compute()
       lix
    7  2.0
    9  4.0
    """
    dask, dd = import_extra("dask", "dask"), import_extra("dask.dataframe", "dask")
    if not isinstance(frame, dd.DataFrame | dd.Series):
        raise TypeError(
            f"frame is a {type(frame).__name__}, not a Dask DataFrame. Call the model on it "
            "directly, or convert it with dask.dataframe.from_pandas."
        )
    check_is_fitted(model)
    method = method or ("predict" if hasattr(model, "predict") else "transform")
    check_choice("method", method, [name for name in _METHODS if hasattr(model, name)])

    # A real row shows the result's columns, and finds a wrong frame at once.
    first = _first_filled_partition(frame)
    sample = _as_frame(_call(model, method, first.iloc[:1]), model, method)
    kept = _kept_columns(first, keep, sample, is_saved=to_parquet is not None)
    empty = dd.utils.make_meta(frame)
    meta = _beside(empty, kept, sample.iloc[:0])
    shared = dask.delayed(model, name=f"model-{uuid.uuid4().hex}", traverse=False)
    # Each block of a CSV file counts from 0 again, which would pair a score with the wrong rows.
    has_index = frame.known_divisions or not isinstance(empty.index, pd.RangeIndex)
    result = frame.map_partitions(_apply, shared, method, kept, meta, has_index, meta=meta)
    if to_parquet is None:
        return result
    # An empty frame would not tell what type lists and arrays have.
    example = _beside(first, kept, sample.take(np.zeros(len(first), int)))
    kept_rows = frame[kept] if kept else None
    with naming_rows_of_frame(frame):
        write_parquet(result, example, kept_rows, os.fspath(to_parquet), has_index)
    return None


def _first_filled_partition(frame: Any) -> Any:
    for partition in frame.partitions:
        if len(rows := partition.compute()):
            return rows
    raise ValueError("frame has no rows. Check the files and the filters that it comes from.")


def _kept_columns(rows: Any, keep: Any, sample: pd.DataFrame, is_saved: bool) -> list[Any]:
    names = list(rows.columns) if rows.ndim == 2 else []
    if keep is None:
        keep = [name for name in names if is_saved and name != text_field(names)]
    kept = check_choices("keep", keep, names) if len(keep) else []
    if clashes := [name for name in kept if name in sample]:
        raise ValueError(f"The result also has the columns {clashes}. Rename yours, or set keep=.")
    return kept


def _apply(
    partition: Any,
    model: Any,
    method: str,
    kept: list[Any],
    meta: pd.DataFrame,
    has_index: bool,
    partition_info: Any = None,
) -> pd.DataFrame:
    if not len(partition):
        return meta
    with naming_rows_of_partition(partition, partition_info["number"], has_index):
        values = _call(model, method, partition)
    # No partition comes twice, so its analysis would only take up the worker's memory.
    clear_caches()
    return _beside(partition, kept, _as_frame(values, model, method, meta.columns[len(kept) :]))


def _beside(rows: Any, kept: list[Any], values: pd.DataFrame) -> pd.DataFrame:
    """Put the results after the kept columns, by position, under the rows' own index."""
    own = [rows[kept].reset_index(drop=True)] if kept else []
    return pd.concat([*own, values.reset_index(drop=True)], axis=1).set_axis(rows.index)


def _call(model: Any, method: str, X: Any) -> Any:
    with config_context(transform_output="default"):
        return getattr(model, method)(X)


def _as_frame(values: Any, model: Any, method: str, names: Any = None) -> pd.DataFrame:
    if sparse.issparse(values):
        rows = sparse.csr_matrix(values, dtype=np.float32)
        parts = {"indices": rows.indices.astype(np.int32), "values": rows.data}
        return pd.DataFrame({name: np.split(parts[name], rows.indptr[1:-1]) for name in parts})
    values = np.asarray(values)
    if values.ndim == 1:
        return pd.DataFrame({"prediction" if method == "predict" else "score": values})
    if names is None:
        names = model.get_feature_names_out() if method == "transform" else model.classes_
    return pd.DataFrame(values, columns=list(map(str, names)))
