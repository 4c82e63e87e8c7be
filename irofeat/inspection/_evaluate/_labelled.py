"""Rows with their labels, as the tools of evaluation take them."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.model_selection import PredefinedSplit

from irofeat.arrays import to_csr_or_array
from irofeat.classifier import IronyClassifier, check_unseen
from irofeat.corpus import Conversation, Corpus
from irofeat.inputs import as_frame, make_folds, read_joined, read_labels, text_field
from irofeat.inspection._evaluate._uncertainty import HeldOut

# The public corpora's official test sets stay under this.
_MAX_SHARE_SEEN = 0.1
# A rare class may be absent from the training set by chance.
_MAX_SHARE_UNKNOWN = 0.05


class Labelled:
    """``X``, its ``texts``, its labels ``y``, and the user's ``groups`` or None."""

    def __init__(
        self,
        X: Any,
        y: Any,
        groups: Any = None,
        *,
        is_test: bool = False,
        fields: Sequence[Any] = (),
    ) -> None:
        self.X, self.texts = X, texts_of(X, fields)
        name, min_classes = ("y_test", 1) if is_test else ("y", 2)
        classes, codes = read_labels(y, len(self.texts), name, min_classes=min_classes)
        self.y = np.array(classes.tolist())[codes]
        if groups is not None and np.shape(groups) != self.y.shape:
            raise ValueError("groups needs one value per text. For features, pass feature_groups.")
        self.groups, self.copies = groups, _copies(self.texts)
        self.resampled_together = self.copies if groups is None else groups

    def groups_of(self, rows: np.ndarray) -> np.ndarray | None:
        return None if self.groups is None else np.asarray(self.groups)[rows]

    def cross_validated(self, cv: Any, random_state: Any) -> HeldOut:
        """Return the folds. A ``PredefinedSplit`` of one fold is a test set, and stays as it is."""
        if isinstance(cv, PredefinedSplit) and len(cv.test_fold) != len(self.y):
            raise ValueError(f"The PredefinedSplit has {len(cv.test_fold)} rows, X {len(self.y)}.")
        if isinstance(cv, PredefinedSplit) and cv.get_n_splits() == 1:
            folds = list(cv.split())
            _warn_if_seen(*(self.copies[rows] for rows in folds[0]))
        else:
            folds = make_folds(
                cv,
                self.y,
                copies=self.copies,
                groups=self.groups,
                X=self.texts,
                random_state=random_state,
            )
        return HeldOut(folds, self.resampled_together, random_state)

    def tested_on(self, test: Labelled, random_state: Any) -> HeldOut:
        """Return one fold: all of these rows, and all of ``test``."""
        known = set(self.y.tolist())
        unknown = [label for label in test.y.tolist() if label not in known]
        if len(unknown) > _MAX_SHARE_UNKNOWN * len(test.y):
            raise ValueError(
                f"{len(unknown):,} test texts have a label such as {unknown[0]!r}, and the "
                f"training labels are {sorted(known)[:5]}. Name the classes alike."
            )
        _warn_if_seen(*np.split(_copies(self.texts + test.texts), [len(self.y)]))
        fold = np.arange(len(self.y)), np.arange(len(test.y))
        return HeldOut([fold], test.resampled_together, random_state)


def check_unseen_by_prior(model: Any, test: Labelled) -> None:
    """A prior is fitted already, and may have been trained on these very texts."""
    for part in (model, *model.get_params().values()):
        if isinstance(part, IronyClassifier) and isinstance(part.prior, IronyClassifier):
            check_unseen(part.prior, Conversation(test.texts, part.lang))


def texts_of(X: Any, read: Sequence[Any] = ()) -> list[str]:
    """Return each row's text or, if no field is named so, its strings in ``read``, or all."""
    if hasattr(X, "shape") and to_csr_or_array(X).dtype.kind in "biuf":
        return [""] * X.shape[0]
    fields = as_frame(X)
    if fields.columns.empty or text_field(list(fields)) is not None:
        return read_joined(X)
    chosen = [name for place, name in enumerate(fields) if name in read or place in read]
    fields = fields[chosen] if chosen else fields
    return [" ".join(cell for cell in row if isinstance(cell, str)) for row in fields.to_numpy()]


def check_one_text_field(X: Any) -> None:
    """Refuse to guess which strings are the text: others may give the label away."""
    fields = as_frame(X)
    holding = [name for name in fields if any(isinstance(cell, str) for cell in fields[name])]
    if len(holding) > 1 and text_field(list(fields)) is None:
        raise ValueError(f"The fields {holding} all hold strings. Rename the text's to 'text'.")


def _copies(texts: list[str]) -> np.ndarray:
    """The rows of a table of numbers have no text, and are no copies."""
    return Corpus.of(texts).copies if any(texts) else np.arange(len(texts))


def _warn_if_seen(train: np.ndarray, test: np.ndarray) -> None:
    if (share := np.isin(test, train).mean()) > _MAX_SHARE_SEEN:
        warnings.warn(
            f"{share:.0%} of the test texts have a copy among the training texts, which flatters "
            "the scores. audit(X, y, X_test=...).duplicates lists them.",
            stacklevel=5,
        )
