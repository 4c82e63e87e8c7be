"""The signs that praise is, or is not, about something unwelcome, and what each is worth.

The weights are those of a logistic regression on model-labelled pairs from real texts.
benchmarks/accuracy/clash_weights.py fits them.
"""

from collections.abc import Mapping
from functools import cache

import numpy as np
import pandas as pd
from scipy.special import expit

from irofeat.arrays import one_of
from irofeat.corpus import Kind
from irofeat.features._spans import Spans
from irofeat.features.sentiment.clash._pairs import Pairs
from irofeat.features.sentiment.clash._reading import Reading
from irofeat.languages import Pos, language_file

WEIGHTS_FILE = "clash_weights.tsv"
_MAX_TOKENS_OF_THING = 3
_SHORT_SENTENCE_TOKENS = 20
_SHORT_TEXT_TOKENS = 30
# A few words do not set a text's mood, so this many neutral ones are counted in.
_NEUTRAL_WORDS = 3

type Cues = dict[str, np.ndarray]


def read_cues(reading: Reading, pairs: Pairs) -> Cues:
    """Return each cue's value for each pair."""
    return {
        "pair": np.ones(len(pairs.targets.starts)),
        **_of_praise(reading, pairs),
        **_of_target(reading, pairs),
        **_of_link(reading, pairs),
        **_of_sentence(reading, pairs),
        **_of_text(reading, pairs),
    }


def probability(cues: Mapping[str, np.ndarray]) -> np.ndarray:
    """Return how likely it is that each pair's praise is about something unwelcome."""
    return expit(sum(weight * cues[name] for name, weight in cue_weights().items()))


@cache
def cue_weights() -> dict[str, float]:
    return pd.read_csv(language_file(WEIGHTS_FILE), sep="\t", index_col="cue")["weight"].to_dict()


def _of_praise(reading: Reading, pairs: Pairs) -> Cues:
    corpus = reading.corpus
    praise = pairs.evaluations
    clause = Spans.around(praise.starts, corpus.clauses)
    sentence = Spans.around(praise.starts, reading.sentences)
    text = Spans.around(praise.starts, corpus.segments)
    has_occasion = reading.modifiers.follows("occasions", praise, reach=0)
    is_adjective = corpus.pos[praise.stops - 1] == Pos.ADJ
    is_before_noun = corpus.pos.take(praise.stops, mode="clip") == Pos.NOUN
    is_before_noun &= praise.stops < clause.stops
    is_framed = reading.is_framed(praise)
    return {
        "strength": praise.values,
        "opens_sentence": reading.is_bare(sentence._replace(stops=praise.starts)),
        "opens_text": reading.is_bare(text._replace(stops=praise.starts)),
        "smiley": one_of(corpus.kinds[praise.starts], Kind.EMOJI, Kind.EMOTICON),
        # "Great food" has something to be about. "Great timing" points elsewhere.
        "own_noun": is_adjective & is_before_noun & ~has_occasion,
        "frame": is_framed,
        "frame_and_trouble": is_framed & pairs.is_known,
        "bare_by_trouble": reading.points_elsewhere(praise) & pairs.is_known,
    }


def _of_target(reading: Reading, pairs: Pairs) -> Cues:
    corpus = reading.corpus
    targets = pairs.targets
    clause = Spans.around(targets.starts, corpus.clauses)
    return {
        "unwelcome": targets.values,
        "listed_trouble": pairs.is_known & (targets.n_among(reading.listed) > 0),
        "scene_of_trouble": ~pairs.is_known & (targets.n_among(reading.topics) > 0),
        "lack": targets.n_marked(corpus.denies) > 0,
        "number": clause.n_marked(corpus.kinds == Kind.NUMBER) > 0,
        "hashtag": corpus.kinds[targets.starts] == Kind.HASHTAG,
    }


def _of_link(reading: Reading, pairs: Pairs) -> Cues:
    praise, targets = pairs
    clauses = reading.corpus.clauses
    sentences = reading.sentences
    is_apart = clauses.owner[praise.starts] != clauses.owner[targets.starts]
    is_short = targets.stops - targets.starts <= _MAX_TOKENS_OF_THING
    return {
        "target_first": targets.starts < praise.starts,
        "words_between": np.log1p(pairs.gaps.n_among(reading.subjects)),
        "other_clause": is_apart & ~reading.is_bare(Spans.around(praise.starts, clauses)),
        "other_sentence": sentences.owner[praise.starts] != sentences.owner[targets.starts],
        "mere_thing": ~pairs.is_known & ~is_apart & is_short,
    }


def _of_sentence(reading: Reading, pairs: Pairs) -> Cues:
    sentences = pairs.within(reading.sentences)
    return {
        "trouble_beside": ~pairs.is_known & (sentences.n_among(reading.troubles.starts) > 0),
        "sigh": reading.has("sighs", sentences),
        "recurs": reading.has("recurs", sentences),
        "contrast": sentences.n_marked(reading.is_turn) > 0,
        "concession": reading.has("concedes", sentences),
        "spared": sentences.n_among(reading.spared) > 0,
        "long_sentence": _excess(sentences, _SHORT_SENTENCE_TOKENS),
    }


def _of_text(reading: Reading, pairs: Pairs) -> Cues:
    texts = reading.corpus.segments
    text = Spans.around(pairs.evaluations.starts, texts)
    valences = texts.sum(reading.valence * reading.is_subject)[texts.owner[text.starts]]
    return {
        "addressed": reading.corpus.kinds[text.starts] == Kind.MENTION,
        "weary": reading.has("weary", text),
        "about_a_work": reading.has("discusses", text),
        "pleasant_words": valences / (text.n_among(reading.subjects) + _NEUTRAL_WORDS),
        # A long text has more pairs, and so more chances for one to look like a clash.
        "long_text": _excess(text, _SHORT_TEXT_TOKENS),
    }


def _excess(spans: Spans, n_tokens: int) -> np.ndarray:
    """Return the logarithm of how many times longer each span is, or 0 if it is no longer."""
    return np.log((spans.stops - spans.starts) / n_tokens).clip(min=0)
