"""``save_model`` and ``load_model``: what comes back, and what is refused."""

import json
import pickle
import zipfile

import joblib
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from registry import sample
from saved_models import FOLDER
from scipy import sparse
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import make_column_transformer
from sklearn.ensemble import GradientBoostingClassifier, HistGradientBoostingClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, KFold, TunedThresholdClassifierCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from irofeat import IronyClassifier, LiX, StyleCounts, explain, load_model, save_model
from irofeat.saving._archive import write_archive
from irofeat.utils import FORMAT_VERSION

TEXTS, LABELS, _ = sample()


class Doubled(LiX):
    def extract(self, corpus):
        return {"lix": 2 * super().extract(corpus)["lix"]}


def halve(values):
    return values / 2


@pytest.fixture
def path(tmp_path):
    return tmp_path / "model.irofeat"


def again(model, path, **options):
    save_model(model, path)
    return load_model(path, **options)


def rewrite(path, edit):
    """Change a file as its author could, with a checksum that fits."""
    with zipfile.ZipFile(path) as archive:
        document = json.loads(archive.read("model.json"))
        arrays = [np.load(archive.open(name)) for name in archive.namelist()[1:]]
    edit(document, arrays)
    write_archive(path, document, arrays)


@pytest.mark.parametrize(
    "head",
    [
        GradientBoostingClassifier(n_estimators=2),
        HistGradientBoostingClassifier(max_iter=2),
        KNeighborsClassifier(),
        MLPClassifier(3, tol=1, random_state=0),
        CalibratedClassifierCV(SVC(), method="isotonic", cv=2),
        GridSearchCV(SVC(), {"C": [1, 2]}, scoring="f1_macro", cv=KFold(2)),
        make_pipeline(FunctionTransformer(np.abs), SelectKBest(chi2, k=2), SVC()),
    ],
    ids=lambda head: type(head).__name__,
)
@pytest.mark.parametrize("n_classes", [2, 3])
def test_a_pipeline_with_scikit_learns_parts(head, n_classes, path):
    names = np.array(["a", "b", "c"], object)[np.arange(80) % n_classes]
    model = make_pipeline(StyleCounts(), clone(head)).fit(TEXTS, names)
    loaded = again(model, path)
    assert_array_equal(loaded.predict(TEXTS), model.predict(TEXTS))
    assert repr(clone(loaded)).split(" at ")[0] == repr(model).split(" at ")[0]


def test_frames_and_a_tuned_threshold(path):
    frame = pd.DataFrame({"text": TEXTS, "likes": LABELS})
    columns = make_column_transformer((TfidfVectorizer(), "text"), remainder="passthrough")
    model = TunedThresholdClassifierCV(make_pipeline(columns, LogisticRegression()), cv=2)
    model.fit(frame, LABELS)
    assert_array_equal(again(model, path).predict_proba(frame), model.predict_proba(frame))


plain = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
nested = st.recursive(
    plain | st.binary(),
    lambda inner: (
        st.lists(inner)
        | st.tuples(inner, inner)
        | st.sets(plain)
        | st.frozensets(plain)
        | st.dictionaries(plain | st.just("kind"), inner)
    ),
    max_leaves=8,
)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(nested)
def test_any_plain_value_comes_back(tmp_path_factory, value):
    loaded = again([value], tmp_path_factory.getbasetemp() / "value.irofeat")[0]
    assert (type(loaded), loaded) == (type(value), value)


def test_arrays_keep_their_types_and_shared_parts_stay_shared(path):
    part = LiX()
    values = [np.float32(0.1), np.array([["a", None]]), sparse.eye_array(2, format="csc")]
    first, second, *loaded = again([part, part, *values], path)
    assert first is second
    assert list(map(repr, loaded)) == list(map(repr, values))


def test_it_records_versions_holds_no_pickle_and_is_the_same_each_time(path):
    model = IronyClassifier(cv=2).fit(TEXTS, LABELS)
    save_model(model, path)
    first = path.read_bytes()
    with zipfile.ZipFile(path) as archive:
        document = json.loads(archive.read("model.json"))
        assert all(np.load(archive.open(name)).dtype != object for name in archive.namelist()[1:])
    assert document["versions"]["numpy"] == np.__version__
    assert not [name for name in document["names"] if "irofeat" in name or "sklearn" in name]
    save_model(model, path)
    assert path.read_bytes() == first


def test_the_users_own_code_must_be_named(path):
    model = make_pipeline(Doubled(), FunctionTransformer(halve)).fit(TEXTS)
    with pytest.raises(ValueError, match=rf"trusted=\['{__name__}.Doubled', '{__name__}.halve'"):
        again(model, path)
    with pytest.raises(ValueError, match="halve"):
        load_model(path, trusted=[Doubled])
    for trusted in ([Doubled, halve], [f"{__name__}.Doubled", halve], True):
        loaded = load_model(path, trusted=trusted)
        assert_allclose(loaded.transform(TEXTS), LiX().fit_transform(TEXTS))


@pytest.mark.parametrize(
    "name",
    [
        "builtins:eval",
        "numpy:load",
        "sklearn.datasets:fetch_file",
        "sklearn.tree:export_graphviz",
        "sklearn.base:warnings",
        "sklearn.base:np.load",
        "sklearn.base:defaultdict",
    ],
)
def test_other_names_are_refused(name, path):
    save_model(LiX(), path)
    rewrite(path, lambda document, _: document["names"].append(name))
    with pytest.raises(ValueError, match="neither irofeat's nor"):
        load_model(path)


def test_a_tree_that_points_outside_itself_is_refused(path):
    def edit(_, arrays):
        next(array for array in arrays if array.dtype.names)["left_child"][0] = 10**6

    save_model(DecisionTreeClassifier().fit([[0], [1]], [0, 1]), path)
    rewrite(path, edit)
    with pytest.raises(ValueError, match="point outside"):
        load_model(path)


def test_a_newer_format_is_refused(path):
    save_model(LiX(), path)
    rewrite(path, lambda document, _: document.update(format=FORMAT_VERSION + 1))
    with pytest.raises(ValueError, match="Upgrade irofeat"):
        load_model(path)


@pytest.mark.parametrize("dump", [pickle.dump, joblib.dump])
def test_a_pickle_needs_trust(dump, path):
    with path.open("wb") as file:
        dump(LiX().fit(TEXTS), file)
    for trusted in (False, [LiX]):
        with pytest.raises(ValueError, match="can run any code"):
            load_model(path, trusted=trusted)
    assert load_model(path, trusted=True).transform(["no stop"]).tolist() == [[2]]
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(ValueError, match=path.name):
        load_model(path, trusted=True)


@pytest.mark.parametrize("trusted", [False, True])
def test_any_cut_or_changed_byte_is_noticed(path, trusted):
    save_model(LiX().fit(TEXTS), path)
    whole = path.read_bytes()
    for place in [*range(0, len(whole), 37), len(whole) - 1]:
        changed = whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :]
        for content in (whole[:place], changed):
            path.write_bytes(content)
            with pytest.raises(ValueError, match=path.name):
                load_model(path, trusted=trusted)


def test_a_failed_save_leaves_the_earlier_file(path, monkeypatch):
    def fill_the_disk(*_, **__):
        raise OSError("No space left on device")

    save_model(LiX(), path)
    with pytest.raises(TypeError, match="top level of a module"):
        save_model(FunctionTransformer(lambda texts: texts), path)
    monkeypatch.setattr(np, "save", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        save_model([np.ones(3)], path)
    assert list(path.parent.iterdir()) == [path]
    assert isinstance(load_model(path), LiX)


def test_a_loaded_model_is_explained_and_serves_as_a_prior(path):
    features = make_union(LiX(), TfidfVectorizer())
    model = IronyClassifier(features=features, cv=2).fit(TEXTS[:50], LABELS[:50])
    loaded = again(model, path)
    assert explain(loaded, TEXTS[:2]).features.equals(explain(model, TEXTS[:2]).features)
    with pytest.raises(ValueError, match="prior was trained on"):
        IronyClassifier(prior=loaded).fit(TEXTS[:50], LABELS[:50])


@pytest.mark.filterwarnings("ignore:.*was fitted with")
def test_an_older_calibrated_model_is_explained():
    model, X, *_ = load_model(FOLDER / "format3/calibrated.joblib", trusted=True)
    linear = make_pipeline(model[0], model[-1].estimators_[0])
    assert explain(linear, X[:2]).method == "linear"
