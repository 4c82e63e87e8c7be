"""An explanation laid out as HTML, and as plain text."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from irofeat.inspection._display import (
    NEGATIVE_COLOUR,
    POSITIVE_COLOUR,
    TABLE_STYLE,
    Html,
    html,
    join_html,
    printable,
    wrap_lines,
)

# Tokens are marked from this share of the strongest one.
_MIN_STRENGTH = 0.08
_MAX_TOKEN, _MAX_CELL, _MAX_TURN = 60, 48, 200
_FAINT = "opacity:.72;font-size:.88em"
_CELL = "padding:2px 8px;border:0;background:none;vertical-align:baseline"


class ShownToken(NamedTuple):
    """A token after its ``gap``; ``strength`` is its size beside the text's strongest."""

    gap: str
    token: str
    contribution: float
    strength: float


class FeatureLine(NamedTuple):
    contribution: float
    name: str
    value: str = ""
    words: str = ""
    meaning: str = ""
    is_feature: bool = True


class TextCard(NamedTuple):
    """Everything that is shown about one text."""

    prediction: str
    score: str
    positive: str
    negative: str
    context: Sequence[str]
    pieces: list[ShownToken]
    lines: list[FeatureLine]


def _signed(value: float, digits: int = 3) -> str:
    return f"{value:+.{digits}f}" if abs(value) >= 10**-digits or not value else f"{value:+.1g}"


def as_text(cards: Iterable[TextCard], note: str) -> str:
    blocks = []
    for card in cards:
        marked = "".join(
            gap
            + printable(token, _MAX_TOKEN)
            + (f"[{_signed(size, 2)}]" if strength >= _MIN_STRENGTH else "")
            for gap, token, size, strength in card.pieces
        )
        paragraphs = [f"> {printable(turn, _MAX_TURN)}" for turn in card.context]
        paragraphs += marked.split("\n") if marked else ["(empty text)"]
        lines = [f"Predicted {card.prediction} ({card.score})"]
        lines += [wrap_lines(text, "  ", "  ") for text in paragraphs]
        lines.append(f"  + is {card.positive}, - is {card.negative}:")
        for line in card.lines:
            name = printable(line.name, _MAX_CELL) + (f" = {line.value}" if line.value else "")
            words = printable(line.words, _MAX_CELL - 14)
            lines.append(
                " ".join(f"  {_signed(line.contribution):>8}  {name:52} {words}".split("\n"))
            )
        blocks.append("\n".join(line.rstrip() for line in lines))
    return "\n\n".join([*blocks, wrap_lines(note)])


def as_html(cards: Iterable[TextCard], note: str) -> Html:
    return html(t'{join_html(map(_card, cards))}<div style="{_FAINT}">{note}</div>')


def _card(card: TextCard) -> Html:
    turns = join_html(map(_turn, card.context))
    text = join_html(map(_piece, card.pieces)) or html(t'<i style="{_FAINT}">empty text</i>')
    legend = html(
        t'<span style="{_mark(1, 0.3)}">+ {card.positive}</span> '
        t'<span style="{_mark(-1, 0.3)}">− {card.negative}</span>'
    )
    return html(
        t'<div style="border:1px solid #8886;border-radius:8px;padding:10px 14px;margin:8px 0">'
        t'<div style="display:flex;flex-wrap:wrap;gap:4px 16px;justify-content:space-between">'
        t"<span>Predicted <b>{card.prediction}</b> "
        t'<span style="{_FAINT}">{card.score}</span></span>'
        t'<span style="font-size:.88em">{legend}</span></div>{turns}'
        t'<div dir="auto" style="font-size:1.25em;margin:12px 0;white-space:pre-wrap">{text}</div>'
        t"{_table(card.lines)}</div>"
    )


def _turn(turn: str) -> Html:
    style = f"{_FAINT};border-left:3px solid #8886;padding-left:8px;margin-top:4px"
    return html(t'<div dir="auto" style="{style}">{printable(turn, _MAX_TURN)}</div>')


def _mark(contribution: float, strength: float) -> str:
    """The sign shows in the line's pattern too, so that colour is never the only cue."""
    colour, line = (POSITIVE_COLOUR, "solid") if contribution > 0 else (NEGATIVE_COLOUR, "dashed")
    opacity = round(255 * (0.08 + 0.42 * strength))
    return f"background:{colour}{opacity:02x};border-bottom:2px {line} {colour};padding:1px 3px"


def _piece(piece: ShownToken) -> Html:
    token = printable(piece.token, _MAX_TOKEN)
    # A gap is white space, which may hold a carriage return.
    gap = Html(piece.gap)
    if piece.strength < _MIN_STRENGTH:
        return html(t"{gap}{token}")
    return html(
        t'{gap}<span style="display:inline-table;text-align:center;margin:0 1px 4px">'
        t'<span style="display:block;{_mark(piece.contribution, piece.strength)}">{token}</span>'
        t'<span dir="ltr" style="display:block;font-size:.6em">'
        t"{_signed(piece.contribution, 2).replace('-', '−')}</span></span>"
    )


def _table(lines: list[FeatureLine]) -> Html:
    largest = max((abs(line.contribution) for line in lines if line.is_feature), default=0) or 1.0
    has_values = any(line.value for line in lines)
    rows = [_row(["Feature", "Value", "Words", "Contribution"], "", _FAINT)] if has_values else []
    for line in lines:
        name = html(t"<bdi>{printable(line.name, _MAX_CELL)}</bdi>")
        if meaning := printable(line.meaning, 3 * _MAX_CELL):
            name = html(t'{name}<div style="{_FAINT}">{meaning}</div>')
        words = html(t"<bdi>{printable(line.words, _MAX_CELL)}</bdi>")
        cells = [name, line.value, words, _signed(line.contribution).replace("-", "−")]
        if line.is_feature:
            rows.append(_row(cells, _bar(line.contribution / largest), ""))
        else:
            rows.append(_row(cells, "", "font-style:italic"))
    return html(t'<table style="{TABLE_STYLE}">{join_html(rows)}</table>')


def _row(cells: list[str], bar: str, style: str) -> Html:
    number = "right;white-space:nowrap;font-variant-numeric:tabular-nums"
    aligned = zip([*cells, bar], ["left", number, "left", number, "left"], strict=True)
    content = join_html(
        html(t'<td style="{_CELL};text-align:{side}">{cell}</td>') for cell, side in aligned
    )
    return html(t'<tr style="background:none;border-top:1px solid #8883;{style}">{content}</tr>')


def _bar(share: float) -> Html:
    """Draw right of the axis for a positive share, and left of it for a negative one."""
    width = 50 * abs(share)
    colour = POSITIVE_COLOUR if share > 0 else NEGATIVE_COLOUR
    left = 50 - width if share < 0 else 50
    return html(
        t'<div style="width:8em;padding:3px 0;'
        t'background:linear-gradient(#888,#888) center/1px 100% no-repeat">'
        t'<div style="height:.8em;width:{width:.1f}%;margin-left:{left:.1f}%;'
        t'background:{colour}"></div></div>'
    )
