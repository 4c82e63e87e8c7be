"""Finding the unwelcome situations that a text says really came about."""

from typing import NamedTuple

import numpy as np

from irofeat.arrays import run_starts
from irofeat.corpus import Corpus, Kind
from irofeat.features._spans import Spans
from irofeat.features.sentiment._expressions import Modifiers
from irofeat.lexicons import Lexicon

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
    #: The hits of the list, whatever became of them.
    listed: Spans


def find_situations(
    modifiers: Modifiers, situations: Lexicon, unlisted: np.ndarray, is_evaluation: np.ndarray
) -> Situations:
    """``unlisted`` is how unwelcome each token is where the list is silent."""
    corpus = modifiers.corpus
    matches = situations.match(corpus)
    listed = Spans.of_matches(matches, situations.values[matches.entries, 0])
    spans = listed.join(Spans.of_tokens(unlisted * ~matches.covered(corpus)))
    # "Awful" judges and is no situation, but "awful day" is one.
    is_phrase = (spans.stops - spans.starts > 1) | (corpus.kinds[spans.starts] == Kind.HASHTAG)
    spans = spans.select(~is_evaluation[spans.starts] | is_phrase)

    negations = np.append(0, corpus.is_negation.nonzero()[0])
    negators = negations[(negations.searchsorted(spans.starts) - 1).clip(min=0)]
    # The negation in "nothing like a headache" is spent on the praise.
    is_denied = corpus.is_negated[spans.starts] & ~is_evaluation[negators]
    is_spared = (spans.values > 0) & (is_denied | _is_set_aside(modifiers, spans))
    values = np.where(is_denied & (spans.values < 0), _LACK, spans.values) * ~is_spared
    spans = Spans(np.where(is_denied, negators, spans.starts), spans.stops, values)
    unwelcome = _merge_parts(corpus, spans.select(values > 0), is_evaluation)
    return Situations(unwelcome, spans.select(is_spared).join(), listed)


def _is_set_aside(modifiers: Modifiers, spans: Spans) -> np.ndarray:
    return (
        modifiers.precedes("ends_next", spans)
        | modifiers.follows("ends_previous", spans, reach=4)
        | modifiers.precedes("concedes", spans, reach=4)
        | modifiers.precedes("supposes", spans, reach=5)
        | modifiers.precedes("discusses", spans, reach=4)
        | modifiers.precedes("remedies", spans, reach=4)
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
    return Spans(spans.starts[firsts], np.maximum.reduceat(spans.stops, firsts), 1 - doubt)
