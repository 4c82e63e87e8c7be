"""The default annotation engine: a word's class from Pattern's lists, then one table look-up.

Pattern's own context rules are not used. They run token by token, and they retag words to
classes that those words never have.
"""

from functools import cache
from itertools import chain

import numpy as np

from irofeat.corpus._dictionary import load_dictionary
from irofeat.corpus._segments import Segments
from irofeat.corpus._tags import POS_OF_KIND, Morphology, Pos, Tense, one_of
from irofeat.corpus._vocabulary import Vocabulary
from irofeat.corpus.languages import grammar_of

#: Classes finer than a tag, each with the tag that it gets unless a rule says otherwise.
FINE_CLASSES = {
    "EDGE": "X",  # before the first token of a text and after its last
    "SUBJECT": "PRON",
    "CLITIC": "PRON",
    "POSSESSIVE": "PRON",
    "PRON_MODAL": "PRON",
    "DET_PRON": "PRON",
    "DET_CLITIC": "DET",
    "MODAL": "AUX",
    "TO": "ADP",
    "ADP_VERB": "ADP",
    "NOUN_VERB": "NOUN",
    "VERB_AUX": "VERB",
    "PAST": "VERB",
    "GERUND": "VERB",  # any verb form without a tense
    "INFINITIVE": "VERB",  # a rule's verdict: no tense here
    "FINITE": "VERB",  # a rule's verdict: present tense here
}
_CLASSES = {name: index for index, name in enumerate([*Pos.NAMES, *FINE_CLASSES])}
_POS_OF_CLASS = np.array([_CLASSES[FINE_CLASSES.get(name, name)] for name in _CLASSES], np.int8)


@cache
def _rule_table(code: str) -> np.ndarray:
    """Return the final class for each (previous, current, next) triple of classes."""
    everything = list(range(len(_CLASSES)))
    table = np.empty((len(_CLASSES),) * 3, np.int8)
    table[:] = np.array(everything)[:, None]
    for rule in grammar_of(code).rules:
        sides = (rule.after, rule.current, rule.before)
        axes = [[_CLASSES[name] for name in side.split()] or everything for side in sides]
        table[np.ix_(*axes)] = _CLASSES[rule.becomes]
    return table


def tag(vocabulary: Vocabulary, type_ids: np.ndarray, texts: Segments) -> Morphology:
    """Give each token its tag, tense and person."""
    words, forms, form_ids = vocabulary.words
    entries = map(load_dictionary(vocabulary.code).entry, forms)
    cells = chain.from_iterable((_CLASSES[name], *rest) for name, *rest in entries)
    by_type = np.zeros((3, len(vocabulary)), np.int8)
    by_type[0] = POS_OF_KIND.take(vocabulary.kinds)
    by_type[:, words] = np.fromiter(cells, np.int8).reshape(-1, 3)[form_ids].T
    classes, tense, person = by_type.take(type_ids, axis=1)

    previous = texts.shift(classes, 1, _CLASSES["EDGE"])
    following = texts.shift(classes, -1, _CLASSES["EDGE"])
    triples = (previous * np.int32(len(_CLASSES)) + classes) * len(_CLASSES) + following
    classes = _rule_table(vocabulary.code).take(triples)
    pos = _POS_OF_CLASS.take(classes)

    inside_sentence = ~one_of(previous, _CLASSES["EDGE"], Pos.PUNCT, Pos.X)
    pos[(pos == Pos.NOUN) & inside_sentence & vocabulary.is_capitalized.take(type_ids)] = Pos.PROPN
    inflects = one_of(pos, Pos.VERB, Pos.AUX, Pos.PRON, Pos.DET) & (
        classes != _CLASSES["INFINITIVE"]
    )
    tense *= inflects
    tense[classes == _CLASSES["FINITE"]] = Tense.PRESENT
    return Morphology(pos, tense, person * inflects)
