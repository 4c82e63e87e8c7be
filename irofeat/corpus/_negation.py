"""Which words negate, and how far that reaches."""

from functools import lru_cache

import numpy as np

from irofeat.arrays import Segments, one_of, take_strings
from irofeat.corpus._constructions import find_constructions, without_marks
from irofeat.corpus._language import Language
from irofeat.corpus._spellings import Spellings
from irofeat.corpus._tags import Kind
from irofeat.languages import WORD_CLASSES, grammar_of
lazy from irofeat.corpus._corpus import Corpus

NEGATION_REACH = 3
_ARTICLES = [WORD_CLASSES[name] for name in ("DET", "DET_PRON", "DET_CLITIC", "POSSESSIVE")]


def negating_types(spellings: Spellings, language: Language) -> np.ndarray:
    """Mark the types that are a negation word, also if flooded or stressed: *neverrr*, *géén*."""
    words = _with_doubled_ends(language.negation_words)
    marked = spellings.vocabulary.among(words)
    if plainer := take_strings(spellings.table, spellings.plainer_ids):
        marked[spellings.plainer_types[[word in words for word in plainer]]] = True
    return marked


@lru_cache(maxsize=32)
def _with_doubled_ends(words: frozenset[str]) -> frozenset[str]:
    """Add "nott" and "neverr", which are too short a run to count as flooding."""
    return words | {word + word[-1] for word in words}


def negation_scope(
    texts: Segments, negations: np.ndarray, barriers: np.ndarray, is_light: np.ndarray | None = None
) -> np.ndarray:
    """Give the few items after each negation its place, up to a barrier or their segment's end.

    The other items get -1. Light items use up none of the reach, unless there are many.
    """
    negators = np.full(len(negations), -1, np.int32)
    origins = front = negations.nonzero()[0]
    left = np.full(len(front), NEGATION_REACH)
    for _ in range(2 * NEGATION_REACH):
        following = np.minimum(front + 1, len(negations) - 1)
        goes_on = (left > 0) & (following > front) & (texts.position[following] > 0)
        goes_on &= ~barriers[following]
        if not goes_on.any():
            break
        origins = origins[goes_on]
        front = following[goes_on]
        left = left[goes_on] - (1 if is_light is None else ~is_light[front])
        negators[front] = np.maximum(negators[front], origins)
    return negators


def denying_tokens(corpus: Corpus) -> np.ndarray:
    """Mark the negations outside idioms, and phrases such as *far from*."""
    grammar = grammar_of(corpus.language.code)
    denies = corpus.is_negation.copy()
    # Negations of one's own replace all built-in ways to deny.
    if corpus.language.negations is None:
        denies[find_constructions(corpus, grammar.denials).tokens] = True
    if denies.any():
        denies[find_constructions(corpus, grammar.negation_idioms).tokens] = False
    return denies


def find_negators(corpus: Corpus) -> np.ndarray:
    """Give each token the place of the one that denies it, or -1."""
    negators = np.full(len(corpus.type_ids), -1, np.int32)
    if not corpus.denies.any():
        return negators
    far = find_constructions(corpus, grammar_of(corpus.language.code).denied_phrases)
    negators[far.tokens] = far.spans.spread(np.where(corpus.denies[far.negators], far.negators, -1))
    tokens, origins = _within_reach(corpus)
    negators[tokens] = origins
    return negators


def are_superlatives(corpus: Corpus, tokens: np.ndarray) -> np.ndarray:
    """Mark those of some tokens that are a superlative, or a part of one: *the most boring*."""
    types, grammar = corpus.vocabulary, grammar_of(corpus.language.code)
    endings = grammar.superlative_endings
    if not endings or not len(tokens):
        return np.zeros(len(tokens), bool)
    own, previous, earlier = corpus.type_ids.take(tokens - np.arange(3)[:, None], mode="clip")
    position = corpus.lines.position[tokens]
    is_article = one_of(corpus.spellings.morphology[0], *_ARTICLES)
    is_adverb = types.among(grammar.superlative_adverbs)
    follows_article = is_article[previous] & (position > 0)
    follows_both = is_adverb[previous] & is_article[earlier] & (position > 1)
    table, lemma_ids = corpus.spellings.lemmas
    has_ending, lemma_has_ending = (
        np.array([word.endswith(endings) for word in words])
        for words in (take_strings(types.forms, own), take_strings(table, lemma_ids[own]))
    )
    # The ending of "honest" is part of its lemma.
    return follows_both | follows_article & (is_adverb[own] | has_ending & ~lemma_has_ending)


def _within_reach(corpus: Corpus) -> tuple[np.ndarray, np.ndarray]:
    """Return the tokens that closely follow a denial, and the last token of that denial."""
    types, grammar = corpus.vocabulary, grammar_of(corpus.language.code)
    tokens, lines = without_marks(corpus, corpus.lines.count(corpus.denies).nonzero()[0])
    type_ids, denies = corpus.type_ids[tokens], corpus.denies[tokens]
    kinds = types.kinds[type_ids]
    barriers = corpus.ends_clause[tokens] | one_of(kinds, Kind.URL, Kind.EMOJI, Kind.EMOTICON)
    # A hashtag is an aside, as in "not again #happy", unless it is what is denied: "not #happy".
    barriers |= (kinds == Kind.HASHTAG) & ~lines.shift(denies, 1)
    barriers[1:] |= types.among(grammar.negation_absorbers, type_ids)[:-1]
    origins = negation_scope(lines, denies, barriers, types.among(grammar.light_words, type_ids))
    reached = (origins >= 0).nonzero()[0]
    return tokens[reached], tokens[origins[reached]]
