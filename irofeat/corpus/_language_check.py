"""Refusing texts that are plainly not in the language whose word lists would read them."""

import numpy as np

from irofeat.corpus._tags import Kind
from irofeat.languages import NEIGHBOURS, PROFILES
lazy from irofeat.corpus._corpus import Corpus

# Fewer texts or words say too little, and more only cost time.
_MIN_TEXTS, _MIN_WORDS, _MAX_TEXTS = 20, 200, 1000
# Words that only the other language has must be this share of all, and this many times as common
# as those that only the stated one has. A template that repeats a few of them proves nothing.
_MIN_SHARE, _MIN_LEAD, _MIN_DISTINCT = 0.1, 3, 8
_FIRST_GREEK = 0x370


def wrong_language(corpus: Corpus) -> str | None:
    """Return what is wrong, if another language's function words far outnumber its own."""
    code, vocabulary = corpus.language.code, corpus.vocabulary
    if code not in PROFILES or len(corpus) < _MIN_TEXTS or not corpus.language.verify:
        return None
    tokens, _ = corpus.segments.take(np.arange(0, len(corpus), -(-len(corpus) // _MAX_TEXTS)))
    types, counts = np.unique(corpus.type_ids[tokens], return_counts=True)
    counts *= vocabulary.kinds[types] == Kind.WORD
    if counts.sum() < _MIN_WORDS:
        return None
    is_own = vocabulary.among(PROFILES[code].grammar.all_function_words(), types)
    rivals = {
        f"look {profile.name}: pass lang={other!r}": vocabulary.among(
            profile.grammar.all_function_words(), types
        )
        for other, profile in PROFILES.items()
    }
    for (other, name), words in NEIGHBOURS.items():
        advice = f"look {name}: pass lang={other!r}, for the features that need no word lists"
        rivals[advice] = vocabulary.among(set(words.split()), types)
    rivals["are in another script: set lang to their language"] = (
        vocabulary.initials[types] >= _FIRST_GREEK
    )
    finding, is_theirs = max(rivals.items(), key=lambda rival: counts[rival[1]].sum())
    theirs, ours = counts[is_theirs & ~is_own], counts[is_own & ~is_theirs]
    if len(theirs) < _MIN_DISTINCT or theirs.sum() < max(
        _MIN_SHARE * counts.sum(), _MIN_LEAD * ours.sum()
    ):
        return None
    return (
        f"lang is {code!r}, but the texts {finding}. To read them as {PROFILES[code].name} all "
        f"the same, pass lang=Language({code!r}, verify=False)."
    )
