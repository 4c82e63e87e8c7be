from collections.abc import Iterator
from dataclasses import dataclass
from itertools import starmap
from typing import Any

import pandas as pd

from irofeat.inputs import read_texts
from irofeat.inspection._display import (
    POSITIVE_COLOUR,
    Html,
    Latex,
    Tabular,
    html,
    html_container,
    join_html,
    latex,
    printable,
)
from irofeat.utils import check_integer

# What is shown of a long stretch without evidence, at either end.
_MARGIN = 150
_MOST, _MAX_PHRASE_WORDS = 0.75, 3
_MARK = f"background:{POSITIVE_COLOUR}38;border-bottom:2px solid {POSITIVE_COLOUR};padding:1px 3px"
_LABEL = "font-size:.7em;opacity:.75;padding-left:4px"


@dataclass(frozen=True, repr=False)
class Highlights(Tabular):
    """Texts with their evidence marked, as :func:`highlight` gives them. Display or print it."""

    #: By row, the text's stretches and the features of each.
    stretches: dict[int, list[tuple[str, list[str]]]]
    n_hidden: int

    def _note(self) -> str:
        more = f"{self.n_hidden:,} more texts; raise max_texts to see them" if self.n_hidden else ""
        return more if self.stretches else "No words were found."

    def _for_latex(self) -> pd.DataFrame:
        rows = [
            (
                row,
                Latex("".join(_latex(*part) for part in parts)),
                ", ".join(dict.fromkeys(name for _, names in parts for name in names)),
            )
            for row, parts in self.stretches.items()
        ]
        return pd.DataFrame(rows, columns=["row", "text", "features"], dtype=object)

    def __repr__(self) -> str:
        lines = [
            f"{row}: " + "".join(f"[{text}: {', '.join(by)}]" if by else text for text, by in parts)
            for row, parts in self.stretches.items()
        ]
        return printable("\n".join([*lines, self._note()]).rstrip())

    def _repr_html_(self) -> str:
        lines = join_html(starmap(_html_line, self.stretches.items()))
        return html_container(html(t"{lines}<p>{self._note()}</p>"))


def highlight(table: pd.DataFrame, X: Any, *, max_texts: int = 20) -> Highlights:
    """Show texts with their evidence marked, in a notebook or a terminal.

    Parameters
    ----------
    table : DataFrame
        What :func:`evidence` returned, or any of its lines.
    X : list, array, Series or DataFrame of texts, or list of dicts
        The texts that it was found in.
    max_texts : int, default=20
        How many of the texts with evidence to show, in the table's order.

    Returns
    -------
    Highlights

    Examples
    --------
    >>> from irofeat import IronyMarkers, evidence, highlight
    >>> texts = ["Rain again, what a surprise"]
    >>> highlight(evidence(IronyMarkers(), texts), texts)
    0: Rain again, [what a surprise: mock_surprise] […: one_liner]
    """
    check_integer("max_texts", max_texts)
    if not {"row", "feature", "words", "start", "end"} <= set(getattr(table, "columns", ())):
        raise TypeError(f"table must come from evidence(transformer, X); got {table!r:.60}.")
    texts, rows = read_texts(X), table["row"].unique()
    stretches = {}
    for row, lines in table[table["row"].isin(rows[:max_texts])].groupby("row", sort=False):
        text = texts[row] if row < len(texts) else ""
        if any(text[line.start : line.end] != line.words for line in lines.itertuples()):
            raise ValueError(
                f"Text {row} lacks the table's words. Pass the X that evidence got; if a step "
                "rewrites the texts or picks their column, pass the texts that it gives."
            )
        stretches[int(row)] = list(_stretches(text, lines))
    return Highlights(stretches, len(rows) - len(stretches))


def _stretches(text: str, lines: pd.DataFrame) -> Iterator[tuple[str, list[str]]]:
    """Cut a text into plain stretches and marked ones. Evidence that overlaps is marked as one."""
    # What spans most of the other evidence would hide it, so it is only named, at the end.
    sizes = lines["end"] - lines["start"]
    is_whole = (sizes > _MOST * (lines["end"].max() - lines["start"].min())) & (sizes > sizes.min())
    is_whole &= lines["words"].map(str.split).map(len) > _MAX_PHRASE_WORDS
    whole, lines = lines[is_whole], lines[~is_whole].sort_values("start", kind="stable")
    is_new = lines["start"] >= lines["end"].cummax().shift(fill_value=0)
    end = 0
    for _, group in lines.groupby(is_new.cumsum()):
        start = group["start"].iloc[0]
        yield _shorten(text[end:start]), []
        end = group["end"].max()
        yield text[start:end], list(group["feature"].unique())
    yield _shorten(text[end:]), []
    if len(whole):
        yield from [(" ", []), ("…", list(whole["feature"].unique()))]


def _shorten(text: str) -> str:
    return text if len(text) <= 3 * _MARGIN else f"{text[:_MARGIN]} … {text[-_MARGIN:]}"


def _latex(text: str, features: list[str]) -> Latex:
    return latex(rt"\textbf{{{text}}}" if features else t"{text}")


def _html_line(row: int, stretches: list[tuple[str, list[str]]]) -> Html:
    text = join_html(starmap(_html_stretch, stretches))
    return html(
        t'<div style="display:flex;gap:12px;margin:8px 0"><span style="opacity:.6">{row}</span>'
        t'<div dir="auto" style="white-space:pre-wrap">{text}</div></div>'
    )


def _html_stretch(text: str, features: list[str]) -> Html:
    if not features:
        return html(t"{text}")
    names = ", ".join(features)
    return html(t'<span style="{_MARK}">{text}<bdi style="{_LABEL}">{names}</bdi></span>')
