import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from registry import dense, sample
from sklearn.feature_selection import SelectKBest
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline, make_union

from irofeat import (
    AuthorVocabulary,
    LanguageModelFeature,
    LiX,
    NgramFeatures,
    PerAuthor,
    VaderScores,
)

TEXTS = sample()[0]
TIMELINES = [TEXTS[:30], TEXTS[30:31], [], TEXTS[31:]]


@pytest.mark.parametrize(
    "member", [VaderScores(), NgramFeatures(), make_union(LiX(), VaderScores())]
)
def test_statistics_equal_numpys(member):
    stats = ("mean", "std", "min", "max")
    summaries = PerAuthor(member, stats=stats).fit_transform(TIMELINES)
    per_text = member.fit_transform(TEXTS)
    assert type(summaries) is type(per_text)
    for row, part in zip(dense(summaries), np.split(dense(per_text), [30, 31, 31]), strict=True):
        expected = [getattr(part, stat)(axis=0) for stat in stats] if len(part) else [0 * row]
        assert_allclose(row, np.concatenate(expected), atol=1e-5)


def test_input_forms():
    timelines = [["a b", "c"], ["d", None]]
    frame = pd.DataFrame({"texts": timelines, "label": [0, 1]})
    for X in (timelines, np.array(timelines), frame, frame["texts"]):
        assert PerAuthor(LiX()).fit_transform(X).tolist() == [[1.5], [0.5]]
    for transformer in (PerAuthor(LiX()), AuthorVocabulary()):
        with pytest.raises(TypeError, match="one author's list"):
            transformer.fit(["a flat", "list"])


def test_an_authors_label_does_not_leak_through_their_other_texts():
    labels = np.random.default_rng(0).permutation(np.arange(200) % 2)
    timelines = [[f"signed x{author} n{n}" for n in range(6)] for author in range(200)]
    summaries = PerAuthor(LanguageModelFeature()).fit_transform(timelines, labels)
    assert max(abs(roc_auc_score(labels, column) - 0.5) for column in summaries.T) < 0.15


def test_a_member_that_cannot_be_cross_fitted_is_refused():
    with pytest.raises(ValueError, match=r"SelectKBest.*after PerAuthor"):
        PerAuthor(make_pipeline(NgramFeatures(), SelectKBest())).fit(TIMELINES, [0, 1, 0, 1])


def test_vocabulary_by_hand():
    rows = AuthorVocabulary().fit_transform([["a A b !", "b c c c"], [], ["a"]])
    assert rows.tolist() == [[4, 2, 0.5], [0, 0, 0], [1, 1, 1]]
