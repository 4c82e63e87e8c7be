import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import stats
from sklearn.metrics import f1_score

from irofeat import audit
from irofeat.datasets import load_sample

# Two texts of the sample differ only in their emoji, and so are near copies.
SAMPLE = load_sample().query("~text.str.contains('Perfect camping weather then')")
TEXTS = SAMPLE["text"].tolist()
N = len(TEXTS)
LABELS = np.random.default_rng(0).permutation(N) % 2
TRAIN, TEST = slice(0, N // 2), slice(N // 2, N)


def found(*arguments, **keywords):
    return set(audit(*arguments, **keywords).findings["check"])


def marked(suffix, where):
    return [text + suffix * bool(chosen) for text, chosen in zip(TEXTS, where, strict=True)]


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize("seed", range(3))
def test_quiet_on_random_labels(seed, n_classes):
    generator = np.random.default_rng(seed)
    X = SAMPLE.drop(columns="label").iloc[generator.permutation(N)]
    y = generator.choice(list("abc")[:n_classes], N)
    assert found(X[TRAIN], y[TRAIN], X_test=X[TEST], y_test=y[TEST]) == set()


@pytest.mark.parametrize(
    ("suffix", "check"),
    [
        (" ", "formatting"),
        (" &amp;", "formatting"),
        (" #Sarcasm", "irony tag"),
        (" /s", "irony tag"),
        (" #kidding", "leaking hashtag"),
        (" https://t.co/x", "url"),
        (" @ann", "mention"),
        (" and so on" * 9, "length"),
    ],
)
def test_finds_a_planted_shortcut(suffix, check):
    assert check in found(marked(suffix, LABELS), np.array(["plain", "ironic"])[LABELS])


def test_rule_figures_agree_with_scipy_and_scikit_learn():
    has_space = (LABELS == 1) ^ (np.arange(N) % 5 == 0)
    report = audit(marked(" ", has_space), LABELS)
    rule = report.rules.query("rule == 'end in whitespace' and label == 1").iloc[0]
    fisher = stats.fisher_exact(pd.crosstab(has_space, LABELS), alternative="greater")
    assert rule["p_value"] == pytest.approx(fisher.pvalue, rel=1e-6, abs=0)
    assert rule["f1"] == pytest.approx(f1_score(LABELS, has_space))
    assert rule["macro_f1"] == pytest.approx(f1_score(LABELS, has_space, average="macro"))
    assert report.findings["score"].tolist() == [rule["macro_f1"]]


def test_copies_are_not_evidence_for_a_rule():
    assert found(TEXTS + ["One text "] * 50, [*LABELS, *[1] * 50]) == {"duplicates"}


def test_duplicates_conflicts_and_overlap():
    texts = ["Perfect time to get sick 😢", *TEXTS, *map(str.upper, TEXTS[:5])]
    labels = [1, *LABELS, *(1 - LABELS[:5])]
    report = audit(texts, labels, X_test=["@bo Perfect time to get sick! #not", "unseen"])
    scores = report.findings.set_index("check")["score"].to_dict()
    assert scores == pytest.approx(
        {"duplicates": 5 / (N + 6), "conflicting labels": 10 / (N + 6), "overlap": 1 / 2}
    )
    assert report.duplicates[["split", "row"]][:2].to_numpy().tolist() == [
        ["train", 0],
        ["test", 0],
    ]


def test_broken_and_sorted_rows():
    texts = [None, '"Oh\n7\t1\tthe next tweet"', *TEXTS[2:]]
    assert found(texts, LABELS) == {"empty", "merged rows"}
    assert found(TEXTS, np.sort(LABELS)) == {"order"}


def test_thread_length_that_turns_round():
    is_long = (LABELS == 1) ^ (np.arange(N) >= N // 2)
    X = [
        {"text": t, "context": ["hi"] * (1 + long)} for t, long in zip(TEXTS, is_long, strict=True)
    ]
    report = audit(X[TRAIN], LABELS[TRAIN], X_test=X[TEST], y_test=LABELS[TEST])
    assert report.findings["check"].tolist() == ["thread length", "thread length", "reversal"]


def test_no_match_in_a_small_test_class_is_no_reversal():
    texts = marked(" ", np.arange(N) % 7 == 0)
    labels = np.where(np.arange(N) % 7 == 0, np.arange(N) % 28 == 0, np.arange(N) % 6 == 1)
    labels[200:] = np.arange(200, N) % 14 == 1
    assert found(texts[:200], labels[:200], X_test=texts[200:], y_test=labels[200:]) == set()


def test_context_that_predicts_alone():
    topics = np.array(["football match", "budget vote"])[LABELS]
    contexts = [f"{topic} number {row}" for row, topic in enumerate(topics)]
    assert found(pl.DataFrame({"text": TEXTS, "context": contexts}), LABELS) == {"context"}


def test_other_columns():
    X = pd.DataFrame(
        {
            "text": TEXTS,
            "rephrase": np.where(LABELS, TEXTS, None),
            "topic": np.where(LABELS & (np.arange(N) < 80), "satire", "news"),
            "likes": np.arange(N) + 1000 * LABELS,
            "tags": [[]] * N,
        },
        index=np.arange(N)[::-1],
    )
    messages = " ".join(audit(X, LABELS).findings["message"])
    assert "a value in column 'rephrase'" in messages
    assert "satire in column 'topic'" in messages
    assert "or more in column 'likes'" in messages


def test_shift_needs_no_test_labels():
    texts = marked(" http://a.com", np.arange(N) < N // 2)
    messages = audit(texts[TRAIN], LABELS[TRAIN], X_test=texts[TEST]).findings["message"]
    assert messages.str.contains("100% of the train texts hold a URL").any()
    assert messages.str.contains("tell test texts from train texts").any()


def test_wrong_language():
    dutch = load_sample("nl")["text"][:N]
    assert "Try lang='nl'" in repr(audit(dutch, LABELS))
    assert found(dutch, LABELS, lang="nl") == found(dutch, LABELS, lang="af") == set()


def test_tiny_input_and_authors():
    assert found(["a", "b"], [0, 1], X_test=["c"], y_test=[0]) == set()
    assert found(["", None], [0, 1], X_test=[""]) == {"empty"}
    assert found([["a", "b"], ["c"]], [0, 1]) == set()


def test_display_keeps_text_as_text():
    report = audit(["<img src=x> $a$ \x1b[2J"] * 2 + ["b"], [0, 0, 1])
    assert "&lt;img src=x&gt; <span>$</span>a" in report._repr_html_()
    assert "\x1b" not in repr(report)


@pytest.mark.parametrize(
    ("y", "keywords", "message"),
    [
        ([0], {}, "2 rows, but y has 1 labels"),
        ([1, 1], {}, "two or more classes"),
        ([1, None], {}, "missing in row 1"),
        ([0, 1], {"y_test": [0]}, "without X_test"),
        ([0, 1], {"X_test": []}, "0 rows"),
        ([0, 1], {"X_test": ["c", "d"], "y_test": ["x", "y"]}, "share no class"),
    ],
)
def test_bad_input(y, keywords, message):
    with pytest.raises(ValueError, match=message):
        audit(["a", "b"], y, **keywords)
