"""One spelling for what people, keyboards and corpora write in many ways.

Most rules look at one chunk, and so run once per distinct chunk. The few that look at its
neighbours run on the texts that have a chunk which calls for them.
"""

import html
import html.entities
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from itertools import accumulate, compress, repeat

import numpy as np

from irofeat.arrays import Segments
from irofeat.corpus._chunks import Chunks, join_chunks, split_chunks
from irofeat.corpus._language import Language
from irofeat.languages import grammar_of

MENTION, URL, HASHTAG = "@user", "<url>", "#hashtag"

_SPACES = [*"\u1680\u2028\u2029\u202f\u205f\u3000", *map(chr, range(0x2000, 0x200C))]
_CONTROLS = map(chr, range(0x7F, 0xA1))
# Variation selectors, and marks that only steer line breaks or direction.
_INVISIBLE = [*map(chr, range(0xFE00, 0xFE10)), *"\xad\u200e\u200f\u2060\ufeff"]
_REPLACEMENTS = {
    **dict.fromkeys([*_SPACES, *_CONTROLS], " "),
    # Codes 0x91 to 0x94 are Windows quotes, in text that was read as Latin-1.
    **dict.fromkeys("‘’‚‛ʼ´`′＇\x91\x92", "'"),
    **dict.fromkeys("“”„‟«»\x93\x94", '"'),
    **dict.fromkeys(_INVISIBLE, ""),
    "…": "...",
    "‼": "!!",
    "⁉": "!?",
}
# NFC is quadratic in a run of combining marks, so a longer chunk is composed piece by piece.
_NFC_PIECE = 200
# The semicolon is required: html.unescape alone would turn "this&nothing" into "this¬hing".
_ENTITY = re.compile(r"&(?:#([0-9]{1,7})|#[xX]([0-9a-fA-F]{1,6})|([a-zA-Z][a-zA-Z0-9]{1,31}));")
_SPLIT_RUN = re.compile(r"([!?.]) (?:(?<!\. )(?=[!?](?!\S))|(?<=\. )(?=\.(?!\S)))")
_MENTION = re.compile(r"@(?<!\w@)\w+")

_PLACEHOLDERS = {"user": MENTION, "url": URL, "hashtag": HASHTAG}
_PLACEHOLDER = re.compile(r"<(user|url)>|#(user|url|hashtag)#", re.I)
_DOMAINS = r"(?:com|org|net|edu|gov)\b|(?:co|ly|be|me|gl|nl|it|uk|de|eu|tv)/"
_NOT_IN_URL = r'\s<>"\u2190-\u2bff\U0001f000-\U0001faff'
_URL_TAIL = rf"""[^{_NOT_IN_URL}]*[^{_NOT_IN_URL}.,:;!?')\]]"""
_URL = re.compile(
    rf"(?:https?://|\bwww\.)[\w.:@%-]*\w(?:[/?#]{_URL_TAIL}|/)?"
    rf"|(?<![\w@-])(?<![\w-]\.)(?:[a-z0-9-]{{1,63}}\.){{1,4}}(?:{_DOMAINS})"
    rf"(?:(?:(?<=/)|/){_URL_TAIL})?",
    re.I,
)
# Cues start with a literal character in each branch, which makes searching for them quick.
_LINK_CUE = re.compile(rf"://|\.(?:{_DOMAINS}|(?<=[wW]{{3}}\.))|<[uU]|#(?i:user|url|hashtag)#")


def clean_characters(texts: Iterable[str]) -> list[str]:
    """Settle the entities, Unicode forms, quotes and whitespace of each text, and no more."""
    return _clean_lines("".join([" ".join(text.split()) + "\n" for text in texts]))[:-1]


def _clean_lines(lines: str) -> list[str]:
    lines = _ENTITY.sub(_decode_entity, lines)
    for old in filter(lines.__contains__, _REPLACEMENTS):
        lines = lines.replace(old, _REPLACEMENTS[old])
    if lines.isascii():
        return lines.split("\n")
    # Pairs up surrogates, and replaces lone ones.
    lines = lines.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return [line if line.isascii() else _compose(line) for line in lines.split("\n")]


def _compose(chunk: str) -> str:
    if len(chunk) <= _NFC_PIECE:
        return unicodedata.normalize("NFC", chunk)
    return "".join([_compose(chunk[i : i + _NFC_PIECE]) for i in range(0, len(chunk), _NFC_PIECE)])


def normalize(texts: Sequence[str], language: Language) -> Chunks:
    """Return the chunks of the normalised texts."""
    raw = split_chunks(texts)
    table = _clean_lines(raw.lines)[:-1]
    rules, cued = _text_rules(language), []
    for index in _lines_with(rules.any_cue, table):
        if _LINK_CUE.search(table[index]):
            table[index] = _URL.sub(URL, _PLACEHOLDER.sub(_canonical_placeholder, table[index]))
        if rules.cue.search(f"\n{table[index]}\n"):
            cued.append(index)

    ids, segments = raw.ids, raw.segments
    if cued:
        is_cued = np.zeros(len(table), bool)
        is_cued[cued] = True
        rows = segments.count(is_cued.take(ids)).nonzero()[0]
        items, chosen = segments.take(rows)
        rewritten = split_chunks(list(map(rules.apply, join_chunks(table, ids[items], chosen))))
        ids, segments = _replace_rows(raw, rows, rewritten, len(table))
        table += rewritten.table()
    if cued or "" in table:
        table, ids, segments = _drop_unused(table, ids, segments)
    return Chunks(_MENTION.sub(MENTION, "\n".join([*table, ""])), ids, segments)


def _lines_with(cue: re.Pattern[str], table: list[str]) -> list[int]:
    """Return the lines in which a match starts."""
    lines = "\n".join(["", *table, ""])
    starts = [match.start() for match in cue.finditer(lines)]
    n_breaks = accumulate(map(lines.count, repeat("\n"), [1, *starts], starts))
    return list(dict.fromkeys(n_breaks))


def _replace_rows(
    old: Chunks, rows: np.ndarray, new: Chunks, first_id: int
) -> tuple[np.ndarray, Segments]:
    order = np.arange(len(old.segments))
    order[rows] = len(order) + np.arange(len(rows))
    items, segments = Segments(np.append(old.segments.sizes, new.segments.sizes)).take(order)
    return np.append(old.ids, new.ids + first_id).take(items), segments


def _drop_unused(
    table: list[str], ids: np.ndarray, segments: Segments
) -> tuple[list[str], np.ndarray, Segments]:
    """Drop the chunks that became empty, and those that no text has any more."""
    is_kept = np.zeros(len(table), bool)
    is_kept[ids] = True
    is_kept &= np.fromiter(map(bool, table), bool, len(table))
    remains, new_ids = is_kept.take(ids), is_kept.cumsum(dtype=np.int32) - 1
    kept = list(compress(table, is_kept.tolist()))
    return kept, new_ids.take(ids[remains]), Segments(segments.sizes - segments.count(~remains))


class _TextRules:
    """The rules that look across spaces: split contractions and runs, and irony tags."""

    def __init__(self, language: Language) -> None:
        grammar = grammar_of(language.code)
        hashtags, closers = (
            "|".join(tag[1:] for tag in language.removed_tags if tag[0] == sign) or "(?!)"
            for sign in "#/"
        )
        self.contraction = re.compile(grammar.split_contraction, re.I)
        self.tag = re.compile(
            rf"( ?)(?:#({hashtags})\b|\(/(?:{closers})\)|(?<![\w/])/(?:{closers})(?![\w/']))", re.I
        )
        self.remove_tag = partial(_remove_tag, word_tags=grammar.word_tags)
        self.tag_cue = re.compile(rf"#(?i:{hashtags})\b|/(?i:{closers})\b")
        self.cue = re.compile(
            rf" |'(?:(?=\n)|(?<=\n')|(?<=\n[nN]'))|{self.tag_cue.pattern}"
            r"|!(?<=\n!)\n|\?(?<=\n\?)\n|\.(?<=\n\.)\n"
        )
        self.any_cue = re.compile(f"{self.cue.pattern}|{_LINK_CUE.pattern}")

    def apply(self, text: str) -> str:
        text = " ".join(text.split())
        # The expressions are slow to search with, so each waits for a sign that it can match.
        if " '" in text or "' " in text or " n'" in text.lower():
            text = self.contraction.sub(lambda match: match[0].replace(" ", ""), text)
        if self.tag_cue.search(text):
            text = self.tag.sub(self.remove_tag, text)
        return _SPLIT_RUN.sub(r"\1", text)


_text_rules = lru_cache(maxsize=32)(_TextRules)


def _decode_entity(match: re.Match[str]) -> str:
    decimal, hexadecimal, name = match.groups()
    if name:
        decoded = html.entities.html5.get(f"{name};", match[0])
    else:
        code = int(decimal) if decimal else int(hexadecimal, 16)
        # An emoji is often escaped as two surrogates, which are paired up later.
        decoded = chr(code) if 0xD800 <= code <= 0xDFFF else html.unescape(match[0])
    return " " if decoded.isspace() else decoded


def _canonical_placeholder(match: re.Match[str]) -> str:
    placeholder = _PLACEHOLDERS[(match[1] or match[2]).lower()]
    before, after = match.string[match.start() - 1 : match.start()], _after(match)
    # Keep it a token of its own next to a word.
    left, right = (" " if side[:1].isalnum() else "" for side in (before, after))
    return left + placeholder + right


def _remove_tag(match: re.Match[str], word_tags: frozenset[str]) -> str:
    space, tag = match.groups("")
    after = _after(match)
    is_followed = after[:1] == " " and (after[1:].isalnum() or after[1:] in ("'", '"'))
    if tag.lower() in word_tags and is_followed:
        return f" {tag}"
    # Leave no trace, not even a space before a full stop.
    return "" if after[:1] in " .,!?;" else space


def _after(match: re.Match[str]) -> str:
    return match.string[match.end() : match.end() + 2]
