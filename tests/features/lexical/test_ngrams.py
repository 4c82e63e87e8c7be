import pickle
import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from registry import nonzero, sample
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.pipeline import make_union

from irofeat import Corpus, LiX, NgramFeatures
from irofeat.arrays import _ngrams
from irofeat.features.lexical import _ngram_streams


def words(**parameters):
    defaults = {"word_ngram_range": (1, 1), "min_df": 1, "weighting": "count"}
    return NgramFeatures(char_ngram_range=None, **defaults | parameters)


def reference(train, test, bounds, min_df):
    """Return CountVectorizer's columns by our names, for the training and then the test texts."""
    corpus, columns = Corpus(train + test), {}
    spaced = [" ".join(tokens) for tokens in corpus.tokens()]
    for name, documents, options in (
        ("word:{}", spaced, {"token_pattern": r"\S+"}),
        ("char:'{}'", corpus.texts, {"analyzer": "char"}),
    ):
        try:
            vectorizer = CountVectorizer(ngram_range=bounds, min_df=min_df, **options)
            counts = vectorizer.fit(documents[: len(train)]).transform(documents).toarray()
        except ValueError:  # It refuses an empty vocabulary.
            continue
        names = map(name.format, vectorizer.get_feature_names_out())
        columns |= dict(zip(names, counts.T.tolist(), strict=True))
    return columns


def counted(train, test, bounds, min_df):
    ngrams = NgramFeatures(
        word_ngram_range=bounds, char_ngram_range=bounds, min_df=min_df, weighting="count"
    )
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "(?s).*gives no columns")
        counts = np.vstack(
            [ngrams.fit_transform(train).toarray(), ngrams.transform(test).toarray()]
        )
    return dict(zip(ngrams.get_feature_names_out(), counts.T.tolist(), strict=True))


TEXTS = st.lists(st.text("aAb !😂İ", max_size=12), min_size=1, max_size=6)


@given(TEXTS, TEXTS, st.sampled_from([(1, 1), (1, 4), (3, 4), (2, 2)]), st.integers(1, 3))
def test_counts_equal_count_vectorizers(train, test, bounds, min_df):
    assert counted(train, test, bounds, min_df) == reference(train, test, bounds, min_df)


def test_counts_equal_count_vectorizers_across_blocks_and_hash_tables(monkeypatch):
    monkeypatch.setattr(_ngram_streams, "_BLOCK_CHUNKS", 100)
    monkeypatch.setattr(_ngrams, "_DIRECT_KEYS", 0)
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    texts = sample(n_texts=200)[0]
    arguments = texts[:150], texts[150:], (1, 4), 3
    assert counted(*arguments) == reference(*arguments)


def test_weightings():
    texts = ["a a a a b", "b c", "b", "c"]
    counts = words().fit_transform(texts)
    tfidf = TfidfTransformer().fit_transform
    for weighting, expected in {"tfidf": tfidf(counts), "idf": tfidf(counts.sign())}.items():
        actual = words(weighting=weighting).fit_transform(texts)
        assert_allclose(actual.toarray(), expected.toarray(), rtol=1e-6)
    assert_array_equal(words(weighting="binary").fit_transform(texts).toarray()[0], [1, 1, 0])
    log2 = words(weighting="log2").fit(texts).transform(texts).toarray()
    assert log2[0] == pytest.approx([(1 + 2) * 2, np.log2(4 / 3), 0])


@pytest.mark.parametrize(
    ("parameters", "text", "expected"),
    [
        ({}, "I love it ! 🙄", "word:i|word:love|word:it|word:!|word:🙄"),
        ({"unit": "lemma"}, "Trains stopped sooo", "lemma:train|lemma:stop|lemma:so"),
        ({"unit": "pos"}, "the rain", "pos:DET|pos:NOUN"),
        ({"unit": "shape"}, "Oh GREAT, @ann", "shape:Xx|shape:XX|shape:,|shape:MENTION"),
        (
            {"unit": "polarity"},
            "great, not nice",
            "polarity:ADJ+|polarity:,|polarity:PART|polarity:ADJ-",
        ),
        ({"unit": "edge"}, "@ann a b c d e", "edge:a …|edge:b …|edge:… d|edge:… e"),
        (
            {"word_ngram_range": (2, 2), "anchors": True},
            "oh no",
            "word:<s> oh|word:oh no|word:no </s>",
        ),
        ({"terms": "emoji"}, "so 😂 :)", "word:😂"),
        ({"terms": ["damned", "go away"], "unit": "stem"}, "Damning, go", "stem:damn"),
    ],
)
def test_units(parameters, text, expected):
    assert nonzero(words(**parameters), text) == dict.fromkeys(expected.split("|"), 1)


def test_locate():
    ngrams = NgramFeatures(word_ngram_range=(2, 2), char_ngram_range=(3, 3), min_df=1, anchors=True)
    corpus = Corpus(["", "İ oh no"])
    located = ngrams.fit(corpus).locate(corpus).toarray().T.tolist()
    by_name = dict(zip(ngrams.get_feature_names_out(), located, strict=True))
    assert by_name["word:oh no"] == [0, 1, 1]
    assert by_name["word:no </s>"] == [0, 0, 1]
    assert by_name["char:' oh'"] == [0, 2, 0]


def test_an_empty_member_warns_and_the_union_goes_on():
    union = make_union(words(word_ngram_range=(5, 5)), LiX())
    with pytest.warns(UserWarning, match="gives no columns"):
        assert union.fit_transform(["oh great", "so fun"]).shape == (2, 1)


def test_pickle_size_follows_the_kept_terms():
    texts = [f"common rare{row} rare{row} rare{row}" for row in range(20_000)]
    ngrams = words(word_ngram_range=(1, 3), min_df=3).fit(texts)
    assert ngrams.get_feature_names_out().tolist() == ["word:common"]
    assert len(pickle.dumps(ngrams)) < 2000


@pytest.mark.parametrize(
    "parameters",
    [
        {"word_ngram_range": (2, 1)},
        {"word_ngram_range": 2},
        {"min_df": -1},
        {"unit": "x"},
        {"terms": "x"},
    ],
)
def test_bad_parameters_are_named(parameters):
    with pytest.raises(ValueError, match=next(iter(parameters))):
        words(**parameters).fit(["a"])
