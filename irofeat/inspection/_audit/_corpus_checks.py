"""Checks of a corpus as a whole: its rows, their order, its contexts and its language."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.metrics import balanced_accuracy_score, f1_score
lazy from sklearn.linear_model import RidgeClassifier

from irofeat.corpus import Corpus, Language
from irofeat.features import NgramFeatures
from irofeat.inputs import make_folds
from irofeat.inspection._audit._rule_checks import ALPHA, MIN_GAP, Finding
from irofeat.inspection._display import printable
from irofeat.languages import PROFILES
from irofeat.lexicons import builtin_norms
from irofeat.utils import progress

_MIN_DUPLICATES = 0.01
_MIN_CONFLICTS = 0.005
# The norms hold about 40% of the words of tweets in their own language, and 10% in another.
_MIN_COVERAGE = 0.2
# Fewer texts than this say little; more than the maximum only cost time.
_MIN_TEXTS, _MAX_TEXTS = 50, 10_000
# A lone quotation mark read as a field's start swallows the lines after it, with their separators.
_MERGED_ROWS = r"\n[^\n\t]*\t[^\n\t]*\t"


def check_broken_rows(rows: pd.DataFrame, split: str) -> Iterator[Finding]:
    problems = {
        "empty": (rows["is_empty"], "Empty or missing texts", "Drop them."),
        "merged rows": (
            rows["text"].str.contains(_MERGED_ROWS),
            "Texts that hold further lines of a tab-separated file",
            "Read the file with quoting=csv.QUOTE_NONE.",
        ),
    }
    for check, (found, problem, remedy) in problems.items():
        if found.any():
            first = rows["row"][found].iloc[0]
            message = f"{problem} in {split}: {found.sum():,}, the first in row {first}. {remedy}"
            yield Finding(check, split, found.mean(), message)


def check_duplicates(rows: pd.DataFrame, split: str) -> Iterator[Finding]:
    repeats = rows["group"].duplicated()
    if repeats.any() and repeats.mean() >= _MIN_DUPLICATES:
        message = (
            f"{repeats.sum():,} {split} texts ({repeats.mean():.1%}) repeat an earlier one, such "
            f"as {_example(rows[repeats])}. Keep copies in one fold, as ablate does."
        )
        yield Finding("duplicates", split, repeats.mean(), message)
    # Near copies may rightly differ in label, by an emoji for example.
    conflicts = rows.groupby("wording")["label"].transform("nunique") > 1
    if conflicts.any() and conflicts.mean() >= _MIN_CONFLICTS:
        message = (
            f"{conflicts.sum():,} {split} texts ({conflicts.mean():.1%}) have a copy with another "
            f"label, such as {_example(rows[conflicts])}. The text alone cannot get both right."
        )
        yield Finding("conflicting labels", split, conflicts.mean(), message)


def check_overlap(train: pd.DataFrame, test: pd.DataFrame) -> Iterator[Finding]:
    seen = test["group"].isin(train["group"])
    if seen.any():
        message = (
            f"Test texts with a copy or near copy in train: {seen.sum():,} ({seen.mean():.1%}), "
            f"such as {_example(test[seen])}. Remove them from the training texts."
        )
        yield Finding("overlap", "both", seen.mean(), message)


def check_label_order(labels: np.ndarray, split: str) -> Iterator[Finding]:
    """Compare the changes of label from row to row with those of a shuffled file."""
    changes, n_pairs = np.count_nonzero(labels[1:] != labels[:-1]), len(labels) - 1
    chance = 1 - np.sum((np.unique(labels, return_counts=True)[1] / len(labels)) ** 2)
    if changes < chance * n_pairs / 2 and stats.binom.cdf(changes, n_pairs, chance) < ALPHA:
        message = (
            f"The {split} rows are ordered by label (changes from one row to the next: "
            f"{changes:,}; expected if shuffled: {chance * n_pairs:,.0f}). Shuffle them first."
        )
        yield Finding("order", split, changes / n_pairs, message)


def check_context_alone(
    contexts: list[str], labels: np.ndarray, language: Language
) -> Iterator[Finding]:
    if (score := _predictability(contexts, labels, language)) is not None:
        message = (
            f"The context predicts the label without the text: macro-F1 {score:.3f} in "
            "cross-validation. A gain from context may come from the topic or the sampling."
        )
        yield Finding("context", "train", score, message)


def check_wording_shift(
    texts: list[str], is_test: np.ndarray, language: Language
) -> Iterator[Finding]:
    if (score := _predictability(texts, is_test, language)) is not None:
        message = (
            f"Their words tell test texts from train texts: macro-F1 {score:.3f} in "
            "cross-validation. Scores within train may not carry over to the test."
        )
        yield Finding("shift", "both", score, message)


def check_coverage(texts: list[str], language: Language) -> Iterator[Finding]:
    if language.code not in PROFILES or len(texts) < _MIN_TEXTS:
        return
    sample = texts[:: -(-len(texts) // _MAX_TEXTS)]
    share = builtin_norms(language.code).coverage(sample, language)
    if share < _MIN_COVERAGE:
        shares = {code: builtin_norms(code).coverage(sample, code) for code in PROFILES}
        best = max(shares, key=shares.__getitem__)
        remedy = f"Try lang={best!r}, which covers {shares[best]:.0%}."
        message = (
            f"The built-in norms for lang={language.code!r} hold only {share:.0%} of the words. "
            + (remedy if shares[best] >= _MIN_COVERAGE else "Check the language, or add lexicons.")
        )
        yield Finding("coverage", "train", share, message)


def _predictability(texts: list[str], labels: np.ndarray, language: Language) -> float | None:
    """Return the cross-validated macro-F1 of a bag of words, if it clearly beats chance."""
    groups = Corpus.of(texts, language).copies
    distinct = np.unique(groups, return_index=True)[1]
    rows = np.random.default_rng(0).permutation(distinct)[:_MAX_TEXTS]
    classes, codes = np.unique(labels[rows], return_inverse=True)
    if len(rows) < _MIN_TEXTS or len(classes) < 2 or np.sort(np.bincount(codes))[-2] < 5:
        return None
    # The weights use no labels, so one fit serves every fold.
    words = NgramFeatures(lang=language, word_ngram_range=(1, 1), char_ngram_range=None, min_df=1)
    corpus = Corpus.of([texts[row] for row in rows], language)
    matrix = words.set_output(transform="default").fit_transform(corpus)
    predicted = np.empty_like(codes)
    for train, test in progress(make_folds(5, codes, copies=rows), "Auditing"):
        model = RidgeClassifier(alpha=3.0, class_weight="balanced").fit(matrix[train], codes[train])
        predicted[test] = model.predict(matrix[test])
    table = stats.contingency.crosstab(codes, predicted).count
    test = stats.chi2_contingency(table)
    # Folds train on each other's test rows, which about doubles the statistic under the null.
    is_sure = test.dof > 0 and stats.chi2.sf(test.statistic / 2, test.dof) < ALPHA
    if is_sure and balanced_accuracy_score(codes, predicted, adjusted=True) >= MIN_GAP:
        return float(f1_score(codes, predicted, average="macro"))
    return None


def _example(rows: pd.DataFrame) -> str:
    return f"row {rows['row'].iloc[0]}, {printable(rows['text'].iloc[0], 50)!r}"
