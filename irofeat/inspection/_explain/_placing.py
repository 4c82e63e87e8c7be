"""Handing each column's contribution on to the tokens behind it."""

from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from irofeat.arrays import run_starts
from irofeat.inputs import as_frame, read_rows, text_field
from irofeat.inspection._anatomy import ColumnSource
from irofeat.inspection._explain._shown_texts import ShownTexts, can_locate

_MAX_PHRASES = 5


type Rows = list[tuple[str, ...]]


def find_texts(
    X: Any, sources: list[ColumnSource], can_place: bool
) -> tuple[Any, Rows, list[ColumnSource]]:
    """Return the text field of ``X`` or None, the texts to show, and who can point into them."""
    given = {source: _rows_given(source) for source in sources}
    fields = {
        name: [(cell if isinstance(cell, str) else "",) for cell in column]
        for name, column in as_frame(X).items()
    }
    field = text_field(list(fields))
    if field is None:
        # A ColumnTransformer's column may have any name.
        field = next((f for rows in given.values() for f in fields if fields[f] == rows), None)
    rows = read_rows(X if field is None else as_frame(X)[field])
    if not can_place:
        return field, rows, []
    able = {s: texts for s, texts in given.items() if texts and can_locate(s.transformer)}
    if rows not in able.values():
        # A step has rewritten the texts, so they are shown as rewritten.
        rows = next((texts for texts in able.values() if texts not in fields.values()), rows)
    return field, rows, [source for source, texts in able.items() if texts == rows]


def _rows_given(source: ColumnSource) -> Rows | None:
    """Return the texts that a source reads, or None if it reads something else."""
    try:
        return read_rows(source.given()) if source.given else None
    except TypeError, ValueError:
        return None


def list_features(table: sparse.csr_matrix, columns: pd.DataFrame, inputs: Any) -> pd.DataFrame:
    """Return one row per contribution, with its column's description and unscaled value."""
    cells = table.tocoo()
    cells.eliminate_zeros()
    features = columns.iloc[cells.col].reset_index(drop=True)
    features = features.assign(row=cells.row, contribution=cells.data, value=0.0)
    for source, own in features.groupby("source", sort=False):
        values, places = inputs, cells.col[own.index]
        if source.given:
            values, places = source.values(source.given()), own["position"]
        found = values[own["row"].to_numpy(), np.asarray(places)]
        features.loc[own.index, "value"] = np.ravel(found).astype(float)
    return features


def find_tokens(
    features: pd.DataFrame, shown: ShownTexts, sources: list[ColumnSource]
) -> pd.DataFrame:
    """Return one row per ``token`` and ``cell`` of ``features``, with the token's ``share``."""
    links = [pd.DataFrame({"token": [], "cell": [], "weight": []}).astype(int)]
    for source in sources:
        assert source.given is not None
        hits = shown.locate(source.transformer, source.given()).tocoo()
        hits.eliminate_zeros()
        keys = {"row": shown.segments.owner[hits.row], "position": hits.col}
        found = pd.DataFrame({**keys, "token": hits.row, "weight": np.abs(hits.data)})
        own = features.loc[features["source"] == source, list(keys)].reset_index(names="cell")
        links.append(found.merge(own, on=list(keys)).drop(columns=list(keys)))
    table = pd.concat(links).sort_values(["cell", "token"], ignore_index=True)
    weights = table["weight"].astype(float)
    shares = weights / weights.groupby(table["cell"]).transform("sum")
    return table.assign(share=shares * features["contribution"].to_numpy()[table["cell"]])


def words_behind(links: pd.DataFrame, shown: ShownTexts, n_cells: int) -> list[str]:
    """Quote each cell's tokens, with neighbours joined into phrases."""
    cells, tokens = links["cell"].to_numpy(), links["token"].to_numpy()
    first = (run_starts(cells) | run_starts(tokens - np.arange(len(tokens)))).nonzero()[0]
    last = np.append(first[1:], len(tokens))[: len(first)] - 1
    starts, ends = shown.starts[tokens[first]], shown.ends[tokens[last]]
    places = zip(
        *(a.tolist() for a in (shown.segments.owner[tokens[first]], starts, ends)), strict=True
    )
    quotes = [shown.texts[row][start:end] for row, start, end in places]
    words = [""] * n_cells
    bounds = np.append(run_starts(cells[first]).nonzero()[0], len(first)).tolist()
    for cell, (start, stop) in zip(np.unique(cells).tolist(), pairwise(bounds), strict=True):
        words[cell] = quotes[start] if stop - start == 1 else _list_distinct(quotes[start:stop])
    return words


def _list_distinct(phrases: list[str]) -> str:
    found = list(dict.fromkeys(phrases))
    return " · ".join(found if len(found) <= _MAX_PHRASES else [*found[:_MAX_PHRASES], "…"])
