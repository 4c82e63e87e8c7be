"""One spelling for what people, keyboards and corpora write in many ways."""

import html
import html.entities
import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from irofeat.corpus._language import Language
from irofeat.corpus.languages import GRAMMARS

MENTION, URL, HASHTAG = "@user", "<url>", "#hashtag"

_REPLACEMENTS = {
    **dict.fromkeys("‘’‚‛ʼ´", "'"),
    **dict.fromkeys("“”„‟«»", '"'),
    # Variation selectors, and marks that only steer line breaks or direction.
    **dict.fromkeys([*map(chr, range(0xFE00, 0xFE10)), *"\xad\u200e\u200f\u2060\ufeff"], ""),
    "\u200b": " ",
    "…": "...",
    "‼": "!!",
    "⁉": "!?",
}
_REPLACEABLE = re.compile(f"[{''.join(_REPLACEMENTS)}]")
_SURROGATE = re.compile("[\ud800-\udfff]")
# The semicolon is required: html.unescape alone would turn "this&nothing" into "this¬hing".
_ENTITY = re.compile(r"&(?:#([0-9]{1,7})|#[xX]([0-9a-fA-F]{1,6})|([a-zA-Z][a-zA-Z0-9]{1,31}));")

_PLACEHOLDERS = {"user": MENTION, "url": URL, "hashtag": HASHTAG}
_PLACEHOLDER = re.compile(r"<(user|url)>|#(user|url|hashtag)#", re.I)
_MENTION = re.compile(r"@(?<!\w@)\w+")
_DOMAINS = r"(?:com|org|net|edu|gov)\b|(?:co|ly|be|me|gl|nl|it|uk|de|eu|tv)/"
_DOMAIN = re.compile(rf"\.(?:{_DOMAINS}|(?<=[wW]{{3}}\.)\w)")
_URL_TAIL = r"""[^\s<>"]*[^\s<>".,:;!?')\]]"""
_URL = re.compile(
    rf"(?:https?://|\bwww\.){_URL_TAIL}"
    rf"|(?<![\w@-])(?<![\w-]\.)(?:[a-z0-9-]{{1,63}}\.){{1,4}}(?:{_DOMAINS})"
    rf"(?:(?:(?<=/)|/){_URL_TAIL})?",
    re.I,
)


def clean_characters(text: str) -> str:
    """Settle entities, Unicode forms, quotes and whitespace."""
    if "&" in text:
        text = _ENTITY.sub(_decode_entity, text)
    if not text.isascii():
        text = _REPLACEABLE.sub(lambda match: _REPLACEMENTS[match[0]], text)
        text = unicodedata.normalize("NFC", text)
    # Only the space is both whitespace and printable, so most texts skip the split.
    if not text.isprintable():
        if _SURROGATE.search(text):
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    elif "  " not in text:
        return text.strip()
    return " ".join(text.split())


def _decode_entity(match: re.Match[str]) -> str:
    decimal, hexadecimal, name = match.groups()
    if name:
        return html.entities.html5.get(f"{name};", match[0])
    code = int(decimal) if decimal else int(hexadecimal, 16)
    # An emoji is often escaped as two surrogates, which are paired up later.
    return chr(code) if 0xD800 <= code <= 0xDFFF else html.unescape(match[0])


@lru_cache(maxsize=32)
def normalizer(language: Language) -> Callable[[str], str]:
    """Return the function that normalises one text of this language."""
    grammar = GRAMMARS.get(language.code)
    rejoin = re.compile(grammar.split_contraction, re.I).sub if grammar else None
    hashtags = "|".join(tag[1:] for tag in language.irony_tags if tag[0] == "#") or "(?!)"
    closers = tuple(tag for tag in language.irony_tags if tag[0] == "/")
    closing_tag = re.compile(rf"(?<![\w/])(?:{'|'.join(closers) or '(?!)'})[.!]?$", re.I)
    # Starts with a literal, so that it is quick on the many texts that have nothing to remove.
    has_tag = re.compile(rf"#(?i:{hashtags}|user|url|hashtag)\b").search
    irony_tag = re.compile(rf"( ?)#({hashtags})\b", re.I)

    def normalize(text: str) -> str:
        text = clean_characters(text)
        tagged = "#" in text and has_tag(text)
        if tagged or "<" in text:
            text = _PLACEHOLDER.sub(_canonical_placeholder, text)
        if "://" in text or ("." in text and _DOMAIN.search(text)):
            text = _URL.sub(URL, text)
        if "@" in text:
            text = _MENTION.sub(MENTION, text)
        if rejoin and "'" in text and (" '" in text or "' " in text or " n'" in text):
            text = rejoin(lambda match: match[0].replace(" ", ""), text)
        if tagged:
            text = irony_tag.sub(_remove_tag, text).strip()
        if "/" in text:
            text = closing_tag.sub("", text).rstrip()
        return text

    return normalize


def _canonical_placeholder(match: re.Match[str]) -> str:
    placeholder = _PLACEHOLDERS[(match[1] or match[2]).lower()]
    before, after = match.string[match.start() - 1 : match.start()], _after(match)
    # Keep it a token of its own next to a word.
    return " " * before.isalnum() + placeholder + " " * after[:1].isalnum()


def _remove_tag(match: re.Match[str]) -> str:
    space, tag = match.groups()
    after = _after(match)
    if tag.lower() == "not" and after[:1] == " " and after[1:].isalpha():
        return f" {tag}"
    # Leave no trace, not even a space before a full stop.
    return "" if after[:1] in " .,!?;" else space


def _after(match: re.Match[str]) -> str:
    return match.string[match.end() : match.end() + 2]
