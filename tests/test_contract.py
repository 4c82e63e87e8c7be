"""The contract that every public transformer keeps. New ones are picked up by themselves."""

import inspect
import os
import pickle
import pickletools
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from registry import HUB, PER_AUTHOR, TRANSFORMERS, build, dense, rows, sample
from scipy import sparse
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import MaxAbsScaler

import irofeat
from irofeat import AuthorVocabulary, Corpus, Language, LiX, clear_caches

TEXTS, LABELS, CONTEXTS = sample()


def each(classes):
    return pytest.mark.parametrize("cls", classes, ids=lambda cls: cls.__name__)


every = each(TRANSFORMERS)
per_text = each([cls for cls in TRANSFORMERS if cls.__name__ not in PER_AUTHOR])
offline = [cls for cls in TRANSFORMERS if cls.__name__ not in HUB]


@cache
def fitted(cls):
    return build(cls).fit(rows(cls, TEXTS), LABELS)


def assert_same(cls, actual, expected):
    # A neural network's sums depend, in their last digits, on the shape of the batch.
    tolerance = 1e-4 if cls.__name__ in HUB else 0
    assert_allclose(dense(actual), dense(expected), rtol=tolerance, atol=tolerance)


def with_dense_output(transformer):
    if "sparse_output" in transformer.get_params(deep=False):
        transformer.set_params(sparse_output=False)
    return transformer


FORMS = {
    "tuple": tuple,
    "str array": np.array,
    "object column": lambda texts: np.array(texts, object)[:, None],
    "pandas series": lambda texts: pd.Series(texts, index=range(len(texts), 0, -1)),
    "categorical": lambda texts: pd.Series(texts, dtype="category"),
    "polars series": pl.Series,
    "one column": lambda texts: pd.DataFrame({"body": texts}),
    "named field": lambda texts: pd.DataFrame({"id": 1, "Tweet": texts}),
    "polars frame": lambda texts: pl.DataFrame({"id": range(len(texts)), "TEXT": texts}),
    "dicts": lambda texts: [{"label": 1, "response": text} for text in texts],
}


@per_text
@pytest.mark.parametrize("form", FORMS)
def test_input_forms_agree(cls, form):
    transformer = fitted(cls)
    if cls.__name__ == "Congruity" and hasattr(FORMS[form](TEXTS[:5]), "columns"):
        with pytest.raises(ValueError, match="fitted with a 'context' column"):
            transformer.transform(FORMS[form](TEXTS[:5]))
        return
    assert_same(
        cls, transformer.transform(FORMS[form](TEXTS[:5])), transformer.transform(TEXTS[:5])
    )


@per_text
@pytest.mark.parametrize(
    ("make_input", "message"),
    [
        (lambda: "oh great", r"single string.*\[text\]"),
        (lambda: iter(["a", "b"]), "Pass a list"),
        (lambda: {"a", "b"}, "Pass a list"),
        (lambda: ["fine", 3], "[Rr]ow 1.*int"),
        (lambda: ["fine", b"bytes"], "[Rr]ow 1.*Decode"),
        (lambda: pd.DataFrame({"a": ["x"], "context": ["y"]}), "no text field.*rename"),
        (
            lambda: pd.DataFrame({"text": ["x"], "tweet": ["y"], "context": ""}),
            "several text fields",
        ),
        (lambda: ["fine", "a" * 1_000_001], "[Rr]ow 1.*1,000,000"),
    ],
)
def test_bad_input_names_the_cause(cls, make_input, message):
    for call in (build(cls).fit, fitted(cls).transform):
        with pytest.raises((TypeError, ValueError), match=message):
            call(make_input())


@every
def test_output(cls):
    transformer = build(cls)
    for output in (
        transformer.fit_transform(rows(cls, TEXTS), LABELS),
        transformer.transform(rows(cls, TEXTS)),
    ):
        names = transformer.get_feature_names_out()
        assert output.shape == (len(TEXTS), len(names))
        assert len(set(names)) == len(names) > 0
        assert output.dtype == np.float32
        assert np.isfinite(dense(output)).all()
        if cls.__name__ in {"NgramFeatures", "Word2VecClusters", "IronyFeatures"}:
            assert output.format == "csr"
            assert output.indices.dtype == output.indptr.dtype == np.int32
        else:
            assert isinstance(output, np.ndarray)
    assert all(transformer.describe_columns().values())


@every
def test_missing_texts_are_empty_texts(cls):
    output = dense(
        fitted(cls).transform(rows(cls, ["", "   ", None, np.nan, pd.NA, "!!!", "fine"]))
    )
    assert len(output) == 7
    assert np.isfinite(output).all()
    assert_same(cls, output[1:5], output[[0] * 4])
    assert fitted(cls).transform([]).shape == (0, output.shape[1])
    assert_same(cls, fitted(cls).transform(rows(cls, [""])), output[:1])


@every
def test_set_output(cls):
    series = pd.Series(rows(cls, TEXTS), index=np.arange(len(TEXTS))[::-1] * 7)
    union = make_union(with_dense_output(build(cls))).set_output(transform="pandas")
    for frame in (union.fit_transform(series, LABELS), union.transform(series)):
        assert frame.index.equals(series.index)
        assert not frame.isna().any(axis=None)
    transformer = with_dense_output(build(cls)).set_output(transform="polars")
    frame = transformer.fit_transform(pl.Series(rows(cls, TEXTS)), LABELS)
    assert frame.columns == transformer.get_feature_names_out().tolist()
    if sparse.issparse(fitted(cls).transform(rows(cls, TEXTS))):
        with pytest.raises(ValueError, match="sparse_output=False"):
            build(cls).set_output(transform="pandas").fit_transform(rows(cls, TEXTS), LABELS)


@every
def test_a_row_depends_on_itself_and_the_fit_alone(cls):
    texts = [*sample(n_texts=120)[0][70:], *TEXTS[:5], "not", "good", '"open', 'shut"', "", "has"]
    together = dense(fitted(cls).transform(rows(cls, texts)))
    clear_caches()
    assert_same(cls, dense(fitted(cls).transform(rows(cls, texts[::-1])))[::-1], together)
    clear_caches()
    assert_same(
        cls,
        np.vstack([dense(fitted(cls).transform(rows(cls, [text]))) for text in texts]),
        together,
    )


PIECES = [
    *"!?.,\"'#@ \n😂🙄❤\ufe0f\u200d\u0301\ud83d\x00İß1",
    ":)",
    " not ",
    "good ",
    " but ",
    "&lt;",
]


@each(offline)
@settings(max_examples=25)
@given(st.lists(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join), max_size=4))
def test_any_text_gives_finite_independent_rows(cls, texts):
    together = dense(fitted(cls).transform(rows(cls, texts)))
    assert np.isfinite(together).all()
    for row, text in zip(together, texts, strict=True):
        assert_array_equal(dense(fitted(cls).transform(rows(cls, [text])))[0], row)


@every
@pytest.mark.parametrize("texts", [["oh great", "so fun"], ["", "!"], ["same", "same"]])
def test_two_texts_fit_in_a_union(cls, texts):
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "(?s).*gives no columns")
        union = make_union(build(cls), AuthorVocabulary() if cls.__name__ in PER_AUTHOR else LiX())
        output = union.fit_transform(rows(cls, texts), ["ironic", "plain"])
    assert output.shape == union.transform(rows(cls, ["new", "text"])).shape
    assert output.shape == (2, len(union.get_feature_names_out()))


@every
@pytest.mark.parametrize("lang", ["nl", "it", "xx"])
def test_a_language_works_or_is_refused(cls, lang):
    texts, labels, _ = sample("en" if lang == "xx" else lang)
    transformer = build(cls, lang=lang)
    if cls is irofeat.VaderScores:
        with pytest.raises(ValueError, match=f"lang='{lang}'"):
            transformer.fit(rows(cls, texts), labels)
        return
    try:
        output = dense(transformer.fit_transform(rows(cls, texts), labels))
    except (ValueError, LookupError) as error:
        is_refusal = lang == "xx" and "lang='xx'" in str(error)
        if "omw" in str(error) and not is_refusal:
            pytest.skip("needs NLTK's Open Multilingual Wordnet")
        assert is_refusal, error  # noqa: PT017
    else:
        assert output.std(axis=0).max() > 0


@every
def test_constructor_only_stores(cls):
    parameters = inspect.signature(cls).parameters
    for name, parameter in parameters.items():
        assert name == "transformer" or parameter.kind is parameter.KEYWORD_ONLY
    placeholders = {name: object() for name in parameters}
    assert vars(cls(**placeholders)) == placeholders


@every
def test_fitting_changes_no_parameter_and_is_repeatable(cls):
    transformer = build(cls)
    before = pickle.dumps(transformer)
    with pytest.raises(NotFittedError):
        transformer.transform(rows(cls, TEXTS))
    transformer.fit(rows(cls, TEXTS[:40]), LABELS[:40]).fit(rows(cls, TEXTS), LABELS)
    assert pickle.dumps(clone(transformer)) == before
    assert_same(
        cls, transformer.transform(rows(cls, TEXTS)), fitted(cls).transform(rows(cls, TEXTS))
    )


@every
def test_grid_search(cls):
    model = make_pipeline(build(cls), MaxAbsScaler(), LogisticRegression())
    key = next(key for key in model.get_params() if key.endswith("__lang"))
    grid = {key: ["en", Language("en", irony_tags=())]}
    search = GridSearchCV(model, grid, cv=2, error_score="raise")
    search.fit(rows(cls, TEXTS), np.array(["plain", "ironic"])[LABELS])
    assert set(search.predict(rows(cls, TEXTS))) <= {"plain", "ironic"}


@every
def test_labels_do_not_leak(cls):
    """Changing a text's label must not change its own training row, duplicates included."""
    texts, labels = [*TEXTS, TEXTS[0]], np.append(LABELS, LABELS[0])
    flipped = labels.copy()
    flipped[[0, -1]] ^= 1
    folds = [(np.flatnonzero(np.arange(81) % 3 != k), np.arange(k, 81, 3)) for k in range(3)]
    transformer = build(cls)
    transformer.set_params(**{k: folds for k in transformer.get_params() if k.endswith("cv")})
    firsts = [
        dense(clone(transformer).fit_transform(rows(cls, texts), y))[0] for y in (labels, flipped)
    ]
    assert_same(cls, *firsts)


@every
def test_pickle_is_plain_stable_and_holds_no_text(cls):
    secret = "the zebra quietly photocopied my passport on tuesday"
    transformer = build(cls).fit(rows(cls, [*TEXTS, secret]), [*LABELS, 1])
    saved = pickle.dumps(transformer)
    expected = transformer.transform(rows(cls, TEXTS))
    assert pickle.dumps(transformer) == saved
    assert b"zebra quietly photocopied my passport" not in saved
    strings = {value for _, value, _ in pickletools.genops(saved) if isinstance(value, str)}
    packages = ("irofeat.", "sklearn.", "smart_open.", "pandas.", "scipy.", "spacy.", "torch.")
    assert {s for s in strings if s.startswith(packages)} == {"irofeat.utils._persistence"}
    clear_caches()
    assert_same(cls, pickle.loads(saved).transform(rows(cls, TEXTS)), expected)


@every
def test_threads_give_the_serial_result(cls):
    batches = [rows(cls, TEXTS[start : start + 30]) for start in range(0, 48, 6)] * 2
    expected = [fitted(cls).transform(batch) for batch in batches]
    transformer = pickle.loads(pickle.dumps(fitted(cls)))
    clear_caches()
    with ThreadPoolExecutor(4) as pool:
        for actual, wanted in zip(pool.map(transformer.transform, batches), expected, strict=True):
            assert_same(cls, actual, wanted)


@per_text
def test_context_may_come_and_go(cls):
    frame = pd.DataFrame({"text": TEXTS, "context": CONTEXTS})
    transformer = build(cls).fit(frame, LABELS)
    without = frame.assign(context=None)
    assert_same(cls, transformer.transform(TEXTS), transformer.transform(without))
    if cls is not irofeat.Congruity:
        assert_same(cls, fitted(cls).transform(frame), fitted(cls).transform(TEXTS))
    assert_same(cls, transformer.transform(frame.to_dict("records")), transformer.transform(frame))


@per_text
def test_locate_spans_tokens_and_columns(cls):
    corpus = Corpus([*TEXTS[:9], ""])
    located = fitted(cls).locate(corpus)
    assert located.shape == (len(corpus.type_ids), fitted(cls).n_features_out_)
    assert (located.data >= 0).all()


@each([cls for cls in TRANSFORMERS if cls.__name__ not in {*PER_AUTHOR, "IronyTags"}])
def test_irony_tags_leave_no_trace(cls):
    texts = [
        "great day",
        "great day #Sarcasm",
        "great day  ",
        "great day /s",
        "#not #irony great day",
    ]
    output = dense(fitted(cls).transform(texts))
    assert_same(cls, output[1:], output[[0] * 4])


@every
def test_docstring_has_parameters_citation_and_example(cls):
    for name in inspect.signature(cls).parameters:
        assert f"{name} : " in cls.__doc__
    assert "References\n" in cls.__doc__
    assert ">>>" in cls.__doc__


def test_hash_seed_changes_nothing():
    script = """
import hashlib
from registry import HUB, TRANSFORMERS, build, dense, rows, sample
for cls in (cls for cls in TRANSFORMERS if cls.__name__ not in HUB):
    transformer = build(cls)
    content = dense(transformer.fit_transform(rows(cls, sample()[0]), sample()[1])).tobytes()
    content += "".join(transformer.get_feature_names_out()).encode()
    print(cls.__name__, hashlib.sha256(content).hexdigest())
"""
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script],
            cwd=Path(__file__).parent,
            env=os.environ | {"PYTHONHASHSEED": seed},
            text=True,
        ).splitlines()
        for seed in "12"
    )
    assert len(first) == len(offline)
    assert first == second
