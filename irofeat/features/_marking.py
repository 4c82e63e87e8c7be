"""Which tokens are behind a column.

A transformer answers that once, in ``mark``. ``find`` and ``locate`` restate the answer, as spans
for ``evidence`` and as a table for ``explain``. They are overridden only where one mask a column
cannot say it: for phrases that count as one, and for thousands of n-grams.
"""

from collections.abc import Mapping

import numpy as np
from scipy import sparse

from irofeat.corpus import Corpus
from irofeat.features._columns import Columns, HasColumns
from irofeat.features._spans import Spans


class MarksTokens(HasColumns):
    def mark(self, corpus: Corpus) -> Columns:
        """Return, for any of the columns, a mask or weights over the tokens behind it."""
        return {}

    def find(self, corpus: Corpus) -> Mapping[str, Spans]:
        """Return what :func:`~irofeat.evidence` lists. By default, each token of :meth:`mark`."""
        return {name: Spans.of_tokens(marks) for name, marks in self._checked_marks(corpus).items()}

    def locate(self, corpus: Corpus) -> sparse.csr_matrix:
        """Return :meth:`mark` as a sparse table of shape (n_tokens, n_columns)."""
        marks = self._checked_marks(corpus)
        blank = np.zeros(len(corpus.type_ids))
        table = np.array([marks.get(name, blank) for name in self.describe_columns()], np.float32)
        return sparse.csr_matrix(np.abs(table).reshape(self.n_features_out_, len(blank)).T)

    def _checked_marks(self, corpus: Corpus) -> Columns:
        name = type(self).__name__
        marks = self.mark(corpus)
        if not isinstance(marks, Mapping):
            raise TypeError(f"{name}.mark must return a dict, from column names to token masks.")
        for column, values in marks.items():
            is_per_token = np.shape(values) == corpus.type_ids.shape
            if not is_per_token or np.asarray(values).dtype.kind not in "biuf":
                raise ValueError(
                    f"{name}.mark must give {column!r} a truth value or a number for each of the "
                    f"{len(corpus.type_ids)} tokens, as corpus.among(words) does; got "
                    f"{values!r:.60}. For one value per text, write extract."
                )
        return {column: np.asarray(values) for column, values in marks.items()}
