"""A model cut in two, so that each fold's features are extracted once for all its variants."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import translate
from typing import Any

import numpy as np
import pandas as pd
from sklearn import config_context
from sklearn.base import clone
from sklearn.pipeline import Pipeline, make_pipeline

from irofeat.arrays import to_csr_or_array
from irofeat.classifier import Answers, Blend
from irofeat.features import Matrix
from irofeat.inputs import take_rows
from irofeat.inspection._anatomy import (
    picks_columns,
    readers_in,
    split_extractor,
    split_model,
    trace_columns,
    unwrap,
)
from irofeat.inspection._evaluate._labelled import Labelled
from irofeat.inspection._evaluate._trial import Trial
from irofeat.utils import progress

type FeatureGroups = Mapping[str, str | Sequence[str]] | None


def _fields_read(extractor: Pipeline) -> list[Any]:
    """Name the fields that an opening ColumnTransformer gives to its transformers of text."""
    if not picks_columns(first := extractor[0]):
        return []
    chosen = [fields for _, member, fields in first.transformers if readers_in(member)]
    return [field for fields in chosen for field in np.ravel(fields).tolist()]


def fit_extractor(
    extractor: Pipeline, X: Any, y: np.ndarray
) -> tuple[Pipeline, Matrix, pd.DataFrame]:
    """Fit a copy of the extractor. Return it, its training rows, and their columns."""
    fitted = clone(extractor)
    values = to_csr_or_array(fitted.fit_transform(X, y))
    return fitted, values, trace_columns(split_model(fitted)[0], take_rows(X, np.arange(1)))


@dataclass(frozen=True, eq=False)
class ExtractedFold:
    """One fold: its rows, their features, and a mask over the columns for each group."""

    train: np.ndarray
    test: np.ndarray
    X_train: Matrix
    X_test: Matrix
    columns: pd.DataFrame
    groups: dict[str, np.ndarray]


class CutModel:
    """A model as its extractor and the ``head`` that follows it, on a :class:`Trial`."""

    def __init__(
        self,
        model: Any,
        X: Any,
        y: Any,
        *,
        X_test: Any,
        y_test: Any,
        groups: Any,
        scoring: Any,
        **settings: Any,
    ) -> None:
        """``settings`` are the trial's."""
        self._extractor, rest = split_extractor(model)
        if not rest or not hasattr(rest[-1], "predict"):
            raise ValueError("The model must end in a classifier, such as LogisticRegression().")
        if (X_test is None) != (y_test is None):
            raise ValueError("A test set needs both X_test and y_test. Pass both, or neither.")
        if X_test is not None and groups is not None:
            raise ValueError(
                "groups says nothing of the rows of X_test. Leave it out, or pass all rows in "
                "X, with their groups and cv=PredefinedSplit(...)."
            )
        self._head = make_pipeline(*rest)
        fields = _fields_read(self._extractor)
        train = Labelled(X, y, groups, fields=fields)
        test = train if X_test is None else Labelled(X_test, y_test, is_test=True, fields=fields)
        self.model = unwrap(model)
        self.trial = Trial([self.model], train, test, scoring=[scoring], **settings)
        self.metric = self.trial.metrics[0]

    def extracted(self, feature_groups: FeatureGroups, description: str) -> Iterator[ExtractedFold]:
        train, test = self.trial.visible(self.model)
        for train_rows, test_rows in progress(self.trial.held_out.folds, description):
            fitted, X_train, columns = fit_extractor(
                self._extractor, take_rows(train.X, train_rows), train.y[train_rows]
            )
            X_test = to_csr_or_array(fitted.transform(take_rows(test.X, test_rows)))
            masks = _masks(columns, feature_groups)
            yield ExtractedFold(train_rows, test_rows, X_train, X_test, columns, masks)

    def fit_head(self, values: Matrix, rows: np.ndarray) -> Pipeline:
        """Fit a copy of the head on the features of some rows."""
        train = self.trial.train
        # IronyClassifier's last step has folds of its own, and no texts to find copies in.
        extra = {}
        if isinstance(self._head[-1], Blend):
            extra = {"blend__copies": train.copies[rows], "blend__groups": train.groups_of(rows)}
        with config_context(enable_metadata_routing=False):
            return clone(self._head).fit(values, train.y[rows], **extra)

    def keep_columns(self, values: Matrix, kept: np.ndarray) -> Matrix:
        if any(isinstance(part, Blend) for part in self._head.get_params().values()):
            return Blend.blank_out(values, kept)
        return values[:, kept]

    def draws(self, answers: Answers) -> np.ndarray:
        """Return the score in one fold and, if that is the only one, on its resamples."""
        return self.trial.held_out.draws(self.metric, [answers])


def _masks(columns: pd.DataFrame, feature_groups: FeatureGroups) -> dict[str, np.ndarray]:
    if feature_groups is None:
        return {name: (columns["group"] == name).to_numpy() for name in columns["group"].unique()}
    if not isinstance(feature_groups, Mapping) or not feature_groups:
        raise ValueError("feature_groups must map names to patterns, as in {'words': '*word:*'}.")
    masks = {}
    for name, patterns in feature_groups.items():
        listed = [patterns] if isinstance(patterns, str) else list(patterns)
        # A DataFrame's names have "=" for ":".
        spellings = [*listed, *(pattern.replace(":", "=") for pattern in listed)]
        matches = columns["feature"].str.match("|".join(map(translate, spellings)) or "(?!)")
        masks[name] = (matches | columns["group"].isin(listed)).to_numpy(bool)
        if not masks[name].any():
            raise ValueError(
                f"feature_groups[{name!r}] matches no group or column. The groups are "
                f"{columns['group'].unique().tolist()}; describe_features lists the columns."
            )
    return masks
