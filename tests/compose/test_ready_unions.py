import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from registry import sample
from sklearn import config_context
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import MaxAbsScaler
from sklearn.svm import LinearSVC

import irofeat
from irofeat import IronyFeatures, LiX, extract_features
from irofeat.compose._block import BlockScaler
from irofeat.compose._groups import GROUPS

TEXTS, LABELS, CONTEXTS = sample()
FRAME = pd.DataFrame({"text": TEXTS, "context": CONTEXTS})
NINE = """NgramFeatures FloodingCounter PosCounts LexiconSentiment Word2VecClusters
    LanguageModelFeature SentimentClash LiX VadCongruity""".split()


def groups_in(names):
    return np.array([name.split("__")[0] for name in names])


def test_groups_and_names():
    default = set(GROUPS) - {"platform", "semantic"}
    for features, X, expected in (
        (IronyFeatures(), FRAME, default),
        (IronyFeatures(), TEXTS, default - {"context"}),
        (IronyFeatures(groups=GROUPS), FRAME, set(GROUPS)),
    ):
        n_columns = features.fit_transform(X, LABELS).shape[1]
        assert len(set(features.get_feature_names_out())) == n_columns
        assert set(groups_in(features.get_feature_names_out())) == expected


def test_weights_scale_one_group():
    features = IronyFeatures(sparse_output=False)
    with config_context(transform_output="pandas"):
        plain = features.fit_transform(TEXTS)
    halved = features.set_params(weights={"style": 0.5}).fit_transform(TEXTS)
    assert_allclose(halved, plain * np.where(groups_in(plain.columns) == "style", 0.5, 1), 1e-6)
    assert_array_equal(features.transform(TEXTS), halved)


def test_scaling_by_hand():
    values = np.array([[0, 7, 0], [np.e**2 - 1, 7, 1 - np.e]], np.float32)
    scaler = BlockScaler(values, 2**0.5, has_turn=None)
    assert_allclose(scaler.scale(values, None), [[-1, 1], [1, -1]], 1e-6)
    assert_allclose(scaler.scale(np.array([[1e9, 0, 0]], np.float32), None), [[3, 1]], 1e-6)


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"groups": ["ngram"]}, "Each of groups"),
        ({"weights": {"style": -1}}, "from 0 up"),
        ({"weights": {"platform": 2}}, "not in use"),
    ],
)
def test_bad_parameters(parameters, message):
    with pytest.raises(ValueError, match=message):
        IronyFeatures(**parameters).fit(TEXTS)


def test_extract_features():
    series = pd.Series(["oh great", None, "rain again!"], index=[40, 7, 19])
    table = extract_features(series)
    assert table.index.tolist() == [40, 7, 19]
    assert table.columns.is_unique
    assert_array_equal(table[["style__lix"]].dropna(), LiX().fit_transform(series.dropna()))
    assert table.iloc[:1].equals(extract_features(series[:1]))
    assert "context__turn1_valence" in extract_features(FRAME)
    assert extract_features(series, groups=["platform"]).shape == (3, 4)
    with pytest.raises(ValueError, match="use IronyFeatures"):
        extract_features(series, groups=["ngrams"])


@pytest.mark.parametrize("lang", ["en", "nl", "it"])
def test_the_nine_member_union_trains(lang):
    texts, labels, _ = sample(lang)
    union = make_union(*(getattr(irofeat, name)(lang=lang) for name in NINE))
    model = make_pipeline(union, MaxAbsScaler(), LinearSVC(class_weight="balanced"))
    assert model.fit(texts, labels).score(texts, labels) > 0.9


def test_processes_give_the_serial_result():
    members = [getattr(irofeat, name)() for name in NINE]
    serial, parallel = (make_union(*members, n_jobs=n).fit_transform(FRAME, LABELS) for n in (1, 2))
    assert_array_equal(serial.toarray(), parallel.toarray())
    model = make_pipeline(IronyFeatures(), LogisticRegression())
    assert_array_equal(*(cross_val_score(model, FRAME, LABELS, cv=2, n_jobs=n) for n in (1, 2)))
