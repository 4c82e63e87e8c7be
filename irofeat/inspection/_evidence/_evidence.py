from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import make_pipeline
from sklearn.utils.validation import check_is_fitted

from irofeat.arrays import to_dense
from irofeat.corpus import Corpus, written_places
from irofeat.features import BaseTextTransformer, Spans, reusing_values
from irofeat.inputs import read_texts
from irofeat.inspection._anatomy import (
    ColumnSource,
    adjusted_model,
    models_within,
    split_model,
    trace_columns,
    unwrap,
)

_FIELDS = ["row", "feature", "words", "start", "end", "value"]
# Values that add up to less than this cancel out.
_NOTHING = 1e-6


def evidence(transformer: Any, X: Any) -> pd.DataFrame:
    """List the words behind each feature of some texts. No classifier is needed.

    It covers the columns that count or score tokens, those of your own ``mark`` too. N-grams,
    embeddings and the context have no such words, and are left out; see :func:`explain`.

    Parameters
    ----------
    transformer : transformer, union or pipeline
        If it is not fitted, a copy is fitted on ``X``.
    X : list, array, Series or DataFrame of texts, or list of dicts
        Anything that the transformer accepts.

    Returns
    -------
    DataFrame
        One line per word or phrase and feature, in reading order: the ``row`` of the text (from
        0), the ``feature``, the ``words`` as they were written, their ``start`` and ``end`` in
        that text, and their ``value``. For a count or a sum, a text's values add up to the
        feature. For a mean, a share or a contrast, they are what it was computed from. If a step
        rewrites the texts or picks their column, the places are those in the texts that it gives.

    See Also
    --------
    highlight : Show these words in their texts.

    Examples
    --------
    >>> from irofeat import PlatformCounts, evidence
    >>> evidence(PlatformCounts(), ["Nice day", "Thanks, @ann #late"])
       row   feature  words  start  end  value
    0    1  mentions   @ann      8   12    1.0
    1    1  hashtags  #late     13   18    1.0
    """
    try:
        check_is_fitted(unwrap(transformer))
        steps = split_model(models_within(transformer)[0])[0]
    except NotFittedError:
        steps = split_model(adjusted_model(transformer) or transformer, fitted=False)[0]
        steps = split_model(make_pipeline(*(clone(step) for _, step in steps)).fit(X))[0]
    tables = []
    with reusing_values():
        columns = trace_columns(steps, X)
        for source, own in columns.groupby("source", sort=False):
            if _has_words(type(source.transformer)):
                tables += _words_of(source, own)
    if not tables:
        raise TypeError(
            f"No column of {type(transformer).__name__} counts or scores tokens. Pass a "
            "transformer that does, such as IronyMarkers, or one of your own with a mark method, "
            "and leave out steps that mix columns."
        )
    table = pd.concat(tables).sort_values(["row", "start", "column"], ignore_index=True)
    return table[_FIELDS].astype({"feature": str})


def _has_words(cls: type) -> bool:
    base = BaseTextTransformer
    return issubclass(cls, base) and (cls.mark is not base.mark or cls.find is not base.find)


def _words_of(source: ColumnSource, columns: pd.DataFrame) -> list[pd.DataFrame]:
    """Return a table for each of a transformer's columns that has words behind it."""
    assert source.given is not None
    transformer, given = source.transformer, source.given()
    corpus, texts = Corpus.of(given, transformer.language_), read_texts(given)
    found, names = transformer.find(corpus), np.array(list(transformer.describe_columns()), object)
    columns = columns[np.isin(names[columns["position"]], list(found))]
    values = to_dense(source.values(given)[:, columns["position"].to_numpy()])
    by_column = [
        _behind(found[name], column_values, corpus)
        for name, column_values in zip(names[columns["position"]], values.T, strict=True)
    ]
    tokens = np.concatenate([np.zeros(0, np.intp), *(spans.starts for spans in by_column)])
    first_places, last_places = written_places(corpus, texts, corpus.segments.owner[tokens])
    tables = []
    for line, spans in zip(columns.itertuples(), by_column, strict=True):
        rows = corpus.segments.owner[spans.starts].astype(np.int64)
        starts, ends = first_places[spans.starts], last_places[spans.stops - 1]
        words = [texts[row][a:b] for row, a, b in np.transpose([rows, starts, ends]).tolist()]
        fields = rows, line.feature, pd.Series(words, dtype=object), starts, ends, spans.values
        tables.append(
            pd.DataFrame(dict(zip(_FIELDS, fields, strict=True))).assign(column=line.Index)
        )
    return tables


def _behind(spans: Spans, values: np.ndarray, corpus: Corpus) -> Spans:
    """Drop the spans that came to nothing, such as the one tense of a text without a clash."""
    is_void = (values == 0) & (np.abs(spans.totals(corpus)) > _NOTHING)
    return spans.select(~is_void[corpus.segments.owner[spans.starts]])
