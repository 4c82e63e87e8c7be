"""Checks of parameters and optional dependencies, with errors that name the remedy."""

import importlib
from collections.abc import Collection
from numbers import Integral
from types import ModuleType


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    if value not in list(choices):
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}; got {value!r}.")


def check_choices(name: str, values: str | Collection[str], choices: Collection[str]) -> list[str]:
    """Return one or several choices as a list, without repeats."""
    chosen = list(dict.fromkeys([values] if isinstance(values, str) else values))
    if not chosen:
        raise ValueError(f"{name} is empty. Choose among {', '.join(map(repr, choices))}.")
    for value in chosen:
        check_choice(f"Each of {name}", value, choices)
    return chosen


def check_integer(name: str, value: object, minimum: int = 1) -> None:
    if not isinstance(value, Integral) or isinstance(value, bool) or int(value) < minimum:
        raise ValueError(f"{name} must be a whole number of at least {minimum}; got {value!r}.")


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say which extra brings it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise ImportError(
            f"This needs {module}, from irofeat's '{extra}' extra. In a clone of irofeat, run: "
            f'pip install ".[{extra}]"'
        ) from error
