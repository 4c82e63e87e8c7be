"""A fresh fit of the default model and of each recipe gives the values that it gave before.

After a change that is meant to move them, run this file and read the diff of pinned_outputs.json.
"""

import json
import zlib
from collections import defaultdict
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from registry import dense
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from irofeat import Corpus, IronyFeatures, recipes
from irofeat.datasets import load_sample

PINS = Path(__file__).with_name("pinned_outputs.json")
N_HELD_OUT = 8


def default_model(lang):
    return make_pipeline(
        IronyFeatures(lang=lang), LogisticRegression(class_weight="balanced", solver="lbfgs")
    )


SYSTEMS = {
    "default-en": default_model,
    "default-nl": default_model,
    "default-it": default_model,
    "maladry-svm-nl": recipes.make_maladry2023,
    "maladry-tree-nl": partial(recipes.make_maladry2023, classifier="tree"),
    "maladry-vote-en": lambda lang: recipes.make_maladry2023(
        lang=lang, classifier="vote"
    ).set_params(cv=3),
    "ribeiro-en": partial(recipes.make_ribeiro2022, profanity=["love", "great", "late"]),
    "ducret-en": recipes.make_ducret2020,
    "ortega-it": recipes.make_ortega2018,
}


def fixed_vectors(texts, lang):
    """Stand in for trained word vectors, whose last digits depend on the processor."""
    corpus = Corpus(texts, lang)
    words = sorted({*corpus.lemmas.table, *corpus.vocabulary.forms})
    return {word: np.random.RandomState(zlib.crc32(word.encode())).randn(8) for word in words}


def feature_step(model):
    if hasattr(model, "members_"):
        return model.members_["semantic"][0][0]
    return model.features_ if hasattr(model, "features_") else model[0]


def measure(name):
    """Return the scores of held-out rows, and the count and size of each group's columns."""
    lang, rows = name[-2:], load_sample(name[-2:])
    X, y = rows[["text", "context"]], rows["label"].to_numpy()
    if name.startswith("ribeiro"):
        timelines = rows.groupby([rows.index % 20, "label"])["text"].agg(list)
        X, y = timelines.tolist(), timelines.index.get_level_values("label").to_numpy()
    model, vectors = SYSTEMS[name](lang=lang), fixed_vectors(rows["text"], lang)
    model.set_params(**{key: vectors for key in model.get_params() if key.endswith("__vectors")})
    model.fit(X[N_HELD_OUT:], y[N_HELD_OUT:])

    method = "predict_proba" if hasattr(model, "predict_proba") else "decision_function"
    pins = {"scores": getattr(model, method)(X[:N_HELD_OUT]).reshape(N_HELD_OUT, -1)[:, -1]}
    step, groups = feature_step(model), defaultdict(list)
    squares = (dense(step.transform(X)).astype(float) ** 2).sum(axis=0)
    for column, square in zip(step.get_feature_names_out(), squares, strict=True):
        prefix, colon, _ = column.partition(":")
        groups[prefix if colon else column.rpartition("__")[0]].append(square)
    pins |= {group: [len(sizes), sum(sizes) ** 0.5] for group, sizes in groups.items()}
    return {key: [float(f"{value:.6g}") for value in values] for key, values in pins.items()}


@pytest.mark.parametrize("name", SYSTEMS)
def test_a_fresh_fit_gives_the_pinned_output(name):
    if name.startswith("ortega"):
        pytest.importorskip("skorch", reason="needs the 'neural' extra")
    actual, expected = measure(name), json.loads(PINS.read_text("utf-8"))[name]
    assert list(actual) == list(expected)
    scores = actual.pop("scores"), expected.pop("scores")
    # Solvers stop within a tolerance, so scores are looser than features.
    assert_allclose(*scores, atol=5e-3)
    for group in expected:
        assert_allclose(actual[group], expected[group], rtol=1e-4, err_msg=group)


if __name__ == "__main__":
    blocks = []
    for name in SYSTEMS:
        lines = (f'  "{key}": {json.dumps(values)}' for key, values in measure(name).items())
        blocks.append(f' "{name}": {{\n' + ",\n".join(lines) + "\n }")
    PINS.write_text("{\n" + ",\n".join(blocks) + "\n}\n", "utf-8")
