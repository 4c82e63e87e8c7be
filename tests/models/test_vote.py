import pickle

import numpy as np
import pytest
from registry import sample
from sklearn.base import clone
from sklearn.datasets import make_classification
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import VotingClassifier
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from irofeat import LexiconSentiment, NgramFeatures
from irofeat.models import F1WeightedVote

X, y = make_classification(90, n_classes=3, n_informative=4, random_state=0)
MEMBERS = [("linear", LogisticRegression()), ("tree", DecisionTreeClassifier(random_state=0))]


def test_it_is_a_soft_vote_weighted_by_cross_validated_f1():
    weights = [cross_val_score(m, X, y, cv=KFold(3), scoring="f1_macro").mean() for _, m in MEMBERS]
    expected = VotingClassifier(MEMBERS, voting="soft", weights=weights).fit(X, y)
    vote = F1WeightedVote(MEMBERS, cv=KFold(3)).fit(X, y)
    assert list(vote.weights_.values()) == pytest.approx(weights)
    np.testing.assert_allclose(vote.predict_proba(X), expected.predict_proba(X))
    np.testing.assert_array_equal(vote.predict(X), expected.predict(X))


def test_without_refit_the_folds_vote_even_if_one_lacks_a_class():
    folds = [([0, 1], [2, 3]), ([2, 3], [0, 1])]
    vote = F1WeightedVote([("prior", DummyClassifier())], cv=folds, refit=False)
    vote.fit(np.zeros((4, 1)), ["a", "b", "b", "c"])
    assert vote.predict_proba([[0]]).tolist() == [[0.25, 0.5, 0.25]]


def test_repeated_texts_do_not_inflate_a_weight():
    texts, labels = sample(n_texts=120)[0], np.random.default_rng(0).integers(2, size=120)
    memoriser = make_pipeline(NgramFeatures(), KNeighborsClassifier(1))
    vote = F1WeightedVote([("memoriser", memoriser)], cv=4)
    assert vote.fit(texts * 3, np.tile(labels, 3)).weights_["memoriser"] < 0.65
    apart = np.arange(360)
    assert vote.fit(texts * 3, np.tile(labels, 3), apart).weights_["memoriser"] < 0.65


def test_members_can_be_searched_replaced_dropped_and_saved():
    texts, labels, _ = sample()
    members = [
        (name, make_pipeline(features, LogisticRegression()))
        for name, features in {"words": NgramFeatures(), "polarity": LexiconSentiment()}.items()
    ]
    grid = {"words__logisticregression__alpha": [3], "polarity": ["drop"]}
    best = (
        GridSearchCV(F1WeightedVote(members, cv=2), grid, cv=2).fit(texts, labels).best_estimator_
    )
    assert list(best.members_) == ["words"]
    assert best.members_["words"][0][-1].alpha == 3
    assert members[0][1][-1].alpha == 1
    restored = pickle.loads(pickle.dumps(best))
    np.testing.assert_array_equal(restored.predict_proba(texts), best.predict_proba(texts))
    with pytest.raises(NotFittedError):
        clone(best).predict(texts)


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ([], "nobody to vote"),
        ([LogisticRegression()], "pairs"),
        ([("svm", LinearSVC())], "CalibratedClassifierCV"),
        ([("cv", LogisticRegression())], "Rename"),
        (MEMBERS * 2, "Rename"),
    ],
)
def test_bad_members_are_named(members, message):
    with pytest.raises((TypeError, ValueError), match=message):
        F1WeightedVote(members).fit(X, y)


def test_bad_labels_are_named():
    with pytest.raises(ValueError, match="90 rows, but y has 89"):
        F1WeightedVote(MEMBERS).fit(X, y[1:])
    with pytest.raises(ValueError, match="two or more"):
        F1WeightedVote(MEMBERS).fit(X, y * 0)
