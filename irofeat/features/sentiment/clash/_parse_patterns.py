"""The five patterns of Maladry et al. (2023), section 7, on spaCy's parse and entities.

English pipelines label relations in the ClearNLP style, and the others by Universal Dependencies.
"""

import numpy as np

from irofeat.arrays import one_of
from irofeat.corpus import Corpus
from irofeat.features.sentiment.clash._targets import TargetFinder, TargetTokens
from irofeat.languages import Pos

_SUBJECTS = {"nsubj", "nsubjpass"}
_OBJECTS = {"obj", "dobj"}
_COMPLEMENTS = {"iobj", "dative", "obl", "prep", "agent", "prt", "advmod"}
# Which of the two is the head differs: "in" above "rain", but "regen" above "in".
_ADPOSITIONS_AND_THEIR_NOUNS = {"pobj", "case"}


def noun_groups(corpus: Corpus) -> TargetTokens:
    """Each noun with the nouns and adjectives among its children and grandchildren."""
    is_noun = one_of(corpus.pos, Pos.NOUN, Pos.PROPN)
    is_member = is_noun | (corpus.pos == Pos.ADJ)
    return _families(corpus, is_noun, is_member, is_member)


def named_entities(corpus: Corpus) -> TargetTokens:
    tokens = corpus.entities.types.nonzero()[0]
    return tokens, corpus.entities.starts[tokens].cumsum()


def subject_verb_objects(corpus: Corpus) -> TargetTokens:
    """Each verb that has a subject before it and an object after it, with those two."""
    heads, places = corpus.heads, np.arange(len(corpus.heads))
    subjects = _related_as(corpus, _SUBJECTS) & (places < heads)
    objects = _related_as(corpus, _OBJECTS) & (places > heads)
    has_both = np.isin(places, heads[subjects]) & np.isin(places, heads[objects])
    return _families(corpus, has_both & (corpus.pos == Pos.VERB), subjects | objects)


def verb_patterns(corpus: Corpus) -> TargetTokens:
    """Each verb with its subject, objects, adverbs, and adpositions with their nouns."""
    children = _related_as(corpus, _SUBJECTS | _OBJECTS | _COMPLEMENTS)
    grandchildren = _related_as(corpus, _ADPOSITIONS_AND_THEIR_NOUNS) & children[corpus.heads]
    return _families(corpus, corpus.pos == Pos.VERB, children, grandchildren)


def verb_phrases(corpus: Corpus) -> TargetTokens:
    """Each verb with its children, punctuation aside."""
    return _families(corpus, corpus.pos == Pos.VERB, corpus.pos != Pos.PUNCT)


PARSE_PATTERNS: dict[str, TargetFinder] = {
    "noun_group": noun_groups,
    "named_entity": named_entities,
    "svo": subject_verb_objects,
    "verb_pattern": verb_patterns,
    "verb_phrase": verb_phrases,
}


def _related_as(corpus: Corpus, relations: set[str]) -> np.ndarray:
    """Mark the tokens with one of these relations to their head, or a subtype of one."""
    table, ids = corpus.relations
    return np.array([not relations.isdisjoint(name.split(":")) for name in table]).take(ids)


def _families(corpus: Corpus, is_top: np.ndarray, *generations: np.ndarray) -> TargetTokens:
    """Group each marked token with its marked children, its marked grandchildren, and so on."""
    tops = is_top.nonzero()[0]
    members, labels = [tops], [tops]
    ancestors = corpus.heads
    for is_member in generations:
        members.append((is_member & is_top[ancestors]).nonzero()[0])
        labels.append(ancestors[members[-1]])
        ancestors = corpus.heads[ancestors]
    return np.concatenate(members), np.concatenate(labels)
