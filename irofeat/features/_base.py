"""The base class of transformers: reading the input, and calling a subclass's hooks."""

import warnings
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, ClassVar, Self, cast

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags

from irofeat.arrays import in_chosen_interface, to_dense
from irofeat.corpus import Authors, Conversation, Corpus, Language, RecordsResources, as_language
from irofeat.features._columns import Columns, Matrix
from irofeat.features._language_needs import NeedsLanguage
from irofeat.features._marking import MarksTokens
from irofeat.features._reuse import reuse_or_compute
from irofeat.inputs import with_text_input
from irofeat.utils import DEFAULT_LANG

#: What a transformer's input is read into, and what its hooks receive.
type AnyBatch = Corpus | Conversation | Authors


class BaseTextTransformer[Batch: AnyBatch = Corpus](
    MarksTokens, NeedsLanguage, RecordsResources, TransformerMixin, BaseEstimator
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

    def __init__(self, *, lang: str | Language = DEFAULT_LANG) -> None:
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

    def _resources(self, code: str) -> Iterable[str]:
        """Name the distributions and the language's files that the fitted transformer reads."""
        return ()

    def _language(self) -> Language:
        return as_language(getattr(self, "lang", "en"))

    def _start_fit(self, X: Any, y: Any) -> tuple[Batch, np.ndarray | None]:
        language = self._language()
        self._check_supported(language)
        batch = self._read(X, language)
        if not len(batch):
            raise ValueError(
                f"{type(self).__name__} cannot be fitted on 0 rows. Pass at least one text."
            )
        if self._reads_word_lists():
            _corpus_of(batch, language).check_language()
        labels = None if y is None else to_dense(y)
        if labels is not None and labels.shape[:1] != (len(batch),):
            raise ValueError(f"X has {len(batch)} rows, but y has shape {labels.shape}.")
        # A fit that fails halfway must not leave a mix of two fits usable.
        self.__dict__.pop("n_features_out_", None)
        self.__dict__.pop("quirks_", None)
        self.language_ = language
        return batch, labels

    def _finish_fit(self) -> None:
        self._record_resources(self._resources(self.language_.code))
        self.n_features_out_ = self._count_columns()

    def _warn_if_empty(self) -> None:
        if not self.n_features_out_:
            warnings.warn(
                f"{self!r} gives no columns for these training texts. {self._why_empty()}",
                stacklevel=3,
            )

    def _why_empty(self) -> str:
        return "Use more texts or looser settings, such as a lower min_df."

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
