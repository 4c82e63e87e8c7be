"""What the reports share: text, HTML, LaTeX and plots."""

from irofeat.inspection._display._latex import Latex, escape_latex, to_latex, with_interval
from irofeat.inspection._display._plots import plot_intervals
from irofeat.inspection._display._report import (
    MAX_ROWS,
    NEGATIVE_COLOUR,
    POSITIVE_COLOUR,
    TABLE_STYLE,
    Report,
    Tabular,
    escape_html,
    html_container,
    label_name,
    list_sentence,
    printable,
    wrap_lines,
)
from irofeat.inspection._display._written import WrittenTokens

__all__ = [
    "MAX_ROWS",
    "NEGATIVE_COLOUR",
    "POSITIVE_COLOUR",
    "TABLE_STYLE",
    "Latex",
    "Report",
    "Tabular",
    "WrittenTokens",
    "escape_html",
    "escape_latex",
    "html_container",
    "label_name",
    "list_sentence",
    "plot_intervals",
    "printable",
    "to_latex",
    "with_interval",
    "wrap_lines",
]
