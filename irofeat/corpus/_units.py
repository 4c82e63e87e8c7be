"""The strings that can stand for a token in an n-gram."""

from collections.abc import Callable

from irofeat.corpus._corpus import Corpus
from irofeat.corpus._tags import Pos, Strings
from irofeat.corpus.languages import grammar_of

_SNOWBALL_NAMES = {"en": "english", "nl": "dutch", "it": "italian"}


def _stems(corpus: Corpus) -> Strings:
    # NLTK takes a second to import.
    from nltk.stem.snowball import SnowballStemmer

    grammar_of(corpus.language.code)
    stem = SnowballStemmer(_SNOWBALL_NAMES[corpus.language.code]).stem
    return Strings(corpus.vocabulary.map_words(stem), corpus.type_ids)


UNITS: dict[str, Callable[[Corpus], Strings]] = {
    "form": lambda corpus: corpus.forms,
    "lemma": lambda corpus: corpus.lemmas,
    "stem": _stems,
    "pos": lambda corpus: Strings(list(Pos.NAMES), corpus.pos),
}


def tokens_as(corpus: Corpus, unit: str) -> Strings:
    return UNITS[unit](corpus)
