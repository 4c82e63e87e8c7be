"""What irofeat knows about each language, one module a language."""

from irofeat.corpus.languages._dutch import DUTCH
from irofeat.corpus.languages._english import ENGLISH
from irofeat.corpus.languages._grammar import Grammar
from irofeat.corpus.languages._italian import ITALIAN

GRAMMARS = {"en": ENGLISH, "nl": DUTCH, "it": ITALIAN}


def grammar_of(code: str) -> Grammar:
    if code not in GRAMMARS:
        raise ValueError(
            f"irofeat has no word lists for lang={code!r}. Use one of "
            f"{', '.join(map(repr, GRAMMARS))}, or features that need none, such as NgramFeatures."
        )
    return GRAMMARS[code]
