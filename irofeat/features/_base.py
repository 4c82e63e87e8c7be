"""What every transformer shares: input handling, names, output checks and saving."""

import warnings
from collections.abc import Callable, Collection, Iterable, Mapping
from fnmatch import fnmatchcase
from functools import wraps
from typing import Any, ClassVar, Self, cast

import numpy as np
from scipy import sparse
from sklearn import get_config
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.exceptions import NotFittedError
from sklearn.utils import Tags

from irofeat.arrays import in_chosen_interface, to_dense, to_float32_csr
from irofeat.corpus import Authors, Conversation, Corpus, Language, RecordsResources, as_language
from irofeat.features._frame_names import frame_names
from irofeat.features._reuse import reuse_or_compute
from irofeat.features._spans import Spans
from irofeat.inputs import with_text_input
from irofeat.languages import PROFILES, check_code

type Columns = Mapping[str, np.ndarray]
type Matrix = np.ndarray | sparse.csr_matrix
#: What a transformer's input is read into, and what its hooks receive.
type AnyBatch = Corpus | Conversation | Authors
_BUILT_IN = "built-in lists"


class BaseTextTransformer[Batch: AnyBatch = Corpus](
    RecordsResources, TransformerMixin, BaseEstimator
):
    """Base class of irofeat's transformers, and of your own.

    A subclass declares :attr:`columns` and writes :meth:`extract`. One that counts tokens
    writes :meth:`mark` instead, which also lets :func:`~irofeat.evidence` and
    :func:`~irofeat.explain` show them. :meth:`learn` is optional. Input forms, validation, feature
    names, ``set_output`` and pickling are handled here. The hooks receive the texts as a
    :class:`Corpus`; to read the turns before them too, subclass :class:`BaseContextTransformer`.

    Parameters
    ----------
    lang : str or Language, default="en"
        How the texts are analysed.

    Attributes
    ----------
    language_ : Language
        The analysis that was fitted.
    n_features_out_ : int
        The number of columns.
    resources_ : dict
        The version of the analysis and of each word list in use. Loading warns if one differs.

    Examples
    --------
    >>> from irofeat import BaseTextTransformer
    >>> class Intensifiers(BaseTextTransformer):
    ...     columns = {"intensifiers": "Number of words such as 'so' and 'really'"}
    ...     def mark(self, corpus):
    ...         return {"intensifiers": corpus.among({"so", "really", "totally"})}
    >>> Intensifiers().fit_transform(["SO much fun, really", "fine"]).tolist()
    [[2.0], [0.0]]
    """

    #: Each column's name and meaning, in order.
    columns: ClassVar[Mapping[str, str]] = {}
    #: What the values are, by a pattern of column names such as ``"*_share"``. The first that
    #: matches counts. :func:`~irofeat.extract_features` can turn a ``"count"`` or a ``"sum"`` into
    #: a rate.
    units: ClassVar[Mapping[str, str]] = {}
    #: The language codes that are accepted, or None for any.
    languages: ClassVar[Collection[str] | None] = None
    #: The parts of a :class:`Language` that stand in for built-in resources, in other languages.
    language_parts: ClassVar[tuple[str, ...]] = ()
    #: Where the features come from, for the catalogue.
    source: ClassVar[str] = ""
    #: What must be installed or given first, for the catalogue.
    needs: ClassVar[str] = ""

    # What the input is read into.
    _batch_type: ClassVar[type[AnyBatch]] = Corpus

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        for hook, batch_type in {
            "mark": Corpus,
            "find": Corpus,
            "extract": cls._batch_type,
        }.items():
            if hook in vars(cls):
                setattr(cls, hook, _reading_input(vars(cls)[hook], batch_type))
        if (
            "mark" in vars(cls)
            and "find" not in vars(cls)
            and cls.extract is BaseTextTransformer.extract
        ):
            # Its columns add up these marks, which a parent's find would pass over.
            cls.find = BaseTextTransformer.find  # type: ignore[method-assign]

    def __init__(self, *, lang: str | Language = "en") -> None:
        self.lang = lang

    def learn(self, batch: Batch, y: np.ndarray | None) -> None:
        """Check parameters and store what is learned, in attributes that end in ``_``."""

    def extract(self, batch: Batch) -> Columns | Matrix:
        """Return one row per text, or a dict of columns. By default, add up :meth:`mark`."""
        corpus = _corpus_of(batch, self._hook_language())
        marks = self._checked_marks(corpus)
        if not marks and self.columns:
            raise NotImplementedError(f"{type(self).__name__} must define extract or mark.")
        return {name: corpus.segments.sum(weights) for name, weights in marks.items()}

    def learn_and_extract(self, batch: Batch, y: np.ndarray | None) -> Columns | Matrix:
        """Do the work of ``fit_transform``. Override it to cross-fit, or to share a pass."""
        self.learn(batch, y)
        return self.extract(batch)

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

    def lacks(self, language: Language) -> list[str]:
        """Name the parts that a language needs for this transformer, and does not have."""
        if language.code in (self.languages or PROFILES):
            return []
        if not (parts := self._language_parts()):
            return [] if self.languages is None else [_BUILT_IN]
        # A parameter of the same name does as well.
        return [p for p in parts if getattr(language, p) is None and getattr(self, p, None) is None]

    def fit(self, X: Any, y: Any = None) -> Self:
        """Settle the columns and learn from the texts.

        Parameters
        ----------
        X : list, array, Series or DataFrame of texts, or list of dicts
            A frame or dict has a ``text``, ``response`` or ``tweet`` field, and may have a
            ``context``: a string, or a list of turns with the oldest first.
        y : array-like of shape (n_texts,), optional
            Labels, for the features that learn from them.

        Returns
        -------
        self
        """
        batch, labels = self._start_fit(X, y)
        self.learn(batch, labels)
        self._finish_fit()
        self._warn_if_empty()
        return self

    def fit_transform(self, X: Any, y: Any = None) -> Matrix:
        """Fit, and return the training rows. What is learned from ``y`` is cross-fitted.

        Parameters
        ----------
        X : list, array, Series or DataFrame of texts, or list of dicts
            As in :meth:`fit`.
        y : array-like of shape (n_texts,), optional
            Labels, for the features that learn from them.

        Returns
        -------
        ndarray or CSR matrix of shape (n_texts, n_features_out), float32
        """
        values = self.fit_to_matrix(X, y)
        self._check_container()
        self._warn_if_empty()
        return in_chosen_interface(values)

    def transform(self, X: Any) -> Matrix:
        """Return one row of features per text.

        Parameters
        ----------
        X : list, array, Series or DataFrame of texts, or list of dicts
            As in :meth:`fit`.

        Returns
        -------
        ndarray or CSR matrix of shape (n_texts, n_features_out), float32
        """
        self._check_fitted()
        self._check_container()
        return in_chosen_interface(self.to_matrix(X))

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
        is_respelled = self.respells_names_ and self._gives_frames()
        return np.array(frame_names(names) if is_respelled else names, object)

    def fit_to_matrix(self, X: Any, y: Any = None) -> Matrix:
        """Do ``fit_transform`` for a transformer that holds this one.

        It ignores ``set_output``, and does not warn if there are no columns.
        """
        batch, labels = self._start_fit(X, y)
        values = self.learn_and_extract(batch, labels)
        self._finish_fit()
        return self._as_output(values, len(batch))

    def to_matrix(self, X: Any) -> Matrix:
        """Do ``transform`` for a transformer that holds this one. It ignores ``set_output``."""
        batch = self._read(X, self.language_)
        return reuse_or_compute(
            self, batch, lambda: self._as_output(self.extract(batch), len(batch))
        )

    def _read(self, X: Any, language: Language) -> Batch:
        """Turn the input into what the hooks receive."""
        return cast(Batch, _read_as(self._batch_type, X, language))

    def _hook_language(self) -> Language:
        return self.language_ if hasattr(self, "language_") else self._language()

    def _checked_marks(self, corpus: Corpus) -> Columns:
        marks, name = self.mark(corpus), type(self).__name__
        if not isinstance(marks, Mapping):
            raise TypeError(f"{name}.mark must return a dict, from column names to token masks.")
        for column, values in marks.items():
            if (
                np.shape(values) != corpus.type_ids.shape
                or np.asarray(values).dtype.kind not in "biuf"
            ):
                raise ValueError(
                    f"{name}.mark must give {column!r} a truth value or a number for each of the "
                    f"{len(corpus.type_ids)} tokens, as corpus.among(words) does; got "
                    f"{values!r:.60}. For one value per text, write extract."
                )
        return {column: np.asarray(values) for column, values in marks.items()}

    def _reads_word_lists(self) -> bool:
        """Tell whether texts in another language than ``lang`` would give wrong values."""
        return self.languages is not None

    def _language_parts(self) -> tuple[str, ...]:
        """Override it where :attr:`language_parts` depends on the parameters."""
        return self.language_parts

    def _resources(self, code: str) -> Iterable[str]:
        """Name the distributions and the language's files that the fitted transformer reads."""
        return ()

    def _language(self) -> Language:
        return as_language(getattr(self, "lang", "en"))

    def _count_columns(self) -> int:
        """Wide transformers override this, so that fitting builds no names."""
        return len(self.describe_columns())

    def _start_fit(self, X: Any, y: Any) -> tuple[Batch, np.ndarray | None]:
        name, language = type(self).__name__, self._language()
        check_code(language.code)
        if lacking := self.lacks(language):
            own = ", ".join(f"{part}=..." for part in lacking)
            remedy = f"pass Language({language.code!r}, {own}), " if lacking != [_BUILT_IN] else ""
            raise ValueError(
                f"{name} has no resources for lang={language.code!r}. Use "
                f"{' or '.join(map(repr, self.languages or PROFILES))}, {remedy}or leave it out."
            )
        batch = self._read(X, language)
        if not len(batch):
            raise ValueError(f"{name} cannot be fitted on 0 rows. Pass at least one text.")
        if self._reads_word_lists():
            _corpus_of(batch, language).check_language()
        labels = None if y is None else to_dense(y)
        if labels is not None and labels.shape[:1] != (len(batch),):
            raise ValueError(f"X has {len(batch)} rows, but y has shape {labels.shape}.")
        # A fit that fails halfway must not leave a mix of two fits usable.
        self.__dict__.pop("n_features_out_", None)
        self.language_ = language
        return batch, labels

    def _finish_fit(self) -> None:
        self._record_resources(self._resources(self.language_.code))
        # False in older saved models, whose later steps know the columns by their names.
        self.respells_names_ = True
        self.n_features_out_ = self._count_columns()

    def _warn_if_empty(self) -> None:
        if not self.n_features_out_:
            warnings.warn(
                f"{self!r} gives no columns for these training texts. {self._why_empty()}",
                stacklevel=3,
            )

    def _why_empty(self) -> str:
        return "Use more texts or looser settings, such as a lower min_df."

    def _check_fitted(self) -> None:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet. Call fit first.")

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
        if isinstance(values, Mapping):
            table = np.empty((n_rows, self.n_features_out_), np.float32)
            for index, name in enumerate(self.describe_columns()):
                if np.shape(values.get(name, ())) != (n_rows,):
                    raise ValueError(
                        f"{type(self).__name__} must give its column {name!r} a value for each of "
                        f"the {n_rows} texts. Check the names, and reduce with corpus.segments."
                    )
                table[:, index] = values[name]
            values = table
        if self._is_sparse():
            output: Any = to_float32_csr(values)
        else:
            dense = sparse.csr_matrix(values).toarray() if sparse.issparse(values) else values
            output = np.asarray(dense, np.float32, order="C")
            output = output if output.flags.writeable else output.copy()
            output = output[:, None] if output.ndim == 1 else output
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

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "n_features_out_")

    def __sklearn_tags__(self) -> Tags:
        tags = with_text_input(super().__sklearn_tags__())
        tags.transformer_tags.preserves_dtype = []
        return tags


def _corpus_of(X: Any, language: Language) -> Corpus:
    return Corpus.of(X.corpus() if isinstance(X, Conversation) else X, language)


def _read_as(batch_type: type, X: Any, language: Language) -> AnyBatch:
    if batch_type is Corpus:
        return _corpus_of(X, language)
    return Conversation.of(X, language) if batch_type is Conversation else Authors.of(X)


def _reading_input(hook: Callable[..., Any], batch_type: type) -> Callable[..., Any]:
    """Let a hook be tried out on any input, such as a list of texts."""

    @wraps(hook)
    def wrapped(self: Any, X: Any) -> Any:
        is_read = isinstance(X, batch_type)
        return hook(self, X if is_read else _read_as(batch_type, X, self._hook_language()))

    return wrapped
