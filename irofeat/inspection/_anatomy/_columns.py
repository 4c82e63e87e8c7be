"""Where each column of a model's features comes from."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer, HashingVectorizer
from sklearn.pipeline import FeatureUnion

from irofeat.arrays import to_csr_or_array
from irofeat.compose import PerAuthor, ScaledUnion, as_given
from irofeat.features import BaseTextTransformer
from irofeat.inputs import take_columns
from irofeat.inspection._anatomy._steps import TEXT_READERS, Step, picks_columns, steps_of

#: Gives a step's input when called. Most steps can be traced without it, so it is put off.
type DeferredInput = Callable[[], Any]

# The names that make_union and its kin give to containers, which say nothing of the content.
_UNNAMED = ("pipeline", "featureunion", "columntransformer", "ironyfeatures")


@dataclass(frozen=True, eq=False)
class ColumnSource:
    """A fitted transformer that makes columns out of something else, and what it is given."""

    transformer: Any
    given: DeferredInput | None

    def values(self, X: Any) -> Any:
        """Return its columns for its input ``X``, before any scaling of its own."""
        if isinstance(self.transformer, ScaledUnion):
            return self.transformer.unscaled(X)
        return to_csr_or_array(self.transformer.transform(X))


def trace_columns(steps: list[Step], X: Any = None) -> pd.DataFrame:
    """Describe the columns that fitted steps give, one row each.

    The fields are ``feature``, ``group``, ``meaning``, ``unit``, ``maker`` (a class), ``source``
    and ``position`` in the source's output. ``X`` is needed only for steps that name no columns.
    """
    columns = _trace_steps(steps, None if X is None else lambda: X, None)
    if columns is None:
        raise ValueError(
            "The model's features cannot be found. Pass a Pipeline whose first steps turn texts "
            "into numbers, and have get_feature_names_out."
        )
    return columns.reset_index(drop=True)


def _trace_steps(
    steps: list[Step], given: DeferredInput | None, columns: Any
) -> pd.DataFrame | None:
    """``columns`` describes the input, and is None while that is not yet numbers."""
    for _, step in steps:
        if isinstance(step, TEXT_READERS):
            columns = _new_columns(step, given, None)
        elif isinstance(step, FeatureUnion) or picks_columns(step):
            columns = _trace_union(step, given, columns)
        else:
            columns = _trace_other(step, given, columns)
        given = _then(given, step.transform)
    return columns


def _then(given: DeferredInput | None, function: Callable[[Any], Any]) -> DeferredInput | None:
    return None if given is None else cache(lambda: function(given()))


def _members(union: Any, given: DeferredInput | None, columns: Any) -> Iterator[tuple[Any, ...]]:
    """Yield each member that gives columns: its name, itself, its input and their description."""
    if isinstance(union, FeatureUnion):
        yield from ((name, member, given, columns) for name, member in union.transformer_list)
        return
    fields = getattr(union, "feature_names_in_", None)
    for name, member, chosen in union.transformers_:
        if union.output_indices_[name].stop > union.output_indices_[name].start:
            pick, own = partial(take_columns, columns=chosen), None
            if columns is not None:
                places = pick(pd.DataFrame([range(len(columns))], columns=fields))
                own = columns.iloc[np.ravel(places)]
            yield name, member, _then(given, pick), own


def _trace_union(union: Any, given: DeferredInput | None, columns: Any) -> pd.DataFrame | None:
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
    named = [name for name in blocks if len(blocks) > 1 and name.partition("-")[0] not in _UNNAMED]
    unnamed = [block for name, block in blocks.items() if name not in named]
    inner_groups = pd.Series([group for block in unnamed for group in block["group"].unique()])
    shared = inner_groups[inner_groups.duplicated()]
    for name, block in blocks.items():
        group = block["group"]
        if name in named and columns is None:
            group = name
        elif columns is None:
            group = group.mask(group.isin(shared), f"{name}__" + group)
        feature = f"{name}__" + block["feature"] if is_prefixed else block["feature"]
        blocks[name] = block.assign(feature=feature, group=group)
    return pd.concat(blocks.values(), ignore_index=True)


def _trace_other(step: Any, given: DeferredInput | None, columns: Any) -> pd.DataFrame | None:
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
    n_columns = to_csr_or_array(output).shape[1]
    if columns is not None and len(columns) == n_columns:
        return columns
    names = getattr(output, "columns", None if has_names else _numbered(n_columns))
    return _new_columns(step, given, columns, names)


def is_numeric(values: Any) -> bool:
    """Tell a table of numbers from texts, and from anything else."""
    table = to_csr_or_array(values[:1] if isinstance(values, list) else values)
    if table.ndim != 2:
        return False
    if table.dtype == object:
        return all(isinstance(cell, int | float | np.number) for cell in table[0])
    return table.dtype.kind in "biuf"


def _numbered(n_columns: int) -> list[str]:
    return [f"x{number}" for number in range(n_columns)]


def _new_columns(
    step: Any, given: DeferredInput | None, inputs: Any, names: Any = None
) -> pd.DataFrame:
    kind = type(step).__name__
    meaning: Any = f"Output of {kind}"
    unit: Any = ""
    if isinstance(step, BaseTextTransformer):
        unit = step.describe_units()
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
    if isinstance(step, ScaledUnion):
        members = step.column_members()
        group, maker = (
            [name for name, _ in members],
            [type(as_given(member)) for _, member in members],
        )
    elif isinstance(step, PerAuthor) and features.str.match(r"\w+?__").all():
        group = features.str.extract(r"(\w+?)__", expand=False)
    elif inputs is not None and inputs["group"].nunique() == 1:
        group = inputs["group"].iloc[0]
    fields = {"feature": features, "group": group, "meaning": meaning, "unit": unit, "maker": maker}
    table = pd.DataFrame(fields, dtype=object)
    return table.assign(source=ColumnSource(step, given), position=table.index)
