"""Transformers saved by a release still load, and still give the same features.

Run this file to save those that have no file for the current format yet.
"""

import gzip
import pickle
import subprocess
import sys
import warnings
from pathlib import Path

import pandas as pd
import pytest
from numpy.testing import assert_allclose
from registry import HUB, PER_AUTHOR, TRANSFORMERS, build, dense, sample
from sklearn.base import clone

from irofeat import Corpus, Lexicon
from irofeat.recipes import make_maladry2023
from irofeat.utils._persistence import FORMAT_VERSION

FOLDER = Path(__file__).parent / "saved"
OWN = {
    "LexiconSentiment": lambda: {"lexicons": {"mine": Lexicon({"love": 1}), "vader": "vader"}},
    "SentimentClash": lambda: {"background": Corpus(sample()[0])},
    "WordEmbeddings": lambda: {"vectors": {"love": [1.0, 2.0], "the": [0.5, 0.0]}},
    "TransformerEmbeddings": lambda: {"model": "sentence-transformers/all-MiniLM-L6-v2"},
    "EmotionScores": lambda: {
        "model": "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
    },
}


def path_of(cls):
    return FOLDER / f"format{FORMAT_VERSION}" / f"{cls.__name__}.pkl.gz"


def save(cls):
    texts, labels, contexts = sample(n_texts=30)
    X = pd.DataFrame({"text": texts, "context": contexts}).to_dict("records")
    X = [[text, texts[0]] for text in texts] if cls.__name__ in PER_AUTHOR else X
    parameters = OWN.get(cls.__name__, dict)()
    transformer = cls(**parameters) if cls.__name__ in HUB else build(cls, **parameters)
    transformer.fit(X[:24], labels[:24])
    names = transformer.get_feature_names_out().tolist()
    record = transformer, X[20:], names, dense(transformer.transform(X[20:])).tolist()
    path_of(cls).parent.mkdir(parents=True, exist_ok=True)
    path_of(cls).write_bytes(gzip.compress(pickle.dumps(record, protocol=5), mtime=0))


@pytest.mark.parametrize("cls", TRANSFORMERS, ids=lambda cls: cls.__name__)
def test_every_transformer_has_a_saved_copy(cls):
    assert path_of(cls).exists(), "run: python tests/test_saved_models.py"


@pytest.mark.parametrize(
    "path", sorted(FOLDER.glob("*/*.pkl.gz")), ids=lambda path: f"{path.parent.name}-{path.name}"
)
def test_saved_copy_loads_whole(path):
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*was fitted with")
        transformer, X, names, expected = pickle.loads(gzip.decompress(path.read_bytes()))
    assert clone(transformer).get_params(deep=False).keys() <= vars(transformer).keys()
    assert transformer.get_feature_names_out().tolist() == names
    if type(transformer).__name__ in HUB:
        pytest.importorskip("transformers", reason="needs the 'neural' extra")
    assert_allclose(dense(transformer.transform(X)), expected, rtol=1e-4, atol=1e-4)


def test_a_recipe_loads_in_a_process_that_has_imported_nothing():
    texts, labels, _ = sample()
    saved = pickle.dumps(make_maladry2023(classifier="tree").fit(texts, labels))
    script = "import pickle, sys; print(len(pickle.load(sys.stdin.buffer).predict(['fine'])))"
    assert subprocess.check_output([sys.executable, "-c", script], input=saved).strip() == b"1"


if __name__ == "__main__":
    for cls in TRANSFORMERS:
        if not path_of(cls).exists():
            save(cls)
