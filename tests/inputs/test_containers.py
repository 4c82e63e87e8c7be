import json

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from registry import dense, sample
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from irofeat import Conversation, IronyFeatures, LiX, PerAuthor, ablate, explain

TEXTS, LABELS, CONTEXTS = sample()


def turns(cell):
    rows = pd.DataFrame({"text": "x", "context": [cell, None, "plain", ["a"]]})
    first, *others = Conversation(rows).contexts
    assert others == [(), ("plain",), ("a",)]
    return first


PRINTERS = [
    str,
    json.dumps,
    lambda turns: json.dumps(turns, ensure_ascii=False).replace("/", "\\/"),
    lambda turns: str(tuple(turns)),
    lambda turns: str(np.array(turns, object)),
    lambda turns: repr(np.array(turns, object)),
    lambda turns: str(list(map(np.str_, turns))),
]


@pytest.mark.parametrize("printer", PRINTERS)
@given(st.lists(st.text("ab ,'\"\\/[])\né\xa0", max_size=40), max_size=4))
def test_a_printed_list_is_read_back(printer, original):
    assert turns(printer(original)) == tuple(original)


@pytest.mark.parametrize(
    "cell", ["[deleted]", "['Hi'] she said", '("sigh")', "[1, 2]", "['a', 'b", "(no) ['a']"]
)
def test_a_turn_that_only_looks_like_a_list_stays_one_turn(cell):
    assert turns(cell) == (cell,)


def test_authors_that_went_through_a_csv():
    authors = [["a b", "c"], ["d"]]
    summary = PerAuthor(LiX()).fit(authors)
    assert summary.transform(list(map(str, authors))).tolist() == [[1.5], [1]]


@pytest.mark.parametrize("make", [list, pd.DataFrame])
def test_a_context_without_a_text_is_refused(make):
    with pytest.raises(ValueError, match="no text field"):
        LiX().fit(make([{"context": "Your train is cancelled"}]))


def test_arrow_tables_and_columns():
    frame = pd.DataFrame({"id": 1, "text": TEXTS, "context": CONTEXTS})
    table = pa.Table.from_pandas(frame)
    model = make_pipeline(IronyFeatures(), LogisticRegression()).fit(table, pa.array(LABELS))
    assert np.array_equal(dense(model[0].transform(table)), dense(model[0].transform(frame)))
    assert np.array_equal(model.predict(table["text"]), model.predict(TEXTS))
    for method in ("auto", "words"):
        ours, theirs = (explain(model, X[:2], method=method) for X in (table, frame))
        assert ours.features.equals(theirs.features)
    assert ablate(model, table, LABELS, cv=2).table.equals(ablate(model, frame, LABELS, cv=2).table)


def test_sparse_labels_of_several_kinds():
    y = sparse.csr_matrix(np.column_stack([LABELS, 1 - LABELS, LABELS]))
    expected = dense(IronyFeatures().fit_transform(TEXTS))
    assert np.array_equal(dense(IronyFeatures().fit_transform(TEXTS, y)), expected)
    assert PerAuthor(IronyFeatures()).fit_transform([[text] for text in TEXTS], y).shape[0] == 80


@pytest.mark.parametrize(
    "cell", ["['Hi', None]", "['Hi', nan]", '["Hi", null]', "['Hi' None]", "('Hi', None)"]
)
def test_a_missing_turn_in_a_printed_list(cell):
    assert turns(cell) == ("Hi", "")
