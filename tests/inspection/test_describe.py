import numpy as np
import pytest
from registry import TRANSFORMERS
from scipy import stats
from sklearn.compose import make_column_transformer
from sklearn.decomposition import TruncatedSVD
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import RidgeClassifier
from sklearn.pipeline import FeatureUnion, make_pipeline, make_union
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from irofeat import (
    BaseTextTransformer,
    FloodingCounter,
    LiX,
    NgramFeatures,
    StyleCounts,
    VaderScores,
    compare_classes,
    describe_features,
)
from irofeat.datasets import load_sample

SAMPLE = load_sample().head(60)
TEXTS, LABELS = SAMPLE["text"].tolist(), SAMPLE["label"].to_numpy()


def test_catalogue_holds_every_public_transformer():
    catalogue = describe_features()
    ours = {cls.__name__ for cls in TRANSFORMERS if issubclass(cls, BaseTextTransformer)}
    assert set(catalogue["transformer"]) == ours
    assert catalogue.query("transformer == 'VaderScores'").iloc[0].to_dict() == {
        "transformer": "VaderScores",
        "column": "neg",
        "meaning": VaderScores.columns["neg"],
        "paper": VaderScores.source,
        "languages": "en",
        "needs": "",
        "unit": "share",
    }


def test_columns_and_groups_of_a_nested_model():
    union = FeatureUnion(
        [
            ("surface", make_union(LiX(), FloodingCounter())),
            ("pipeline-1", make_pipeline(TfidfVectorizer(), TruncatedSVD(2))),
            ("pipeline-2", make_pipeline(TfidfVectorizer(), SelectKBest(k=3))),
            ("pipeline-3", make_pipeline(VaderScores(), StandardScaler())),
        ]
    )
    model = make_pipeline(union, RidgeClassifier()).fit(TEXTS, LABELS)
    table = describe_features(model)
    assert table["column"].tolist() == model[0].get_feature_names_out().tolist()
    assert table.groupby("group", sort=False).size().to_dict() == {
        "surface": 6,
        "pipeline-1__tfidfvectorizer": 2,
        "pipeline-2__tfidfvectorizer": 3,
        "vaderscores": 4,
    }
    assert table["meaning"].tolist()[-4:] == list(VaderScores.columns.values())


def test_columns_chosen_after_the_features():
    chooser = make_column_transformer((StandardScaler(), [3]), ("passthrough", [0]))
    table = describe_features(make_pipeline(VaderScores(), chooser).fit(TEXTS))
    assert table["column"].tolist() == ["standardscaler__compound", "passthrough__neg"]
    assert table["meaning"][1] == VaderScores.columns["neg"]


def test_errors():
    with pytest.raises(NotFittedError):
        describe_features(LiX())
    model = make_pipeline(VaderScores(), FunctionTransformer(lambda X: X[:, :2]), RidgeClassifier())
    with pytest.raises(ValueError, match="does not name them"):
        describe_features(model.fit(TEXTS, LABELS))


def test_class_comparison_agrees_with_scipy():
    labels = np.where(np.arange(60) % 4 == 0, "c", np.array(["a", "b"])[LABELS])
    values = StyleCounts().set_output(transform="pandas").fit_transform(TEXTS).astype(float)
    report = compare_classes(StyleCounts(), TEXTS, labels)
    top = report.table.iloc[0]
    column = values[top["feature"]]
    parts = [part for _, part in column.groupby(labels)]
    assert top[["mean_a", "mean_b", "mean_c"]].tolist() == pytest.approx(list(map(np.mean, parts)))
    odds = stats.f_oneway(*parts).statistic * 2 / 57
    assert top["eta"] ** 2 == pytest.approx(odds / (1 + odds))
    standard = (parts[0] - column.mean()) / column.std(ddof=0)
    interval = stats.ttest_1samp(standard, 0).confidence_interval()
    assert report.effects.iloc[0][["low", "high"]].tolist() == pytest.approx(list(interval))


def test_p_value_by_hand():
    table = compare_classes(FloodingCounter(), ["sooo"] * 8 + ["so"] * 8, [1] * 8 + [0] * 8).table
    # Means of 0 and 1 and a total variance of 1/4 give 16, on five columns.
    assert table["p_value"][0] == pytest.approx(5 * stats.chi2.sf(16, 1))


def test_rare_words_in_a_small_class_are_no_finding():
    labels = np.random.default_rng(0).permutation(60) < 4
    assert compare_classes(NgramFeatures(), TEXTS, labels).table["p_value"].min() > 0.05


def test_constant_columns_do_not_differ():
    table = compare_classes(VaderScores(), ["good day"] * 7, [0, 0, 0, 1, 1, 1, 1]).table
    assert (table["eta"] == 0).all()
    assert (table["p_value"] == 1).all()


def test_plot_keeps_text_as_text():
    figure = pytest.importorskip("matplotlib.figure", reason="needs the 'plot' extra").Figure()
    features = NgramFeatures(word_ngram_range=(1, 1), char_ngram_range=(4, 4))
    report = compare_classes(
        features, ["$^^$ 🙄", "$^^$ 🙄", "a", "a"], ["$^^$", "$^^$", "_b", "_b"]
    )
    ax = report.plot(figure.subplots())
    figure.draw_without_rendering()
    names = [label.get_text() for label in ax.get_yticklabels()]
    assert {"char:'$^^$'", "word:[face with rolling eyes]"} <= set(names)
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["'$^^$'", "'_b'"]
    drawn = report.effects.query("label == '_b'")["effect"]
    assert ax.lines[1].get_xdata().tolist() == drawn.tolist()
