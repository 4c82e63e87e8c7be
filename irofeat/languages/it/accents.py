"""People without accents on their keyboard write e' and perche' for è and perché."""

import re

#: Words that rightly end in an apostrophe.
TRUNCATED = ("po", "mo", "be", "va", "fa", "da", "di", "sta", "ca", "de", "to")

# These are no words without their accent, so their apostrophe never closes a quotation.
_SURELY_ACCENTED = {"e", "perche", "piu", "gia", "puo", "cosi", "pero", "cioe", "sara"}
_GRAVE = str.maketrans("aeiouAEIOU", "àèìòùÀÈÌÒÙ")
_ACUTE = str.maketrans("eE", "éÉ")
_APOSTROPHE = re.compile(r"(?<![^\W_])([^\W_]*)'(?=([^\W_]?))")


def restore_accents(text: str) -> str:
    """Turn a final apostrophe into an accent, unless it closes a quotation: ``'ti amo'``."""
    in_quotation = False

    def replace(match: re.Match[str]) -> str:
        nonlocal in_quotation
        word, is_joined = match[1].lower(), bool(match[2])
        if word in _SURELY_ACCENTED:
            return _accented(match[1]) + (" " if is_joined else "")
        if is_joined:
            # An opening mark, or else an elision or a shortened year: l'amico, il '68.
            in_quotation |= not word and match[2].isalpha()
        elif word not in TRUNCATED:
            was_quoted, in_quotation = in_quotation, False
            if not was_quoted and word.endswith(tuple("aeiou")):
                return _accented(match[1])
        return match[0]

    return _APOSTROPHE.sub(replace, text) if "'" in text else text


def _accented(word: str) -> str:
    is_closed = word.lower().endswith(("che", "tre")) or word.lower() in ("ne", "se")
    return word[:-1] + word[-1].translate(_ACUTE if is_closed else _GRAVE)
