"""A model that was fitted with a context must not quietly go on without it."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from registry import dense
from sklearn.base import clone

from irofeat import (
    BaseContextTransformer,
    Congruity,
    IronyClassifier,
    IronyFeatures,
    LiX,
    VadCongruity,
    explain,
)
from irofeat.datasets import load_sample

SAMPLE = load_sample("en").sample(frac=1, random_state=0)
FRAME = SAMPLE[["text", "context"]]
LABELS = SAMPLE["label"].to_numpy()


class HasTurn(BaseContextTransformer):
    columns = {"has_turn": "Whether the text is a reply"}

    def extract(self, conversation):
        return {"has_turn": conversation.has_turn(1)}


def apply(model, X):
    return model.predict(X) if hasattr(model, "predict") else model.transform(X)


@pytest.mark.parametrize(
    "model",
    [
        VadCongruity(),
        Congruity(LiX()),
        HasTurn(),
        IronyFeatures(),
        IronyClassifier(cv=2),
        IronyClassifier(features=VadCongruity(), cv=2),
    ],
    ids=repr,
)
def test_a_frame_without_the_column_is_refused(model):
    model = clone(model).fit(FRAME, LABELS)
    for frame in (
        FRAME[["text"]],
        FRAME.rename(columns={"context": "parent"}),
        pl.DataFrame({"text": ["fine"]}),
    ):
        with pytest.raises(ValueError, match="fitted with a 'context' column"):
            apply(model, frame)
    for bare in (FRAME["text"][:2], ["a", "b"], [{"text": "a"}, {"text": "b"}]):
        assert apply(model, bare).shape[0] == 2


@pytest.mark.parametrize("model", [VadCongruity(turns=0), IronyFeatures(groups=["style"])])
def test_a_model_that_reads_no_context_does_not_miss_it(model):
    assert clone(model).fit(FRAME).transform(FRAME[["text"]]).shape[0] == len(FRAME)


def test_only_its_prior_was_fitted_with_a_context():
    prior = IronyClassifier(cv=2).fit(FRAME[:120], LABELS[:120])
    own = FRAME[["text"]][120:]
    model = IronyClassifier(prior=prior, cv=2).fit(own, LABELS[120:])
    scores = explain(model, own[:2]).predictions["score"]
    assert scores.tolist() == pytest.approx(model.decision_function(own[:2]), abs=1e-4)


def test_an_absent_turn_is_zero_in_every_column():
    features = IronyFeatures(groups=["context"]).fit(FRAME)
    assert not dense(features.transform(["Oh great"])).any()


def test_absence_does_not_push_the_scores():
    """Longer, warmer turns go with irony here, so an empty one would look far from ironic."""
    random = np.random.default_rng(0)
    n_warm = 3 + 2 * LABELS + random.integers(3, size=len(LABELS))
    turns = [f"day {row} " + "lovely day " * n for row, n in enumerate(n_warm)]
    frame = pd.DataFrame({"text": FRAME["text"], "context": turns})
    model = IronyClassifier().fit(frame, LABELS)
    shift = model.decision_function(frame["text"]).mean() - model.decision_function(frame).mean()
    assert abs(shift) < 0.1
