"""Turning a model into JSON and arrays.

Plain values and lists stand as they are. Anything else is a JSON object with a ``kind``, which
has a method of that name in the decoder. One that may occur again has an ``id``.
"""

from collections.abc import Iterable
from os import PathLike, fspath
from types import BuiltinFunctionType, FunctionType
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from irofeat.saving._names import name_of
from irofeat.utils import Stored

type Node = dict[str, Any]

_PLAIN = frozenset([type(None), bool, int, float, str])
# The builders that only make a blank instance of their argument: Python's, and scikit-learn's.
_MAKE_BLANK = ("__newobj__", "newObj")


class Encoder:
    """Collects ``arrays``, and the ``names`` of the classes and functions that are not ours."""

    def __init__(self) -> None:
        self.arrays: list[np.ndarray] = []
        self.names: set[str] = set()
        # Each value is held too, or another could come to have its address.
        self._seen: dict[int, tuple[int, object]] = {}

    def encode(self, value: Any) -> Any:
        kind = type(value)
        if kind in _PLAIN:
            return value
        if kind is list:
            return self._each(value)
        if kind is tuple:
            return {"kind": "tuple", "items": self._each(value)}
        if kind is dict:
            return {"kind": "dict", "keys": self._each(value), "items": self._each(value.values())}
        if isinstance(value, np.number | np.bool | np.str_):
            return {"kind": "scalar", "dtype": value.dtype.str, "value": value.item()}
        if id(value) in self._seen:
            return {"kind": "again", "of": self._seen[id(value)][0]}
        number = len(self._seen)
        self._seen[id(value)] = number, value
        return {"id": number, **self._node(value)}

    def _each(self, items: Iterable[object]) -> list[Any]:
        return [item if type(item) in _PLAIN else self.encode(item) for item in items]

    def _node(self, value: Any) -> Node:
        match value:
            case Stored():
                cls, _ = value.__reduce__()[1]
                return self._parts("stored", cls=cls) | self._state(value.__getstate__())
            case type() | FunctionType() | BuiltinFunctionType() | np.ufunc():
                return self._name(value)
            case np.ma.MaskedArray():
                return self._parts("masked", data=value.data, mask=np.ma.getmaskarray(value))
            case np.ndarray() if value.dtype.hasobject:
                return self._parts("objects", items=value.ravel().tolist(), shape=value.shape)
            case np.ndarray():
                self.arrays.append(value)
                return {"kind": "array", "number": len(self.arrays) - 1}
            case bytes():
                return self._parts("bytes", codes=np.frombuffer(value, np.uint8))
            case np.dtype():
                return self._parts("dtype", example=np.empty(0, value))
            case sparse.sparray() | sparse.spmatrix():
                rows = value.tocsr()
                arrays = rows.data, rows.indices, rows.indptr
                layout = {"format": value.format, "is_array": isinstance(value, sparse.sparray)}
                return self._parts("sparse", arrays=arrays, shape=value.shape, **layout)
            case np.random.RandomState():
                return self._parts("random_state", settings=value.get_state(legacy=False))
            case np.random.Generator():
                return self._parts("generator", settings=value.bit_generator.state)
            case pd.Index():
                return self._parts("index", items=value.tolist(), names=list(value.names))
            case pd.Series():
                labels = {"index": value.index, "name": value.name, "dtype": str(value.dtype)}
                return self._parts("series", items=value.tolist(), **labels)
            case pd.DataFrame():
                columns = [column for _, column in value.items()]
                return self._parts("frame", columns=columns, index=value.index)
            case PathLike():
                return self._parts("path", text=fspath(value))
        return self._object(value)

    def _parts(self, kind: str, **parts: object) -> Node:
        return {"kind": kind, **{name: self.encode(part) for name, part in parts.items()}}

    def _name(self, thing: object) -> Node:
        self.names.add(name := name_of(thing))
        return {"kind": "name", "name": name}

    def _object(self, value: object) -> Node:
        """Describe any other object as it describes itself for copying."""
        try:
            recipe = value.__reduce_ex__(2)
        except TypeError as error:
            raise TypeError(
                f"The model holds a {type(value).__name__}, which cannot be saved. Replace that "
                "parameter, such as splits from a generator, with a list or a plain value."
            ) from error
        if isinstance(recipe, str):
            return self._name(value)
        padded: list[Any] = [*recipe, None, None, None]
        builder, arguments, state, items, pairs = padded[:5]
        is_blank = builder.__name__ in _MAKE_BLANK
        # Cython's builder takes a class, a checksum of its layout and any state.
        if builder.__name__.startswith("__pyx_unpickle_") and not arguments[2]:
            is_blank = True
            arguments = arguments[:1]
        if is_blank:
            builder, *arguments = arguments
        return (
            self._parts("object", builder=builder, arguments=list(arguments), is_blank=is_blank)
            | self._state(state)
            | {"items": self._each(items or ()), "pairs": self._each(map(list, pairs or ()))}
        )

    def _state(self, state: object) -> Node:
        if type(state) is dict:
            # Callbacks belong to a run, and hold its threads and sockets.
            state = {name: part for name, part in state.items() if name != "_skl_callbacks"}
        return {"state": self.encode(state)}
