"""Tables as LaTeX, in which users' text stays text."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby
from string.templatelib import Template
from typing import Any

import numpy as np
import pandas as pd

from irofeat.inspection._display._markup import fill
from irofeat.utils import check_integer

_COMMANDS = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    # Babel makes a command of the quotation mark in German and Dutch.
    '"': "''",
    "`": r"\textasciigrave{}",
    "−": "$-$",
}
# What pdfLaTeX sets without further packages, besides ASCII letters with one of these accents.
_SETTABLE = "ßæÆœŒøØłŁ¿¡…–—‘’“”€£°×·§ºª½¼¾¹²³șțȘȚ"
# What it sets in another font encoding.
_IN_T1 = "„‚«»‹›ąęįųĄĘĮŲðÐþÞđĐŋŊ"
_ACCENTED = re.compile("[A-Za-z][\u0300-\u0304\u0306-\u0308\u030a-\u030c\u0327]")
_END_OF_LATIN = 0x180
# A column with a longer cell is set as paragraphs.
_MAX_LINE = 35
# Three decimals would show a smaller figure as zero.
_SMALLEST = 0.0005
# From here up, a whole number among fractions is a year or a count.
_LARGE = 1000
_NOT_IN_LABELS = re.compile(r"[^\w:./+ -]", re.ASCII)
_P_VALUES = ("p", "p (Holm)", "p_value", "p_uncorrected")


class Latex(str):
    """A cell that is LaTeX already."""


def latex(template: Template) -> Latex:
    """Fill a template. Every value is escaped, unless it is ``Latex``."""
    return Latex(fill(template, _escape))


def _escape(value: object) -> Latex:
    """Return text that any LaTeX sets. Emoji are named; other scripts need XeLaTeX or LuaLaTeX."""
    if isinstance(value, Latex):
        return value
    text = unicodedata.normalize("NFC", re.sub(r"\s+", " ", str(value)))
    text = re.sub(r'(?<![^\s(\[])"(?=\S)', "“", text)
    parts: list[str] = []
    for kind, run in groupby(text, _kind):
        characters = "".join(run)
        if kind == "latin":
            parts += (_COMMANDS.get(character, character) for character in characters)
        elif kind == "symbol":
            parts += map(name_character, characters)
        elif kind == "T1":
            other = rf"{{\fontencoding{{T1}}\selectfont {characters}}}"
            parts.append(rf"\ifdefined\Umathcode {characters}\else{other}\fi{{}}")
        elif kind == "script":
            codes = " ".join(f"U+{ord(character):04X}" for character in characters)
            parts.append(rf"\ifdefined\Umathcode {characters}\else[{codes}]\fi{{}}")
    return Latex("".join(parts).replace("--", "-{}-{}"))


def with_interval(parts: pd.DataFrame) -> pd.Series:
    """Join three columns, a figure and the two ends of its interval, into one."""
    cells = [Latex("{} [{}, {}]".format(*map(_cell, row))) for row in parts.to_numpy()]
    return pd.Series(cells, parts.index, object).where(parts.iloc[:, 0].notna())


def to_latex(
    table: pd.DataFrame,
    *,
    caption: str | None = None,
    label: str | None = None,
    max_rows: int | None = None,
) -> str:
    r"""Return any table, such as a codebook or a list of errors, as LaTeX for ``booktabs``.

    Figures have three decimals, or a power of ten if they would show as zero. Years and counts
    have no decimals. Text is escaped, and emoji are given by name. Scripts other than Latin need
    XeLaTeX or LuaLaTeX, and pdfLaTeX sets their code points.

    Parameters
    ----------
    table : DataFrame
        Its index is shown if it has a name or holds text.
    caption, label : str, optional
        With either, the ``tabular`` stands in a ``table``. The caption is plain text. In the
        label, a character that LaTeX could misread, such as ``%``, becomes a hyphen.
    max_rows : int, optional
        Keep only the first rows.

    Returns
    -------
    str

    Examples
    --------
    >>> import pandas as pd
    >>> from irofeat import to_latex
    >>> print(to_latex(pd.DataFrame({"text": ["100% #fun"], "score": [0.5]})))
    \begin{tabular}{lr}
    \toprule
    text & score \\
    \midrule
    100\% \#fun & 0.500 \\
    \bottomrule
    \end{tabular}
    """
    if not isinstance(table, pd.DataFrame):
        raise TypeError(f"table must be a pandas DataFrame; got {table!r:.60}.")
    if max_rows is not None:
        check_integer("max_rows", max_rows)
    table = table.iloc[:max_rows]
    table = _with_plain_headers(table)
    # Not DataFrame.to_latex, which needs Jinja and passes on what pdfLaTeX cannot set.
    columns = [_cells(column) for _, column in table.items()]
    header = _row([_escape(name) for name in table.columns])
    rows = map(_row, zip(*columns, strict=True))
    begin = rf"\begin{{tabular}}{{{_alignment(table) or 'l'}}}"
    lines = [begin, r"\toprule", header, r"\midrule", *rows, r"\bottomrule", r"\end{tabular}"]
    if caption is not None or label is not None:
        titles: list[str] = [] if caption is None else [latex(rt"\caption{{{caption}}}")]
        titles += [] if label is None else [rf"\label{{{_NOT_IN_LABELS.sub('-', label)}}}"]
        lines = [
            r"\begin{table}",
            r"\centering\small\setlength{\tabcolsep}{4pt}",
            *titles,
            *lines,
            r"\end{table}",
        ]
    return "\n".join(lines) + "\n"


def _with_plain_headers(table: pd.DataFrame) -> pd.DataFrame:
    """Give each column one name, and put the index first unless it only numbers the rows."""
    index = table.index
    has_name = any(name is not None for name in index.names)
    names = list(table.columns)
    if has_name or (len(index) and index.dtype.kind not in "iu"):
        names = [*index.names, *names]
        levels = index.set_names(range(index.nlevels)).to_frame(index=False)
        table = pd.concat([levels, table.reset_index(drop=True)], axis=1, ignore_index=True)
    return table.set_axis([_header(name) for name in names], axis=1)


def _header(name: object) -> str:
    levels = name if isinstance(name, tuple) else [name]
    return " / ".join(str(level) for level in levels if level not in (None, ""))


def _kind(character: str) -> str:
    category = unicodedata.category(character)
    if category in ("Cc", "Cf", "Cs") or "\ufe00" <= character <= "\ufe0f":
        return "invisible"
    is_accented = ord(character) < _END_OF_LATIN and _ACCENTED.fullmatch(
        unicodedata.normalize("NFD", character)
    )
    if character.isascii() or character in _SETTABLE or character in _COMMANDS or is_accented:
        return "latin"
    if character in _IN_T1:
        return "T1"
    return "symbol" if category.startswith("S") else "script"


def name_character(character: str) -> str:
    """Return what stands in for a character that cannot be drawn, such as an emoji."""
    return f"[{unicodedata.name(character, f'U+{ord(character):04X}').lower()}]"


def _cells(column: pd.Series) -> list[str]:
    values = column.tolist()
    if column.name in _P_VALUES:
        return list(map(_p_value, values))
    # One missing value turns a column of counts into floats.
    known = column.dropna().tolist()
    if column.dtype.kind == "f" and all(map(float.is_integer, known)) and set(known) - {0, 1}:
        return [_cell(value).removesuffix(".000") for value in values]
    return list(map(_cell, values))


def _cell(value: Any) -> str:
    if isinstance(value, list | tuple):
        value = " / ".join(map(str, value))
    if pd.isna(value) is True:
        return "--"
    return _figure(float(value)) if isinstance(value, float | np.floating) else _escape(value)


def _figure(value: float) -> str:
    if 0 < abs(value) < _SMALLEST:
        digits, power = f"{value:.1e}".split("e")
        return rf"${digits}\times10^{{{int(power)}}}$"
    decimals = 0 if value.is_integer() and abs(value) >= _LARGE else 3
    return f"{value:z.{decimals}f}".replace("-", "$-$")


def _p_value(value: Any) -> str:
    return "$<$0.001" if isinstance(value, float) and 0 <= value < _SMALLEST else _cell(value)


def _row(cells: Sequence[str]) -> str:
    line = " & ".join(cells)
    # The line before would take these for its own options.
    return ("{}" if line.lstrip().startswith(("[", "*")) else "") + line + r" \\"


def _alignment(table: pd.DataFrame) -> str:
    kinds = []
    for name, column in table.items():
        if column.dtype.kind in "iuf" or str(name).endswith("[95% CI]"):
            kinds.append("r")
        else:
            kinds.append("p" if any(len(str(cell)) > _MAX_LINE for cell in column) else "l")
    width = 0.6 / max(kinds.count("p"), 1)
    return "".join(kinds).replace("p", rf"p{{{width:.2f}\linewidth}}")
