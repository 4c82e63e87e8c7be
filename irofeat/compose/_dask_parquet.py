"""Writing a Dask DataFrame so that a failed run leaves nothing that reads as a result."""

import posixpath
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import pandas as pd
lazy import pyarrow as pa
lazy from fsspec.core import url_to_fs

# Readers pass over a name that starts with an underscore, or else over one with another ending.
_DRAFT = "_draft"


def write_parquet(
    result: Any, example: pd.DataFrame, kept_rows: Any, folder: str, has_index: bool
) -> None:
    """``example`` has rows like the result's, and ``kept_rows`` the columns that it passes on."""
    if has_index and example.index.name is None:
        name = "index" if "index" not in example else "__index__"
        result = result.rename_axis(name)
        example = example.rename_axis(name)
    # Readers sort the files by name, which puts part.10 before part.2.
    name_of = f"part.{{:0{len(str(result.npartitions))}}}".format
    with _drafting(folder) as draft:
        schema = _schema(example, kept_rows, has_index)
        result.to_parquet(draft, schema=schema, write_index=has_index, name_function=name_of)


def _schema(example: pd.DataFrame, kept_rows: Any, has_index: bool) -> pa.Schema:
    schema = pa.Schema.from_pandas(example, preserve_index=has_index)
    # A column that is empty so far has no type yet.
    for rows in kept_rows.partitions if kept_rows is not None else ():
        if not any("null" in str(kind) for kind in schema.types):
            break
        later = pa.Schema.from_pandas(rows.compute(), preserve_index=False)
        schema = pa.unify_schemas([schema, later], promote_options="permissive")
    return schema


@contextmanager
def _drafting(folder: str) -> Iterator[str]:
    """Yield a place inside the folder, whose files move up into it if all goes well."""
    files, path = url_to_fs(folder)
    is_new = not files.exists(path)
    names = [] if is_new else map(posixpath.basename, files.ls(path, detail=False))
    # A run that was killed leaves its draft.
    if not all(name.startswith(_DRAFT) for name in names):
        raise FileExistsError(f"{folder} is not empty. Remove it, or name a new folder.")
    draft = f"{_DRAFT}-{uuid.uuid4().hex}"
    try:
        yield f"{folder}/{draft}"
        for part in files.ls(f"{path}/{draft}", detail=False):
            files.mv(part, f"{path}/{posixpath.basename(part)}.parquet")
    finally:
        # rmdir refuses a folder that holds the result, or that a worker is still writing to.
        with suppress(OSError):
            files.rm(f"{path}/{draft}", recursive=True)
            if is_new:
                files.rmdir(path)
