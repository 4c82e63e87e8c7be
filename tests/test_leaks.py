"""Labels do not reach their own rows, and private texts do not reach saved models."""

import pickle

import numpy as np
import pandas as pd
import pytest
from registry import dense, sample
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.metrics import roc_auc_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from irofeat import (
    BaseTextTransformer,
    Corpus,
    IronyFeatures,
    LanguageModelFeature,
    NgramFeatures,
    PerAuthor,
    PosCounts,
    extract_features,
    recipes,
)
from irofeat.models import F1WeightedVote

TEXTS, LABELS, CONTEXTS = sample(n_texts=200)
RANDOM_LABELS = np.random.default_rng(0).integers(2, size=200)
LONG = "the night bus was late again and then it drove right past all of us in the rain"


@pytest.mark.parametrize(
    ("first", "second", "are_copies"),
    [
        ("so fun", "RT @bob: So  fun", True),
        ("so fun", "so fun https://t.co/a", True),
        ("so fun", "lol RT @ann RT @bob: @cy so fun", True),
        (LONG, f"{LONG}!! 🙄", True),
        (LONG, f"RT @bob: {LONG[:62]}…", True),
        (LONG, LONG.replace("rain", "sun"), False),
        ("so fun", "so fun via @bob", True),
        (LONG, f"MT @bob: {LONG} #news", True),
        (LONG, f"{LONG[:62]}… https://t.co/a", True),
        ("so fun", "“@bob: so fun” lol", True),
        ("so fun", "Retweeted Bob (@bob): so fun", True),
        ("so fun", "b'RT@bob: so fun'", True),
        (LONG, f"{LONG} via: @bob", True),
        (LONG, f"{LONG[:62]}…", True),
        ("so fun", "fun so", False),
        ("so fun!", "so fun 🙄", False),
        ("vote RT @bob", "share RT @bob", False),
    ],
)
def test_what_counts_as_a_copy(first, second, are_copies):
    assert (len(set(Corpus([first, second]).copies)) == 1) is are_copies


@pytest.mark.parametrize("copy", ["RT @bob: {}", "{} https://t.co/abc"])
def test_retweets_leak_no_labels(copy):
    texts, labels = [*TEXTS, *map(copy.format, TEXTS)], np.tile(RANDOM_LABELS, 2)
    scores = LanguageModelFeature().fit_transform(texts, labels)
    assert roc_auc_score(labels, scores[:, 1] - scores[:, 0]) < 0.6
    memoriser = make_pipeline(NgramFeatures(), KNeighborsClassifier(1))
    assert F1WeightedVote([("it", memoriser)], cv=4).fit(texts, labels).weights_["it"] < 0.6


SECRET = "zyxwv quietly photocopied qjxkz"
BUILDERS = [
    IronyFeatures,
    lambda: IronyFeatures(groups=["semantic"]),
    recipes.make_maladry2023,
    recipes.make_ducret2020,
    recipes.make_ribeiro2022,
]


@pytest.mark.parametrize("build", BUILDERS)
def test_a_repeated_text_is_not_saved(build):
    private = [
        (SECRET, []),
        (f"RT @bob: {SECRET}", []),
        (SECRET, []),
        ("yes", [SECRET]),
        ("no", ["hello", SECRET]),
        ("ok", [SECRET, "hello"]),
        ("mail jo@clinic.example or 06-55512345", []),
        ("jo@clinic.example has 06-55512345 now", []),
    ]
    X = pd.DataFrame([*zip(TEXTS, CONTEXTS, strict=True), *private], columns=["text", "context"])
    model = build()
    model.fit(
        [[text] for text in X["text"]] if build is recipes.make_ribeiro2022 else X,
        np.arange(len(X)) % 2,
    )
    names = " ".join(
        (model if isinstance(model, IronyFeatures) else model[0]).get_feature_names_out()
    )
    for piece in ("zyx", "qjx", "photocop", "clinic", "5551"):
        assert piece not in names
    assert not any(word in pickle.dumps(model) for word in (b"zyxwv", b"clinic", b"55512345"))


def test_copies_count_once_toward_min_df():
    texts = ["a b", "RT @bob: a b", "b c"]
    ngrams = NgramFeatures(word_ngram_range=(1, 1), char_ngram_range=None)
    assert ngrams.fit(texts).get_feature_names_out().tolist() == ["word:a", "word:b"]
    assert ngrams.set_params(count_copies=False).fit(texts).get_feature_names_out().tolist() == [
        "word:b"
    ]


def test_no_syntax_or_shape_column_counts_platform_tokens():
    decorated = [f"@ann {text} #one #two https://t.co/a" for text in TEXTS[:40]]
    names = (
        IronyFeatures(groups=["syntax", "style"]).fit([*decorated, *TEXTS]).get_feature_names_out()
    )
    assert not [
        name for name in names if any(kind in name for kind in ("HASHTAG", "MENTION", "URL"))
    ]
    assert not extract_features(["@ann hi #one https://t.co/a"])["syntax__X_count"].any()
    counts = PosCounts(tags=["X"], stats=["count"], platform=True)
    assert counts.fit_transform(["@ann hi #one https://t.co/a"]).tolist() == [[3]]


def test_ignored_tokens_are_passed_over():
    ngrams = NgramFeatures(
        word_ngram_range=(2, 2), char_ngram_range=None, min_df=1, anchors=True, ignore=["mention"]
    )
    corpus = Corpus(["oh @ann great"])
    assert ngrams.fit(corpus).get_feature_names_out().tolist() == [
        "word:<s> oh",
        "word:great </s>",
        "word:oh great",
    ]
    assert dense(ngrams.locate(corpus)).tolist() == [[1, 0, 1], [0, 0, 0], [0, 1, 1]]


class Memoriser(BaseTextTransformer):
    columns = {"label": "The label that this text had in training, or 0.5"}

    def learn(self, corpus, y):
        self.labels_ = dict(zip(corpus.texts, y, strict=True))

    def extract(self, corpus):
        return np.array([self.labels_.get(text, 0.5) for text in corpus.texts])


class ForeignMemoriser(TransformerMixin, BaseEstimator):
    def fit(self, X, y):
        self.labels_ = dict(zip(X, y, strict=True))
        return self

    def transform(self, X):
        return np.array([[self.labels_.get(text, 0.5)] for text in X])


class Length(BaseTextTransformer):
    columns = {"length": "Tokens, less the training mean"}

    def learn(self, corpus, y):
        self.mean_ = corpus.segments.sizes.mean()

    def extract(self, corpus):
        return corpus.segments.sizes - self.mean_


AUTHORS = [TEXTS[start::20] for start in range(20)]


@pytest.mark.parametrize("member", [Memoriser(), ForeignMemoriser()])
def test_a_users_own_learner_is_cross_fitted_by_author(member):
    summary, labels = PerAuthor(member), np.arange(20) % 2
    assert set(summary.fit_transform(AUTHORS, labels).ravel()) == {0.5}
    assert summary.transform(AUTHORS).ravel().tolist() == labels.tolist()


def test_one_that_ignores_the_labels_is_fitted_on_everything():
    summary = PerAuthor(Length())
    assert np.array_equal(
        summary.fit_transform(AUTHORS, np.arange(20) % 2), summary.transform(AUTHORS)
    )


def test_the_semantic_group_is_cross_fitted_by_author():
    authors = [[f"{text} pet{number}" for text in texts] for number, texts in enumerate(AUTHORS)]
    summary, labels = PerAuthor(IronyFeatures(groups=["semantic"])), np.arange(20) % 2
    values = pd.DataFrame(
        dense(summary.fit_transform(authors, labels)), columns=summary.get_feature_names_out()
    )
    lead = values["semantic__log_prob:1_mean"] - values["semantic__log_prob:0_mean"]
    assert roc_auc_score(labels, lead) < 0.85
