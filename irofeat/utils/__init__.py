"""Helpers that know nothing about text: caches, pickling, threads, progress, validation."""

from irofeat.utils._caching import BoundedCache, clear_caches, computed_once
from irofeat.utils._callbacks import FitTask
from irofeat.utils._default_lang import DEFAULT_LANG, DefaultLang
from irofeat.utils._migrations import FORMAT_VERSION
from irofeat.utils._persistence import Shared, Stored, check_format, restore
from irofeat.utils._progress import bar_settings, progress, set_progress, shows_progress
from irofeat.utils._threads import thread_map
from irofeat.utils._validation import check_choice, check_choices, check_integer, import_extra

__all__ = [
    "DEFAULT_LANG",
    "FORMAT_VERSION",
    "BoundedCache",
    "DefaultLang",
    "FitTask",
    "Shared",
    "Stored",
    "bar_settings",
    "check_choice",
    "check_choices",
    "check_format",
    "check_integer",
    "clear_caches",
    "computed_once",
    "import_extra",
    "progress",
    "restore",
    "set_progress",
    "shows_progress",
    "thread_map",
]
