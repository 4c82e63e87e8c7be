import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from registry import sample
from scipy import stats
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyClassifier
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, get_scorer, make_scorer
from sklearn.model_selection import GridSearchCV, KFold, PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline, make_union

from irofeat import (
    Language,
    LiX,
    NgramFeatures,
    ablate,
    compare_systems,
    feature_importance,
    make_tfidf_baseline,
)
from irofeat.classifier import Answers
from irofeat.inspection._evaluate._metrics import Metric
from irofeat.inspection._evaluate._uncertainty import holm

_, LABELS, CONTEXTS = sample(n_texts=160)
# A cue that is right four times in five.
TEXTS = [f"{'wow' if LABELS[row] != (row % 5 == 0) else 'hmm'} {row}" for row in range(160)]
TRAIN, TEST = (TEXTS[:100], LABELS[:100]), (TEXTS[100:], LABELS[100:])
MODEL = make_pipeline(make_union(NgramFeatures(), LiX()), LogisticRegression(max_iter=500))
SYSTEMS = {"TF-IDF": make_tfidf_baseline(), "irofeat": MODEL, "majority": DummyClassifier()}


class Column(ClassifierMixin, BaseEstimator):
    """Reads its answers from one column of X."""

    def __init__(self, column=0, scale=1):
        self.column = column
        self.scale = scale

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        return self

    def decision_function(self, X):
        return self.scale * X[:, self.column]

    def predict(self, X):
        return (X[:, self.column] > 0.5).astype(int)


def compare_columns(X, y, *groups, scoring="accuracy", **options):
    systems = {f"c{column}": Column(column, 10**column) for column in range(X.shape[1])}
    return compare_systems(systems, (X, y), (X, y, *groups), scoring, **options)


QUICK = ["accuracy", "roc_auc"] + [
    name + average
    for name in ("f1", "precision", "recall")
    for average in ("", "_macro", "_weighted")
]


# Some resamples lack a class.
@pytest.mark.filterwarnings("ignore:Precision is ill-defined", "ignore:Recall is ill-defined")
@pytest.mark.parametrize("scoring", QUICK)
@settings(max_examples=10, derandomize=True, deadline=None)
@given(seed=st.integers(0, 1000), n_classes=st.integers(2, 4))
def test_quick_metrics_are_scikit_learns(scoring, seed, n_classes):
    n_classes = n_classes if scoring.endswith(("macro", "weighted", "accuracy")) else 2
    random = np.random.default_rng(seed)
    truth, predicted = random.integers(n_classes, size=(2, 12))
    counts = random.integers(3, size=(3, 12))
    truth[:2], counts[:, :2] = [0, 1], 1
    outputs = {"predict": predicted, "decision_function": random.integers(4, size=12)}
    answers = Answers(truth, np.arange(n_classes), outputs)
    taken = [np.arange(12).repeat(line) for line in counts]
    expected = [get_scorer(scoring)(answers, rows, truth[rows]) for rows in taken]
    assert Metric(scoring, answers.classes).resampled(answers, counts) == pytest.approx(expected)


def test_holm():
    corrected = holm(np.array([0.04, 0.01, np.nan, 0.011, 0.9]))
    np.testing.assert_allclose(corrected, [0.12, 0.05, np.nan, 0.05, 1])


def test_the_p_value_of_accuracy_is_mcnemars_exact_one():
    y = np.arange(60) % 2
    X = np.column_stack([y, y])
    X[:9, 0], X[9:12, 1] = 1 - y[:9], 1 - y[9:12]
    pair = compare_columns(X, y).pairs.iloc[0]
    assert (pair["system"], pair["against"]) == ("c1", "c0")
    assert pair["difference"] == pytest.approx(0.1)
    assert pair["p_value"] == pytest.approx(stats.binomtest(3, 12).pvalue, abs=0.02)


def test_rows_of_one_group_count_once():
    y = np.arange(400) % 2
    X = np.column_stack([y, np.where(np.arange(400) < 40, 1 - y, y)])
    assert compare_columns(X, y).pairs["p_value"].item() < 0.001
    assert compare_columns(X, y, np.arange(400) // 20).pairs["p_value"].item() > 0.4


@pytest.mark.parametrize("scoring", ["f1_macro", "roc_auc"])
def test_equal_systems_are_rarely_told_apart(scoring):
    random, claims = np.random.default_rng(0), []
    for _ in range(40):
        y = np.arange(40) % 2
        X = y[:, None] + random.normal(size=(40, 3))
        claims.append((compare_columns(X, y, scoring=scoring).pairs["p_value"] < 0.05).any())
    assert sum(claims) <= 4


def test_systems_of_equal_precision_but_other_habits_are_rarely_told_apart():
    random, claims, y = np.random.default_rng(0), [], (np.arange(300) < 75).astype(int)
    for _ in range(60):
        X = random.random((300, 2)) < np.array([[0.3, 0.05], [0.9, 0.15]])[y]
        claims.append(
            compare_columns(X * 1.0, y, scoring="precision").pairs["p_value"].item() < 0.05
        )
    assert sum(claims) <= 6


def test_the_baseline_of_an_ablation_sees_no_more_than_the_model():
    noise = np.random.default_rng(0).permutation(LABELS)
    tagged = [text + " #gaslight" * label for text, label in zip(TEXTS, noise, strict=True)]
    X = pd.DataFrame({"body": tagged, "gold": np.array(["plain", "ironic"])[noise]})
    words = NgramFeatures(lang=Language("en", irony_tags=["#gaslight"]))
    model = make_pipeline(make_column_transformer((words, "body")), LogisticRegression())
    assert ablate(model, X, noise, cv=2).table["score"].max() < 0.7


def test_a_search_over_a_vectorizer_gets_the_texts_alone():
    search = GridSearchCV(make_tfidf_baseline(), {}, cv=2)
    X = pd.DataFrame({"text": TEXTS, "context": CONTEXTS})
    assert compare_systems({"a": search}, (X, LABELS), cv=2).table["score"].item() > 0.7


def test_scores_and_errors_are_those_of_the_fitted_systems():
    result = compare_systems(SYSTEMS, TRAIN, TEST, ["f1_macro", "accuracy"])
    predicted = clone(MODEL).fit(*TRAIN).predict(TEST[0])
    row = result.table.query("system == 'irofeat' and metric == 'f1_macro'").iloc[0]
    assert row["low"] < row["score"] == f1_score(TEST[1], predicted, average="macro") < row["high"]
    assert (len(result.table), len(result.pairs)) == (6, 6)
    wrong = result.errors.query("irofeat != label").sort_values("row")
    assert wrong["row"].tolist() == np.flatnonzero(predicted != TEST[1]).tolist()
    assert wrong["text"].tolist() == [TEST[0][row] for row in wrong["row"]]
    assert result.errors["n_wrong"].is_monotonic_decreasing
    assert "irofeat beats majority by f1_macro" in " ".join(repr(result).split())
    assert len(result.plot().get_yticks()) == 2


def test_cross_validation_has_scikit_learns_scores():
    result = compare_systems(SYSTEMS, TRAIN, cv=KFold(3), baseline="majority")
    expected = cross_val_score(MODEL, *TRAIN, cv=KFold(3), scoring="f1_macro").mean()
    assert result.table.set_index("system").loc["irofeat", "score"] == pytest.approx(expected)
    assert result.pairs["against"].tolist() == ["majority"] * 2


def test_stratified_folds_do_not_make_a_constant_gap_certain():
    y = np.array([0] * 55 + [1] * 45)
    systems = {str(c): DummyClassifier(strategy="constant", constant=c) for c in (0, 1)}
    result = compare_systems(systems, (np.zeros((100, 1)), y), scoring="accuracy")
    assert result.pairs["p_value"].item() > 0.2


@pytest.mark.parametrize("has_tests", [True, False])
def test_dicts_give_a_transfer_table(has_tests):
    other = sample("nl", n_texts=100)
    trains = {"en": TRAIN, "nl": (other[0][:60], other[1][:60])}
    tests = {"en": TEST, "nl": (other[0][60:], other[1][60:])} if has_tests else None
    result = compare_systems({"TF-IDF": make_tfidf_baseline()}, trains, tests, cv=2)
    table = result.table.pivot(index="train", columns="test", values="score")
    assert table.shape == (2, 2)
    assert table.loc["en", "en"] > table.loc["nl", "en"]
    assert "train & test & system" in result.to_latex()


def test_a_frame_with_gaps_and_string_labels_suits_every_system():
    X = pd.DataFrame({"text": [None, *TEXTS[1:]], "context": CONTEXTS}, index=range(500, 660))
    y = pd.Series(LABELS, X.index).map({0: "no", 1: "yes"})
    systems = {
        "text": make_tfidf_baseline(),
        "fitted": FrozenEstimator(DummyClassifier().fit(X, y)),
    }
    errors = compare_systems(systems, (X[:100], y[:100]), (X[100:], y[100:])).errors
    assert list(errors)[3:] == ["text", "context", "label", "n_wrong", "text (system)", "fitted"]


def test_a_first_text_that_is_missing_makes_no_table_of_numbers():
    X = pd.DataFrame({"text": [np.nan, *TEXTS[1:]]})
    assert compare_systems({"a": make_tfidf_baseline()}, (X, LABELS), cv=2).table["score"][0] > 0.7


def test_answers_of_different_widths_join_by_their_labels():
    parts = [
        Answers(
            np.zeros(1), np.arange(n), {"predict": np.zeros(1), "predict_proba": np.ones((1, n))}
        )
        for n in (2, 3)
    ]
    assert list(Answers.join(parts).outputs) == ["predict"]


def test_any_scorer_gives_what_the_quick_one_does(monkeypatch):
    for module in ("_uncertainty", "_compare_systems"):
        monkeypatch.setattr(f"irofeat.inspection._evaluate.{module}.N_RESAMPLES", 200)
    y = np.arange(40) % 2
    X = y[:, None] + np.random.default_rng(0).normal(size=(40, 2))
    result = compare_columns(X, y, scoring={"quick": "f1", "own": make_scorer(f1_score)})
    quick, own = result.pairs[["difference", "low", "high", "p_value"]].to_numpy()
    assert own == pytest.approx(quick)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([MODEL], TRAIN), "must map names"),
        (({"a": LiX()}, TRAIN), "must be a classifier"),
        ((SYSTEMS, TEXTS), "must be a pair"),
        ((SYSTEMS, TRAIN, (TEST[0], [-1, 1] * 30)), "30 test texts have a label such as -1"),
        ((SYSTEMS, TRAIN, (TEST[0], [0, 1])), "60 rows, but y_test has 2"),
        ((SYSTEMS, TRAIN, TEST, ["f1", "f1"]), "different names"),
        (({"a": FrozenEstimator(DummyClassifier())}, TRAIN), "cannot be cross-validated"),
        (({"a": Column()}, (np.eye(2), [0, 1]), (np.eye(2), [0, 1]), "neg_log_loss"), "needs more"),
        ((SYSTEMS, (TEXTS, ["a", "b"] * 80), None, "f1"), "Pass that label as pos_label"),
        ((SYSTEMS, (pd.DataFrame({"body": TEXTS, "gold": "a"}), LABELS)), "all hold strings"),
        ((SYSTEMS, (TEXTS, np.eye(160, 3))), "multi-label"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        compare_systems(*arguments)


def test_a_test_set_that_was_trained_on_is_pointed_out():
    with pytest.warns(UserWarning, match="100% of the test texts have a copy"):
        compare_systems({"majority": DummyClassifier()}, TRAIN, TRAIN)


def test_ablation_on_a_test_set_agrees_with_the_comparison_and_a_predefined_split():
    ablation = ablate(MODEL, *TRAIN, X_test=TEST[0], y_test=TEST[1])
    split = ablate(MODEL, TEXTS, LABELS, cv=PredefinedSplit([-1] * 100 + [0] * 60))
    pd.testing.assert_frame_equal(ablation.table, split.table)
    alone = make_pipeline(LiX(), LogisticRegression(max_iter=500))
    pair = compare_systems({"full": MODEL, "lix": alone}, TRAIN, TEST).pairs.iloc[0]
    row = ablation.table.query("variant == 'alone' and group == 'lix'").iloc[0]
    assert list(row[["vs_full", "full_low", "full_high"]]) == list(
        pair[["difference", "low", "high"]]
    )
    baseline = compare_systems({"TF-IDF": make_tfidf_baseline()}, TRAIN, TEST, "roc_auc")
    by_rank = ablate(MODEL, *TRAIN, X_test=TEST[0], y_test=TEST[1], scoring="roc_auc")
    assert by_rank.table["score"][1] == pytest.approx(baseline.table["score"][0])
    assert "on 60 test texts" in repr(ablation)
    assert len(ablation.scores) == 1


def test_importance_on_a_test_set():
    table = feature_importance(MODEL, *TRAIN, X_test=TEST[0], y_test=TEST[1]).table
    assert table["feature"][0] == "ngramfeatures"
    assert 0 < table["low"][0] < table["importance"][0] < table["high"][0]


def test_half_a_test_set_is_refused():
    with pytest.raises(ValueError, match="both X_test and y_test"):
        ablate(MODEL, *TRAIN, X_test=TEST[0])
