import numpy as np
import pandas as pd
import polars as pl
import pytest
from registry import dense
from sklearn.feature_extraction.text import CountVectorizer

from irofeat import Congruity, Lexicon, LiX, NgramFeatures, VadCongruity

ROWS = [
    {"text": "a a b", "context": ["c c c c c", "c c c c", "a"]},
    {"text": "b", "context": ["b c"]},
    {"text": "a", "context": []},
]


@pytest.mark.parametrize("container", [list, pd.DataFrame, pl.DataFrame])
@pytest.mark.parametrize(
    ("how", "expected"),
    [
        ("difference", [[2, 1, -1, 1], [-1, 1, 0, 0], [0, 0, 0, 0]]),
        ("turn", [[1, 1, 4, 1], [2, 1, 0, 0], [0, 0, 0, 0]]),
    ],
)
def test_by_hand(container, how, expected):
    congruity = Congruity(LiX(), how=how)
    assert congruity.fit_transform(container(ROWS)).tolist() == expected
    names = ["turn1_lix", "turn1_exists", "turn2_lix", "turn2_exists"]
    assert congruity.get_feature_names_out().tolist() == names


@pytest.mark.parametrize(
    "counter",
    [
        CountVectorizer(token_pattern=r"\w"),
        NgramFeatures(word_ngram_range=(1, 1), char_ngram_range=None, min_df=1, weighting="count"),
    ],
)
def test_sparse_members(counter):
    cosines = Congruity(counter, how="cosine", turns=1).fit_transform(ROWS)[:, 0]
    assert cosines == pytest.approx([2 / np.sqrt(5), 1 / np.sqrt(2), 0])
    differences = Congruity(counter, turns=1).fit_transform(ROWS)
    assert differences.format == "csr"
    assert dense(differences).tolist() == [[1, 1, 0, 1], [0, 0, -1, 1], [0, 0, 0, 0]]


def test_without_context_there_are_no_columns():
    with pytest.warns(UserWarning, match="'context' fields"):
        assert Congruity(LiX()).fit(["a"]).transform(ROWS).shape == (3, 0)


def test_vad_congruity_by_hand():
    table = pd.DataFrame([[8, 3, 6], [2, 7, 5]], ["a", "b"], ["valence", "arousal", "dominance"])
    congruity = VadCongruity(norms=Lexicon(table, scale=(1, 9)))
    row = {"text": "a b", "context": ["b", "a"]}
    assert congruity.fit_transform([row]).tolist() == [[-3, 2, -0.5, 1, 3, -2, 0.5, 1, -6, 4, -1]]
    assert congruity.fit(["a"]).transform([row]).tolist() == [[-6, 4, -1]]
