import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from registry import sample
from sklearn.metrics import roc_auc_score

from irofeat import Corpus, LanguageModelFeature

RAIN = ["rain is fun", "rain is wet"]
# Varied enough for lmplz to estimate the discounts of every order of a trigram model.
GENERATED = [
    " ".join(
        f"w{60 // (1 + (7 * i * i + 3 * j**3 + i * j) % 59)}x{i * j % (1 + i % 7)}"
        for j in range(1 + i % 9)
    )
    for i in range(300)
]
QUERIES = ["w1x0 w1x0 w2x1", "w2x0 new w1x3 w1x0", ""]


def total_log_prob(model, texts, column=0):
    return model.transform(texts)[:, column] * [len(text.split()) + 1 for text in texts]


@pytest.mark.parametrize(
    ("training", "order", "queries", "expected"),
    [
        (GENERATED, 2, QUERIES, [-3.5737765, -6.5049815, -2.1854596]),
        (GENERATED, 3, QUERIES, [-4.301716, -6.494276, -2.2737217]),
        (GENERATED, 4, QUERIES, [-4.106263, -6.4970784, -2.2737217]),
        (RAIN, 3, ["rain is fun", "snow is fun", ""], [-0.80592877, -2.7256603, -0.90309]),
    ],
)
def test_scores_are_kenlms(training, order, queries, expected):
    """The totals are those of KenLM 0.3.0: `lmplz -o ORDER --discount_fallback`, then `query`."""
    model = LanguageModelFeature(order=order).fit(training)
    assert_allclose(total_log_prob(model, queries), expected, rtol=1e-6)


def test_columns_by_hand():
    # Class x has a: 2 and end: 1, discounted by 1 and 0.5; class y has b: 1 and end: 1.
    # Each keeps half its mass for the four outcomes a, b, end and unknown.
    model = LanguageModelFeature(order=1).fit(["a a", "b"], ["x", "y"])
    row = dict(zip(model.get_feature_names_out(), model.transform(["A a new"])[0], strict=True))
    assert row == pytest.approx(
        {
            "log_prob:x": np.log10([1 / 3 + 1 / 8, 1 / 3 + 1 / 8, 1 / 8, 1 / 6 + 1 / 8]).mean(),
            "log_prob:y": np.log10([1 / 8, 1 / 8, 1 / 8, 1 / 4 + 1 / 8]).mean(),
            "best_fit:x": 1,
            "best_fit:y": 0,
            "has_oov:x": 1,
            "has_oov:y": 1,
            "oov_rate:x": 1 / 3,
            "oov_rate:y": 1,
        }
    )
    marks = model.mark(Corpus(["", "a b"]))
    assert marks["oov_rate:x"].tolist() == [False, True]
    assert (marks["best_fit:x"] > 0).tolist() == [True, False]


WORDS = st.lists(st.sampled_from("abcde"), max_size=6).map(" ".join)


@given(st.lists(WORDS, min_size=1, max_size=12), WORDS, st.integers(1, 5))
def test_probabilities_sum_to_one(texts, history, order):
    fitted = LanguageModelFeature(order=order).fit(texts, np.arange(len(texts)) % 2)
    outcomes = [*Corpus(texts).vocabulary.distinct_forms, "unknown", ""]
    sentences = fitted._sentences(Corpus([f"{history} {word}" for word in outcomes]))
    places = sentences.segments.offsets[:-1] + len(history.split()) + 1
    for model in fitted.models_:
        assert model.probabilities(sentences.ngrams, places).sum() == pytest.approx(1, abs=1e-6)


@pytest.mark.parametrize("lang", ["en", "nl", "it"])
@pytest.mark.parametrize("labelled", [True, False])
def test_a_fold_is_scored_as_if_fitted_without_it(lang, labelled):
    texts, labels, _ = sample(lang)
    halves = np.arange(40), np.arange(40, 80)
    model = LanguageModelFeature(lang=lang, cv=[halves, halves[::-1]])
    crossed = model.fit_transform(texts, labels if labelled else None)
    model.fit(texts[:40], labels[:40] if labelled else None)
    assert_array_equal(crossed[40:], model.transform(texts[40:]))


@pytest.mark.parametrize("in_background", [False, True])
def test_random_labels_with_duplicates_give_nothing_to_learn(in_background):
    rng = np.random.default_rng(0)
    texts = [" ".join(f"w{n}" for n in rng.zipf(1.3, 10)) for _ in range(3000)]
    texts, labels = texts + texts[:300], np.resize(rng.integers(2, size=3000), 3300)
    background = {"background": texts, "background_labels": labels} if in_background else {}
    model = LanguageModelFeature(**background)
    crossed, seen = model.fit_transform(texts, labels), model.transform(texts)
    assert roc_auc_score(labels, crossed[:, 1] - crossed[:, 0]) == pytest.approx(0.5, abs=0.04)
    assert roc_auc_score(labels, seen[:, 1] - seen[:, 0]) > 0.95


def test_a_training_text_does_not_see_its_label_in_the_background():
    texts, labels, _ = sample()
    background, training = [*texts, texts[0].upper()], texts[:10]
    rows = [
        LanguageModelFeature(
            background=background, background_labels=[label, *labels[1:], label]
        ).fit_transform(training)[0]
        for label in (0, 1)
    ]
    assert_array_equal(*rows)


def test_a_background_replaces_the_training_texts():
    texts, labels, _ = sample()
    for given_labels in (labels, None):
        model = LanguageModelFeature(background=Corpus(texts), background_labels=given_labels)
        expected = LanguageModelFeature().fit(texts, given_labels).transform(RAIN)
        assert_array_equal(model.fit_transform(RAIN, ["p", "q"]), expected)
    assert model.get_feature_names_out().tolist() == ["log_prob", "has_oov", "oov_rate"]


def test_a_class_missing_from_a_fold_is_uniform_there():
    folds = [([0, 1], [2]), ([2], [0, 1])]
    table = LanguageModelFeature(cv=folds).fit_transform([*RAIN, "rain"], ["a", "a", "b"])
    assert table[2, 1] == pytest.approx(np.log10(1 / 6))
    assert np.isfinite(LanguageModelFeature().fit_transform(["alone"], ["a"])).all()


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"order": 0}, "order must be"),
        ({"background": []}, "background is empty"),
        ({"background_labels": [0, 1]}, "set background"),
        ({"background": RAIN, "background_labels": [0]}, "2 rows, but background_labels has 1"),
        ({"background": RAIN, "background_labels": [0, None]}, "background_labels is missing"),
    ],
)
def test_bad_parameters(parameters, message):
    with pytest.raises(ValueError, match=message):
        LanguageModelFeature(**parameters).fit(RAIN)
