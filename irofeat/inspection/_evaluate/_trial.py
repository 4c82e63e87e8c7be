"""The engine of ``compare_systems``, ``ablate`` and ``feature_importance``.

It settles which rows train and which judge, what the systems may see of them, and how answers
become scores with intervals. The three tools differ only in whose answers they ask for.
"""

import warnings
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from sklearn import config_context
from sklearn.base import clone
from sklearn.model_selection import PredefinedSplit
from sklearn.utils.validation import has_fit_parameter

from irofeat.classifier import Answers
from irofeat.inputs import Fold, make_folds, take_rows
from irofeat.inspection._anatomy import pos_label_of
from irofeat.inspection._evaluate._baseline import make_tfidf_baseline
from irofeat.inspection._evaluate._labelled import Labelled, check_one_text_field, copies_among
from irofeat.inspection._evaluate._metrics import Metric, read_metrics
from irofeat.inspection._evaluate._systems import (
    keeps_tags,
    seen_by,
    takes_only_strings,
    with_all_tags,
)
from irofeat.inspection._evaluate._uncertainty import HeldOut

# The public corpora's official test sets stay under this.
_MAX_SHARE_COPIED = 0.1
# A rare class may be absent from the training set by chance.
_MAX_SHARE_UNKNOWN = 0.05


class Trial:
    """A training set and the rows that judge it: ``test`` or, if that is the same, its folds."""

    def __init__(
        self,
        systems: Collection[Any],
        train: Labelled,
        test: Labelled,
        *,
        scoring: Any,
        pos_label: Any,
        cv: Any,
        random_state: Any,
    ) -> None:
        self.train = train
        self.test = test
        if pos_label is None:
            pos_label = pos_label_of(systems)
        self.metrics: list[Metric] = read_metrics(scoring, train.classes, pos_label)
        language = with_all_tags(systems)
        self._untagged = {rows: rows.without_tags(language) for rows in {train, test}}

        folds = _folds_within(train, cv, random_state) if test is train else _one_fold(train, test)
        is_seen = np.any([seen_by(system, test.texts) for system in systems], axis=0)
        self.held_out = HeldOut(folds, test.resampled_together, random_state, left_out=is_seen)

    def visible(self, system: Any) -> tuple[Labelled, Labelled]:
        """Return the training and test sets as a system may see them."""
        if keeps_tags(system):
            return self.train, self.test
        return self._untagged[self.train], self._untagged[self.test]

    def fit(self, system: Any, rows: np.ndarray) -> Any:
        train, _ = self.visible(system)
        model = clone(system)
        takes_groups = train.groups is not None and has_fit_parameter(model, "groups")
        extra = {"groups": train.groups_of(rows)} if takes_groups else {}
        model.fit(_rows_for(system, train, rows), train.y[rows], **extra)
        return model

    def fitted_in_folds(self, system: Any) -> Iterator[Any]:
        return (self.fit(system, rows) for rows, _ in self.held_out.folds)

    def ask(self, model: Any, X: Any, rows: np.ndarray) -> Answers:
        """Return a fitted model's answers about some test rows, which it is given as ``X``."""
        methods = dict.fromkeys(method for metric in self.metrics for method in metric.methods)
        return Answers.of(model, X, self.test.y[rows], methods)

    def answers(self, system: Any, fitted: Sequence[Any] | None = None) -> list[Answers]:
        """Return a system's answers in each fold. ``fitted`` are its models, if they are known."""
        _, test = self.visible(system)
        models = self.fitted_in_folds(system) if fitted is None else fitted
        return [
            self.ask(model, _rows_for(system, test, rows), rows)
            for model, (_, rows) in zip(models, self.held_out.folds, strict=True)
        ]

    def baseline_answers(self, beside: Any) -> list[Answers]:
        """Return the answers of TF-IDF, which sees the tags only if the other system does."""
        train, test = self.visible(beside)
        # The tags are gone already, and the texts may be in a field of any name.
        baseline = make_tfidf_baseline()[1:]
        answers = []
        with config_context(transform_output="default"):
            for train_rows, rows in self.held_out.folds:
                model = clone(baseline).fit(take_rows(train.texts, train_rows), train.y[train_rows])
                answers.append(self.ask(model, take_rows(test.texts, rows), rows))
        return answers


def _rows_for(system: Any, data: Labelled, rows: np.ndarray) -> Any:
    if not takes_only_strings(system):
        return take_rows(data.X, rows)
    check_one_text_field(data.X)
    return take_rows(data.texts, rows)


def _folds_within(rows: Labelled, cv: Any, random_state: Any) -> list[Fold]:
    """A ``PredefinedSplit`` of one fold is a test set, and stays as it is."""
    if isinstance(cv, PredefinedSplit) and len(cv.test_fold) != len(rows.y):
        raise ValueError(f"The PredefinedSplit has {len(cv.test_fold)} rows, X {len(rows.y)}.")
    if isinstance(cv, PredefinedSplit) and cv.get_n_splits() == 1:
        train, test = next(cv.split())
        _warn_if_copied(rows.copies[train], rows.copies[test])
        return [(train, test)]
    return make_folds(
        cv, rows.y, copies=rows.copies, groups=rows.groups, X=rows.texts, random_state=random_state
    )


def _one_fold(train: Labelled, test: Labelled) -> list[Fold]:
    known = set(train.classes.tolist())
    unknown = [label for label in test.y.tolist() if label not in known]
    if len(unknown) > _MAX_SHARE_UNKNOWN * len(test.y):
        raise ValueError(
            f"{len(unknown):,} test texts have a label such as {unknown[0]!r}, and the "
            f"training labels are {sorted(known)[:5]}. Name the classes alike."
        )
    copies = copies_among(train.texts + test.texts)
    _warn_if_copied(*np.split(copies, [len(train.y)]))
    return [(np.arange(len(train.y)), np.arange(len(test.y)))]


def _warn_if_copied(train: np.ndarray, test: np.ndarray) -> None:
    if (share := np.isin(test, train).mean()) > _MAX_SHARE_COPIED:
        warnings.warn(
            f"{share:.0%} of the test texts have a copy among the training texts, which flatters "
            "the scores. audit(X, y, X_test=...).duplicates lists them.",
            skip_file_prefixes=(str(Path(__file__).parent),),
        )
