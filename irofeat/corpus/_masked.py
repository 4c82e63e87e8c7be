"""Swear words with some letters masked: *sh\\*t*, *f\\*\\*\\**, *b!tch*."""

import re

from irofeat.languages import grammar_of

_MARKS = "*!@#$%"
_MARK = f"[{re.escape(_MARKS)}]"
MASK = re.compile(f"{_MARK}+")


def masked_word_pattern(code: str) -> str:
    """Return a regular expression for a token that opens and ends as some swear word does."""
    if not (words := grammar_of(code).swear_words):
        return "(?!)"
    openings = _any_of({word[:cut] for word in words for cut in range(1, min(len(word), 8))})
    endings = _any_of({word[cut:] for word in words for cut in range(2, len(word))})
    # A star at either end is Markdown, unless there are several at the end alone.
    return rf"""(?<![*\w])(?=\p{{L}}{{1,7}}+{_MARK})(?i:{openings})
        (?: (?:\*++\p{{L}}{{1,7}}(?=\*))?{_MARK}{{1,9}}+(?i:{endings})(?![*\w])
          | \*{{2,9}}+(?!\w) )"""


def _any_of(words: set[str]) -> str:
    return "|".join(sorted(words))


def unmask(form: str, code: str) -> list[str]:
    """Return the first swear word that fits: letter for letter, or else with any number masked."""
    exact = "".join("." if letter in _MARKS else re.escape(letter) for letter in form)
    loose = ".+".join(map(re.escape, MASK.split(form)))
    for pattern in (exact, loose):
        if word := next(filter(re.compile(pattern).fullmatch, grammar_of(code).swear_words), None):
            return [word]
    return []
