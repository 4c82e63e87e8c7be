import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import stats
from sklearn.compose import ColumnTransformer
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import GridSearchCV, GroupKFold, KFold, cross_val_score
from sklearn.pipeline import FeatureUnion, make_pipeline, make_union
from sklearn.preprocessing import MaxAbsScaler

from irofeat import (
    FloodingCounter,
    IronyFeatures,
    LiX,
    NgramFeatures,
    PerAuthor,
    PlatformCounts,
    ablate,
    feature_importance,
)
from irofeat.datasets import load_sample

SAMPLE = load_sample().head(60)
TEXTS = SAMPLE["text"].tolist()
LABELS = np.array(["plain", "wry"])[SAMPLE["label"]]
LINKED = [text + " a.com" * (label == "wry") for text, label in zip(TEXTS, LABELS, strict=True)]


def build(**changes):
    members = {"words": NgramFeatures(), "lix": LiX()} | changes
    union = FeatureUnion(list(members.items()), transformer_weights={"lix": 2})
    return make_pipeline(union, MaxAbsScaler(), RidgeClassifier())


def test_scores_equal_those_of_refitting_each_variant():
    scores = ablate(build(), TEXTS, LABELS, cv=KFold(3), scoring="roc_auc").scores
    variants = {
        ("full", "all features"): build(),
        ("without", "lix"): build(lix="drop"),
        ("alone", "lix"): build(words="drop"),
    }
    for variant, model in variants.items():
        expected = cross_val_score(model, TEXTS, LABELS, cv=KFold(3), scoring="roc_auc")
        np.testing.assert_allclose(scores[variant], expected)


def test_interval_is_paired_and_corrected():
    report = ablate(build(), TEXTS, LABELS, cv=KFold(3))
    differences = report.scores["alone", "lix"] - report.scores["baseline", "TF-IDF"]
    margin = stats.t.ppf(0.975, 2) * differences.std() * (1 / 3 + 20 / 40) ** 0.5
    row = report.table.iloc[-1][["tfidf_low", "vs_tfidf", "tfidf_high"]]
    assert row.tolist() == pytest.approx(differences.mean() + margin * np.array([-1, 0, 1]))


@pytest.mark.parametrize("tool", [ablate, feature_importance])
def test_each_fold_is_extracted_once(tool):
    sizes = []

    class Spy(FloodingCounter):
        def extract(self, corpus):
            sizes.append(len(corpus))
            return super().extract(corpus)

    model = build(words=Spy())
    tool(model, TEXTS, LABELS, cv=3)
    assert sizes == [40, 20] * 3
    assert not hasattr(model[-1], "coef_")


@pytest.mark.parametrize("cv", [3, KFold(3), GroupKFold(3)])
def test_copies_do_not_leak(cv):
    labels = np.tile(np.random.default_rng(0).permutation(LABELS), 3)
    texts = [*TEXTS, *map(str.upper, TEXTS), *TEXTS]
    order = np.argsort(np.tile(np.arange(60), 3) + np.repeat([0, 9, 18], 60))
    texts, labels = np.array(texts)[order], labels[order]
    model = make_pipeline(NgramFeatures(), RidgeClassifier())
    assert ablate(model, texts, labels, cv=cv).table["score"][0] < 0.65


def test_copies_share_a_fold_whatever_their_groups():
    model = make_pipeline(NgramFeatures(), RidgeClassifier())
    report = ablate(model, TEXTS * 4, np.tile(LABELS, 4), cv=3, groups=np.arange(240))
    assert report.table["score"][0] < 0.7


def test_findings_in_words():
    model = make_pipeline(make_union(PlatformCounts(), FloodingCounter()), RidgeClassifier())
    text = repr(ablate(model, LINKED, LABELS))
    assert "clearly worse without: platformcounts." in text
    assert "No clear change without: floodingcounter." in text


def test_own_groups():
    chosen = {"characters": "*char:*", "rest": ["lix", "*word:*"]}
    scores = ablate(build(), TEXTS, LABELS, cv=2, feature_groups=chosen).scores
    assert scores["without", "characters"].tolist() == scores["alone", "rest"].tolist()


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_column_transformer_search_and_three_classes(frame):
    y = np.array(["a", "b", "c"] * 20)
    X = frame({"body": TEXTS, "is_a": (y == "a") * 1, "is_b": (y == "b") * 1})
    columns = ColumnTransformer([("words", CountVectorizer(), "body")], remainder="passthrough")
    search = GridSearchCV(make_pipeline(columns, RidgeClassifier()), {}, cv=2).fit(X, y)
    assert ablate(search, X, y, cv=2).scores["alone", "remainder"].tolist() == [1, 1]


def test_conversations_and_authors():
    model = make_pipeline(IronyFeatures(groups=["style", "context"]), RidgeClassifier())
    report = ablate(model, SAMPLE[["text", "context"]], LABELS, cv=2)
    assert report.scores["alone"].columns.tolist() == ["style", "context"]
    model = make_pipeline(PerAuthor(PlatformCounts()), RidgeClassifier())
    assert ablate(model, [[text, "hi"] for text in LINKED], LABELS, cv=2).table["score"][0] > 0.9


def test_a_variant_that_cannot_be_fitted_has_no_score():
    model = make_pipeline(make_union(FloodingCounter(), LiX()), PCA(2), RidgeClassifier())
    with pytest.warns(UserWarning, match="has no score"):
        table = ablate(model, TEXTS, LABELS, cv=2).table
    assert table["score"].isna().tolist() == [False, False, True, False, False, True]


@pytest.mark.parametrize("is_sparse", [True, False])
def test_importance_finds_the_planted_column(is_sparse):
    words = NgramFeatures(terms=["the", "a", "i", "is", "to"], sparse_output=is_sparse)
    model = make_pipeline(make_union(words, PlatformCounts()), RidgeClassifier())
    table = feature_importance(model, LINKED, LABELS, by="column", max_columns=4).table
    assert table["feature"][0] == "platformcounts__urls"
    assert 0 < table["low"][0] < 0.5 < table["high"][0]
    assert table["importance"][1:].tolist() == [0] * 4
    assert "ngramfeatures" in table["feature"].tolist()


def test_narrow_columns_beside_n_grams_are_shuffled_one_by_one():
    model = make_pipeline(IronyFeatures(groups=["style"]), RidgeClassifier())
    report = feature_importance(
        model, TEXTS, LABELS, by="column", cv=2, n_repeats=1, max_columns=20
    )
    assert {"style (NgramFeatures)", "style__lix"} <= set(report.table["feature"])


def test_importance_is_the_same_for_sparse_and_dense_features():
    def falls(is_sparse):
        model = build(words=NgramFeatures(sparse_output=is_sparse))
        model.set_params(ridgeclassifier__solver="sparse_cg", ridgeclassifier__tol=1e-8)
        return feature_importance(model, TEXTS, LABELS, cv=2).scores

    pd.testing.assert_frame_equal(falls(True), falls(False))


@pytest.mark.parametrize(
    ("model", "keywords", "message"),
    [
        (make_pipeline(LiX()), {}, "end in a classifier"),
        (GridSearchCV(build(), {}), {}, "fit a search first"),
        (build(), {"scoring": ["f1"]}, "one scorer"),
        (build(), {"cv": 1}, "at least 2"),
        (build(), {"feature_groups": {"a": "typo"}}, r"groups are \['words', 'lix'\]"),
        (build(), {"groups": ["words", "lix"]}, "feature_groups"),
    ],
)
def test_bad_input(model, keywords, message):
    with pytest.raises(ValueError, match=message):
        ablate(model, TEXTS, LABELS, **keywords)


def test_plots_draw_the_tables():
    figure = pytest.importorskip("matplotlib.figure", reason="needs the 'plot' extra").Figure()
    left, right = figure.subplots(1, 2)
    ablation = ablate(build(), TEXTS, LABELS, cv=2)
    importance = feature_importance(build(), TEXTS, LABELS, cv=2)
    ablation.plot(left)
    importance.plot(right)
    figure.draw_without_rendering()
    assert [label.get_text() for label in left.get_yticklabels()] == ["words", "lix", "TF-IDF"]
    assert left.lines[0].get_xdata().tolist() == ablation.table["vs_full"][2:4].tolist()
    assert right.lines[0].get_xdata().tolist() == importance.table["importance"].tolist()
