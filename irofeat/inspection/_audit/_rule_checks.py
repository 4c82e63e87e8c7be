"""Which surface rules predict the label, or differ between the training and the test texts."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from irofeat.arrays import ratio
from irofeat.inspection._audit._surface_rules import SurfaceRule
from irofeat.inspection._display import label_name

#: The chance of a false alarm that each of the five statistical checks is allowed.
ALPHA = 0.002
#: A predictor matters from this gap between its rates in a class and outside it (Youden's J).
MIN_GAP = 0.1
# A rarer rule matters if it has next to no exceptions, and covers this share of the class.
_MAX_EXCEPTIONS, _MIN_COVERAGE = 0.1, 0.01
_MAX_PER_CHECK = 5

_REMEDIES = {
    "irony tag": "irofeat removes these tags; other vectorizers and models see them.",
    "leaking hashtag": "If the texts were collected by it, add it to Language(irony_tags=...).",
    "formatting": "Clean the texts, or a model can learn how the file was made.",
    "column": "Keep that column from the model, and check how the texts were sampled.",
}


class Finding(NamedTuple):
    check: str
    split: str
    score: float
    message: str


def score_rules(rules: list[SurfaceRule], rows: np.ndarray, labels: np.ndarray) -> pd.DataFrame:
    """Return one row per rule and class: how well "matches, so this class" does on ``rows``."""
    classes, codes = np.unique(labels, return_inverse=True)
    tallies = [np.bincount(codes[rule.matches[rows]], minlength=len(classes)) for rule in rules]
    hits = np.reshape(tallies, (len(rules), len(classes))).astype(int)
    n, matched, size = len(rows), hits.sum(axis=1, keepdims=True), np.bincount(codes)
    rejections = n - matched - size + hits
    f1 = ratio(2 * hits, matched + size)
    inside, outside = hits / size, ratio(matched - hits, n - size)
    measures = {
        "n_texts": matched,
        "precision": ratio(hits, matched),
        "elsewhere": ratio(size - hits, n - matched),
        "recall": inside,
        "gap": inside - outside,
        "f1": f1,
        "macro_f1": (f1 + ratio(2 * rejections, 2 * n - matched - size)) / 2,
        # Fisher's exact test, for the class and against it.
        "p_value": stats.hypergeom.sf(hits - 1, n, size, matched),
        "p_against": stats.hypergeom.cdf(hits, n, size, matched),
    }
    table = pd.DataFrame([rule[:3] for rule in rules], columns=["check", "topic", "rule"])
    return table.merge(pd.DataFrame({"label": classes}), how="cross").assign(
        **{name: np.broadcast_to(values, hits.shape).ravel() for name, values in measures.items()}
    )


def check_shortcuts(scores: pd.DataFrame, split: str) -> Iterator[Finding]:
    is_pure = 1 - scores["precision"] <= _MAX_EXCEPTIONS * (1 - scores["elsewhere"])
    matters = (scores["gap"] >= MIN_GAP) | (is_pure & (scores["recall"] >= _MIN_COVERAGE))
    found = scores[matters & (scores["p_value"] * len(scores) < ALPHA)]
    for rule in _best_variants(found, "gap").itertuples():
        message = (
            f"Of the {rule.n_texts:,} distinct {split} texts that {rule.rule}, "
            f"{rule.precision:.0%} are {label_name(rule.label)}, against {rule.elsewhere:.0%} of "
            "the others. "
        )
        if rule.macro_f1 > 0.5:
            message += f"That rule alone scores macro-F1 {rule.macro_f1:.3f}. "
        yield Finding(rule.check, split, rule.macro_f1, message + _REMEDIES.get(rule.check, ""))


def check_reversals(train: pd.DataFrame, test: pd.DataFrame) -> Iterator[Finding]:
    """Find the rules that point to a class in training, and away from it in the test."""
    both = train.merge(test, on=["check", "topic", "rule", "label"], suffixes=("", "_test"))
    # Stouffer's method: the evidence for the class in one split, and against it in the other.
    evidence = stats.norm.isf(both[["p_value", "p_against_test"]].clip(lower=1e-300)).sum(axis=1)
    is_sure = stats.norm.sf(evidence / np.sqrt(2)) * len(both) < ALPHA
    matters = np.minimum(both["gap"], -both["gap_test"]) >= MIN_GAP / 2
    both["swing"] = both["gap"] - both["gap_test"]
    for rule in _best_variants(both[is_sure & matters], "swing").itertuples():
        message = (
            f"A shortcut turns round: texts that {rule.rule} are {label_name(rule.label)} more "
            f"often than the others in train ({rule.precision:.0%} against {rule.elsewhere:.0%}), "
            f"and less often in test ({rule.precision_test:.0%} against "
            f"{rule.elsewhere_test:.0%}). Cross-validation rewards what the test will punish."
        )
        yield Finding("reversal", "both", rule.swing, message)


def check_shifts(
    rules: list[SurfaceRule], rows: np.ndarray, is_test: np.ndarray
) -> Iterator[Finding]:
    """Find the rules that match far more texts in one split than in the other."""
    scores = score_rules(rules, rows, np.where(is_test, "test", "train"))
    found = scores[(scores["gap"] >= MIN_GAP) & (scores["p_value"] * len(scores) < ALPHA)]
    for rule in _best_variants(found, "gap").itertuples():
        other = "train" if rule.label == "test" else "test"
        message = (
            f"The splits differ: {rule.recall:.0%} of the {rule.label} texts {rule.rule}, "
            f"against {rule.recall - rule.gap:.0%} in {other}."
        )
        yield Finding("shift", "both", rule.gap, message)


def _best_variants(found: pd.DataFrame, by: str) -> pd.DataFrame:
    best = found.sort_values(by, ascending=False, kind="stable").drop_duplicates("topic")
    return best.groupby("check").head(_MAX_PER_CHECK)
