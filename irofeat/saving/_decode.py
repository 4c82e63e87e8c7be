"""Building a model from what the encoder wrote."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from irofeat.saving._encode import Node
from irofeat.saving._scikit_learn import current_arguments, current_state
from irofeat.utils import restore


class Decoder:
    """``things`` has the classes and functions that the file may use, by name."""

    def __init__(
        self,
        read_array: Callable[[int], np.ndarray],
        things: Mapping[str, object],
        version: int,
        *,
        may_call_functions: bool,
    ) -> None:
        self._read_array = read_array
        self._things = things
        self._version = version
        self._may_call_functions = may_call_functions
        self._built: dict[int, object] = {}

    def decode(self, node: Any) -> Any:
        if type(node) is list:
            return [self.decode(item) if type(item) in (list, dict) else item for item in node]
        if type(node) is not dict:
            return node
        match node["kind"]:
            case "again":
                return self._built[node["of"]]
            case "stored":
                return self._stored(node)
            case "object":
                return self._object(node)
        parts = {name: self.decode(part) for name, part in node.items()}
        value = self._value(parts)
        if "id" in node:
            self._built[node["id"]] = value
        return value

    def _value(self, node: Node) -> object:
        match node["kind"]:
            case "tuple":
                return tuple(node["items"])
            case "dict":
                return dict(zip(node["keys"], node["items"], strict=True))
            case "scalar":
                return np.dtype(node["dtype"]).type(node["value"])
            case "name":
                return self._things[node["name"]]
            case "masked":
                return np.ma.masked_array(node["data"], node["mask"])
            case "objects":
                return np.fromiter(node["items"], object).reshape(node["shape"])
            case "array":
                return self._read_array(node["number"])
            case "bytes":
                return node["codes"].tobytes()
            case "dtype":
                return node["example"].dtype
            case "sparse":
                container = sparse.csr_array if node["is_array"] else sparse.csr_matrix
                rows = container(node["arrays"], node["shape"])
                rows.check_format(full_check=True)
                return rows.asformat(node["format"])
            case "random_state":
                return np.random.RandomState(_bit_generator(node["settings"]))
            case "generator":
                return np.random.Generator(_bit_generator(node["settings"]))
            case "index":
                return pd.Index(node["items"]).set_names(node["names"])
            case "series":
                return pd.Series(node["items"], node["index"], node["dtype"], node["name"])
            case "frame":
                return pd.concat([pd.DataFrame(index=node["index"]), *node["columns"]], axis=1)
            case "path":
                return Path(node["text"])
        raise ValueError(f"it holds a value of the unknown kind {node['kind']!r}")

    def _stored(self, node: Node) -> object:
        instance = self._built[node["id"]] = restore(self.decode(node["cls"]), self._version)
        instance.__setstate__(self.decode(node["state"]))
        return instance

    def _object(self, node: Node) -> object:
        builder = self.decode(node["builder"])
        if not isinstance(builder, type) and not self._may_call_functions:
            raise ValueError(f"it asks to call {builder!r}, which is no class")
        arguments = current_arguments(builder, self.decode(node["arguments"]))
        instance = builder.__new__(builder, *arguments) if node["is_blank"] else builder(*arguments)
        self._built[node["id"]] = instance
        state = current_state(instance, self.decode(node["state"]))
        for item in self.decode(node["items"]):
            instance.append(item)
        for key, item in self.decode(node["pairs"]):
            instance[key] = item
        if state is not None:
            _set_state(instance, state)
        return instance


def _set_state(instance: Any, state: Any) -> None:
    if hasattr(instance, "__setstate__"):
        instance.__setstate__(state)
        return
    attributes, slots = state if isinstance(state, tuple) else (state, {})
    for name, value in ((attributes or {}) | slots).items():
        object.__setattr__(instance, name, value)


def _bit_generator(settings: Node) -> np.random.BitGenerator:
    kinds = {kind.__name__: kind for kind in np.random.BitGenerator.__subclasses__()}
    generator = kinds[settings["bit_generator"]]()
    generator.state = settings
    return generator
