"""Finding praise, and the words that change what it or a situation amounts to."""

from itertools import pairwise

import numpy as np

from irofeat.arrays import Segments, one_of, pack_pairs
from irofeat.corpus import Corpus
from irofeat.features._spans import NO_SPANS, Spans
from irofeat.languages import PROFILES, Pos
from irofeat.lexicons import Lexicon, Matches, category_weights, load_lexicon

# How many tokens may stand between a modifier and what it modifies.
_MODIFIER_REACH = 2


class Modifiers:
    """Where a corpus has words that change what an evaluation or a situation amounts to."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.roles = corpus, {}
        if corpus.language.code in PROFILES:
            lexicon = load_lexicon("modifiers", corpus.language)
            self.roles = spans_by_category(lexicon, lexicon.match(corpus, overlapping=True))
        # What was "not fixed" has not ended.
        for role in self.roles.keys() & {"ends_next", "ends_previous"}:
            self.roles[role] = self.roles[role].select(~corpus.is_negated[self.roles[role].starts])
        self.masks: dict[str, np.ndarray] = {}

    def spans(self, role: str) -> Spans:
        return self.roles.get(role, NO_SPANS)

    def covers(self, role: str) -> np.ndarray:
        if role not in self.masks:
            self.masks[role] = self.spans(role).covered(self.corpus)
        return self.masks[role]

    def precedes(self, role: str, spans: Spans, reach: int = _MODIFIER_REACH) -> np.ndarray:
        """Mark the spans that follow such a modifier in their clause, within reach."""
        return self.start_before(role, spans, reach) < spans.starts

    def start_before(self, role: str, spans: Spans, reach: int) -> np.ndarray:
        """Return where that modifier starts, or else where the span itself does."""
        own, clauses, lines = self.spans(role), self.corpus.clauses.owner, self.corpus.lines.owner
        if not len(own.starts):
            return spans.starts
        nearest = own.starts.searchsorted(spans.starts) - 1
        is_near = (nearest >= 0) & (spans.starts - own.stops[nearest] <= reach)
        # The modifier may itself end a clause, as "although" does.
        is_near &= clauses[np.minimum(own.stops[nearest], spans.starts)] == clauses[spans.starts]
        is_near &= lines[own.starts[nearest]] == lines[spans.starts]
        return np.where(is_near, own.starts[nearest], spans.starts)

    def follows(self, role: str, spans: Spans, reach: int = _MODIFIER_REACH) -> np.ndarray:
        """Mark the spans that come before such a modifier in their clause, within reach."""
        starts, clauses = self.spans(role).starts, self.corpus.clauses.owner
        if not len(starts):
            return np.zeros(len(spans.starts), bool)
        nearest = starts.take(starts.searchsorted(spans.stops), mode="clip")
        is_near = (nearest >= spans.stops) & (nearest - spans.stops <= reach)
        return is_near & (clauses[nearest] == clauses[spans.stops - 1])


def spans_by_category(lexicon: Lexicon, matches: Matches) -> dict[str, Spans]:
    """Return the hits of each column that has any, without those that start within another."""
    if not len(matches.entries):
        return {}
    columns, hits, values = _cells_by_column(lexicon, matches.entries)
    starts, stops = matches.tokens[hits], matches.tokens[hits] + matches.widths[hits]
    reached = np.maximum.accumulate(np.append(0, pack_pairs(columns, stops)))[:-1]
    is_kept = pack_pairs(columns, starts) >= reached
    kept = Spans(starts, stops, values).select(is_kept)
    edges = columns[is_kept].searchsorted(np.arange(len(lexicon.columns) + 1)).tolist()
    return {
        name: kept.select(slice(start, stop))
        for name, (start, stop) in zip(lexicon.columns, pairwise(edges), strict=True)
        if start < stop
    }


def _cells_by_column(
    lexicon: Lexicon, entries: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the column, the place among ``entries`` and the value of their filled cells."""
    table = category_weights(lexicon)
    firsts = table.indptr[entries]
    per_hit = Segments(table.indptr[entries + 1] - firsts)
    cells = per_hit.ranges(firsts)
    order = table.indices[cells].argsort(kind="stable")
    cells = cells[order]
    return table.indices[cells], per_hit.owner[order], table.data[cells]


def find_praise(corpus: Corpus, evaluations: Lexicon, modifiers: Modifiers) -> Spans:
    """Return the favourable evaluations that a text asserts: not denied, hoped for or supposed."""
    matches = evaluations.match(corpus)
    if not len(matches.entries):
        return NO_SPANS
    # A negative question, "isn't it lovely?", asserts.
    last_tokens = corpus.clauses.offsets[corpus.clauses.owner[matches.tokens] + 1] - 1
    is_denied = matches.negated & ~corpus.vocabulary.asks[corpus.type_ids[last_tokens]]
    strengths = evaluations.values[matches.entries, 0].clip(min=0) * ~is_denied
    praise = Spans.of_matches(matches, strengths)
    # In "super early", the praise is only a degree.
    grades = corpus.lines.shift(one_of(corpus.pos, Pos.ADJ, Pos.ADV), -1)
    is_intensifier = modifiers.covers("intensifier")
    is_degree = is_intensifier[praise.starts] & (grades & is_intensifier)[praise.stops - 1]
    return praise.select(~is_degree & ~modifiers.precedes("supposes", praise, reach=5))
