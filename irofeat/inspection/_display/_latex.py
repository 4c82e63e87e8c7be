"""Tables as LaTeX, in which users' text stays text."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby
from string.templatelib import Template
from typing import Any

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

    Figures have three decimals, and text is escaped. Emoji are given by name. Scripts other than
    Latin need XeLaTeX or LuaLaTeX, and pdfLaTeX sets their code points.

    Parameters
    ----------
    table : DataFrame
        Its index is shown if it has a name or holds text.
    caption, label : str, optional
        With either, the ``tabular`` stands in a ``table``. The caption is plain text.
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
    if any(table.index.names) or table.index.dtype.kind not in "iu":
        table = table.reset_index(
            names=[name or "" for name in table.index.names], allow_duplicates=True
        )
    # Not DataFrame.to_latex, which needs Jinja and passes on what pdfLaTeX cannot set.
    columns = [
        [_escape(name), *map(_p_value if name in _P_VALUES else _cell, column.tolist())]
        for name, column in table.items()
    ]
    header, *rows = map(_row, zip(*columns, strict=True))
    begin = rf"\begin{{tabular}}{{{_alignment(table)}}}"
    lines = [begin, r"\toprule", header, r"\midrule", *rows, r"\bottomrule", r"\end{tabular}"]
    if caption is not None or label is not None:
        titles: list[str] = [] if caption is None else [latex(rt"\caption{{{caption}}}")]
        titles += [] if label is None else [rf"\label{{{label}}}"]
        lines = [
            r"\begin{table}",
            r"\centering\small\setlength{\tabcolsep}{4pt}",
            *titles,
            *lines,
            r"\end{table}",
        ]
    return "\n".join(lines) + "\n"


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


def _cell(value: Any) -> str:
    if isinstance(value, list | tuple):
        value = " / ".join(map(str, value))
    if pd.isna(value) is True:
        return "--"
    return f"{value:z.3f}".replace("-", "$-$") if isinstance(value, float) else _escape(value)


def _p_value(value: Any) -> str:
    return "$<$0.001" if isinstance(value, float) and 0 <= value < 0.0005 else _cell(value)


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
