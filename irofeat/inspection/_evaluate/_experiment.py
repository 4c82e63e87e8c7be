"""An evaluation that extracts each fold's features once, for many models to share."""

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
from irofeat.corpus import Corpus
from irofeat.inputs import take_rows
from irofeat.inspection._anatomy import (
    language_of,
    picks_columns,
    readers_in,
    split_extractor,
    split_model,
    trace_columns,
)
from irofeat.inspection._evaluate._baseline import CountedBaseline
from irofeat.inspection._evaluate._labelled import Labelled, check_unseen_by_prior
from irofeat.inspection._evaluate._metrics import Metric
from irofeat.utils import computed_once, progress

type FeatureGroups = Mapping[str, str | Sequence[str]] | None


def _fields_read(extractor: Pipeline) -> list[Any]:
    """Name the fields that an opening ColumnTransformer gives to its transformers of text."""
    if not picks_columns(first := extractor[0]):
        return []
    chosen = [fields for _, member, fields in first.transformers if readers_in(member)]
    return [field for fields in chosen for field in np.ravel(fields).tolist()]


def fit_extractor(extractor: Pipeline, X: Any, y: np.ndarray) -> tuple[Pipeline, Any, pd.DataFrame]:
    """Fit a copy of the extractor. Return it, its training rows, and their columns."""
    fitted = clone(extractor)
    values = to_csr_or_array(fitted.fit_transform(X, y))
    return fitted, values, trace_columns(split_model(fitted)[0], take_rows(X, np.arange(1)))


@dataclass(frozen=True, eq=False)
class ExtractedFold:
    """One fold: its rows, their features, and a mask over the columns for each group."""

    train: np.ndarray
    test: np.ndarray
    X_train: Any
    X_test: Any
    columns: pd.DataFrame
    groups: dict[str, np.ndarray]


class Experiment:
    """A model cut into the extractor and the ``head`` that follows it, with data and folds."""

    def __init__(
        self,
        model: Any,
        rows: tuple[Any, Any, Any],
        X_test: Any,
        y_test: Any,
        cv: Any,
        scoring: Any,
        seed: Any,
    ) -> None:
        self.extractor, rest = split_extractor(model)
        if not rest or not hasattr(rest[-1], "predict"):
            raise ValueError("The model must end in a classifier, such as LogisticRegression().")
        self.head, self.metric = make_pipeline(*rest), Metric(scoring)
        fields = _fields_read(self.extractor)
        self.train = self.test = train = Labelled(*rows, fields=fields)
        self.metric.check(train.y)
        if (X_test is None) != (y_test is None):
            raise ValueError("A test set needs both X_test and y_test. Pass both, or neither.")
        if X_test is None:
            self.held_out = train.cross_validated(cv, seed)
        else:
            if train.groups is not None:
                raise ValueError(
                    "groups says nothing of the rows of X_test. Leave it out, or pass all rows in "
                    "X, with their groups and cv=PredefinedSplit(...)."
                )
            self.test = Labelled(X_test, y_test, is_test=True, fields=fields)
            check_unseen_by_prior(model, self.test)
            self.held_out = train.tested_on(self.test, seed)

    @computed_once
    def baseline(self) -> CountedBaseline:
        """Of the training texts, and then of any test set."""
        texts = self.train.texts + ([] if self.test is self.train else self.test.texts)
        # In the model's language, so that it loses the same irony tags.
        return CountedBaseline(Corpus.of(texts, language_of(self.extractor)).texts)

    def extracted(self, feature_groups: FeatureGroups, description: str) -> Iterator[ExtractedFold]:
        for train, test in progress(self.held_out.folds, description):
            fitted, X_train, columns = fit_extractor(
                self.extractor, take_rows(self.train.X, train), self.train.y[train]
            )
            X_test = to_csr_or_array(fitted.transform(take_rows(self.test.X, test)))
            masks = _masks(columns, feature_groups)
            yield ExtractedFold(train, test, X_train, X_test, columns, masks)

    def fit_head(self, values: Any, rows: np.ndarray) -> Pipeline:
        """Fit a copy of the head on the features of some rows."""
        # IronyClassifier's last step has folds of its own, and no texts to find copies in.
        extra = {}
        if isinstance(self.head[-1], Blend):
            extra = {
                "blend__copies": self.train.copies[rows],
                "blend__groups": self.train.groups_of(rows),
            }
        with config_context(enable_metadata_routing=False):
            return clone(self.head).fit(values, self.train.y[rows], **extra)

    def keep_columns(self, values: Any, kept: np.ndarray) -> Any:
        if any(isinstance(part, Blend) for part in self.head.get_params().values()):
            return Blend.blank_out(values, kept)
        return values[:, kept]

    def draws(self, model: Any, X_test: Any, fold: ExtractedFold) -> np.ndarray:
        """Return a model's score in a fold and, if that is the only one, on its resamples."""
        truth = self.test.y[fold.test]
        if len(self.held_out.folds) > 1:
            return np.array([self.metric.scorer(model, X_test, truth)])
        answers = Answers.of(model, X_test, truth, self.metric.methods)
        return self.held_out.draws(self.metric, [answers])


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
