"""What some texts praise, what trouble they tell of, and which words could come between the two."""

import numpy as np

from irofeat.arrays import Segments
from irofeat.corpus import Corpus, Kind, is_content, quoted_ranges, whole_sentences
from irofeat.features._spans import Spans
from irofeat.features.sentiment._expressions import Modifiers
from irofeat.features.sentiment.clash._situations import MIN_TROUBLE, find_situations
from irofeat.languages import grammar_of
from irofeat.lexicons import Lexicon

# A shorter quotation is a word held at a distance, as in: what a "great" delay.
_MIN_QUOTED_TOKENS = 5


class Reading:
    """The praise and the troubles of a corpus, and the places of the words that bear on them.

    ``valence`` is each token's, from the middle of the scale. ``unlisted`` is how unwelcome it is
    if the list lacks it. Places are rising indices of tokens, which ``Spans.n_among`` counts.
    """

    def __init__(
        self,
        modifiers: Modifiers,
        praise: Spans,
        evaluations: Lexicon,
        situations: Lexicon,
        valence: np.ndarray,
        unlisted: np.ndarray,
    ) -> None:
        self.corpus = corpus = modifiers.corpus
        self.modifiers = modifiers
        self.valence = valence
        self.sentences = whole_sentences(corpus)
        is_borrowed = _borrowed_tokens(corpus)
        is_reported = modifiers.precedes("reports", praise, reach=3)
        self.praise = praise.select(~is_borrowed[praise.starts] & ~is_reported)

        hits = evaluations.match(corpus)
        is_evaluation = Spans.of_matches(hits, evaluations.values[hits.entries, 0]).covered(corpus)
        is_degree = modifiers.covers("intensifier")
        found = find_situations(modifiers, situations, unlisted * ~is_degree, is_evaluation)
        is_trouble = found.unwelcome.values >= MIN_TROUBLE
        self.troubles = found.unwelcome.select(is_trouble & ~is_borrowed[found.unwelcome.starts])
        self.topics = found.unwelcome.starts[~is_trouble]
        self.spared = found.spared.starts
        self.welcome = found.welcome.starts
        self.listed = found.listed.starts

        # What praise can be about. "Another great start to the day" names nothing yet.
        self.is_subject = is_content(corpus) & ~is_evaluation & ~is_degree
        for role in ("occasions", "sighs", "recurs"):
            self.is_subject &= ~modifiers.covers(role)
        self.subjects = self.is_subject.nonzero()[0]

        # In "thank god" and "lost my medicine", the word is spent on the praise or the trouble.
        is_spent = is_evaluation | self.troubles.covered(corpus) | corpus.is_negated
        mending = modifiers.spans("remedies").join(modifiers.spans("relief")).starts
        self.mending = mending[~is_spent[mending]]

        # Words such as "but" make a contrast an honest one.
        turns = corpus.vocabulary.among(grammar_of(corpus.language.code).contrastives)
        self.is_turn = corpus.per_token(turns) & ~self.troubles.covered(corpus)

    def has(self, role: str, spans: Spans) -> np.ndarray:
        """Mark the spans in which a modifier with this role starts."""
        return spans.n_among(self.modifiers.spans(role).starts) > 0

    def is_bare(self, spans: Spans) -> np.ndarray:
        """Mark the spans that name nothing which praise could be about."""
        return spans.n_among(self.subjects) == 0

    def pleasantness(self, spans: Spans) -> np.ndarray:
        """Return the mean valence of what some short spans name."""
        parts = Segments(spans.stops - spans.starts)
        tokens = parts.ranges(spans.starts)
        return parts.mean(self.valence[tokens], self.is_subject[tokens])

    def points_elsewhere(self, praise: Spans) -> np.ndarray:
        """Mark the praise that has no subject of its own: "Lovely.", "great timing"."""
        clauses = Spans.around(praise.starts, self.corpus.clauses)
        return self.is_bare(clauses) | self.modifiers.follows("occasions", praise, reach=0)

    def is_framed(self, praise: Spans) -> np.ndarray:
        """Mark the praise that opens a clause of its own: "love it when", "love being"."""
        ends_in_frame = self.modifiers.covers("frames")[praise.stops - 1]
        return ends_in_frame | self.modifiers.follows("frames", praise, reach=0)


def _borrowed_tokens(corpus: Corpus) -> np.ndarray:
    """Mark somebody else's words: those in a quotation, or on a line that starts with >."""
    quotations = Spans.between(*quoted_ranges(corpus))
    sizes = quotations.stops - quotations.starts
    # Exports put quotation marks around a whole text.
    is_part = sizes < corpus.segments.sizes[corpus.segments.owner[quotations.starts]]
    is_quoted = quotations.select(is_part & (sizes >= _MIN_QUOTED_TOKENS)).covered(corpus)
    types = corpus.vocabulary
    signs = corpus.per_token((types.initials == ord(">")) & (types.kinds != Kind.EMOTICON))
    openers = (signs & (corpus.lines.position == 0)).nonzero()[0]
    return is_quoted | Spans.around(openers, corpus.lines).covered(corpus)
