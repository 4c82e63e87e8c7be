"""Saved state that outlives a reorganisation of the package.

Pickles name :func:`restore` by its import path, so it must stay where it is.
"""

from functools import cached_property
from typing import Any, Self

from irofeat.utils._migrations import FORMAT_VERSION, current_name, migrate

# Pickle calls restore and __setstate__ apart, so the blank instance carries the version over.
_SAVED_FORMAT = "_saved_format"
_CLASSES: dict[str, type[Stored]] = {}


def check_format(version: int) -> None:
    if version > FORMAT_VERSION:
        raise ValueError(
            f"This model was saved in format {version} by a newer irofeat, and this one reads "
            f"formats up to {FORMAT_VERSION}. Upgrade irofeat to load it."
        )


def restore(kind: str | type[Stored], version: int) -> Any:
    """Return a blank instance for a loader to fill: irofeat's by name, a user's by class."""
    check_format(version)
    cls = _class_named(current_name(kind, version)) if isinstance(kind, str) else kind
    blank = cls.__new__(cls)
    if version < FORMAT_VERSION:
        vars(blank)[_SAVED_FORMAT] = version
    return blank


def _class_named(name: str) -> type[Stored]:
    if name not in _CLASSES:
        raise ValueError(
            f"This model holds a {name}, which this irofeat lacks. Upgrade irofeat to load it."
        )
    return _CLASSES[name]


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
        if (version := vars(self).pop(_SAVED_FORMAT, None)) is not None:
            classes = [cls.__name__ for cls in type(self).__mro__ if cls in _CLASSES.values()]
            state = migrate(classes, state, version)
        vars(self).update(state)


class Shared(Stored):
    """An immutable value, which ``clone`` and ``deepcopy`` share instead of copying."""

    def __sklearn_clone__(self) -> Self:
        return self

    def __deepcopy__(self, memo: Any) -> Self:
        return self
