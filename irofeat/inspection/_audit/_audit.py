"""Finding what would flatter a model, before there is one."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from irofeat.arrays import factorize_strings, lengths
from irofeat.corpus import Corpus, Language, as_language
from irofeat.inputs import as_frame, read_context, read_joined, read_labels
from irofeat.inspection._audit._corpus_checks import (
    check_broken_rows,
    check_context_alone,
    check_coverage,
    check_duplicates,
    check_label_order,
    check_overlap,
    check_wording_shift,
)
from irofeat.inspection._audit._rule_checks import (
    Finding,
    check_reversals,
    check_shifts,
    check_shortcuts,
    score_rules,
)
from irofeat.inspection._audit._surface_rules import SurfaceRule, surface_rules
from irofeat.inspection._display import Report, label_name


@dataclass(frozen=True, repr=False, eq=False)
class Audit(Report):
    """What :func:`audit` found. It prints, and displays in a notebook, as a list of findings.

    Attributes
    ----------
    findings : DataFrame
        One row per finding: ``check``, ``split``, ``score`` (the figure that the message is
        about) and ``message``. Empty if nothing was found.
    rules : DataFrame
        Every rule that was tried, per split and class, on the distinct texts: how many it
        matches, the class's share among them (``precision``) and ``elsewhere``, ``recall``,
        ``gap`` (recall less the rate in other classes), ``f1``, ``macro_f1`` and ``p_value``.
    duplicates : DataFrame
        Every row with a copy in either split, by :attr:`Corpus.copies`:
        ``group``, ``split``, ``row`` (its position), ``label`` and ``text``.
    """

    findings: pd.DataFrame
    rules: pd.DataFrame
    duplicates: pd.DataFrame

    def _title(self) -> str:
        n_found = len(self.findings)
        return f"The audit has {n_found or 'no'} finding{'' if n_found == 1 else 's'}."

    def _sentences(self) -> list[str]:
        found = self.findings.itertuples()
        return [f"[{finding.check}] {finding.message}" for finding in found]

    def _for_latex(self) -> pd.DataFrame:
        return self.findings


def audit(
    X: Any, y: Any, *, X_test: Any = None, y_test: Any = None, lang: str | Language = "en"
) -> Audit:
    """Find what would flatter a model on this corpus, and say it in words.

    It looks for rules that predict the label without reading (tags, whitespace, URLs, mentions,
    length, thread length, other columns), for duplicates, conflicting labels, broken or sorted
    rows, context that predicts by itself, low lexicon coverage, and overlap and shift between
    the splits. A rule is reported if it passes Fisher's exact test, corrected for the number of
    rules, and is strong enough to matter: its rates inside and outside a class differ by 0.1, or
    it has next to no exceptions.

    Parameters
    ----------
    X : list, array, Series or DataFrame of texts, or list of dicts
        The training texts as they are in the file, uncleaned. Other columns are checked too.
    y : array-like of shape (n_texts,)
        Their labels, of two or more classes.
    X_test, y_test : optional
        The test split. Overlap and shift need only ``X_test``.
    lang : str or Language, default="en"
        The language of the texts.

    Returns
    -------
    Audit

    Examples
    --------
    >>> from irofeat import audit
    >>> from irofeat.datasets import load_sample
    >>> sample = load_sample()
    >>> labels = sample["label"].sample(frac=1, random_state=0).to_numpy()
    >>> audit(sample["text"], labels)
    The audit has no findings.
    >>> audit(sample["text"] + [" " if label else "" for label in labels], labels)
    The audit has 1 finding.
    - [formatting] Of the 120 distinct train texts that end in whitespace, 100% are class 1, ...
    """
    if X_test is None and y_test is not None:
        raise ValueError("y_test was given without X_test. Pass both, or neither.")
    language = as_language(lang)
    inputs = {"train": X} if X_test is None else {"train": X, "test": X_test}
    labels_of = {"train": y, "test": y_test}
    splits = (_read_split(name, given, labels_of[name]) for name, given in inputs.items())
    rows = pd.concat(splits, ignore_index=True)
    if y_test is not None and (rows.groupby("label", sort=False)["split"].nunique() == 1).all():
        raise ValueError("y and y_test share no class. Name the classes alike in both.")
    texts = rows["text"].tolist()
    corpus = Corpus.of(texts, language)
    rows["group"] = corpus.copies
    rows["wording"] = factorize_strings(map(str.lower, corpus.texts))[1]
    rows["is_empty"] = lengths(corpus.texts) == 0
    filled = rows[~rows["is_empty"]]
    fields = pd.concat(map(as_frame, inputs.values()), ignore_index=True)
    rules = surface_rules(texts, rows["turns"].tolist(), fields, language)

    # Copies are not independent evidence, so every test counts a text and its label once.
    distinct = filled.drop_duplicates(["split", "group", "label"])
    findings: list[Finding] = []
    scores = {}
    for split in inputs:
        labelled = distinct[(distinct["split"] == split) & distinct["label"].notna()]
        if labelled["label"].nunique() > 1:
            labels = np.array(labelled["label"].tolist())
            scores[split] = score_rules(rules, labelled.index.to_numpy(), labels)
            findings += [*check_shortcuts(scores[split], split), *check_label_order(labels, split)]
        findings += check_duplicates(filled[filled["split"] == split], split)
        findings += check_broken_rows(rows[rows["split"] == split], split)

    train = distinct[distinct["split"] == "train"]
    contexts = list(map(" ".join, train["turns"]))
    findings += check_context_alone(contexts, np.array(train["label"].tolist()), language)
    findings += check_coverage(train["text"].tolist(), language)
    if X_test is not None:
        findings += check_overlap(train, filled[filled["split"] == "test"])
        findings += _compare_splits(distinct, rules, language)
    if len(scores) == 2:
        findings += check_reversals(scores["train"], scores["test"])

    copies = filled[filled["group"].duplicated(keep=False)].sort_values("group", kind="stable")
    tried = [
        table.drop(columns=["topic", "p_against"]).assign(split=split)
        for split, table in scores.items()
    ]
    return Audit(
        pd.DataFrame(
            [(*row[:3], row.message.strip()) for row in findings], columns=Finding._fields
        ),
        pd.concat(tried, ignore_index=True) if tried else pd.DataFrame(),
        copies[["group", "split", "row", "label", "text"]].reset_index(drop=True),
    )


def _read_split(split: str, X: Any, y: Any) -> pd.DataFrame:
    texts = read_joined(X)
    if not texts:
        raise ValueError(f"The {split} split has 0 rows. Pass at least one text.")
    labels = None
    if split == "train":
        labels = np.take(*read_labels(y, len(texts)))
    elif y is not None:
        labels = np.take(*read_labels(y, len(texts), "y_test", min_classes=1))
    turns = read_context(as_frame(X)) or [()] * len(texts)
    columns = {"text": texts, "turns": turns, "label": labels}
    rows = pd.DataFrame({name: pd.Series(cells, dtype=object) for name, cells in columns.items()})
    return rows.assign(split=split, row=rows.index)


def _compare_splits(
    rows: pd.DataFrame, rules: list[SurfaceRule], language: Language
) -> Iterator[Finding]:
    is_test = (rows["split"] == "test").to_numpy()
    if is_test.all() or not is_test.any():
        return
    # Row numbers and fields that only one split has differ as a matter of course.
    compared = [rule for rule in rules if rule.check != "column"]
    if rows["label"].notna().all():
        labels = rows["label"].reindex(range(rows.index[-1] + 1))
        for label in rows["label"].unique():
            matches = (labels == label).to_numpy()
            compared.append(SurfaceRule("label", "label", f"are {label_name(label)}", matches))
    yield from check_shifts(compared, rows.index.to_numpy(), is_test)
    yield from check_wording_shift(rows["text"].tolist(), is_test, language)
