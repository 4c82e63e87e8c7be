"""People without accents on their keyboard write e' and perche' for è and perché."""

import re
from collections.abc import Callable

#: Words that rightly end in an apostrophe.
TRUNCATED = ("po", "mo", "be", "va", "fa", "da", "di", "sta", "ca", "de", "to")

# These seldom end a quotation without their accent.
_SURELY_ACCENTED = {"e", "perche", "piu", "gia", "puo", "cosi", "pero", "cioe", "sara", "verita"}
# Nouns of quality and futures, of which the word lists lack many.
_ACCENTED_ENDING = re.compile(r"(?:..ità|.[ei]r[àò])$")
_GRAVE = str.maketrans("aeiouAEIOU", "àèìòùÀÈÌÒÙ")
_ACUTE = str.maketrans("eE", "éÉ")
_APOSTROPHE = re.compile(r"(?<![\w#@])([\w#@]*)'(?=(\S?))")


def restore_accents(text: str, is_word: Callable[[str], bool]) -> str:
    """Turn a final apostrophe into an accent, if that makes a word and closes no quotation."""
    in_quotation = False

    def replace(match: re.Match[str]) -> str:
        nonlocal in_quotation
        word, is_joined = match[1].lower(), match[2].isalnum()
        if word in _SURELY_ACCENTED:
            return _accented(match[1]) + (" " if is_joined else "")
        if not word:
            # It opens a quotation or closes one, unless it shortens a year: nel '68.
            is_year = re.match(r"\d\d\b", text[match.end() : match.end() + 3])
            in_quotation = in_quotation if is_year else is_joined or match[2] in ("#", "@")
        elif not is_joined and word not in TRUNCATED:
            accented = _accented(word)
            exists = word.isalpha() and (is_word(accented) or _ACCENTED_ENDING.search(accented))
            if accented != word and exists and not (in_quotation and is_word(word)):
                return _accented(match[1])
            in_quotation = False
        return match[0]

    return _APOSTROPHE.sub(replace, text) if "'" in text else text


def _accented(word: str) -> str:
    is_closed = word.lower().endswith(("che", "tre")) or word.lower() in ("ne", "se")
    return word[:-1] + word[-1].translate(_ACUTE if is_closed else _GRAVE)
