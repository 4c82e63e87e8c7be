"""Taking a model apart: its steps, and where each column of its features comes from."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.feature_extraction.text import CountVectorizer, HashingVectorizer
from sklearn.pipeline import FeatureUnion, Pipeline

from irofeat.compose._irony_features import IronyFeatures
from irofeat.compose._per_author import PerAuthor
from irofeat.features._base import BaseTextTransformer
from irofeat.inspection._rows import take_columns
from irofeat.utils._sparse import stack_columns

#: Gives a step's input when called. Most steps can be traced without it, so it is put off.
Input = Callable[[], Any]
Step = tuple[str, Any]

_READERS = (BaseTextTransformer, CountVectorizer, HashingVectorizer)
# The names that make_union and its kin give to containers, which say nothing of the content.
_UNNAMED = ("pipeline", "featureunion", "columntransformer", "ironyfeatures")


@dataclass(frozen=True, eq=False)
class Source:
    """A fitted transformer that makes columns out of something else, and what it is given."""

    transformer: Any
    given: Input | None

    def values(self, X: Any) -> Any:
        """Return its columns for its input ``X``, before any scaling of its own."""
        if not isinstance(union := self.transformer, IronyFeatures):
            return as_table(union.transform(X))
        data = union._read(X, union.language_)
        blocks = [(block.transform(data), scaler.kept) for block, scaler in union.blocks_]
        return stack_columns([part if kept is None else part[:, kept] for part, kept in blocks])


def unwrap(model: Any) -> Any:
    """Return the model that a fitted search chose, or else the model itself."""
    if not hasattr(model, "fit") or isinstance(model, type):
        raise TypeError(f"Expected a scikit-learn model as the first argument; got {model!r:.60}.")
    return unwrap(model.best_estimator_) if hasattr(model, "best_estimator_") else model


def steps_of(model: Any, name: str = "") -> list[Step]:
    """Return the steps in order, with nested pipelines and searches opened."""
    if model is None or isinstance(model, str):
        return []
    model = unwrap(model)
    if isinstance(model, Pipeline):
        return [step for name, member in model.steps for step in steps_of(member, name)]
    return [(name or type(model).__name__.lower(), model)]


def split_model(model: Any) -> tuple[list[Step], Any]:
    """Return the transforming steps, and the final predictor or None."""
    steps = steps_of(model)
    if steps and hasattr(steps[-1][1], "predict"):
        return steps[:-1], steps[-1][1]
    return steps, None


def readers_in(model: Any) -> list[Any]:
    """Return the transformers of text in a model, fitted or not, however deep."""
    inside = model.get_params().values() if isinstance(model, BaseEstimator) else ()
    return [member for member in (model, *inside) if isinstance(member, _READERS)]


def picks_columns(step: Any) -> bool:
    from sklearn.compose import ColumnTransformer

    return isinstance(step, ColumnTransformer)


def language_code(model: Any) -> str:
    lang = next((reader.lang for reader in readers_in(model) if hasattr(reader, "lang")), "en")
    return getattr(lang, "code", lang).lower()


def transform(steps: list[Step], X: Any) -> Any:
    for _, step in steps:
        X = step.transform(X)
    return X


def as_table(values: Any) -> Any:
    """Return a transformer's output as a CSR matrix or an array."""
    return sparse.csr_matrix(values) if sparse.issparse(values) else np.asarray(values)


def trace(steps: list[Step], X: Any = None) -> pd.DataFrame:
    """Describe the columns that fitted steps give, one row each.

    The fields are ``feature``, ``group``, ``meaning``, ``maker`` (a class), ``source`` and
    ``position`` in the source's output. ``X`` is needed only for steps that name no columns.
    """
    columns = _trace_steps(steps, None if X is None else lambda: X, None)
    if columns is None:
        raise ValueError(
            "The model's features cannot be found. Pass a Pipeline whose first steps turn texts "
            "into numbers, and have get_feature_names_out."
        )
    return columns.reset_index(drop=True)


def _trace_steps(steps: list[Step], given: Input | None, columns: Any) -> pd.DataFrame | None:
    """``columns`` describes the input, and is None while that is not yet numbers."""
    for _, step in steps:
        if isinstance(step, _READERS):
            columns = _new_columns(step, given, None)
        elif isinstance(step, FeatureUnion) or picks_columns(step):
            columns = _trace_union(step, given, columns)
        else:
            columns = _trace_other(step, given, columns)
        given = _then(given, step.transform)
    return columns


def _then(given: Input | None, function: Callable[[Any], Any]) -> Input | None:
    return None if given is None else cache(lambda: function(given()))


def _members(union: Any, given: Input | None, columns: Any) -> Iterator[tuple[Any, ...]]:
    """Yield each member that gives columns: its name, itself, its input and their description."""
    if isinstance(union, FeatureUnion):
        yield from ((name, member, given, columns) for name, member in union.transformer_list)
        return
    fields = getattr(union, "feature_names_in_", None)
    for name, member, chosen in union.transformers_:
        if union.output_indices_[name].stop > union.output_indices_[name].start:
            choose, own = partial(take_columns, columns=chosen), None
            if columns is not None:
                places = choose(pd.DataFrame([range(len(columns))], columns=fields))
                own = columns.iloc[np.ravel(places)]
            yield name, member, _then(given, choose), own


def _trace_union(union: Any, given: Input | None, columns: Any) -> pd.DataFrame | None:
    blocks = {}
    for name, member, own_input, own_columns in _members(union, given, columns):
        if isinstance(member, str) and member == "drop":
            continue
        block = _trace_steps(steps_of(member), own_input, own_columns)
        if block is None:
            return None
        blocks[name] = block
    if not blocks:
        return None
    is_prefixed = getattr(union, "verbose_feature_names_out", True)
    inner_groups = pd.Series([group for b in blocks.values() for group in b["group"].unique()])
    shared = inner_groups[inner_groups.duplicated()]
    for name, block in blocks.items():
        group = block["group"]
        if len(blocks) > 1 and name.partition("-")[0] not in _UNNAMED and columns is None:
            group = name
        elif columns is None:
            group = group.mask(group.isin(shared), f"{name}__" + group)
        feature = f"{name}__" * bool(is_prefixed) + block["feature"]
        blocks[name] = block.assign(feature=feature, group=group)
    return pd.concat(blocks.values(), ignore_index=True)


def _trace_other(step: Any, given: Input | None, columns: Any) -> pd.DataFrame | None:
    """Trace a scaler or selector, a step that mixes columns, or one that prepares the texts."""
    has_names = hasattr(step, "get_feature_names_out")
    if columns is not None and has_names:
        fields = pd.Index(getattr(step, "feature_names_in_", columns["feature"]))
        names = step.get_feature_names_out(np.asarray(fields, object))
        kept = fields.get_indexer(names)
        return columns.iloc[kept] if (kept >= 0).all() else _new_columns(step, None, columns, names)
    if given is None:
        return _new_columns(step, None, None) if has_names else columns
    output = step.transform(given())
    if not is_numeric(output):
        return None
    n_columns = as_table(output).shape[1]
    if columns is not None and len(columns) == n_columns:
        return columns
    names = getattr(output, "columns", None if has_names else _numbered(n_columns))
    return _new_columns(step, given, columns, names)


def is_numeric(values: Any) -> bool:
    """Tell a table of numbers from texts, and from anything else."""
    table = as_table(values[:1] if isinstance(values, list) else values)
    if table.ndim != 2:
        return False
    if table.dtype == object:
        return all(isinstance(cell, int | float | np.number) for cell in table[0])
    return table.dtype.kind in "biuf"


def _numbered(n_columns: int) -> list[str]:
    return [f"x{number}" for number in range(n_columns)]


def _new_columns(step: Any, given: Input | None, inputs: Any, names: Any = None) -> pd.DataFrame:
    kind = type(step).__name__
    meaning: Any = f"Output of {kind}"
    if isinstance(step, BaseTextTransformer):
        names, meaning = step.get_feature_names_out(), list(step.describe_columns().values())
    elif isinstance(step, HashingVectorizer):
        names = _numbered(step.n_features)
    elif names is None:
        names = step.get_feature_names_out()
    if isinstance(step, CountVectorizer):
        meaning = f"Weight of this term in {kind}"
    features = pd.Series(list(map(str, names)), dtype=object)
    group: Any = kind.lower()
    maker: Any = [type(step)] * len(features)
    if isinstance(step, IronyFeatures):
        blocks = [block for block, scaler in step.blocks_ for _ in range(scaler.n_columns)]
        group, maker = [b.group for b in blocks], [type(b.transformer) for b in blocks]
    elif isinstance(step, PerAuthor) and features.str.match(r"\w+?__").all():
        group = features.str.extract(r"(\w+?)__", expand=False)
    elif inputs is not None and inputs["group"].nunique() == 1:
        group = inputs["group"].iloc[0]
    fields = {"feature": features, "group": group, "meaning": meaning, "maker": maker}
    table = pd.DataFrame(fields, dtype=object)
    return table.assign(source=Source(step, given), position=table.index)
