"""Ways of praising that make the praise suspect, and the way that does not."""

from irofeat.arrays import one_of
from irofeat.corpus import Corpus, Kind, is_content
from irofeat.features._spans import NO_SPANS, Spans
from irofeat.features.sentiment import Modifiers, find_praise
from irofeat.lexicons import Lexicon

# Weaker evaluations, such as "good", are too common to stand out.
_MIN_STRENGTH = 0.4
# "That is great" is bare, and "which you will enjoy" is not.
_MAX_OTHER_WORDS = 2
_KINDS = ("intensified_praise", "bare_praise", "praise_with_wry_emoji", "plain_praise")


def kinds_of_praise(
    corpus: Corpus, evaluations: Lexicon, modifiers: Modifiers, wry: Spans
) -> dict[str, Spans]:
    """Return the praise that is intensified, stands alone, has ``wry`` in its text, or is plain."""
    types = corpus.vocabulary
    found = find_praise(corpus, evaluations, modifiers)
    if not len(found.starts):
        return dict.fromkeys(_KINDS, NO_SPANS)
    found = found.select(~one_of(corpus.kinds[found.starts], Kind.EMOJI, Kind.EMOTICON)).outermost()
    praise, is_strong = Spans.between(found.starts, found.stops), found.values >= _MIN_STRENGTH

    starts = modifiers.start_before("intensifier", praise, reach=0)
    is_degree = modifiers.covers("intensifier")
    is_intensified = (starts < praise.starts) | is_degree[praise.starts]
    is_intensified |= praise.n_marked(corpus.per_token(types.is_flooded)) > 0
    is_intensified &= is_strong

    is_other = ~praise.covered(corpus) & ~is_degree
    clauses = corpus.clauses.owner[praise.starts]
    is_alone = corpus.clauses.count(is_other & is_content(corpus))[clauses] == 0
    is_alone &= corpus.clauses.count(is_other & corpus.is_word)[clauses] <= _MAX_OTHER_WORDS
    is_alone &= is_strong & corpus.is_word[praise.starts]
    has_wry = wry.totals(corpus)[corpus.segments.owner[praise.starts]] > 0
    kinds = (
        praise._replace(starts=starts).select(is_intensified),
        praise.select(is_alone),
        praise.select(has_wry),
        praise.select(~(is_intensified | is_alone | has_wry)),
    )
    return dict(zip(_KINDS, kinds, strict=True))
