"""scikit-learn's global sparse interface, and its callbacks."""

import pytest
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal
from registry import sample
from scipy import sparse
from sklearn import clone, config_context
from sklearn.callback import FitCallback, ScoringMonitor
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline, make_union

import irofeat
from irofeat import IronyClassifier, LiX, NgramFeatures
from irofeat.models import F1WeightedVote, HybridNetworkClassifier, TransformerClassifier

TEXTS, LABELS, _ = sample()


class Recorder(FitCallback):
    def __init__(self, stop_at=None):
        self.stop_at = stop_at
        self.ended = []

    def on_fit_task_end(self, estimator, context):
        self.ended.append(context.task_name)
        return len(self.ended) == self.stop_at


@pytest.mark.parametrize(
    ("interface", "kind"), [("sparray", sparse.csr_array), ("spmatrix", sparse.csr_matrix)]
)
@pytest.mark.parametrize(
    "transformer",
    [
        NgramFeatures(),
        irofeat.IronyFeatures(),
        irofeat.Word2VecClusters(),
        irofeat.PerAuthor(NgramFeatures()),
    ],
    ids=lambda transformer: type(transformer).__name__,
)
def test_sparse_output_follows_the_setting(transformer, interface, kind):
    X = [[text] for text in TEXTS] if isinstance(transformer, irofeat.PerAuthor) else TEXTS
    with config_context(sparse_interface=interface):
        for output in transformer.fit_transform(X), transformer.transform(X):
            assert type(output) is kind
            assert output.indices.dtype == output.indptr.dtype == "int32"


@pytest.mark.parametrize(
    "model",
    [IronyClassifier(), make_pipeline(make_union(NgramFeatures(), LiX()), LogisticRegression())],
    ids=["classifier", "pipeline"],
)
def test_the_tools_give_the_same_with_sparse_arrays(model):
    def tables():
        yield irofeat.ablate(model, TEXTS, LABELS, cv=2).table
        yield irofeat.feature_importance(model, TEXTS, LABELS, cv=2).table
        yield irofeat.explain(clone(model).fit(TEXTS, LABELS), TEXTS[:3]).features

    with config_context(sparse_interface="sparray"):
        with_arrays = list(tables())
    for actual, expected in zip(with_arrays, tables(), strict=True):
        assert_frame_equal(actual, expected)


@pytest.mark.parametrize(
    ("model", "steps"),
    [
        (IronyClassifier(), ["features", "blend"]),
        (F1WeightedVote([("lix", make_pipeline(LiX(), LogisticRegression()))], cv=2), ["lix"]),
    ],
)
def test_callbacks_hear_of_each_member_and_score_the_whole(model, steps):
    recorder, monitor = Recorder(), ScoringMonitor(scoring_train="accuracy")
    fitted = clone(clone(model).set_callbacks(recorder, monitor)).fit(TEXTS, LABELS)
    assert recorder.ended == [*steps, "fit"]
    scores = monitor.get_logs().train_scores
    assert [row["accuracy"] for row in scores] == [fitted.score(TEXTS, LABELS)]


@pytest.mark.parametrize("cls", [TransformerClassifier, HybridNetworkClassifier])
def test_callbacks_score_each_epoch_without_changing_it_and_can_stop(cls):
    pytest.importorskip("transformers", reason="needs the 'neural' extra")
    from hub_models import small_model_arguments

    small = {"hidden_size": 4} if cls is HybridNetworkClassifier else small_model_arguments("")
    model = cls(epochs=3, **small)
    monitor = ScoringMonitor(scoring_train="neg_log_loss")
    watched = clone(model).set_callbacks(monitor).fit(TEXTS, LABELS)
    assert_allclose(watched.loss_curve_, model.fit(TEXTS, LABELS).loss_curve_)
    epochs = [row for row in monitor.get_logs().train_scores if row["task_name"] == "epoch"]
    assert len({row["neg_log_loss"] for row in epochs}) == 3
    assert len(model.set_callbacks(Recorder(stop_at=2)).fit(TEXTS, LABELS).loss_curve_) == 2
