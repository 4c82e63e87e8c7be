"""Helpers that know nothing about text: caches, pickling, threads, progress, validation."""

from irofeat.utils._caching import BoundedCache, clear_caches, computed_once
from irofeat.utils._callbacks import FitTask
from irofeat.utils._persistence import Shared, Stored
from irofeat.utils._progress import bar_settings, progress, set_progress, shows_progress
from irofeat.utils._threads import thread_map
from irofeat.utils._validation import check_choice, check_choices, check_integer, import_extra

__all__ = [
    "BoundedCache",
    "FitTask",
    "Shared",
    "Stored",
    "bar_settings",
    "check_choice",
    "check_choices",
    "check_integer",
    "clear_caches",
    "computed_once",
    "import_extra",
    "progress",
    "set_progress",
    "shows_progress",
    "thread_map",
]
