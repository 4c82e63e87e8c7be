"""Finding the unwelcome situations that a text says really came about."""

from typing import NamedTuple

import numpy as np

from irofeat.arrays import run_starts
from irofeat.corpus import Corpus, Kind
from irofeat.features._spans import Spans
from irofeat.features.sentiment._expressions import Modifiers
from irofeat.lexicons import Lexicon

#: A situation that is less unwelcome than this is only a topic, such as "work" or "hospital".
MIN_TROUBLE = 0.35
# What a welcome situation becomes when it is denied: "no coffee", "not getting paid".
_LACK = 0.5
# Parts of one situation, "working" and "on my day off", are at most this many tokens apart.
_MAX_GAP = 3
_MAX_PARTS = 8


class Situations(NamedTuple):
    #: With how unwelcome each is.
    unwelcome: Spans
    #: Those that would be unwelcome, but are denied, mended, over, conceded, supposed or discussed.
    spared: Spans
    welcome: Spans
    #: The hits of the list, whatever became of them.
    listed: Spans


def find_situations(
    modifiers: Modifiers, situations: Lexicon, unlisted: np.ndarray, is_evaluation: np.ndarray
) -> Situations:
    """``unlisted`` is how unwelcome each token is where the list is silent."""
    corpus = modifiers.corpus
    matches = situations.match(corpus)
    listed = Spans.between(matches.tokens, matches.tokens + matches.widths)
    listed = listed._replace(values=situations.values[matches.entries, 0])
    others = Spans.of_tokens(unlisted * ~matches.covered(corpus))
    spans = listed.join(others)
    is_denied = corpus.is_negated.copy()
    # A listed phrase may hold its own negation, as "doesn't work" does.
    is_denied[matches.tokens] = matches.negated

    # "Awful" judges and is no situation, but "awful day" is one.
    is_phrase = (spans.stops - spans.starts > 1) | (corpus.kinds[spans.starts] == Kind.HASHTAG)
    spans = spans.select((spans.values != 0) & (is_phrase | ~is_evaluation[spans.starts]))
    negators = corpus.negators[spans.starts]
    # The negation in "nothing like a headache" is spent on the praise.
    is_spent = (negators >= 0) & is_evaluation[negators]
    is_denied = is_denied[spans.starts] & ~is_spent

    is_spared = (spans.values > 0) & (is_denied | _is_set_aside(modifiers, spans))
    # In "the pain has vanished", the word that ends one trouble is not another.
    is_ending = modifiers.covers("ends_previous")[spans.starts] & (spans.values > 0)
    is_ending &= ~run_starts(corpus.clauses.owner[spans.starts])
    is_spared[1:] |= is_spared[:-1] & is_ending[1:]
    is_lacking = is_denied & (spans.values < 0)
    negators = np.where(is_lacking & (negators >= 0), negators, spans.starts)
    whole = Spans(
        np.minimum(spans.starts, negators),
        np.maximum(spans.stops, negators + 1),
        np.where(is_lacking, _LACK, spans.values) * ~is_spared,
    )
    return Situations(
        unwelcome=_merge_parts(corpus, whole.select(whole.values > 0), is_evaluation),
        spared=spans.select(is_spared),
        welcome=spans.select(whole.values < 0),
        listed=listed.select(listed.values != 0),
    )


def _is_set_aside(modifiers: Modifiers, spans: Spans) -> np.ndarray:
    return (
        modifiers.precedes("ends_next", spans)
        | modifiers.follows("ends_previous", spans, reach=4)
        | modifiers.precedes("concedes", spans, reach=4)
        | modifiers.precedes("supposes", spans, reach=5)
        # As in "a rainbow after the storm".
        | modifiers.precedes("setting", spans)
        | modifiers.precedes("discusses", spans, reach=4)
    )


def _merge_parts(corpus: Corpus, spans: Spans, is_evaluation: np.ndarray) -> Spans:
    """Join neighbours in a clause. Each part takes away its share of the doubt that is left."""
    spans = spans.join()
    is_new = run_starts(corpus.clauses.owner[spans.starts])
    is_new[1:] |= spans.starts[1:] - spans.stops[:-1] > _MAX_GAP
    is_new |= run_starts(corpus.kinds[spans.starts] == Kind.HASHTAG)
    is_new[1:] |= Spans.between(spans.stops[:-1], spans.starts[1:]).n_marked(is_evaluation) > 0
    places = np.arange(len(is_new))
    firsts = ((places - np.maximum.accumulate(places * is_new)) % _MAX_PARTS == 0).nonzero()[0]
    doubt = np.multiply.reduceat(1 - spans.values, firsts)
    worst = np.maximum.reduceat(spans.values, firsts)
    # Topics do not add up to a trouble.
    values = np.where(worst >= MIN_TROUBLE, 1 - doubt, worst)
    return Spans(spans.starts[firsts], np.maximum.reduceat(spans.stops, firsts), values)
