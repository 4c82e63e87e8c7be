import pickle

import numpy as np
import pytest
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GroupKFold, KFold, ShuffleSplit

from irofeat import BaseTextTransformer, Corpus, NgramFeatures, VaderScores
from irofeat.features._cross_fitting import cross_fitting_folds, encode_labels
from irofeat.utils._persistence import FORMAT_VERSION, restore


class Length(BaseTextTransformer):
    columns = {"length": "Tokens, less the training mean"}

    def learn(self, corpus, y):
        self.mean_ = corpus.segments.sizes.mean()

    def extract(self, corpus):
        return corpus.segments.sizes - self.mean_


def test_a_users_subclass_learns_names_and_pickles():
    length = pickle.loads(pickle.dumps(Length().fit(["a b c", "a"])))
    frame = length.set_output(transform="pandas").transform(["a b c d"])
    assert frame.to_dict("list") == {"length": [2]}


@pytest.mark.parametrize(
    ("values", "message"), [(np.zeros((1, 2)), "shape"), (np.array([np.nan]), "NaN")]
)
def test_a_subclass_cannot_break_the_contract(values, message, monkeypatch):
    monkeypatch.setattr(Length, "extract", lambda self, corpus: values)
    with pytest.raises(ValueError, match=message):
        Length().fit_transform(["a"])


def test_a_failed_refit_leaves_nothing_usable():
    ngrams = NgramFeatures().fit(["same", "same"])
    with pytest.raises(ValueError, match="weighting"):
        ngrams.set_params(weighting="nope").fit(["other"])
    with pytest.raises(NotFittedError):
        ngrams.transform(["same"])


def test_loading_warns_of_changed_resources_and_refuses_newer_formats():
    vader = VaderScores().fit(["good"])
    vader.resources_["vaderSentiment"] = "1.0"
    with pytest.warns(UserWarning, match=r"fitted with vaderSentiment 1\.0"):
        pickle.loads(pickle.dumps(vader))
    with pytest.raises(ValueError, match="newer irofeat"):
        restore("LiX", FORMAT_VERSION + 1)


@pytest.mark.parametrize("cv", [5, KFold(4), GroupKFold(3)])
def test_folds_hold_out_each_row_once_and_never_train_on_an_equal_text(cv):
    texts = np.array([f"text {row % 17}" for row in range(40)])
    folds = list(cross_fitting_folds(Corpus(texts), np.arange(40) % 2, cv, 0))
    assert sorted(np.concatenate([test for _, test in folds])) == list(range(40))
    for train, test in folds:
        assert len(train) > 0
        assert not set(texts[train]) & set(texts[test])


def test_folds_shrink_to_the_rarest_class():
    corpus, labels = Corpus(list("abcdefghij")), np.array([0] * 7 + [1] * 3)
    assert [labels[test].sum() for _, test in cross_fitting_folds(corpus, labels, 5, 0)] == [1] * 3
    with pytest.raises(ValueError, match="exactly once"):
        list(cross_fitting_folds(corpus, labels, ShuffleSplit(2), 0))
    with pytest.raises(ValueError, match="missing in row 1"):
        encode_labels(["a", None])
