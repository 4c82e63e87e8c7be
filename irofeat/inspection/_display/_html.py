"""HTML in which users' text stays text."""

import re
from collections.abc import Iterable
from html import escape
from string.templatelib import Template

from irofeat.inspection._display._markup import fill, printable

TABLE_STYLE = (
    "border-collapse:collapse;border:0;margin:0;font-size:.92em;color:inherit;table-layout:auto"
)


class Html(str):
    """Text that is HTML already."""


def html(template: Template) -> Html:
    """Fill a template. Every value is escaped, unless it is ``Html``."""
    return Html(fill(template, _escape))


def join_html(parts: Iterable[str]) -> Html:
    return Html("".join(map(_escape, parts)))


def html_container(body: Html) -> str:
    """Wrap a display. It sets no colour of its own, and so follows the notebook's theme."""
    style = "max-width:60em;line-height:1.45;overflow-wrap:anywhere"
    return str(html(t'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{body}</div>'))


def _escape(text: str) -> str:
    if isinstance(text, Html):
        return text
    # Notebooks typeset what lies between $ or \( signs, unless an element parts them.
    return re.sub(r"[$\\]", r"<span>\g<0></span>", escape(printable(text)))
