"""Progress bars that appear only when work turns out to be slow."""

import os
import warnings
from collections.abc import Iterable

lazy from tqdm.auto import tqdm

_DELAY_SECONDS = 3


def set_progress(enabled: bool) -> None:
    """Switch progress bars on or off.

    They are on by default, and appear once a step has run for three seconds. Off also hides
    the bars of downloading and loading hub models. The switch is the environment variable
    ``IROFEAT_PROGRESS`` (``0`` or ``1``), which new worker processes inherit.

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


def shows_progress() -> bool:
    return os.environ.get("IROFEAT_PROGRESS") != "0"


def bar_settings() -> dict[str, int | bool]:
    """Return tqdm's arguments for a bar that appears late, if at all, and leaves no trace."""
    return {"delay": _DELAY_SECONDS, "leave": False, "disable": not shows_progress()}


def progress[T](items: Iterable[T], description: str, total: int | None = None) -> Iterable[T]:
    """Iterate over ``items``, with a bar if that takes more than a few seconds."""
    if not shows_progress():
        return items
    with warnings.catch_warnings():
        # In a notebook without ipywidgets, tqdm warns on import and falls back to text.
        warnings.filterwarnings("ignore", "IProgress not found. Please update jupyter")
        return tqdm(items, desc=description, total=total, **bar_settings())
