"""What the reports share: findings in words above a table, in a terminal or a notebook."""

import html
import re
import textwrap
from collections.abc import Iterable
from typing import Any

import pandas as pd

from irofeat.inspection._display._latex import to_latex

TABLE_STYLE = (
    "border-collapse:collapse;border:0;margin:0;font-size:.92em;color:inherit;table-layout:auto"
)

# Okabe and Ito's vermilion and blue: told apart with any colour vision, on white and on black.
POSITIVE_COLOUR, NEGATIVE_COLOUR = "#D55E00", "#2B8CCC"

_WIDTH = 100
MAX_ROWS, _MAX_NAMES = 20, 10
# These would steer the terminal, reorder the line around them, or fail to encode.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(value: Any, limit: int | None = None) -> str:
    """Return users' text without control characters, cut to ``limit`` characters."""
    text = _UNPRINTABLE.sub("\ufffd", str(value))
    return text if limit is None or len(text) <= limit else text[: limit - 1] + "…"


def wrap_lines(text: str, first: str = "", rest: str = "") -> str:
    return textwrap.fill(
        text, _WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )


def escape_html(value: Any, limit: int | None = None) -> str:
    """Return users' text as HTML that stays text."""
    # Notebooks typeset what lies between $ or \( signs, unless an element parts them.
    return re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(printable(value, limit)))


def html_container(body: str) -> str:
    """Wrap a display. It sets no colour of its own, and so follows the notebook's theme."""
    style = "max-width:60em;line-height:1.45;overflow-wrap:anywhere"
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{body}</div>'


def label_name(label: Any) -> str:
    """Name a class so that it reads as one in a sentence."""
    return f"'{printable(label, 40)}'" if isinstance(label, str) else f"class {label}"


def list_sentence(opening: str, names: pd.Series) -> list[str]:
    """Return a sentence that lists the names, or none if there are none."""
    if not len(names):
        return []
    more = f" and {len(names) - _MAX_NAMES:,} more" if len(names) > _MAX_NAMES else ""
    return [f"{opening}: {', '.join(map(str, names.head(_MAX_NAMES)))}{more}."]


class Tabular:
    """A result that can go into a paper."""

    def to_latex(
        self, *, caption: str | None = None, label: str | None = None, max_rows: int | None = None
    ) -> str:
        """Return its table as LaTeX, for the ``booktabs`` package.

        Parameters
        ----------
        caption, label, max_rows
            As in :func:`~irofeat.to_latex`.

        Returns
        -------
        str
        """
        return to_latex(self._for_latex(), caption=caption, label=label, max_rows=max_rows)

    def _for_latex(self) -> pd.DataFrame:
        raise NotImplementedError


class Report(Tabular):
    """Findings in words, and the table that they are read from."""

    def _title(self) -> str:
        raise NotImplementedError

    def _sentences(self) -> list[str]:
        raise NotImplementedError

    def _shown(self) -> pd.DataFrame:
        return pd.DataFrame()

    def _for_latex(self) -> pd.DataFrame:
        return self._shown()

    def _cells(self) -> pd.DataFrame:
        def cell(value: Any) -> str:
            if pd.isna(value) is True:
                return ""
            return f"{value:z.3f}" if isinstance(value, float) else printable(value, 45)

        cells = self._shown().head(MAX_ROWS).map(cell).rename(columns=cell)
        return cells.replace({"p_value": {"0.000": "<0.001"}})

    def _more(self) -> str:
        n_hidden = len(self._shown()) - MAX_ROWS
        return f"{n_hidden:,} more rows are in .table" if n_hidden > 0 else ""

    def __repr__(self) -> str:
        lines = [
            wrap_lines(printable(self._title())),
            *(wrap_lines(printable(text), "- ", "  ") for text in self._sentences()),
        ]
        if len(cells := self._cells()):
            lines += ["", cells.to_string(index=False), self._more()]
        return "\n".join(lines).rstrip()

    def _repr_html_(self) -> str:
        items = "".join(f"<li>{escape_html(sentence)}</li>" for sentence in self._sentences())
        body = f"<p><b>{escape_html(self._title())}</b></p><ul>{items}</ul>"
        if len(cells := self._cells()):
            rows = [_row(cells.columns, "th"), *(_row(row, "td") for row in cells.to_numpy())]
            body += f'<table style="{TABLE_STYLE}">{"".join(rows)}</table><p>{self._more()}</p>'
        return html_container(body)


def _row(cells: Iterable[str], tag: str) -> str:
    style = "padding:2px 8px;text-align:right;border-bottom:1px solid #8883"
    content = "".join(
        f'<{tag} style="{style}"><bdi>{escape_html(cell)}</bdi></{tag}>' for cell in cells
    )
    return f"<tr>{content}</tr>"
