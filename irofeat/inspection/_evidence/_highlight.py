from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import starmap
from typing import Any, NamedTuple

import numpy as np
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
_PLACES = ["row", "start", "end"]
_EVIDENCE_FIELDS = {*_PLACES, "feature", "words"}
_PASSAGE_FIELDS = {*_PLACES, "text"}
_EVIDENCE_STRENGTH = 0.5
# Of 255. Any deeper would make the text hard to read.
_DEEPEST_BACKGROUND = 112
_LABEL = "font-size:.7em;opacity:.75;padding-left:4px"


class Stretch(NamedTuple):
    """A part of a text. It is marked if it has labels: its features, or its score."""

    text: str
    labels: Sequence[str] = ()
    #: How deep its colour is, from 0 to 1.
    strength: float = _EVIDENCE_STRENGTH


@dataclass(frozen=True, repr=False)
class Highlights(Tabular):
    """Texts with their evidence or passages marked, as :func:`highlight` gives them.

    Display or print it.
    """

    #: By row, the text's stretches.
    stretches: dict[int, list[Stretch]]
    n_hidden: int
    #: What the labels are.
    heading: str = "features"

    def _note(self) -> str:
        more = f"{self.n_hidden:,} more texts; raise max_texts to see them" if self.n_hidden else ""
        return more if self.stretches else "No words were found."

    def _for_latex(self) -> pd.DataFrame:
        rows = []
        for row, parts in self.stretches.items():
            labels = [label for part in parts for label in part.labels]
            # Scores are told apart by their order, so equal ones all stay.
            listed = dict.fromkeys(labels) if self.heading == "features" else labels
            rows.append((row, Latex("".join(map(_latex, parts))), ", ".join(listed)))
        return pd.DataFrame(rows, columns=["row", "text", self.heading], dtype=object)

    def __repr__(self) -> str:
        lines = [f"{row}: {''.join(map(_plain, parts))}" for row, parts in self.stretches.items()]
        return printable("\n".join([*lines, self._note()]).rstrip())

    def _repr_html_(self) -> str:
        lines = join_html(starmap(_html_line, self.stretches.items()))
        return html_container(html(t"{lines}<p>{self._note()}</p>"))


def highlight(
    table: pd.DataFrame, X: Any, *, score: str | None = None, max_texts: int = 20
) -> Highlights:
    """Show texts with their evidence or their scored passages marked, in a notebook or a terminal.

    Parameters
    ----------
    table : DataFrame
        What :func:`evidence` returned, or what :func:`passages` returned with a column of scores
        added. Any lines of either will do.
    X : list, array, Series or DataFrame of texts, or list of dicts
        The texts that the table was made from.
    score : str, optional
        The column with the scores of passages; by default the one numeric column that was added.
        A higher score gets a deeper colour, from 0 to 1 or to the table's highest score if that is
        more. A passage with a missing score is not marked.
    max_texts : int, default=20
        How many of the table's texts to show, in its order.

    Returns
    -------
    Highlights

    Examples
    --------
    >>> from irofeat import IronyTags, evidence, highlight, passages
    >>> texts = ["It broke at once. What a bargain /s"]
    >>> highlight(evidence(IronyTags(), texts), texts)
    0: It broke at once. What a bargain [/s: irony_tags]
    >>> highlight(passages(texts).assign(irony=[0.2, 0.9]), texts)
    0: [It broke at once.: 0.20] [What a bargain /s: 0.90]
    """
    check_integer("max_texts", max_texts)
    columns = set(getattr(table, "columns", ()))
    if columns and not isinstance(table, pd.DataFrame):
        table = pd.DataFrame({name: list(table[name]) for name in table.columns})
    if columns >= _EVIDENCE_FIELDS and score is None:
        quotes = table["words"]
        heading = "features"
        cut = _stretches
    elif columns >= _PASSAGE_FIELDS:
        quotes = table["text"]
        heading = "scores"
        table = _with_scores(table, score)
        cut = _scored_stretches
    else:
        raise TypeError(
            "table must come from evidence(transformer, X) or, with a score, from passages(X); "
            f"got {table!r:.60}."
        )
    texts = read_texts(X)
    rows = table["row"].unique()
    shown = table.assign(quote=quotes)[table["row"].isin(rows[:max_texts])]
    stretches = {}
    for row, lines in shown.groupby("row", sort=False):
        text = texts[row] if row < len(texts) else ""
        if any(text[line.start : line.end] != line.quote for line in lines.itertuples()):
            raise ValueError(
                f"Text {row} lacks the table's words. Pass the X that evidence got, or passages; "
                "if a step rewrites the texts or picks their column, pass the texts that it gives."
            )
        stretches[int(row)] = list(cut(text, lines))
    return Highlights(stretches, len(rows) - len(stretches), heading)


def _with_scores(table: pd.DataFrame, score: str | None) -> pd.DataFrame:
    """Return the places of passages, with their ``score`` and the ``strength`` of their colour."""
    numeric = [name for name in table.select_dtypes(["number", "bool"]) if name not in _PLACES]
    if score is None and len(numeric) == 1:
        score = numeric[0]
    if score not in numeric:
        remedy = (
            f"Set score= to one of {numeric[:20]}"
            if numeric
            else "Add one, as in table.assign(irony=model.predict_proba(table)[:, 1])"
        )
        raise ValueError(f"Passages need one numeric column of scores. {remedy}.")
    scores = table[score].astype(float)
    highest = max(scores[np.isfinite(scores)], default=0)
    strengths = (scores / max(highest, 1)).clip(0, 1)
    return table[_PLACES].assign(score=scores, strength=strengths)


def _scored_stretches(text: str, lines: pd.DataFrame) -> Iterator[Stretch]:
    """Cut a text into its scored passages and what lies between. One listed twice shows once."""
    end = 0
    for line in lines.dropna().sort_values("start", kind="stable").itertuples():
        if end <= line.start < line.end:
            yield Stretch(_shorten(text[end : line.start]))
            yield Stretch(text[line.start : line.end], [f"{line.score:.2f}"], line.strength)
            end = line.end
    yield Stretch(_shorten(text[end:]))


def _stretches(text: str, lines: pd.DataFrame) -> Iterator[Stretch]:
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
        yield Stretch(_shorten(text[end:start]))
        end = group["end"].max()
        yield Stretch(text[start:end], list(group["feature"].unique()))
    yield Stretch(_shorten(text[end:]))
    if len(whole):
        yield from [Stretch(" "), Stretch("…", list(whole["feature"].unique()))]


def _shorten(text: str) -> str:
    return text if len(text) <= 3 * _MARGIN else f"{text[:_MARGIN]} … {text[-_MARGIN:]}"


def _plain(stretch: Stretch) -> str:
    return f"[{stretch.text}: {', '.join(stretch.labels)}]" if stretch.labels else stretch.text


def _latex(stretch: Stretch) -> Latex:
    text = stretch.text
    return latex(rt"\textbf{{{text}}}" if stretch.labels else t"{text}")


def _html_line(row: int, stretches: list[Stretch]) -> Html:
    text = join_html(map(_html_stretch, stretches))
    return html(
        t'<div style="display:flex;gap:12px;margin:8px 0"><span style="opacity:.6">{row}</span>'
        t'<div dir="auto" style="white-space:pre-wrap">{text}</div></div>'
    )


def _html_stretch(stretch: Stretch) -> Html:
    text, labels, strength = stretch
    if not labels:
        return html(t"{text}")
    background = f"{POSITIVE_COLOUR}{round(strength * _DEEPEST_BACKGROUND):02x}"
    underline = f"{POSITIVE_COLOUR}{round(min(strength / _EVIDENCE_STRENGTH, 1) * 255):02x}"
    style = f"background:{background};border-bottom:2px solid {underline};padding:1px 3px"
    names = ", ".join(labels)
    return html(t'<span style="{style}">{text}<bdi style="{_LABEL}">{names}</bdi></span>')
