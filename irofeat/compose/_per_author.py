from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy import sparse

from irofeat.arrays import Segments, run_starts, stack_columns
from irofeat.compose._author_labels import fit_on_authors
from irofeat.corpus import Authors
from irofeat.features import Matrix, WrappingTransformer, call_for_matrix, meanings_of
from irofeat.utils import check_choices

_STATS = {"mean": "Mean", "std": "Standard deviation", "min": "Minimum", "max": "Maximum"}


class PerAuthor(WrappingTransformer[Authors]):
    """Summarise any transformer's features over each author's texts.

    ``X`` has one list of texts per author, and ``y`` one label per author. The transformer is
    fitted on all texts. The deviation is ``sqrt(mean((x - mean(x)) ** 2))``. An author without
    texts gets zeros.

    A member that learns from labels is cross-fitted with all of an author's texts in one fold.
    That holds for your own too, which is fitted a second time to find out whether it does. One
    whose columns depend on the labels, such as a selector, is refused: put it after PerAuthor.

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
    _batch_type = Authors
    units = {"*": "as in its transformer"}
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
        self.transformer_, values = fit_on_authors(self.transformer, authors, y)
        self.is_sparse_, self.n_inner_ = sparse.issparse(values), values.shape[1]
        return _summarize(values, authors.segments, self.stats_)

    def extract(self, authors: Authors) -> Matrix:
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

    def _count_columns(self) -> int:
        return self.n_inner_ * len(self.stats_)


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
