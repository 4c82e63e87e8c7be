"""What the three tools of evaluation have in common: no system gets to see an answer."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold
from sklearn.pipeline import make_pipeline

from irofeat import (
    IronyClassifier,
    Language,
    NgramFeatures,
    ablate,
    compare_systems,
    feature_importance,
    make_tfidf_baseline,
)
from irofeat.datasets import load_sample
from irofeat.inputs import edit_strings, read_texts, tie_rows
from irofeat.models import F1WeightedVote

SAMPLE = load_sample("en").sample(frac=1, random_state=0)
TEXTS = SAMPLE["text"].tolist()
LABELS = SAMPLE["label"].to_numpy()
WORDS = make_pipeline(NgramFeatures(), LogisticRegression(max_iter=1000))
COUNTS = make_pipeline(CountVectorizer(), LogisticRegression())


def tagged(tag="#sarcasm"):
    return [f"{text} {tag}" if label else text for text, label in zip(TEXTS, LABELS, strict=True)]


def words_without(tags):
    return make_pipeline(NgramFeatures(lang=Language("en", irony_tags=tags)), LogisticRegression())


@pytest.fixture(scope="module", params=[20, 2000], ids=["few authors", "many authors"])
def retweeted(request):
    """Random labels, and each text again from another author."""
    random = np.random.default_rng(0)
    texts = [" ".join(f"w{n}" for n in random.integers(500, size=8)) for _ in range(200)]
    labels = np.tile(random.integers(2, size=200), 2)
    authors = random.integers(request.param, size=400)
    return texts + [f"RT @ann: {text}" for text in texts], labels, authors


@pytest.mark.parametrize("cv", [3, GroupKFold(3)])
def test_groups_do_not_let_retweets_through(retweeted, cv):
    X, y, groups = retweeted
    assert ablate(WORDS, X, y, groups=groups, cv=cv).table["score"].max() < 0.6
    assert compare_systems({"a": WORDS}, (X, y, groups), cv=cv).table["score"].item() < 0.6
    assert feature_importance(WORDS, X, y, groups=groups, cv=cv).table["importance"].item() < 0.1
    assert F1WeightedVote([("a", WORDS)], cv=cv).fit(X, y, groups).weights_["a"] < 0.6
    model = IronyClassifier(features=NgramFeatures(), cv=cv).fit(X, y, groups=groups)
    assert model.weights_["features"] < 1


def test_labels_and_groups_from_pandas():
    labels = pd.Series(LABELS, dtype=object)
    groups = pd.Series(np.arange(len(TEXTS)) // 4, dtype=object)
    model = IronyClassifier(scoring="f1").fit(TEXTS, labels, groups=groups)
    assert model.predict(TEXTS).dtype.kind == "i"
    table = ablate(WORDS, TEXTS, labels, groups=groups, scoring="f1").table
    assert table.equals(ablate(WORDS, TEXTS, LABELS, groups=list(groups), scoring="f1").table)
    groups[7] = None
    names = ["ann"] * 7 + [np.nan] * (len(TEXTS) - 7)
    for call in (
        lambda: IronyClassifier().fit(TEXTS, labels, groups=groups),
        lambda: ablate(WORDS, TEXTS, labels, groups=groups),
        lambda: compare_systems({"a": WORDS}, (TEXTS, labels, names)),
    ):
        with pytest.raises(ValueError, match="groups is missing in row 7"):
            call()
    labels[3] = "yes"
    with pytest.raises(ValueError, match="'yes' in row 3"):
        IronyClassifier().fit(TEXTS, labels)


@pytest.mark.parametrize("tag", ["#sarcasm", "#Irony", "/s"])
def test_no_system_sees_the_tags(tag):
    systems = {"baseline": make_tfidf_baseline(), "counts": COUNTS}
    clean = compare_systems(systems, (TEXTS, LABELS), cv=3).table["score"]
    assert compare_systems(systems, (tagged(tag), LABELS), cv=3).table["score"].equals(clean)
    ablated = ablate(COUNTS, tagged(tag), LABELS, cv=3).table["score"]
    assert ablated[:2].tolist() == pytest.approx(clean[::-1].tolist())


def test_the_baseline_is_blind_to_tags_by_itself():
    names = make_tfidf_baseline().fit(tagged(), LABELS)[:-1].get_feature_names_out()
    assert (
        names.tolist()
        == make_tfidf_baseline().fit(TEXTS, LABELS)[:-1].get_feature_names_out().tolist()
    )


def test_a_systems_own_tags_are_kept_from_the_others():
    systems = {"own": words_without(["#kappa"]), "counts": COUNTS}
    assert compare_systems(systems, (tagged("#kappa"), LABELS), cv=3).table["score"].max() < 0.9


def test_a_system_may_ask_for_the_tags():
    table = compare_systems({"a": words_without(()), "b": COUNTS}, (tagged(), LABELS), cv=3).table
    assert table["score"][0] > 0.95 > table["score"][1]


def test_tags_are_removed_from_a_column_of_any_name():
    picker = make_column_transformer((CountVectorizer(), "body"))
    frame = pd.DataFrame({"body": tagged(), "stars": 3})
    result = ablate(make_pipeline(picker, LogisticRegression()), frame, LABELS, cv=3)
    assert result.table["score"].max() < 0.9


@pytest.mark.parametrize(
    "container",
    [
        list,
        tuple,
        np.array,
        pl.Series,
        lambda texts: pd.Series(texts, [5, 5], "category"),
        lambda texts: pd.DataFrame({"text": texts, "n": 1, "context": [["x"], None]}, [5, 5]),
        lambda texts: pl.DataFrame({"text": texts, "n": [1, 2]}),
        lambda texts: pa.table({"text": texts, "n": [1, 2]}),
        lambda texts: [{"text": text, "n": 1} for text in texts],
    ],
)
def test_strings_are_edited_in_any_container(container):
    X = container(["a", "b"])
    edited = edit_strings(X, str.upper)
    assert type(edited) is type(X)
    assert (read_texts(edited), read_texts(X)) == (("A", "B"), ("a", "b"))


@pytest.mark.parametrize(
    "model",
    [
        IronyClassifier(cv=2),
        make_pipeline(IronyClassifier(cv=2)),
        F1WeightedVote([("a", WORDS)], cv=2),
    ],
)
def test_a_frozen_classifier_is_not_tested_on_its_training_texts(model):
    systems = {"frozen": FrozenEstimator(model.fit(TEXTS[:60], LABELS[:60])), "counts": COUNTS}
    train = TEXTS[-40:], LABELS[-40:]
    with pytest.raises(ValueError, match="frozen classifier was trained on 30 of these"):
        compare_systems(systems, train, (TEXTS[30:90], LABELS[30:90]))
    unseen = [f"{text} again" for text in TEXTS[60:157]]
    result = compare_systems(systems, train, (TEXTS[57:60] + unseen, LABELS[57:157]))
    assert "on 97 test texts (3 that a fitted model was trained on are left out)" in result.held_out
    assert result.errors["row"].min() >= 3


@pytest.mark.parametrize("edit", ["{} #mondays", "{}.", "{} 🙄 #a #b", "RT @bob: {}!!"])
def test_a_prior_knows_its_texts_with_small_additions(edit):
    prior = IronyClassifier(cv=2).fit(TEXTS[:60], LABELS[:60])
    with pytest.raises(ValueError, match="prior was trained on 60"):
        IronyClassifier(prior=prior).fit(list(map(edit.format, TEXTS[:60])), LABELS[:60])


def test_groups_and_copies_tie_rows_unless_they_tie_most():
    copies = np.array([0, 1, 1, 2, 3, 4, 5, 6])
    tied = tie_rows(copies, np.array(list("aabbccdd")))
    assert pd.factorize(tied)[0].tolist() == [0, 0, 0, 0, 1, 1, 2, 2]
    assert tie_rows(copies, np.array(list("aabbbcdd"))).tolist() == [0, 0, 1, 1, 1, 2, 3, 3]
