"""Pairs of a favourable evaluation and an unwelcome situation, and how well each pair holds.

The constants were chosen on training sets, by reading what they mark.
"""

from typing import NamedTuple

import numpy as np

from irofeat.corpus import Corpus, Kind, is_content
from irofeat.features._spans import NO_SPANS, Spans
from irofeat.features.sentiment._expressions import Modifiers, find_situations
from irofeat.languages import Pos, grammar_of
from irofeat.lexicons import Lexicon

# Each evaluation is tried with this many situations on either side, which keeps time linear.
_NEIGHBOURS = 3
_INTENSIFIED = 0.15
# More hashtags than this are keywords, which say little of each other.
_MAX_HASHTAGS = 3
# How surely an evaluation is about a situation: in its own clause; in another, if it stands alone
# ("Flat tyre. Great.") or does not; and what is left of that for each token between the two.
_SAME_CLAUSE, _ALONE, _ELSEWHERE, _PER_TOKEN = 1.0, 0.9, 0.7, 0.985
# What is left if it has something else to be about: a welcome situation, or its own noun.
_RIVAL, _OWN_NOUN = 0.5, 0.6
# How unwelcome the object of praise is taken to be when no list knows it. More is added if it is
# a clause such as "when ..." or "being ...", if it is negated, and if the text sighs or is weary.
_UNKNOWN, _FRAMED, _NEGATED, _SIGH, _WEARY = 0.1, 0.15, 0.15, 0.07, 0.3
# What is left of that if half of its words are pleasant, or it tells of relief.
_PLEASANT = 0.25
_MAX_OBJECT_TOKENS = 12


class Pairs(NamedTuple):
    """Evaluations and situations side by side, with how surely each is about the other."""

    evaluations: Spans
    situations: Spans
    links: np.ndarray
    #: Whether the situation is known to be unwelcome, and is not just what the praise is about.
    is_known: np.ndarray

    @property
    def distances(self) -> np.ndarray:
        return self.evaluations.values * self.situations.values * self.links

    def select(self, chosen: np.ndarray) -> Pairs:
        sides = self.evaluations.select(chosen), self.situations.select(chosen)
        return Pairs(*sides, self.links[chosen], self.is_known[chosen])


NO_PAIRS = Pairs(NO_SPANS, NO_SPANS, np.zeros(0), np.zeros(0, bool))


class PairFinder:
    """Finds the pairs of one corpus.

    ``unlisted`` is how unwelcome each token is by the norms or a background; below 0 is welcome.
    """

    def __init__(
        self,
        modifiers: Modifiers,
        praise: Spans,
        evaluations: Lexicon,
        situations: Lexicon,
        unlisted: np.ndarray,
    ) -> None:
        self.corpus = corpus = modifiers.corpus
        self.modifiers = modifiers
        self.is_hashtag = corpus.kinds == Kind.HASHTAG
        has_keywords = corpus.segments.count(self.is_hashtag) > _MAX_HASHTAGS
        self.is_keyword = self.is_hashtag & corpus.segments.spread(has_keywords)
        self.praise = self._weigh(praise)
        hits = evaluations.match(corpus)
        is_evaluation = Spans.of_matches(hits, evaluations.values[hits.entries, 0]).covered(corpus)
        is_degree = self.modifiers.covers("intensifier")
        self.unwelcome, welcome, spared = find_situations(
            corpus, situations, self.modifiers, unlisted.clip(min=0) * ~is_degree, is_evaluation
        )
        self.is_spared = spared.covered(corpus)
        self.is_welcome = welcome.covered(corpus) | self.is_spared
        self.is_pleasant = self.is_welcome | ((unlisted < 0) & ~is_evaluation & ~corpus.is_negated)
        self.is_topic = is_content(corpus) & ~is_evaluation & ~is_degree
        self.is_subject = self.is_topic & ~self.modifiers.covers("occasions")
        self.weary = self.modifiers.spans("weary")
        self.is_weary = self.weary.totals(corpus) > 0
        # Words such as "but" make a contrast an honest one.
        turns = corpus.vocabulary.among(grammar_of(corpus.language.code).contrastives)
        self.is_turn = corpus.per_token(turns) & ~self.unwelcome.covered(corpus)

    def pairs(self) -> Pairs:
        """Return every pair whose distance is above 0."""
        known, unknown = self._with_situations(), self._with_objects()
        pairs = Pairs(
            Spans(*map(np.append, known.evaluations, unknown.evaluations, strict=True)),
            Spans(*map(np.append, known.situations, unknown.situations, strict=True)),
            np.append(known.links, unknown.links),
            np.append(known.is_known, unknown.is_known),
        )
        return pairs.select(pairs.distances > 0)

    def phrases(self, pairs: Pairs) -> Spans:
        """Widen each known situation to what its clause says about it."""
        clauses, praise, situations = self.corpus.clauses, pairs.evaluations, pairs.situations
        clause = clauses.owner.take(situations.starts, mode="clip")
        starts = np.maximum(clauses.offsets[clause], situations.starts - _MAX_OBJECT_TOKENS)
        stops = np.minimum(clauses.offsets[clause + 1], situations.stops + _MAX_OBJECT_TOKENS)
        is_after = situations.starts >= praise.stops
        starts = np.where(is_after, np.maximum(starts, praise.stops), starts)
        stops = np.where(is_after, stops, np.minimum(stops, praise.starts))
        wide = Spans.between(starts, stops)
        is_widened = pairs.is_known & ~self.is_hashtag.take(situations.starts, mode="clip")
        is_widened &= wide.n_marked(self.is_subject) > 0
        wide = _trim(wide, self.is_subject)
        return Spans.between(
            np.where(is_widened, np.minimum(wide.starts, situations.starts), situations.starts),
            np.where(is_widened, np.maximum(wide.stops, situations.stops), situations.stops),
        )

    def _weigh(self, praise: Spans) -> Spans:
        is_intensified = self.modifiers.precedes("intensifier", praise, reach=0)
        strengths = np.minimum(praise.values + _INTENSIFIED * is_intensified, 1)
        strengths[self.is_keyword[praise.starts]] *= _RIVAL
        return praise._replace(values=strengths)

    def _with_situations(self) -> Pairs:
        corpus, clauses = self.corpus, self.corpus.clauses
        first, second = _neighbours(corpus, self.praise, self.unwelcome)
        praise, situations = self.praise.select(first), self.unwelcome.select(second)
        gaps, clause = _gaps(praise, situations), clauses.owner[praise.starts]
        is_same = clause == clauses.owner[situations.starts]
        is_alone = clauses.count(self.is_subject)[clause] == 0
        links = np.select([is_same, is_alone], [_SAME_CLAUSE, _ALONE], _ELSEWHERE)
        links *= _PER_TOKEN ** (gaps.stops - gaps.starts).clip(min=0)
        in_clause = clauses.count(self.is_welcome)[clause]
        links[np.where(is_same, gaps.n_marked(self.is_welcome), in_clause) > 0] *= _RIVAL
        links[self._has_own_noun(praise) & (gaps.stops > gaps.starts)] *= _OWN_NOUN
        is_keyword = self.is_hashtag[praise.starts] | self.is_keyword[situations.starts]
        links[is_keyword & self.is_hashtag[situations.starts]] *= _RIVAL
        # In "love it when you ask but nobody answers", the contrast is what is praised.
        is_within = self._is_framed(praise) & (situations.starts > praise.starts)
        links[(gaps.n_marked(self.is_turn) > 0) & ~is_within] = 0
        links[praise.starts == situations.starts] = 0
        links[self.modifiers.precedes("concedes", situations, reach=4)] = 0
        is_weary = self.is_weary[corpus.segments.owner[praise.starts]]
        values = situations.values + _WEARY * (1 - situations.values) * is_weary
        return Pairs(praise, situations._replace(values=values), links, np.ones(len(links), bool))

    def _has_own_noun(self, praise: Spans) -> np.ndarray:
        """Mark "great" in "great food", but not in "great way to", which points elsewhere."""
        is_noun = (self.corpus.pos == Pos.NOUN) & self.is_topic
        before_noun = self.corpus.lines.shift(is_noun, -1) & (self.corpus.pos == Pos.ADJ)
        return before_noun[praise.stops - 1] & ~self.modifiers.follows("occasions", praise, reach=0)

    def _is_framed(self, praise: Spans) -> np.ndarray:
        """Mark the praise that opens a clause of its own: "love it when", "love being"."""
        ends_in_frame = self.modifiers.covers("frames")[praise.stops - 1]
        return ends_in_frame | self.modifiers.follows("frames", praise, reach=0)

    def _with_objects(self) -> Pairs:
        """Pair each evaluation with the rest of its clause, or else with the clause beside it."""
        corpus, praise, clauses = self.corpus, self.praise, self.corpus.clauses
        clause, rows = clauses.owner[praise.starts], corpus.segments.owner[praise.starts]
        edges = clauses.offsets.take(clause + np.arange(-1, 3)[:, None], mode="clip")
        edges = edges.clip(corpus.segments.offsets[rows], corpus.segments.offsets[rows + 1])
        edges = edges.clip(praise.starts - _MAX_OBJECT_TOKENS, praise.stops + _MAX_OBJECT_TOKENS)
        bounds = (praise.stops, edges[2]), (edges[1], praise.starts), edges[:2], edges[2:]
        options = [Spans.between(*pair) for pair in bounds]
        has_topic = [option.n_marked(self.is_subject) > 0 for option in options]
        objects = Spans(*(np.select(has_topic, column, 0) for column in zip(*options, strict=True)))
        objects = _trim(objects, corpus.is_word & ~self.is_turn)
        # What is praised may be left unsaid, as in "Just great."
        is_unsaid = objects.values == 0
        objects.starts[is_unsaid] = objects.stops[is_unsaid] = praise.stops[is_unsaid]

        is_near = has_topic[0] | has_topic[1]
        values = _UNKNOWN + _FRAMED * (has_topic[0] & self._is_framed(praise))
        values += _NEGATED * (is_near & (objects.n_marked(corpus.is_negation) > 0))
        values += _SIGH * (self.modifiers.spans("sighs").totals(corpus) > 0)[rows]
        n_pleasant = objects.n_marked(self.is_pleasant)
        is_pleasant = 2 * n_pleasant >= objects.n_marked(self.is_subject).clip(min=1)
        values[is_pleasant | (objects.n_marked(self.is_spared) > 0)] *= _PLEASANT
        values += _WEARY * self.is_weary[rows]
        links = np.where(is_near, _SAME_CLAUSE, _ALONE)
        links[_gaps(praise, objects).n_marked(self.is_turn) > 0] = 0
        # In "great start to the day 😒", the emoji is all that tells of the situation.
        is_hinted = self.is_weary[rows] & is_unsaid
        hints = self.weary.starts.searchsorted(corpus.segments.offsets[rows[is_hinted]])
        objects.starts[is_hinted], objects.stops[is_hinted], _ = self.weary.select(hints)
        return Pairs(praise, objects._replace(values=values), links, np.zeros(len(links), bool))


def _gaps(first: Spans, second: Spans) -> Spans:
    return Spans.between(
        np.minimum(first.stops, second.stops), np.maximum(first.starts, second.starts)
    )


def _neighbours(corpus: Corpus, praise: Spans, situations: Spans) -> tuple[np.ndarray, np.ndarray]:
    """Return the places of the evaluations and situations that are near each other in a text."""
    nearest = situations.starts.searchsorted(praise.starts)
    second = (nearest[:, None] + np.arange(-_NEIGHBOURS, _NEIGHBOURS)).ravel()
    first = np.arange(len(nearest)).repeat(2 * _NEIGHBOURS)
    exists = (second >= 0) & (second < len(situations.starts))
    first, second, rows = first[exists], second[exists], corpus.segments.owner
    is_together = rows[praise.starts[first]] == rows[situations.starts[second]]
    return first[is_together], second[is_together]


def _trim(spans: Spans, is_wanted: np.ndarray) -> Spans:
    """Make each span start and end with a wanted token."""
    wanted = is_wanted.nonzero()[0]
    if not len(wanted):
        return spans
    first, last = wanted.searchsorted(spans.starts), wanted.searchsorted(spans.stops) - 1
    return Spans(wanted.take(first, mode="clip"), wanted.take(last, mode="clip") + 1, spans.values)
