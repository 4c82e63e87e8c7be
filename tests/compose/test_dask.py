import os
import signal
from pathlib import Path

import dask
import dask.dataframe as dd
import joblib
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster
from numpy.testing import assert_allclose, assert_array_equal
from registry import sample
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from irofeat import Corpus, IronyFeatures, LiX, NgramFeatures, VadCongruity, apply_to_dask

# Dask's servers leave sockets to the garbage collector.
pytestmark = pytest.mark.filterwarnings("ignore:unclosed <socket.socket")

TEXTS, LABELS, CONTEXTS = sample()
FRAME = pd.DataFrame({"text": TEXTS}, index=pd.Index(np.arange(80) * 3, name="id"))


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1"}
    with (
        LocalCluster(dashboard_address="127.0.0.1:0", **options) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.fixture
def frame(client):
    return dd.from_pandas(FRAME, npartitions=8)


def test_predictions_keep_the_index(frame):
    labels = np.array(["plain", "ironic"])[LABELS]
    model = make_pipeline(IronyFeatures(), LogisticRegression()).fit(FRAME, labels)
    predicted = apply_to_dask(model, frame).compute()
    assert predicted.index.equals(FRAME.index)
    assert predicted["prediction"].tolist() == model.predict(FRAME).tolist()
    # The filter leaves most partitions empty.
    scores = apply_to_dask(
        model, frame["text"][frame["text"].isin(TEXTS[:5])], method="predict_proba"
    ).compute()
    assert_allclose(scores[["ironic", "plain"]], model.predict_proba(FRAME[:5]), rtol=1e-6)


def test_sparse_features_go_to_parquet(frame, tmp_path):
    ngrams = NgramFeatures().fit(FRAME)
    apply_to_dask(ngrams, frame, to_parquet=tmp_path)
    written = pd.read_parquet(tmp_path)
    expected = ngrams.transform(FRAME)
    assert written.index.equals(FRAME.index)
    assert_array_equal(np.concatenate(written["indices"].tolist()), expected.indices)
    assert_array_equal(np.concatenate(written["values"].tolist()), expected.data)
    with pytest.raises(FileExistsError, match="not empty"):
        apply_to_dask(ngrams, frame, to_parquet=tmp_path)


@pytest.mark.parametrize("as_strings", [True, False])
def test_context_lists_survive(client, as_strings, tmp_path):
    talks = FRAME.assign(context=CONTEXTS)
    congruity = VadCongruity().fit(talks)
    with dask.config.set({"dataframe.convert-string": as_strings}):
        apply_to_dask(congruity, dd.from_pandas(talks, npartitions=2), to_parquet=tmp_path)
    written = pd.read_parquet(tmp_path)
    assert_array_equal(written.drop(columns="context"), congruity.transform(talks))


def test_scores_from_a_csv_file_can_be_joined_back(client, tmp_path):
    rows = pd.DataFrame({"id": np.arange(80)[::-1], "text": TEXTS, "user": "ann"})
    rows.to_csv(tmp_path / "rows.csv", index=False)
    model = make_pipeline(NgramFeatures(), LogisticRegression()).fit(TEXTS, LABELS)
    frame = dd.read_csv(tmp_path / "rows.csv", blocksize=170)
    assert frame.npartitions > 20
    apply_to_dask(model, frame, method="predict_proba", to_parquet=tmp_path / "scores")
    written = pd.read_parquet(tmp_path / "scores")
    assert written.columns.tolist() == ["id", "user", "0", "1"]
    assert written.index.equals(rows.index)
    assert written["id"].tolist() == rows["id"].tolist()
    assert_allclose(written[["0", "1"]], model.predict_proba(TEXTS), rtol=1e-6)
    assert apply_to_dask(model, frame, keep=["id"]).compute()["id"].tolist() == rows["id"].tolist()
    with pytest.raises(ValueError, match="Rename yours"):
        apply_to_dask(model, frame.assign(prediction=1), to_parquet=tmp_path / "other")


def test_text_among_numbers_and_categories(client):
    rows = FRAME.assign(likes=np.arange(80), app=["web", "phone"] * 40)
    columns = make_column_transformer(
        (LiX(), "text"), (StandardScaler(), ["likes"]), (OneHotEncoder(), ["app"])
    )
    model = make_pipeline(columns, LogisticRegression()).fit(rows, LABELS)
    frame = dd.from_pandas(rows, npartitions=3)
    assert_allclose(apply_to_dask(columns, frame).compute(), columns.transform(rows))
    assert (
        apply_to_dask(model, frame).compute()["prediction"].tolist() == model.predict(rows).tolist()
    )


def test_each_worker_loads_the_model_once(frame, tmp_path):
    class Watched(LiX):
        def extract(self, corpus):
            # A copy that was sent again would lack the attribute.
            if not hasattr(self, "seen") and len(corpus) > 1:
                self.seen = True
                with (tmp_path / "copies").open("a") as log:
                    print(os.getpid(), file=log)
            return super().extract(corpus)

    apply_to_dask(Watched().fit(FRAME), frame).compute()
    workers = (tmp_path / "copies").read_text().split()
    assert 0 < len(workers) == len(set(workers))


def test_grid_search_on_the_cluster(client):
    model = make_pipeline(NgramFeatures(), LogisticRegression())
    search = GridSearchCV(model, {"ngramfeatures__min_df": [1, 2]}, cv=2, error_score="raise")
    local = search.fit(TEXTS, LABELS).cv_results_["mean_test_score"]
    with joblib.parallel_config(backend="dask"):
        search.set_params(n_jobs=2).fit(TEXTS, LABELS)
    assert_array_equal(search.cv_results_["mean_test_score"], local)


def test_a_worker_killed_midway_loses_nothing(frame, tmp_path):
    class Fatal(LiX):
        def extract(self, corpus):
            if corpus.texts[0] == doomed and not (tmp_path / "killed").exists():
                (tmp_path / "killed").touch()
                os.kill(os.getpid(), signal.SIGKILL)
            return super().extract(corpus)

    doomed = Corpus(TEXTS).texts[40]
    result = apply_to_dask(Fatal().fit(FRAME), frame).compute()
    assert (tmp_path / "killed").exists()
    assert_array_equal(result, LiX().fit_transform(FRAME))


def test_a_kept_column_may_be_empty_in_the_first_partition(client, tmp_path):
    talks = FRAME.assign(context=[None] * 20 + [[]] * 20 + [["Hi"]] * 40)
    with dask.config.set({"dataframe.convert-string": False}):
        apply_to_dask(LiX().fit(talks), dd.from_pandas(talks, npartitions=4), to_parquet=tmp_path)
    assert pd.read_parquet(tmp_path)["context"].iloc[-1].tolist() == ["Hi"]


@pytest.mark.parametrize("source", ["index", "csv"])
def test_a_failed_run_names_the_row_and_leaves_no_result(client, tmp_path, source):
    rows = FRAME.copy()
    rows.iloc[75] = "a" * 1_000_001
    if source == "csv":
        for part in range(10):
            rows[8 * part : 8 * part + 8].to_csv(tmp_path / f"{part}.csv", index=False)
        frame, lazily, saving = dd.read_csv(tmp_path / "*.csv"), "3 of partition 9", "75"
    else:
        frame, lazily, saving = dd.from_pandas(rows, npartitions=10), "225", "225"
    lix, folder = LiX().fit(FRAME), tmp_path / "scores"
    with pytest.raises(ValueError, match=f"[Rr]ow {lazily} "):
        apply_to_dask(lix, frame).compute()
    with pytest.raises(ValueError, match=f"[Rr]ow {saving} "):
        apply_to_dask(lix, frame, to_parquet=folder)
    assert not list(folder.rglob("*.parquet"))
    apply_to_dask(lix, frame.partitions[:5], to_parquet=folder)
    assert len(pd.read_parquet(folder)) == len(dd.read_parquet(folder).compute()) == 40


def test_the_manuals_recipe_keeps_line_breaks(client, tmp_path):
    manual = (Path(__file__).parents[2] / "docs/deployment.md").read_text("utf-8")
    assert 'dd.read_csv("tweets-*.csv", blocksize=None' in manual
    rows = pd.DataFrame({"id": range(80), "text": [text.replace(" ", "\n") for text in TEXTS]})
    rows.to_csv(tmp_path / "tweets-1.csv", index=False)
    frame = dd.read_csv(tmp_path / "tweets-*.csv", blocksize=None)
    apply_to_dask(LiX().fit(rows), frame, keep=["text"], to_parquet=tmp_path / "out")
    assert pd.read_parquet(tmp_path / "out")["text"].tolist() == rows["text"].tolist()
