"""Keeping Hugging Face's libraries to irofeat's own rule on what is printed."""

import logging
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from irofeat.utils import bar_settings, import_extra, shows_progress

# The settings below are those of the whole process.
_LOCK = threading.RLock()


@contextmanager
def quietly() -> Iterator[None]:
    """Within this block, bars follow ``set_progress``, and loading prints no table of weights."""
    reports = import_extra("transformers", "neural").logging
    downloads = import_extra("huggingface_hub.utils", "neural")
    logger = reports.get_logger("transformers.modeling_utils")
    with _LOCK, ExitStack() as undo:
        if not shows_progress():
            undo.enter_context(downloads.disable_progress_bars())
        hook = reports.set_tqdm_hook(
            lambda bar, args, kwargs: bar(*args, **kwargs | bar_settings())
        )
        undo.callback(reports.set_tqdm_hook, hook)
        logger.addFilter(_is_no_load_report)
        undo.callback(logger.removeFilter, _is_no_load_report)
        yield


def _is_no_load_report(record: logging.LogRecord) -> bool:
    # It lists heads that are new or unused, as expected. load_pretrained checks the other weights.
    return " LOAD REPORT" not in record.getMessage()
