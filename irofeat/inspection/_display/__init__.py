"""What the reports share: text, HTML, LaTeX and plots."""

from irofeat.inspection._display._html import TABLE_STYLE, Html, html, html_container, join_html
from irofeat.inspection._display._latex import Latex, latex, to_latex, with_interval
from irofeat.inspection._display._markup import printable
from irofeat.inspection._display._plots import plot_intervals
from irofeat.inspection._display._report import (
    MAX_ROWS,
    NEGATIVE_COLOUR,
    POSITIVE_COLOUR,
    Report,
    Tabular,
    label_name,
    list_sentence,
    wrap_lines,
)

__all__ = [
    "MAX_ROWS",
    "NEGATIVE_COLOUR",
    "POSITIVE_COLOUR",
    "TABLE_STYLE",
    "Html",
    "Latex",
    "Report",
    "Tabular",
    "html",
    "html_container",
    "join_html",
    "label_name",
    "latex",
    "list_sentence",
    "plot_intervals",
    "printable",
    "to_latex",
    "with_interval",
    "wrap_lines",
]
