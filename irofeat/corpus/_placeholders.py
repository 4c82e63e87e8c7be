"""Handles, links and contact details, each replaced by one token that names nobody."""

import re

MENTION, URL, HASHTAG, EMAIL, PHONE = "@user", "<url>", "#hashtag", "<email>", "<phone>"
#: The placeholders that hide what stood there.
MASKS = frozenset([MENTION, URL, EMAIL, PHONE])

_BY_NAME = {"user": MENTION, "url": URL, "hashtag": HASHTAG, "email": EMAIL, "phone": PHONE}
_CORPUS_PLACEHOLDER = re.compile(r"<(user|url|email|phone)>|#(user|url|hashtag)#", re.I)

_PLAIN_HANDLE = re.compile(r"@(?<!\w@)\w+(?:@\w+)*")
# Scrapers glue these to the word before them.
_GLUED = re.compile(r"(?<=[^/\s])(?=pic\.twitter\.com/)|(?<=\b[RM]T)(?=@\w+(?![\w.]*\.\w))")
_IN_BRACKETS = re.compile(rf"<({URL}|{EMAIL})>")
_HOST = r"(?:[\w-]{1,63}\.){1,5}[a-z]{2,24}\b"
# Mastodon, Bluesky and Reddit. A lone full stop after a handle more often ends a sentence.
_LONG_HANDLE = re.compile(
    rf"(?<!\w)@[\w.-]{{1,64}}@{_HOST}"
    r"|(?<!\w)@(?:[\w-]{1,63}\.){1,4}(?:social|com|org|net|edu|gov|io|dev|app|nl|eu|uk)\b"
    r"|(?<![\w/])/?u/(?:[\w-]|\\_){3,20}(?![\w/-])",
    re.I,
)
_EMAIL = re.compile(rf"(?:mailto:)?(?<![\w+%-])\w(?:[\w+%'-]|\.(?!\.)){{0,63}}@{_HOST}", re.I)

_DOMAINS = r"(?:com|org|net|edu|gov|nl|uk)\b|(?:co|ly|be|me|gl|it|de|eu|tv|io)/"
_NOT_IN_URL = r'\s<>"()\[\]|*—\u2190-\u2bff\U0001f000-\U0001faff'
_URL_PART = rf"(?!\.\.|!!|\?\?)[^{_NOT_IN_URL}]|\([\w,%-]{{1,99}}\)"
_URL_TAIL = rf"(?:{_URL_PART})+(?<![.,:;!?'])"
_URL = re.compile(
    # A shortened link is only letters and digits, so whatever follows those is text again.
    r"(?:https?://|(?<![\w.]))(?:t\.co|pic\.twitter\.com|bit\.ly)/[a-z0-9]*(?:\?\w+=[\w=&#]*)?"
    rf"|(?:https?://|\bwww\.)[\w:@%-]+(?:\.[\w:@%-]+)*(?<=\w)(?:[/?#]{_URL_TAIL}|/)?"
    rf"|(?<![\w@-])(?<![\w-]\.)(?:[a-z0-9-]{{1,63}}\.){{1,4}}(?:{_DOMAINS})"
    rf"(?:(?:(?<=/)|/){_URL_TAIL})?"
    # What is left of a link in a text that was cut short.
    r"|\bhttps?:/{0,2}(?=\.\.|$)",
    re.I,
)
#: Matches in any chunk that :func:`replace_addresses` may change. Each branch starts with a
#: literal character, which makes searching quick.
ADDRESS_CUE = (
    rf":(?<=[pPsS]:)[/.\n]|\.(?:{_DOMAINS}|(?<=[wW]{{3}}\.))|<[uUE]|<PHONE|#(?i:user|url|hashtag)#"
    r"|@(?:(?<=\w@)|[\w-]+[.@]\w)|/(?<=[uU]/)"
)

_PHONE = re.compile(
    r"""(?<![\w$€£#@+])(?<!\d[.:-])(?:(?<!\d[,/])|(?<=\d{4}[,/]))(?:
        (?!\+\d{1,3}(?:\.000)+\b)                                 # not a gain of millions
        (?:\+|00)[1-9](?:[ ./()–-]{0,2}\d){7,13}                  # with a country code
      | (?!\d\d[./-]\d\d[./-](?:19|20)?\d\d(?:\s|$))              # not a date and a time
        \(?0[1-9](?:[ ./)–-]{0,3}\d){7,9}                         # with a national 0
      | (?:1[ .-])?\(?[2-9]\d\d\)?[ .-]{0,2}\d{3}[ .-]\d{4}       # North America
      | 3\d\d[ ./-](?:\d{6,7}|\d\d[ .]\d\d[ .]\d{3}               # Italian mobiles
                    |\d{3}[ .]\d\d[ .]\d\d|\d{4}[ .]\d{3})
      | 1?[2-9]\d{9}(?<!000) | [2-9]\d\d-\d{3}[1-9]               # but no round amount or range
    )(?:x\d{1,5})?(?![\w%]|[.:]\d|,\d{1,3}(?![\d-]))""",
    re.X | re.A,
)
#: Matches in some chunk of each phone number: one that starts with +1 or 01, or has three digits
#: and is not a lone year.
PHONE_CUE = "|".join(
    [
        r"\+[0-9]|0(?<=[\n(]0)[0-9]",
        *(rf"{digit}(?<![0-9]{digit})[0-9]{{2}}" for digit in "03456789"),
        *(
            rf"{century[0]}(?<![0-9].)(?!{century[1]}[0-9]{{2}}[^0-9\n]*\n)[0-9]{{2}}"
            for century in ("19", "20")
        ),
    ]
)


def replace_addresses(chunk: str) -> str:
    """Replace links, e-mail addresses, long handles and a corpus's own placeholders."""
    chunk = _GLUED.sub(" ", _CORPUS_PLACEHOLDER.sub(_canonical, chunk))
    if "@" in chunk or "u/" in chunk.lower():
        chunk = _EMAIL.sub(EMAIL, _LONG_HANDLE.sub(MENTION, chunk))
    return _IN_BRACKETS.sub(r"\1", _URL.sub(URL, chunk))


def replace_handles(text: str) -> str:
    return _PLAIN_HANDLE.sub(MENTION, text)


def replace_phones(text: str) -> str:
    return _PHONE.sub(PHONE, text)


def _canonical(match: re.Match[str]) -> str:
    before, after = (match.string[at : at + 1] for at in (match.start() - 1, match.end()))
    # Keep it a token of its own next to a word.
    left, right = (" " if side.isalnum() else "" for side in (before, after))
    return left + _BY_NAME[(match[1] or match[2]).lower()] + right
