from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, clone
from sklearn.utils import get_tags

from irofeat.arrays import Segments, run_starts, stack_columns
from irofeat.corpus import Authors, Language
from irofeat.features import Matrix, WrappingTransformer, call_for_matrix, meanings_of
from irofeat.inputs import Fold, make_folds, read_labels
from irofeat.utils import check_choices

_STATS = {"mean": "Mean", "std": "Standard deviation", "min": "Minimum", "max": "Maximum"}


class PerAuthor(WrappingTransformer[Authors]):
    """Summarise any transformer's features over each author's texts.

    ``X`` has one list of texts per author, and ``y`` one label per author. The transformer is
    fitted on all texts. The deviation is ``sqrt(mean((x - mean(x)) ** 2))``. An author without
    texts gets zeros.

    A member that learns from labels is cross-fitted with all of an author's texts in one fold.
    One that cannot be, because it has no ``cv`` parameter, is refused: put it after PerAuthor.

    Parameters
    ----------
    transformer : transformer
        Any transformer of texts, or a union or pipeline of them.
    stats : str or list of {"mean", "std", "min", "max"}, default=("mean",)
        The summaries of each column.
    sparse_output : bool, default=True
        Stay sparse if the transformer is. DataFrame output then needs False.

    References
    ----------
    Ribeiro et al. (2022), section 4.

    Examples
    --------
    >>> from irofeat import LiX, PerAuthor
    >>> summary = PerAuthor(LiX(), stats=("mean", "std")).set_output(transform="pandas")
    >>> summary.fit_transform([["Oh no", "It is so much fun, no"], ["Fine"]])
       lix_mean  lix_std
    0       4.0      2.0
    1       1.0      0.0
    """

    source = "Ribeiro 4"
    needs = "one list of texts per author"
    columns = {"<column>_<stat>": "Mean, deviation, minimum or maximum over an author's texts"}

    def __init__(
        self,
        transformer: Any,
        *,
        stats: str | tuple[str, ...] = ("mean",),
        sparse_output: bool = True,
    ) -> None:
        self.transformer = transformer
        self.stats = stats
        self.sparse_output = sparse_output

    def learn(self, authors: Authors, y: np.ndarray | None) -> None:
        self.learn_and_extract(authors, y)

    def learn_and_extract(self, authors: Authors, y: np.ndarray | None) -> Matrix:
        self.stats_ = check_choices("stats", self.stats, _STATS)
        if not authors.texts:
            raise ValueError("No author has any text. Pass one list of texts per author.")
        self.transformer_ = clone(self.transformer)
        given = _cv_parameters(self.transformer_) if y is not None else {}
        labels = None
        if given and y is not None:
            folds = {name: _author_folds(cv, authors.segments, y) for name, cv in given.items()}
            self.transformer_.set_params(**folds)
            labels = y[authors.segments.owner]
        values = call_for_matrix(self.transformer_.fit_transform, list(authors.texts), labels)
        self.transformer_.set_params(**given)
        self.is_sparse_, self.n_inner_ = sparse.issparse(values), values.shape[1]
        return _summarize(values, authors.segments, self.stats_)

    def extract(self, authors: Authors) -> Matrix:
        authors = Authors.of(authors)
        if not authors.texts:
            return sparse.csr_matrix((len(authors), self.n_features_out_))
        values = call_for_matrix(self.transformer_.transform, list(authors.texts))
        return _summarize(values, authors.segments, self.stats_)

    def describe_columns(self) -> Mapping[str, str]:
        inner = meanings_of(self.transformer_, self.n_inner_)
        return {
            f"{name}_{stat}": f"{_STATS[stat]} over the author's texts: {meaning}"
            for stat in self.stats_
            for name, meaning in inner.items()
        }

    def _read(self, X: Any, language: Language) -> Authors:
        return Authors.of(X)

    def _count_columns(self) -> int:
        return self.n_inner_ * len(self.stats_)


def _cv_parameters(transformer: Any) -> dict[str, Any]:
    """Return every ``cv`` inside a transformer, and refuse a supervised member without one."""
    parameters = transformer.get_params()
    for member in (transformer, *parameters.values()):
        if not isinstance(member, BaseEstimator):
            continue
        own = member.get_params()
        is_selector = hasattr(member, "get_support") and {"score_func", "estimator"} & set(own)
        is_leaf = not any(isinstance(value, BaseEstimator) for value in own.values())
        if (is_selector or (is_leaf and get_tags(member).target_tags.required)) and "cv" not in own:
            raise ValueError(
                f"{type(member).__name__} learns from labels and has no cv parameter, so each "
                "author's features would hold their own label. Put it after PerAuthor."
            )
    return {name: cv for name, cv in parameters.items() if name.split("__")[-1] == "cv"}


def _author_folds(cv: Any, authors: Segments, y: np.ndarray) -> list[Fold]:
    """Split the authors, and return the rows of their texts."""
    folds = make_folds(cv, read_labels(y, len(authors), min_classes=1)[1])
    return [(authors.take(train)[0], authors.take(test)[0]) for train, test in folds]


def _summarize(values: Matrix, authors: Segments, stats: list[str]) -> sparse.csr_matrix:
    """Reduce the stored values only, and account for the zeros by their number."""
    by_column = sparse.csc_matrix(values)
    shape = len(authors), by_column.shape[1]
    columns = Segments(np.diff(by_column.indptr))
    owners = authors.owner[by_column.indices]
    # Within a column the rows are sorted, so one author's values lie side by side.
    cells = columns.split(run_starts(owners))
    rows, data = owners[cells.offsets[:-1]], by_column.data.astype(np.float64)
    n_texts = authors.sizes[rows]
    n_zeros, mean = n_texts - cells.sizes, cells.sum(data) / n_texts

    def summary(stat: str) -> np.ndarray:
        if stat == "mean":
            return mean
        if stat == "std":
            return np.sqrt(
                (cells.sum((data - cells.spread(mean)) ** 2) + n_zeros * mean**2) / n_texts
            )
        sign = 1 if stat == "max" else -1
        stored = cells.max(sign * data)
        return sign * np.where(n_zeros > 0, np.maximum(stored, 0), stored)

    places = rows, columns.owner[cells.offsets[:-1]]
    summaries = stack_columns([sparse.csr_matrix((summary(stat), places), shape) for stat in stats])
    summaries.eliminate_zeros()
    return summaries
