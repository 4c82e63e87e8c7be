import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from registry import dense
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import FeatureUnion, make_pipeline, make_union
from sklearn.preprocessing import FunctionTransformer

from irofeat import (
    IronyClassifier,
    IronyFeatures,
    IronyMarkers,
    LanguageModelFeature,
    LexiconSentiment,
    LiX,
    NgramFeatures,
    ablate,
    describe_features,
    explain,
)
from irofeat.datasets import load_sample

SAMPLE = load_sample("en").sample(frac=1, random_state=0)
TEXTS = SAMPLE["text"].to_numpy(object)
LABELS = SAMPLE["label"].to_numpy()
# The sample is too small to learn words from.
CUED = TEXTS + np.where(LABELS, " as if", " so it is")


def length(texts):
    return [[len(text) * 1e6] for text in texts]


class Memorizer(TransformerMixin, BaseEstimator):
    """A user's feature that learns from labels, and does not say so."""

    def fit(self, X, y):
        self.known_ = dict(zip(X, y, strict=True))
        return self

    def transform(self, X):
        return np.array([[self.known_.get(text, len(text) % 2)] for text in X], float)


FEATURES = {
    "ours": NgramFeatures(),
    "foreign": TfidfVectorizer(),
    "union": make_union(NgramFeatures(), IronyMarkers(), FunctionTransformer(length)),
    "ready and more": make_union(IronyFeatures(groups=["markers"]), CountVectorizer()),
    "selector": make_pipeline(NgramFeatures(), SelectKBest(chi2, k=200)),
    "from labels": make_union(LanguageModelFeature(), NgramFeatures()),
}


@pytest.mark.parametrize("features", FEATURES.values(), ids=FEATURES)
@pytest.mark.parametrize("has_prior", [False, True])
def test_it_learns_and_is_explained(features, has_prior):
    prior = IronyClassifier(features=LiX()).fit(TEXTS[:30], LABELS[:30]) if has_prior else None
    model = IronyClassifier(features=features, prior=prior, cv=2).fit(CUED[30:160], LABELS[30:160])
    assert model.score(CUED[160:], LABELS[160:]) > 0.8
    result = explain(model, TEXTS[:5])
    by_row = result.features.groupby("row")["contribution"].sum()
    totals = result.predictions["intercept"].add(by_row, fill_value=0)
    assert_allclose(totals, model.decision_function(TEXTS[:5]), atol=1e-4)
    assert result.tokens["contribution"].any()
    assert describe_features(model)["column"].is_unique


def test_the_words_of_a_vectorizer_are_shown():
    model = IronyClassifier(features=make_union(LiX(), CountVectorizer())).fit(TEXTS, LABELS)
    found = explain(model, "Oh GREAT").features.set_index("feature")
    assert found.loc["countvectorizer__great", "words"] == "GREAT"


def test_the_ready_features_give_the_default_model():
    own = IronyClassifier(features=IronyFeatures()).fit(TEXTS, LABELS)
    default = IronyClassifier().fit(TEXTS, LABELS)
    assert_allclose(own.predict_proba(TEXTS), default.predict_proba(TEXTS))


def test_each_member_gets_the_length_that_is_documented():
    members = [("lix", LiX()), ("words", NgramFeatures()), ("gone", "drop")]
    union = FeatureUnion(members, transformer_weights={"words": 0.5})
    values = dense(IronyClassifier(features=union).fit(TEXTS, LABELS).features_.transform(TEXTS))
    lengths = [np.sqrt((block**2).sum(axis=1).mean()) for block in np.split(values, [1], axis=1)]
    assert_allclose(lengths, [1, 0.5], rtol=0.05)


def test_ablate_takes_the_members_as_groups():
    model = IronyClassifier(features=FEATURES["ready and more"], cv=2)
    folds = [(np.arange(k, 200, 2), np.arange(1 - k, 200, 2)) for k in (0, 1)]
    result = ablate(model, TEXTS[:200], LABELS[:200], cv=folds)
    assert set(result.table.query("variant == 'alone'")["group"]) == {"markers", "countvectorizer"}
    expected = cross_val_score(model, TEXTS[:200], LABELS[:200], cv=folds, scoring="f1_macro")
    assert_allclose(result.scores["full", "all features"], expected)


def test_groups_of_one_name_are_told_apart():
    union = FeatureUnion([("markers", LiX()), ("ready", IronyFeatures(groups=["markers"]))])
    groups = describe_features(IronyClassifier(features=union).fit(TEXTS, LABELS))["group"]
    assert set(groups) == {"markers", "ready_markers"}


@pytest.mark.parametrize(
    "features", [Memorizer(), make_pipeline(CountVectorizer(), SelectKBest(chi2, k=60))]
)
def test_features_that_see_the_labels_do_not_make_it_sure_of_noise(features):
    random = np.random.default_rng(0)
    texts = [" ".join(f"w{n}" for n in random.integers(600, size=12)) for _ in range(600)]
    model = IronyClassifier(features=features).fit(texts[:300], random.integers(2, size=300))
    assert model.predict_proba(texts[300:])[:, 1].std() < 0.08


def test_a_column_transformer_gets_the_columns_that_it_names_and_no_others():
    frame = pd.DataFrame({"tweet": TEXTS[::-1], "stars": 5 - 4 * LABELS, "label": LABELS})
    picker = make_column_transformer(
        (LiX(), "tweet"), ("passthrough", ["stars"]), remainder="passthrough"
    )
    model = IronyClassifier(features=picker).fit(frame, LABELS)
    assert model.score(frame.drop(columns="label"), LABELS) > 0.85
    assert explain(model, frame[:1]).features["feature"][0].endswith("stars")


def test_the_language_is_given_to_the_features_or_taken_from_them():
    dutch = load_sample("nl")
    rows = dutch["text"], dutch["label"]
    given = IronyClassifier(lang="nl", features=LexiconSentiment()).fit(*rows)
    taken = IronyClassifier(features=LexiconSentiment(lang="nl")).fit(*rows)
    assert_array_equal(given.predict_proba(rows[0]), taken.predict_proba(rows[0]))
    with pytest.raises(ValueError, match="lang is 'en'"):
        IronyClassifier(lang="nl", features=LexiconSentiment(lang="en")).fit(*rows)


def test_its_features_stay_blind_to_tags():
    tagged = [f"{text} #sarcasm" if y else text for text, y in zip(TEXTS, LABELS, strict=True)]
    model = IronyClassifier(features=CountVectorizer()).fit(tagged, LABELS)
    assert "countvectorizer__sarcasm" not in set(describe_features(model)["column"])


def test_a_search_reaches_their_parameters_and_leaves_them_unfitted():
    features = CountVectorizer()
    grid = {"features__max_features": [1, None]}
    search = GridSearchCV(IronyClassifier(features=features, cv=2), grid, cv=2).fit(CUED, LABELS)
    assert search.best_params_ == {"features__max_features": None}
    assert not hasattr(features, "vocabulary_")


@pytest.mark.parametrize("features", [LiX, length, "ngrams", [LiX()]])
def test_what_is_no_transformer_is_refused(features):
    with pytest.raises(TypeError, match="features must be a transformer"):
        IronyClassifier(features=features).fit(TEXTS, LABELS)
