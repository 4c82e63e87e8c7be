"""The strings that can stand for a token in an n-gram. An empty string is never counted."""

from collections.abc import Callable

import numpy as np
lazy from nltk.stem.snowball import SnowballStemmer

from irofeat.arrays import Strings, take_strings
from irofeat.corpus import Corpus, Kind
from irofeat.languages import Pos, profile_of
from irofeat.lexicons import default_lexicons, token_polarity

_KIND_NAMES = "SYMBOL x 0 HASHTAG MENTION URL EMOJI EMOTICON PUNCTUATION CONTACT".split()
_MIN_POLARITY = 0.1
_EDGE_TOKENS = 2


def _stems(corpus: Corpus) -> Strings:
    profile = profile_of(corpus.language.code)
    stem = SnowballStemmer(profile.require("stemmer", "Use unit='lemma'.")).stem
    spellings = corpus.spellings
    stems = list(map(stem, take_strings(spellings.table, spellings.words)))
    table, ids = spellings.replace(spellings.words, stems)
    return Strings(table, corpus.per_token(ids))


def _outline(corpus: Corpus, names: list[str], word_ids: np.ndarray) -> Strings:
    """Name words as given, punctuation as it is, and any other token by its kind."""
    types = corpus.vocabulary
    marks = (types.kinds == Kind.PUNCTUATION).nonzero()[0]
    by_type = types.kinds.astype(np.int32)
    by_type[marks] = len(_KIND_NAMES) + np.arange(len(marks))
    table = [*_KIND_NAMES, *(types.types[index] for index in marks.tolist())]
    ids = np.where(
        corpus.kinds == Kind.WORD, word_ids + np.int32(len(table)), corpus.per_token(by_type)
    )
    return Strings([*table, *names], ids)


def _shapes(corpus: Corpus) -> Strings:
    types = corpus.vocabulary
    case = types.is_capitalized + types.is_capitals * np.int8(2)
    return _outline(corpus, ["x", "Xx", "XX"], corpus.per_token(case))


def _polar_tags(corpus: Corpus) -> Strings:
    lexicons = default_lexicons(corpus.language)
    polarity = token_polarity({str(place): item for place, item in enumerate(lexicons)}, corpus)
    table, ids = _outline(corpus, list(Pos.NAMES), corpus.pos)
    signs = (polarity > _MIN_POLARITY) + (polarity < -_MIN_POLARITY) * np.int8(2)
    return Strings([name + sign for name in table for sign in ("", "+", "-")], ids * 3 + signs)


def _edges(corpus: Corpus) -> Strings:
    texts = corpus.segments
    lemmas, lemma_ids = corpus.lemmas if corpus.language.has_lemmas else corpus.forms
    # Replies open with the names of those replied to.
    is_content = corpus.kinds != Kind.MENTION
    is_first = is_content & (texts.running_count(is_content) <= _EDGE_TOKENS)
    is_last = ~is_first & (texts.spread(texts.sizes) - texts.position <= _EDGE_TOKENS)
    table, ids = [""], np.zeros(len(lemma_ids), np.int32)
    for pattern, tokens in (("{} …", is_first), ("… {}", is_last)):
        distinct, inverse = np.unique(lemma_ids[tokens], return_inverse=True)
        ids[tokens] = inverse + len(table)
        table += [pattern.format(lemmas[index]) for index in distinct.tolist()]
    return Strings(table, ids)


UNITS: dict[str, Callable[[Corpus], Strings]] = {
    "form": lambda corpus: corpus.forms,
    "lemma": lambda corpus: corpus.lemmas,
    "stem": _stems,
    "pos": lambda corpus: Strings(list(Pos.NAMES), corpus.pos),
    "polarity": _polar_tags,
    "shape": _shapes,
    "edge": _edges,
}
