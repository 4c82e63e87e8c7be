"""Which praise could be about which trouble. The cues then say how likely that is."""

from typing import NamedTuple

import numpy as np

from irofeat.arrays import Segments
from irofeat.corpus import Kind, Pos
from irofeat.features._spans import NO_SPANS, Spans
from irofeat.features.sentiment.clash._reading import Reading

# Each evaluation is tried with this many troubles on either side, which keeps time linear.
_NEIGHBOURS = 3
_MAX_OBJECT_TOKENS = 12
# The mean valence, above the middle of the scale, of words such as "getting a puppy".
_PLEASANT = 1.0


class Pairs(NamedTuple):
    """Evaluations side by side with what they may be about.

    A target's value is how unwelcome it is known to be. That is 0 for the mere *object* of an
    evaluation, of which only its wording can tell.
    """

    evaluations: Spans
    targets: Spans

    @property
    def is_known(self) -> np.ndarray:
        return self.targets.values > 0

    @property
    def gaps(self) -> Spans:
        """The tokens between the two."""
        starts = np.minimum(self.evaluations.stops, self.targets.stops)
        return Spans.between(starts, np.maximum(self.evaluations.starts, self.targets.starts))

    def within(self, parts: Segments) -> Spans:
        """Return the parts, such as the sentences, that the two are in."""
        first = Spans.around(np.minimum(self.evaluations.starts, self.targets.starts), parts)
        last = Spans.around(np.maximum(self.evaluations.starts, self.targets.starts), parts)
        return Spans.between(first.starts, last.stops)

    def select(self, chosen: np.ndarray) -> Pairs:
        return Pairs(self.evaluations.select(chosen), self.targets.select(chosen))


NO_PAIRS = Pairs(NO_SPANS, NO_SPANS)


def find_pairs(reading: Reading) -> Pairs:
    """Pair each evaluation with the troubles near it, and with its object."""
    known, objects = _with_troubles(reading), _with_objects(reading)
    pairs = Pairs(
        Spans(*map(np.append, known.evaluations, objects.evaluations, strict=True)),
        Spans(*map(np.append, known.targets, objects.targets, strict=True)),
    )
    pairs = pairs.select(_is_within_reach(reading, pairs))
    is_mended = pairs.within(reading.sentences).n_among(reading.mending) > 0
    return pairs.select(~is_mended & ~_is_honest_contrast(reading, pairs))


def as_phrases(reading: Reading, pairs: Pairs) -> Spans:
    """Widen each known trouble to what its clause says about it."""
    praise, targets = pairs
    clauses = Spans.around(targets.starts, reading.corpus.clauses)
    starts = np.maximum(clauses.starts, targets.starts - _MAX_OBJECT_TOKENS)
    stops = np.minimum(clauses.stops, targets.stops + _MAX_OBJECT_TOKENS)
    is_after = targets.starts >= praise.stops
    wide = Spans.between(
        np.where(is_after, np.maximum(starts, praise.stops), starts),
        np.where(is_after, stops, np.minimum(stops, praise.starts)),
    )
    is_widened = pairs.is_known & (reading.corpus.kinds[targets.starts] != Kind.HASHTAG)
    is_widened &= ~reading.is_bare(wide)
    wide = _trim(wide, reading.subjects)
    return Spans.between(
        np.where(is_widened, np.minimum(wide.starts, targets.starts), targets.starts),
        np.where(is_widened, np.maximum(wide.stops, targets.stops), targets.stops),
    )


def _is_within_reach(reading: Reading, pairs: Pairs) -> np.ndarray:
    """Praise reaches through its sentence, and into the one beside it only if it stands bare."""
    praise, targets = pairs
    corpus = reading.corpus
    sentences = reading.sentences
    clauses = Spans.around(praise.starts, corpus.clauses)
    n_apart = np.abs(sentences.owner[praise.starts] - sentences.owner[targets.starts])
    # One word beside its clause is who is addressed: "Good job, devs."
    is_bare = reading.is_bare(clauses)
    is_bare &= Spans.around(praise.starts, sentences).n_among(reading.subjects) <= 1
    # The pronoun of "I love it. My old one broke." points back, not ahead.
    has_pronoun = clauses.n_marked((corpus.pos == Pos.PRON) & (corpus.person == 3)) > 0
    is_bare &= ~has_pronoun | (targets.starts < praise.starts)
    return (n_apart <= is_bare) & (praise.starts != targets.starts)


def _is_honest_contrast(reading: Reading, pairs: Pairs) -> np.ndarray:
    # In "love it when you ask but nobody answers", the contrast is what is praised.
    is_praised = reading.is_framed(pairs.evaluations)
    is_praised &= pairs.targets.starts > pairs.evaluations.starts
    return (pairs.gaps.n_marked(reading.is_turn) > 0) & ~is_praised


def _with_troubles(reading: Reading) -> Pairs:
    praise, troubles = reading.praise, reading.troubles
    nearest = troubles.starts.searchsorted(praise.starts)
    theirs = (nearest[:, None] + np.arange(-_NEIGHBOURS, _NEIGHBOURS)).ravel()
    own = np.arange(len(nearest)).repeat(2 * _NEIGHBOURS)
    exists = (theirs >= 0) & (theirs < len(troubles.starts))
    own, theirs = own[exists], theirs[exists]
    rows = reading.corpus.segments.owner
    is_together = rows[praise.starts][own] == rows[troubles.starts][theirs]
    return Pairs(praise.select(own[is_together]), troubles.select(theirs[is_together]))


def _with_objects(reading: Reading) -> Pairs:
    """Pair each evaluation with the rest of its clause, or else with the clause beside it."""
    corpus, praise = reading.corpus, reading.praise
    texts = Spans.around(praise.starts, corpus.segments)
    clause = corpus.clauses.owner[praise.starts]
    edges = corpus.clauses.offsets.take(clause + np.arange(-1, 3)[:, None], mode="clip")
    edges = edges.clip(texts.starts, texts.stops)
    edges = edges.clip(praise.starts - _MAX_OBJECT_TOKENS, praise.stops + _MAX_OBJECT_TOKENS)
    previous_start, start, stop, next_stop = edges
    options = [
        Spans.between(praise.stops, stop),
        Spans.between(start, praise.starts),
        Spans.between(previous_start, start),
        Spans.between(stop, next_stop),
    ]
    names_something = [~reading.is_bare(option) for option in options]
    starts = np.select(names_something, [option.starts for option in options])
    stops = np.select(names_something, [option.stops for option in options])
    pairs = Pairs(praise, Spans(starts, stops, np.zeros(len(starts)))).select(stops > starts)
    words = (corpus.is_word & ~reading.is_turn).nonzero()[0]
    pairs = pairs._replace(targets=_trim(pairs.targets, words))
    # An object that holds a trouble has been paired already.
    is_new = pairs.targets.n_among(reading.troubles.starts) == 0
    return pairs.select(is_new & _hints_at_trouble(reading, pairs))


def _hints_at_trouble(reading: Reading, pairs: Pairs) -> np.ndarray:
    """Mark the objects whose wording suggests trouble. "Love this printer" has none."""
    praise, objects = pairs
    corpus = reading.corpus
    sentences = pairs.within(reading.sentences)
    is_pointed = reading.has("sighs", sentences) | reading.has("recurs", sentences)
    is_pointed |= objects.n_marked((corpus.kinds == Kind.NUMBER) | corpus.denies) > 0
    hints = (
        reading.is_framed(praise)
        | (is_pointed & (objects.n_among(reading.topics) > 0))
        | (sentences.n_among(reading.troubles.starts) > 0)
    )
    hints &= objects.n_among(reading.welcome) == 0
    hints &= reading.pleasantness(objects) < _PLEASANT
    hints |= reading.has("weary", pairs.within(corpus.segments))
    return hints & (sentences.n_among(reading.spared) == 0)


def _trim(spans: Spans, wanted: np.ndarray) -> Spans:
    """Make each span start and end with one of the wanted tokens."""
    if not len(wanted):
        return spans
    first = wanted.searchsorted(spans.starts)
    last = wanted.searchsorted(spans.stops) - 1
    return Spans(wanted.take(first, mode="clip"), wanted.take(last, mode="clip") + 1, spans.values)
