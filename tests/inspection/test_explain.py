import sys
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.compose import ColumnTransformer
from sklearn.decomposition import TruncatedSVD
from sklearn.ensemble import (
    GradientBoostingClassifier,
    HistGradientBoostingClassifier,
    RandomForestClassifier,
    VotingClassifier,
)
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import CountVectorizer, HashingVectorizer, TfidfVectorizer
from sklearn.feature_selection import SelectKBest, VarianceThreshold
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import FeatureUnion, Pipeline, make_pipeline, make_union
from sklearn.preprocessing import FunctionTransformer, MaxAbsScaler, StandardScaler
from sklearn.svm import SVC, LinearSVC
from sklearn.tree import DecisionTreeClassifier

from irofeat import (
    FloodingCounter,
    IronyFeatures,
    LexiconSentiment,
    LiX,
    NgramFeatures,
    PerAuthor,
    PlatformCounts,
    VaderScores,
    explain,
)
from irofeat.datasets import load_sample

SAMPLE = load_sample().head(90)
TEXTS = SAMPLE["text"].tolist()
TWO = np.array(["plain", "wry"])[SAMPLE["label"]]
THREE = np.where(np.arange(90) % 4 == 0, "other", TWO)
NEW = ["I just looove being ignored, @Bob #sarcasm", "", "The train is late again!! 🙃"]


def nested_features():
    inner = make_union(LexiconSentiment(), make_pipeline(LiX(), StandardScaler()))
    members = [
        ("ngrams", NgramFeatures()),
        ("gone", "drop"),
        ("inner", inner),
        ("tfidf", TfidfVectorizer()),
    ]
    union = FeatureUnion(members, transformer_weights={"inner": 0.5})
    tail = make_pipeline(VarianceThreshold(), MaxAbsScaler(), SelectKBest(k=300))
    return Pipeline([("union", union), ("skip", "passthrough"), ("tail", tail)])


def totals(explanation):
    sums = explanation.features.groupby("row")["contribution"].sum()
    return explanation.predictions["intercept"].add(sums, fill_value=0).to_numpy()


def words_of(explanation):
    return explanation.features.set_index("feature")["words"].to_dict()


def marked(explanation):
    return explanation.tokens.query("contribution != 0")["token"].tolist()


@pytest.fixture(scope="module")
def model():
    return make_pipeline(nested_features(), LogisticRegression()).fit(TEXTS, TWO)


class Counter(ClassifierMixin, BaseEstimator):
    """Scores the occurrences of 'love' in the text, plus the number of context turns."""

    def fit(self, X, y):
        self.classes_, self.n_scored_ = np.unique(y), 0
        return self

    def decision_function(self, X):
        self.n_scored_ += len(X)
        if isinstance(X, pd.DataFrame | pl.DataFrame):
            X = [{"text": t, "context": c} for t, c in zip(X["text"], X["context"], strict=True)]
        rows = [row if isinstance(row, dict) else {"text": row, "context": []} for row in X]
        return np.array([row["text"].count("love") + len(row["context"]) for row in rows], float)

    def predict(self, X):
        return self.classes_[(self.decision_function(X) > 0).astype(int)]


@pytest.mark.parametrize(
    ("classifier", "y"),
    [
        (LogisticRegression(), THREE),
        (LinearSVC(fit_intercept=False), TWO),
        (LinearSVC(fit_intercept=False), THREE),
        (RidgeClassifier(), TWO),
        (SVC(kernel="linear"), TWO),
        (OneVsRestClassifier(LinearSVC()), THREE),
        (GridSearchCV(LinearSVC(), {"C": [0.1]}, cv=2), TWO),
    ],
)
def test_linear_contributions_add_up(classifier, y):
    model = make_pipeline(nested_features(), classifier).fit(TEXTS, y)
    explanation, decisions = explain(model, NEW), model.decision_function(NEW)
    assert explanation.method == "linear"
    # With no class named as the ironic one, it speaks for the predicted class.
    expected = abs(decisions) if decisions.ndim == 1 else decisions.max(axis=1)
    np.testing.assert_allclose(totals(explanation), expected, atol=1e-5)
    assert explanation.predictions["prediction"].tolist() == model.predict(NEW).tolist()
    assert set(explanation.features["feature"]) <= set(model[0].get_feature_names_out())


def test_hand_computed_shares_and_unscaled_value():
    model = make_pipeline(FloodingCounter(), MaxAbsScaler(), LogisticRegression())
    model.fit(["sooo sooo sooo sooo", "so"], [1, 0])
    model[-1].coef_[:] = [8, 0, 0, 0, 0]
    explanation = explain(model, "Sooo very gooood")
    shown = explanation.features[["feature", "value", "contribution", "words"]]
    assert shown.to_numpy().tolist() == [["flooded_words", 2, 4, "Sooo · gooood"]]
    assert explanation.tokens["contribution"].tolist() == [2, 0, 2]
    opposite = explain(model, "Sooo very gooood", target=0)
    assert opposite.tokens["contribution"].tolist() == [-2, 0, -2]
    assert totals(opposite) == pytest.approx(-totals(explanation))


def test_tokens_are_found_past_what_normalising_changes():
    union = make_union(FloodingCounter(), PlatformCounts(), CountVectorizer(vocabulary=["irony"]))
    model = make_pipeline(union, LogisticRegression()).fit(["sooo @a irony", "so"], [1, 0])
    explanation = explain(model, "I don ’ t  #irony  know @Ann_B sooo /s")
    assert marked(explanation) == ["#irony", "@Ann_B", "sooo"]


@pytest.mark.parametrize(
    ("vectorizer", "term", "words"),
    [
        (TfidfVectorizer(ngram_range=(2, 2), stop_words=["the"]), "love rain", "LOVE · rain"),
        (CountVectorizer(strip_accents="ascii"), "cafe", "café"),
        (CountVectorizer(analyzer="char", ngram_range=(3, 3)), "e t", "LOVE the"),
        (CountVectorizer(analyzer="char_wb", ngram_range=(2, 3)), " i ", "I"),
        (CountVectorizer(analyzer=str.split), "rain,", "rain,"),
    ],
)
def test_scikit_learn_vectorizers_point_at_words(vectorizer, term, words):
    text = "I LOVE the rain, café"
    model = make_pipeline(vectorizer, LogisticRegression()).fit([text, "no no"], [1, 0])
    explanation = explain(model, text)
    assert words_of(explanation)[term] == words
    placed = explanation.tokens["contribution"].sum()
    assert placed == pytest.approx(explanation.features["contribution"].sum())


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_column_transformer(frame):
    X = frame({"title": ["sooo", "so"], "body": ["yesss", "yes"], "likes": [3, 1], "id": [1, 2]})
    columns = ColumnTransformer(
        [("b", FloodingCounter(), "body"), ("t", FloodingCounter(), ["title"]), ("x", "drop", [3])],
        remainder="passthrough",
    )
    model = make_pipeline(columns, LogisticRegression()).fit(X, [1, 0])
    explanation = explain(model, X[:1])
    expected = {"b__flooded_words": "yesss", "t__flooded_words": "", "remainder__likes": ""}
    assert words_of(explanation) == expected
    np.testing.assert_allclose(totals(explanation), model.decision_function(X[:1]), atol=1e-6)
    assert marked(explain(model, X[:1], method="words")) == ["yesss"]


def test_columns_of_an_array():
    X = np.array([[3, "a yesss"], [1, "a yes"]], object)
    columns = ColumnTransformer([("b", FloodingCounter(), 1)], remainder="passthrough")
    model = make_pipeline(columns, LogisticRegression()).fit(X, [1, 0])
    assert marked(explain(model, X)) == marked(explain(model, X, method="words")) == ["yesss"]


def test_context_words_are_not_placed_in_the_text():
    X = pd.DataFrame({"text": ["sooo", "so"], "context": ["yesss", "yes"]})
    model = make_pipeline(
        ColumnTransformer([("c", FloodingCounter(), "context")]), LogisticRegression()
    ).fit(X, [1, 0])
    explanation = explain(model, X.iloc[0])
    assert explanation.predictions["text"].tolist() == ["sooo"]
    assert marked(explanation) == []


def test_steps_without_names():
    def lengths(texts):
        return [[len(text)] for text in texts]

    shout = FunctionTransformer(lambda texts: [text.upper() for text in texts])
    union = make_union(FloodingCounter(), FunctionTransformer(lengths))
    model = make_pipeline(shout, union, FunctionTransformer(np.log1p), RidgeClassifier())
    explanation = explain(model.fit(["sooo", "a"], [1, 0]), "a yesss")
    assert words_of(explanation) == {
        "floodingcounter__flooded_words": "YESSS",
        "floodingcounter__capital_words": "YESSS",
        "functiontransformer__x0": "",
    }


def test_pandas_output_and_fitted_search():
    union = make_union(FloodingCounter(), VaderScores())
    model = make_pipeline(union, StandardScaler(), SelectKBest(k=2), LogisticRegression())
    model[2].set_params(score_func=lambda X, y: np.arange(9.0))
    search = GridSearchCV(model.set_output(transform="pandas"), {"selectkbest__k": [2]}, cv=2)
    explanation = explain(search.fit(TEXTS, TWO), "A lovely day")
    assert words_of(explanation) == {
        "vaderscores__pos": "lovely",
        "vaderscores__compound": "lovely",
    }
    assert totals(explanation) == pytest.approx(
        search.decision_function(["A lovely day"]), abs=1e-5
    )


@pytest.mark.parametrize(
    "features",
    [make_pipeline(NgramFeatures(), TruncatedSVD(3)), HashingVectorizer(n_features=64)],
)
def test_untraceable_columns_leave_words_out(features):
    model = make_pipeline(features, RidgeClassifier()).fit(TEXTS, TWO)
    explanation = explain(model, "love rain")
    whole, *rest = model.decision_function(["love rain", "rain", "love"])
    assert (explanation.method, explanation.token_method) == ("linear", "words")
    np.testing.assert_allclose(explanation.tokens["contribution"], whole - rest, atol=1e-5)


def test_conversations_with_irony_features():
    X = SAMPLE[["text", "context"]]
    model = make_pipeline(IronyFeatures(), LogisticRegression()).fit(X, TWO)
    row = {"text": "Sooo lovely", "context": ["The train is cancelled"]}
    explanation = explain(model, row)
    assert totals(explanation) == pytest.approx(model.decision_function([row]), abs=1e-5)
    assert {"ngrams", "sentiment", "context"} <= set(explanation.features["group"])
    flooding = explanation.features.set_index("feature").loc["style__flooded_words"]
    assert flooding[["value", "words"]].tolist() == [1, "Sooo"]
    assert "> The train is cancelled" in repr(explanation)


def test_authors():
    model = make_pipeline(PerAuthor(FloodingCounter()), LogisticRegression())
    model.fit([["sooo", "yesss"], ["so", "yes"]], [1, 0])
    assert marked(explain(model, [["well", "a nooo", "fine"]])) == ["nooo"]


@pytest.mark.parametrize(
    ("classifier", "y"),
    [
        (DecisionTreeClassifier(random_state=0), TWO),
        (RandomForestClassifier(5, class_weight="balanced", random_state=0), THREE),
        (GradientBoostingClassifier(n_estimators=5), TWO),
        (HistGradientBoostingClassifier(max_iter=5), THREE),
    ],
)
def test_shap_values_add_up(classifier, y):
    pytest.importorskip("shap", reason="needs the 'shap' extra")
    union = make_union(NgramFeatures(min_df=5, sparse_output=False), VaderScores())
    model = make_pipeline(union, classifier).fit(TEXTS, y)
    explanation = explain(model, NEW, target="plain")
    scores = getattr(model, explanation.score_name)(NEW)
    expected = -scores if scores.ndim == 1 else scores[:, list(model.classes_).index("plain")]
    assert explanation.method == "shap"
    np.testing.assert_allclose(totals(explanation), expected, atol=1e-5)


def test_a_tree_too_deep_for_shap_follows_its_paths():
    pytest.importorskip("shap", reason="needs the 'shap' extra")
    texts = [f"w{row}" for row in range(600)]
    model = make_pipeline(CountVectorizer(), DecisionTreeClassifier(random_state=0))
    explanation = explain(model.fit(texts, np.arange(600) % 2), ["w1 w2", "unseen"])
    assert explanation.method == "tree paths"
    np.testing.assert_allclose(totals(explanation), explanation.predictions["score"], atol=1e-5)


def test_trees_without_shap_name_the_remedy(monkeypatch):
    monkeypatch.setitem(sys.modules, "shap", None)
    model = make_pipeline(FloodingCounter(), DecisionTreeClassifier()).fit(["sooo", "so"], [1, 0])
    with pytest.raises(ImportError, match="'shap' extra"):
        explain(model, "sooo")
    assert marked(explain(model, "a sooo", method="words")) == ["sooo"]


@pytest.mark.parametrize("form", [list, pd.DataFrame, pl.DataFrame])
def test_leaving_words_out_keeps_the_context(form):
    X = form([{"text": "no", "context": ["a"]}, {"text": "I love it!", "context": ["a", "love"]}])
    explanation = explain(Counter().fit(X, [0, 1]), X)
    assert explanation.tokens["contribution"].tolist() == [0, 0, 1, 0, 0]
    assert explanation.predictions["score"].tolist() == [1, 3]


def test_work_on_a_long_text_is_bounded():
    model = Counter().fit([], [0, 1])
    explanation = explain(model, "so " * 2000 + "love " + "so " * 999)
    assert model.n_scored_ < 210
    assert explanation.tokens["contribution"].sum() == pytest.approx(1)
    assert "love" in marked(explanation)
    assert "love[+" in repr(explanation)
    assert len(explanation.to_html()) < 20_000


@pytest.mark.parametrize(
    "model",
    [
        make_pipeline(NgramFeatures(), SVC(kernel="linear")),
        make_pipeline(NgramFeatures(), SVC(decision_function_shape="ovo")),
        make_pipeline(NgramFeatures(), MultinomialNB()),
        VotingClassifier([("a", make_pipeline(NgramFeatures(), MultinomialNB()))]),
    ],
)
def test_other_models_leave_words_out(model):
    explanation = explain(model.fit(TEXTS, THREE), NEW)
    assert explanation.method == "words"
    assert explanation.predictions["target"].tolist() == model.predict(NEW).tolist()
    assert explanation.tokens["row"].unique().tolist() == [0, 2]


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*"a .'’<$\n😂\x1b", "#not", "@b", "love", "&lt;", "a.com"])))
def test_tokens_tile_any_text(model, parts):
    explanation = explain(model, "".join(parts))
    text, tokens = explanation.predictions["text"][0], explanation.tokens
    assert [text[t.start : t.end] for t in tokens.itertuples()] == tokens["token"].tolist()
    assert "".join(tokens["token"]) == "".join(text.split())
    assert "\x1b" not in repr(explanation)


def test_markup_stays_text():
    attack = '<script>alert("x")</script><img src=x onerror=y> $a$'
    X = [{"text": attack, "context": attack}, {"text": "fine", "context": ""}]
    model = make_pipeline(NgramFeatures(min_df=1), LogisticRegression()).fit(X, ["<img>", "<u>"])
    tags, texts, parser = set(), [], HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.add(tag), texts.append
    parser.feed(explain(model, X[0]).to_html(max_features=1000))
    assert tags <= {"div", "span", "b", "bdi", "table", "tr", "td"}
    assert attack in "".join(texts)
    assert {text for text in texts if "$" in text} == {"$"}


def test_bad_input(model):
    with pytest.raises(ValueError, match="target must be one of 'plain', 'wry'"):
        explain(model, "hi", target=1)
    with pytest.raises(ValueError, match="0 rows"):
        explain(model, [])
    with pytest.raises(TypeError, match="first argument"):
        explain("hi", model)
    with pytest.raises(TypeError, match="fitted classifier"):
        explain(model[0], "hi")
    with pytest.raises(NotFittedError):
        explain(make_pipeline(LiX(), LinearSVC()), "hi")


def test_leaving_words_out_keeps_the_line_breaks():
    model = make_pipeline(LiX(), LogisticRegression()).fit(["a b c d", "a. b. c. d."], [0, 1])
    explanation = explain(model, "so very\nnice", method="words")
    assert explanation.predictions["text"][0] == "so very\nnice"
    whole, without_so = model.decision_function(["so very\nnice", "very\nnice"])
    assert explanation.tokens["contribution"][0] == pytest.approx(whole - without_so)
