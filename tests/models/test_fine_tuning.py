import pickle

import numpy as np
import pytest
from hub_models import save_model
from numpy.testing import assert_allclose
from sklearn.metrics import f1_score

from irofeat import Corpus
from irofeat.models import TransformerClassifier
from irofeat.models._fine_tuning import fine_tune
from irofeat.utils import FitTask

torch = pytest.importorskip("torch", reason="needs the 'neural' extra")

TEXTS = [f"{letter} {letter} {letter} {number}" for number in range(30) for letter in "az"]
LABELS = np.array([0, 1] * 30)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return save_model(tmp_path_factory.mktemp("encoder"))


def quick(folder, **parameters):
    return TransformerClassifier(
        model=folder, epochs=8, learning_rate=0.02, precision="float32"
    ).set_params(**parameters)


@pytest.mark.parametrize(("scores", "best"), [([1, 3, 2], 2), ([3, 1, 3], 3), ([3, 2, 1], 1)])
def test_the_best_epoch_is_kept(scores, best):
    network, seen, batches = torch.nn.Linear(1, 1), [], []

    def loss_of(batch):
        batches.append(batch)
        return network.weight.sum()

    def validate():
        seen.append(network.weight.item())
        return scores[len(seen) - 1]

    lengths = np.array([5, 50, 5, 50])
    owner = TransformerClassifier()
    task = FitTask(owner._init_callback_context(max_subtasks=3), owner, None, None)
    history = fine_tune(
        network, loss_of, validate, lengths, task=task, epochs=3, batch_size=2, learning_rate=0.1
    )
    assert (history.best_epoch, history.scores, len(set(seen))) == (best, scores, 3)
    assert network.weight.item() == seen[best - 1]
    assert {frozenset(batch) for batch in batches} == {frozenset({0, 2}), frozenset({1, 3})}


def test_held_out_rows_choose_the_epoch_and_have_no_copy_in_training(folder):
    texts, labels = np.array(TEXTS + [f"RT @ann: {text}" for text in TEXTS]), np.tile(LABELS, 2)
    model = quick(folder).fit(texts, labels)
    rows, copies = model.held_out_, Corpus(texts).copies
    assert len(rows) == 12
    assert not np.isin(np.delete(copies, rows), copies[rows]).any()
    score = f1_score(labels[rows], model.predict(texts[rows]), average="macro")
    assert score == model.validation_scores_[model.best_epoch_ - 1] == max(model.validation_scores_)


@pytest.mark.parametrize(("n_rows", "share"), [(18, 0.1), (60, 0)])
def test_without_held_out_rows_the_last_epoch_is_kept(folder, n_rows, share):
    model = quick(folder, epochs=2, validation_fraction=share).fit(TEXTS[:n_rows], LABELS[:n_rows])
    assert (len(model.held_out_), model.validation_scores_, model.best_epoch_) == (0, [], 2)


@pytest.mark.parametrize("pooling", ["cls", "mean"])
def test_frozen_layers_stay_and_dropped_ones_are_gone(folder, pooling):
    def weights(**parameters):
        model = quick(folder, pooling=pooling, trained_layers=1, **parameters).fit(TEXTS, LABELS)
        loaded = pickle.loads(pickle.dumps(model))
        assert_allclose(loaded.predict_proba(TEXTS), model.predict_proba(TEXTS), atol=1e-6)
        return model.weights_

    before, after = weights(learning_rate=0, epochs=1), weights(epochs=2)
    changed = [name for name in before if (before[name] != after[name]).any()]
    assert any("layer.1" in name for name in changed)
    assert not any("layer.0" in name or "embeddings" in name for name in changed)
    assert not any("layer.1" in name for name in weights(layer=1, epochs=1))


@pytest.mark.parametrize("device", ["cpu", "cuda"])
def test_it_learns_in_bfloat16_and_keeps_float32_weights(folder, device):
    if device == "cuda" and not torch.cuda.is_available():
        pytest.skip("needs a GPU")
    model = quick(folder, pooling="mean", precision="bfloat16", device=device).fit(TEXTS, LABELS)
    assert model.score(TEXTS, LABELS) == 1
    rounded = model.predict_proba(TEXTS)
    exact = model.set_params(precision="float32", device="cpu").predict_proba(TEXTS)
    assert 0 < np.abs(exact - rounded).max() < 0.05


def test_rows_without_weight_teach_nothing(folder):
    labels, weights = [*LABELS, *(1 - LABELS), *(1 - LABELS)], [1] * 60 + [0] * 120
    model = quick(folder, pooling="mean", validation_fraction=0).fit(TEXTS * 3, labels, weights)
    assert model.score(TEXTS, LABELS) == 1


@pytest.mark.parametrize(
    "parameters",
    [
        {"layer": 0},
        {"layer": 3},
        {"trained_layers": 0},
        {"pooling": "max"},
        {"precision": "half"},
        {"validation_fraction": 0.9},
    ],
    ids=str,
)
def test_bad_parameters_are_named(folder, parameters):
    with pytest.raises(ValueError, match=next(iter(parameters))):
        quick(folder, **parameters).fit(TEXTS, LABELS)
