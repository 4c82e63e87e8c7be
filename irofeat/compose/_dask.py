"""Applying a fitted model to a Dask DataFrame."""

import os
import uuid
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn import config_context
from sklearn.utils.validation import check_is_fitted

from irofeat.utils import check_choice, clear_caches, import_extra

_METHODS = ("transform", "predict", "predict_proba", "decision_function")


def apply_to_dask(
    model: Any,
    frame: Any,
    *,
    method: str | None = None,
    to_parquet: str | os.PathLike[str] | None = None,
) -> Any:
    """Apply a fitted transformer or pipeline to a Dask DataFrame, partition by partition.

    The model is one task in the graph, so each worker receives it once and a worker that
    replaces a lost one gets it again. Needs the ``dask`` extra.

    Parameters
    ----------
    model : estimator
        Fitted on texts, conversations or authors.
    frame : dask.dataframe.DataFrame or Series
        With the columns that the model takes.
    method : {"transform", "predict", "predict_proba", "decision_function"}, optional
        By default ``predict`` if the model has it, and otherwise ``transform``.
    to_parquet : str or path, optional
        Compute now, and write the result to this new or empty folder.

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

    # One row of missing texts shows the result's columns, and finds a wrong frame at once.
    empty = dd.utils.make_meta(frame)
    probe = pd.DataFrame([dict.fromkeys(empty.columns if empty.ndim == 2 else ["text"])])
    sample = _as_frame(_call(model, method, probe), model, method)
    meta = sample.iloc[:0].set_axis(empty.index)
    shared = dask.delayed(model, name=f"model-{uuid.uuid4().hex}", traverse=False)
    result = frame.map_partitions(_apply, shared, method, meta, meta=meta)
    if to_parquet is None:
        return result
    from fsspec.core import url_to_fs

    filesystem, path = url_to_fs(os.fspath(to_parquet))
    if filesystem.exists(path) and filesystem.ls(path):
        raise FileExistsError(f"{to_parquet} is not empty. Remove it, or name a new folder.")
    import pyarrow as pa

    # An empty frame would not tell what type the arrays of sparse features have.
    index = dd.utils.meta_nonempty(empty).index[:1].rename(empty.index.name or "index")
    schema = pa.Schema.from_pandas(sample.set_axis(index), preserve_index=True)
    result.rename_axis(index.name).to_parquet(to_parquet, schema=schema)
    return None


def _apply(partition: Any, model: Any, method: str, meta: pd.DataFrame) -> pd.DataFrame:
    if not len(partition):
        return meta
    values = _call(model, method, partition)
    # No partition comes twice, so its analysis would only take up the worker's memory.
    clear_caches()
    return _as_frame(values, model, method, meta.columns).set_axis(partition.index)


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
