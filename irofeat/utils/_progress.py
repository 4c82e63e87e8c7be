"""Progress bars that appear only when work turns out to be slow."""

import os
import warnings
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")

_DELAY_SECONDS = 3


def set_progress(enabled: bool) -> None:
    """Switch progress bars on or off.

    They are on by default, and appear once a step has run for three seconds. The switch is
    the environment variable ``IROFEAT_PROGRESS`` (``0`` or ``1``), which new worker processes
    inherit.

    Parameters
    ----------
    enabled : bool
        Whether slow steps show a bar.

    Examples
    --------
    >>> from irofeat import set_progress
    >>> set_progress(True)
    """
    os.environ["IROFEAT_PROGRESS"] = str(int(enabled))


def progress(items: Iterable[T], description: str, total: int | None = None) -> Iterable[T]:
    """Iterate over ``items``, with a bar if that takes more than a few seconds."""
    if os.environ.get("IROFEAT_PROGRESS") == "0":
        return items
    with warnings.catch_warnings():
        # In a notebook without ipywidgets, tqdm warns on import and falls back to text.
        warnings.filterwarnings("ignore", "IProgress not found")
        from tqdm.auto import tqdm

    return tqdm(items, desc=description, total=total, delay=_DELAY_SECONDS, leave=False)
