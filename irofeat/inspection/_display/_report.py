"""What the reports share: findings in words above a table, in a terminal or a notebook."""

import textwrap
from collections.abc import Iterable
from typing import Any

import pandas as pd

from irofeat.inspection._display._html import TABLE_STYLE, Html, html, html_container, join_html
from irofeat.inspection._display._latex import to_latex
from irofeat.inspection._display._markup import printable

# Okabe and Ito's vermilion and blue: told apart with any colour vision, on white and on black.
POSITIVE_COLOUR, NEGATIVE_COLOUR = "#D55E00", "#2B8CCC"

_WIDTH = 100
MAX_ROWS, _MAX_NAMES = 20, 10


def wrap_lines(text: str, first: str = "", rest: str = "") -> str:
    return textwrap.fill(
        text, _WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )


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
        items = join_html(html(t"<li>{sentence}</li>") for sentence in self._sentences())
        body = html(t"<p><b>{self._title()}</b></p><ul>{items}</ul>")
        if len(cells := self._cells()):
            header = _row(cells.columns, "th")
            rows = join_html(_row(row, "td") for row in cells.to_numpy())
            table = html(t'<table style="{TABLE_STYLE}">{header}{rows}</table>')
            body = html(t"{body}{table}<p>{self._more()}</p>")
        return html_container(body)


def _row(cells: Iterable[str], tag: str) -> Html:
    style = "padding:2px 8px;text-align:right;border-bottom:1px solid #8883"
    content = (html(t'<{tag} style="{style}"><bdi>{cell}</bdi></{tag}>') for cell in cells)
    return html(t"<tr>{join_html(content)}</tr>")
