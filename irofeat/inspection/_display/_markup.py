"""Putting users' text into a terminal, HTML or LaTeX."""

import re
from collections.abc import Callable
from string.templatelib import Interpolation, Template

# These would steer the terminal, reorder the line around them, or fail to encode.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(value: object, limit: int | None = None) -> str:
    """Return users' text without control characters, cut to ``limit`` characters."""
    text = _UNPRINTABLE.sub("\ufffd", str(value))
    return text if limit is None or len(text) <= limit else text[: limit - 1] + "…"


def fill(template: Template, escape: Callable[[str], str]) -> str:
    """Join a template's own markup, as it is, with its values as ``escape`` spells them."""
    return "".join(part if isinstance(part, str) else escape(_text(part)) for part in template)


def _text(field: Interpolation) -> str:
    # Formatting would lose the type by which markup is known.
    is_finished = isinstance(field.value, str) and not field.format_spec
    return field.value if is_finished else format(field.value, field.format_spec)
