"""Naming classes and functions in a file, and deciding which of those names are safe to load."""

import sys
from collections.abc import Collection, Iterable
from contextlib import suppress
from pkgutil import resolve_name

import numpy as np

#: Classes and functions, or their names. True trusts everything.
type Trusted = bool | Collection[object]

# Containers and plain values, and the functions that people hand to a FunctionTransformer.
_SAFE_NAMES = frozenset(
    """
    builtins:bool builtins:bytearray builtins:dict builtins:float builtins:frozendict
    builtins:frozenset builtins:int builtins:list builtins:object builtins:range builtins:set
    builtins:slice builtins:str builtins:tuple collections:OrderedDict collections:defaultdict
    functools:partial pandas:NA numpy:asarray numpy:mean numpy:ravel
    scipy.interpolate:BSpline scipy.interpolate._bsplines:_BSpline sklearn.utils:Bunch
    sklearn.utils.metadata_routing:MetadataRequest
    sklearn.utils.metadata_routing:MethodMetadataRequest
    """.split()
)
# These parts of scikit-learn hold more than models: downloads, sockets and others' code.
_UNSAFE_PARTS = frozenset("_build_utils callback conftest datasets externals tests utils".split())
# Their functions only compute. Elsewhere some write files.
_SAFE_FUNCTIONS_IN = frozenset("cluster feature_selection metrics preprocessing".split())


def name_of(thing: object) -> str:
    """Return ``module:name``, with the shortest module that offers it, which is a public one."""
    name = getattr(thing, "__qualname__", None) or str(thing.__reduce__())
    parts = thing.__module__.split(".")
    modules = [".".join(parts[:length]) for length in range(1, len(parts) + 1)]
    for module in [*modules[:-1], "sklearn.utils.metadata_routing", modules[-1]]:
        with suppress(AttributeError, ValueError):
            if module in sys.modules and resolve_name(f"{module}:{name}") is thing:
                return f"{module}:{name}"
    raise TypeError(
        f"{thing!r} cannot be saved, since it cannot be imported by name. Define it with def or "
        "class at the top level of a module."
    )


def resolve_names(names: Iterable[str], trusted: Trusted) -> dict[str, object]:
    """Import what a file names, unless any of it is neither safe nor trusted."""
    if trusted is True:
        return {name: _import(name) for name in names}
    items = list(trusted or ())
    given = {name_of(item): item for item in items if not isinstance(item, str)}
    spelled_out = {item.replace(":", ".") for item in items if isinstance(item, str)}
    dotted = {name: name.replace(":", ".") for name in names if name not in given}
    untrusted = [
        dotted[name] for name in dotted if dotted[name] not in spelled_out and not _is_safe(name)
    ]
    if untrusted:
        raise ValueError(
            f"it names code that is neither irofeat's nor scikit-learn's, and that loading would "
            f"run. If you trust that code and the file's author, pass trusted={untrusted}."
        )
    return given | {name: _import(name) for name in dotted}


def _import(name: str) -> object:
    try:
        return resolve_name(name)
    except (ImportError, AttributeError) as error:
        raise ImportError(f"The model needs {name}. Install or define it first.") from error


def _is_safe(name: str) -> bool:
    module, _, own_name = name.partition(":")
    if name in _SAFE_NAMES:
        return True
    if module == "numpy":
        found = getattr(np, own_name, None)
        is_number_type = isinstance(found, type) and issubclass(found, np.number | np.bool)
        return is_number_type or isinstance(found, np.ufunc)
    if not _is_safe_module(module) or not own_name.isidentifier():
        return False
    # A module also offers whatever it has imported.
    home = getattr(found := _import(name), "__module__", "")
    if not _is_safe_module(home):
        return False
    return isinstance(found, type) or home.split(".")[1] in _SAFE_FUNCTIONS_IN


def _is_safe_module(module: str) -> bool:
    parts = module.split(".")
    return parts[0] == "sklearn" and len(parts) > 1 and _UNSAFE_PARTS.isdisjoint(parts)
