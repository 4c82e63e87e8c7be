"""Cross-validation that extracts each fold's features once, for many models to share."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import translate
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.base import clone
from sklearn.metrics import check_scoring
from sklearn.pipeline import FeatureUnion, Pipeline, make_pipeline

from irofeat.arrays import to_csr_or_array
from irofeat.classifier import Blend
from irofeat.corpus import Corpus
from irofeat.inputs import as_frame, make_folds, read_joined, read_labels, take_rows, text_field
from irofeat.inspection._anatomy import picks_columns, readers_in, split_model, trace_columns
from irofeat.utils import progress

FeatureGroups: TypeAlias = Mapping[str, str | Sequence[str]] | None


def split_extractor(model: Any) -> tuple[Pipeline, list[Any]]:
    """Return the steps up to the last that reads text, and the transformers after them."""
    steps = [step for _, step in split_model(model, fitted=False)[0]]
    if not steps:
        raise ValueError(
            f"This {type(model).__name__} has no feature step of its own. Pass a Pipeline that "
            "starts with features; fit a search first, or pass its estimator."
        )
    # A ColumnTransformer picks by position or name, so it cannot be given fewer columns.
    ends = [n for n, step in enumerate(steps, 1) if readers_in(step) or picks_columns(step)]
    unions = [n for n, step in enumerate(steps, 1) if isinstance(step, FeatureUnion)]
    cut = max(ends + unions[:1], default=len(steps))
    return make_pipeline(*steps[:cut]), steps[cut:]


def fit_extractor(extractor: Pipeline, X: Any, y: np.ndarray) -> tuple[Pipeline, Any, pd.DataFrame]:
    """Fit a copy of the extractor. Return it, its training rows, and their columns."""
    fitted = clone(extractor)
    values = to_csr_or_array(fitted.fit_transform(X, y))
    return fitted, values, trace_columns(split_model(fitted)[0], take_rows(X, np.arange(1)))


def texts_of(X: Any) -> list[str]:
    """Return each row's text or, if no field is named as the text, all its strings."""
    fields = as_frame(X)
    if fields.columns.empty or text_field(list(fields)) is not None:
        return read_joined(X)
    return [" ".join(cell for cell in row if isinstance(cell, str)) for row in fields.to_numpy()]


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

    def __init__(self, model: Any, X: Any, y: Any, cv: Any, scoring: Any, groups: Any, seed: Any):
        self.extractor, rest = split_extractor(model)
        if (predictor := split_model(model, fitted=False)[1]) is None:
            raise ValueError("The model must end in a classifier, such as LogisticRegression().")
        if not isinstance(scoring, str) and not callable(scoring):
            raise ValueError(f"scoring must be one scorer, such as 'f1_macro'; got {scoring!r}.")
        self.head = make_pipeline(*rest, predictor)
        self.scorer = check_scoring(self.head, scoring)
        self.scoring = scoring if isinstance(scoring, str) else "score"
        self.X, self.texts = X, texts_of(X)
        classes, codes = read_labels(y, len(self.texts))
        self.y = classes[codes]
        if groups is not None and np.shape(groups) != self.y.shape:
            raise ValueError("groups needs one value per text. For features, pass feature_groups.")
        self.copies = Corpus.of(self.texts).copies
        self.folds = make_folds(
            cv, self.y, copies=self.copies, groups=groups, X=self.texts, random_state=seed
        )
        if len(self.folds) < 2:
            raise ValueError("An interval needs two or more folds. Pass cv=5, and more texts.")

    def extracted(self, feature_groups: FeatureGroups, description: str) -> Iterator[ExtractedFold]:
        for train, test in progress(self.folds, description):
            fitted, X_train, columns = fit_extractor(
                self.extractor, take_rows(self.X, train), self.y[train]
            )
            X_test = to_csr_or_array(fitted.transform(take_rows(self.X, test)))
            masks = _masks(columns, feature_groups)
            yield ExtractedFold(train, test, X_train, X_test, columns, masks)

    def fit_head(self, values: Any, rows: np.ndarray) -> Pipeline:
        """Fit a copy of the head on the features of some rows."""
        # IronyClassifier's last step has folds of its own, and no texts to find copies in.
        extra = {"blend__copies": self.copies[rows]} if isinstance(self.head[-1], Blend) else {}
        return clone(self.head).fit(values, self.y[rows], **extra)

    def keep_columns(self, values: Any, kept: np.ndarray) -> Any:
        return (
            Blend.blank_out(values, kept) if isinstance(self.head[-1], Blend) else values[:, kept]
        )

    def interval(self, per_fold: pd.DataFrame) -> pd.DataFrame:
        """Return each column's ``mean`` over the folds, and its 95% interval.

        Folds share training texts, so the variance is widened as Nadeau and Bengio (2003)
        propose: ``s**2 * (1 / n_folds + n_test / n_train)``.
        """
        n_train, n_test = np.sum([list(map(len, fold)) for fold in self.folds], axis=0)
        n_folds, mean = len(per_fold), per_fold.mean(skipna=False)
        error = np.sqrt(per_fold.var(skipna=False) * (1 / n_folds + n_test / n_train))
        margin = stats.t.ppf(0.975, n_folds - 1) * error
        return pd.DataFrame({"mean": mean, "low": mean - margin, "high": mean + margin})


def _masks(columns: pd.DataFrame, feature_groups: FeatureGroups) -> dict[str, np.ndarray]:
    if feature_groups is None:
        return {name: (columns["group"] == name).to_numpy() for name in columns["group"].unique()}
    if not isinstance(feature_groups, Mapping) or not feature_groups:
        raise ValueError("feature_groups must map names to patterns, as in {'words': '*word:*'}.")
    masks = {}
    for name, patterns in feature_groups.items():
        listed = [patterns] if isinstance(patterns, str) else list(patterns)
        matches = columns["feature"].str.match("|".join(map(translate, listed)) or "(?!)")
        masks[name] = (matches | columns["group"].isin(listed)).to_numpy(bool)
        if not masks[name].any():
            raise ValueError(
                f"feature_groups[{name!r}] matches no group or column. The groups are "
                f"{columns['group'].unique().tolist()}; describe_features lists the columns."
            )
    return masks
