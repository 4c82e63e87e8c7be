"""A transformer's columns: their names and meanings, and the matrix that holds their values."""

from collections.abc import Mapping
from fnmatch import fnmatchcase
from typing import Any, ClassVar

import numpy as np
from scipy import sparse
from sklearn import get_config
from sklearn.exceptions import NotFittedError

from irofeat.arrays import to_float32_csr
from irofeat.features._frame_names import frame_names

type Columns = Mapping[str, np.ndarray]
type Matrix = np.ndarray | sparse.csr_matrix


class HasColumns:
    #: Each column's name and meaning, in order.
    columns: ClassVar[Mapping[str, str]] = {}
    #: What the values are, by a pattern of column names such as ``"*_share"``. The first that
    #: matches counts. :func:`~irofeat.extract_features` can turn a ``"count"`` or a ``"sum"`` into
    #: a rate.
    units: ClassVar[Mapping[str, str]] = {}

    n_features_out_: int
    # What a migration keeps of an earlier release's behaviour, until the next fit.
    quirks_: tuple[str, ...] = ()

    def describe_columns(self) -> Mapping[str, str]:
        """Return each column's name and meaning. Override it if they depend on the fit."""
        return self.columns

    @classmethod
    def unit_of(cls, column: str) -> str:
        """Return a column's entry in :attr:`units`, or an empty string."""
        return next((unit for name, unit in cls.units.items() if fnmatchcase(column, name)), "")

    def describe_units(self) -> list[str]:
        """Return the unit of each column. By default they come from :attr:`units`."""
        if list(self.units) == ["*"]:
            return [self.units["*"]] * self.n_features_out_
        return list(map(self.unit_of, self.describe_columns()))

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        """Return the names of the columns.

        With DataFrame output, the characters that LightGBM and XGBoost refuse are respelled.

        Parameters
        ----------
        input_features : None
            Ignored.

        Returns
        -------
        ndarray of str objects
        """
        self._check_fitted()
        names = list(self.describe_columns())
        is_respelled = self._gives_frames() and "names as in arrays" not in self.quirks_
        return np.array(frame_names(names) if is_respelled else names, object)

    def _count_columns(self) -> int:
        """Wide transformers override this, so that fitting builds no names."""
        return len(self.describe_columns())

    def _check_fitted(self) -> None:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet. Call fit first.")

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "n_features_out_")

    def _is_sparse(self) -> bool:
        return getattr(self, "sparse_output", False)

    def _gives_frames(self) -> bool:
        chosen = getattr(self, "_sklearn_output_config", {}).get("transform")
        return (chosen or get_config()["transform_output"]) != "default"

    def _check_container(self) -> None:
        if self._is_sparse() and self._gives_frames():
            raise ValueError(
                f"{type(self).__name__} gives a sparse matrix, which a DataFrame cannot hold. "
                "Set sparse_output=False on it, or set_output(transform='default')."
            )

    def _as_output(self, values: Columns | Matrix, n_rows: int) -> Matrix:
        """Turn what ``extract`` gave into a float32 matrix, and check it."""
        if isinstance(values, Mapping):
            values = self._side_by_side(values, n_rows)
        output: Any = to_float32_csr(values) if self._is_sparse() else _to_float32_array(values)
        if output.shape != (n_rows, self.n_features_out_):
            raise ValueError(
                f"{type(self).__name__}.extract gave shape {output.shape} for {n_rows} texts and "
                f"{self.n_features_out_} declared columns. Make the two agree."
            )
        if not np.isfinite(output.data if self._is_sparse() else output).all():
            raise ValueError(
                f"{type(self).__name__}.extract gave NaN or infinity. Give empty texts a value."
            )
        return output

    def _side_by_side(self, columns: Columns, n_rows: int) -> np.ndarray:
        table = np.empty((n_rows, self.n_features_out_), np.float32)
        for place, name in enumerate(self.describe_columns()):
            if np.shape(columns.get(name, ())) != (n_rows,):
                raise ValueError(
                    f"{type(self).__name__} must give its column {name!r} a value for each of "
                    f"the {n_rows} texts. Check the names, and reduce with corpus.segments."
                )
            table[:, place] = columns[name]
        return table


def _to_float32_array(values: Matrix) -> np.ndarray:
    if sparse.issparse(values):
        values = sparse.csr_matrix(values).toarray()
    array = np.asarray(values, np.float32, order="C")
    if not array.flags.writeable:
        array = array.copy()
    return array[:, None] if array.ndim == 1 else array
