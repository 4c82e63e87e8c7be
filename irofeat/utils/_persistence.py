"""Pickles that outlive a reorganisation of the package.

Saved models name :func:`restore` by its import path, so it must stay where it is.
"""

import importlib
from functools import cached_property
from typing import Any, Self

FORMAT_VERSION = 1

_CLASSES: dict[str, type] = {}


def restore(kind: str | type, version: int) -> Any:
    """Return a blank instance for pickle to fill: irofeat's by name, a user's by class."""
    if version > FORMAT_VERSION:
        raise ValueError(
            f"This model was saved in format {version} by a newer irofeat, and this one reads "
            f"formats up to {FORMAT_VERSION}. Upgrade irofeat to load it."
        )
    if isinstance(kind, str) and kind not in _CLASSES:
        # The only classes that `import irofeat` leaves out are those that the recipes import.
        importlib.import_module("irofeat.recipes")
    if isinstance(kind, str) and kind not in _CLASSES:
        raise ValueError(
            f"This model holds a {kind}, which this irofeat lacks. Upgrade irofeat to load it."
        )
    return object.__new__(_CLASSES[kind] if isinstance(kind, str) else kind)


class Stored:
    """Pickles by class name and format version, without its lazily computed attributes."""

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if cls.__module__.startswith("irofeat."):
            _CLASSES[cls.__name__] = cls

    def __reduce__(self) -> tuple[Any, ...]:
        cls = type(self)
        kind = cls.__name__ if _CLASSES.get(cls.__name__) is cls else cls
        return restore, (kind, FORMAT_VERSION), self.__getstate__()

    def __getstate__(self) -> dict[str, Any]:
        return {
            name: value
            for name, value in vars(self).copy().items()
            if not isinstance(getattr(type(self), name, None), cached_property)
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)


class Shared(Stored):
    """An immutable value, which ``clone`` and ``deepcopy`` share instead of copying."""

    def __sklearn_clone__(self) -> Self:
        return self

    def __deepcopy__(self, memo: Any) -> Self:
        return self
