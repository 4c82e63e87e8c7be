"""The default annotation engine: a word's class from the lists, then one table look-up.

Pattern's own context rules are not used. They run token by token, and they retag words to
classes that those words never have.
"""

from functools import cache

import numpy as np

from irofeat.arrays import Segments, one_of
from irofeat.corpus._spellings import Spellings
from irofeat.corpus._tags import Morphology
from irofeat.languages import FINE_CLASSES, WORD_CLASSES, Pos, Tense, grammar_of

_POS_OF_CLASS = np.array(
    [WORD_CLASSES[FINE_CLASSES.get(name, name)] for name in WORD_CLASSES], np.int8
)


@cache
def _rule_table(code: str) -> np.ndarray:
    """Return the final class for each (previous, current, next) triple of classes."""
    everything = list(range(len(WORD_CLASSES)))
    table = np.empty((len(WORD_CLASSES),) * 3, np.int8)
    table[:] = np.array(everything)[:, None]
    for rule in grammar_of(code).rules:
        sides = (rule.after, rule.current, rule.before)
        axes = [[WORD_CLASSES[name] for name in side.split()] or everything for side in sides]
        table[np.ix_(*axes)] = WORD_CLASSES[rule.becomes]
    return table


def tag_by_word_lists(
    spellings: Spellings, type_ids: np.ndarray, texts: Segments, nouns: np.ndarray
) -> Morphology:
    """Give each token its tag, tense and person. ``nouns`` are known to be such."""
    vocabulary = spellings.vocabulary
    classes, tense, person = spellings.morphology.take(type_ids, axis=1)
    classes[nouns] = Pos.NOUN

    previous = texts.shift(classes, 1, WORD_CLASSES["EDGE"])
    following = texts.shift(classes, -1, WORD_CLASSES["EDGE"])
    triples = (previous * np.int32(len(WORD_CLASSES)) + classes) * len(WORD_CLASSES) + following
    classes = _rule_table(vocabulary.code).take(triples)
    pos = _POS_OF_CLASS.take(classes)

    inside_sentence = ~one_of(previous, WORD_CLASSES["EDGE"], Pos.PUNCT, Pos.X)
    pos[(pos == Pos.NOUN) & inside_sentence & vocabulary.is_capitalized.take(type_ids)] = Pos.PROPN
    inflects = one_of(pos, Pos.VERB, Pos.AUX, Pos.PRON, Pos.DET) & (
        classes != WORD_CLASSES["INFINITIVE"]
    )
    tense *= inflects
    tense[classes == WORD_CLASSES["FINITE"]] = Tense.PRESENT
    return Morphology(pos, tense, person * inflects)
