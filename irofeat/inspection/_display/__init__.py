"""What the reports share: text, HTML and plots."""

from irofeat.inspection._display._plots import plot_intervals
from irofeat.inspection._display._report import (
    MAX_ROWS,
    NEGATIVE_COLOUR,
    POSITIVE_COLOUR,
    TABLE_STYLE,
    Report,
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
    "Report",
    "WrittenTokens",
    "escape_html",
    "html_container",
    "label_name",
    "list_sentence",
    "plot_intervals",
    "printable",
    "wrap_lines",
]
