from collections.abc import Iterable

import numpy as np

from irofeat.arrays import Segments, one_of, ratio, run_starts
from irofeat.corpus import Corpus, Kind, Language, finite_clauses, quotations
from irofeat.features._base import BaseTextTransformer
from irofeat.features._columns import Columns
from irofeat.languages import PROFILES, Pos, Tense
from irofeat.lexicons import LexiconsLike, choose_lexicons, lexicon_resources, token_polarity
from irofeat.utils import DEFAULT_LANG

# Running sums are taken in whole millionths, so that rounding cannot depend on the batch.
_UNIT = 10**6


class PolarityContrast(BaseTextTransformer):
    """Measure opposing polarities within a text.

    A token's polarity is its mean over the lexicons that hold it, each scaled to [-1, 1], after
    negation. The *contrast* of two parts is ``|mean(a) - mean(b)|`` over their tokens of
    non-zero polarity, and 0 unless one mean is positive and the other negative.

    Where the paper is silent: the extremes need a positive and a negative word; of all
    delimiters the one with the largest contrast counts; a clause is past if it has a past verb,
    and otherwise present if it has a present one; a skip-gram has at most one token in between.

    Parameters
    ----------
    lang : str or Language, default="en"
        English, Dutch or Italian; any language with spaCy, negations and lexicons of your own.
    lexicons : dict, list, Lexicon or str, optional
        As in :class:`LexiconSentiment`. The paper uses ``fetch_lexicon("sentix")``.

    References
    ----------
    Ortega-Bueno and Medina Pagola (2018), section 2.4.

    Examples
    --------
    >>> from irofeat import Lexicon, PolarityContrast
    >>> contrast = PolarityContrast(lexicons=Lexicon({"great": 0.75, "crash": -0.5}))
    >>> row = contrast.set_output(transform="pandas").fit_transform(["Great, a crash"]).iloc[0]
    >>> row[["extremes_contrast", "extremes_distance", "delimiter_contrast"]].tolist()
    [1.25, 3.0, 1.25]
    """

    source = "Ortega-Bueno 2.4"
    languages = PROFILES.keys()
    language_parts = ("spacy", "lexicons", "negations")
    units = {
        "extremes_distance": "tokens",
        "quoted_mean": "-1 to 1",
        "quoted_std": "0 to 1",
        "skipgram_rate": "share",
        "*": "0 to 2",
    }
    columns = {
        "extremes_contrast": "Polarity of the most positive word minus the most negative",
        "extremes_distance": "Distance in tokens between the most positive and negative word",
        "emoticon_contrast": "Contrast between the emoji and emoticons, and the words",
        "delimiter_contrast": "Largest contrast between what precedes and follows an adverb, "
        "a punctuation mark, a line break or a word such as 'but'",
        "quoted_mean": "Mean polarity of the polar words in quotation marks",
        "quoted_std": "Standard deviation of the polarities in quotation marks",
        "tense_contrast": "Contrast between the clauses in the present and in the past",
        "skipgram_rate": "Share of near pairs of nouns, verbs, adjectives and adverbs that differ "
        "in being positive, neutral or negative",
        "capitals_contrast": "Contrast between the words in capitals and the other words",
        "halves_contrast": "Contrast between the first and second half of the text",
    }

    def __init__(
        self,
        *,
        lang: str | Language = DEFAULT_LANG,
        lexicons: LexiconsLike = None,
    ) -> None:
        self.lang = lang
        self.lexicons = lexicons

    def learn(self, corpus: Corpus, y: np.ndarray | None) -> None:
        self.lexicons_ = choose_lexicons(self.lexicons, corpus)

    def extract(self, corpus: Corpus) -> Columns:
        polarity = self._polarity(corpus)
        tokens = polarity.nonzero()[0]
        texts, values = corpus.segments.select(polarity != 0), polarity[tokens]
        is_picture = _is_picture(corpus)[tokens]

        columns = {}
        for name, sides in _sides(corpus).items():
            means = (texts.mean(values, side[tokens], np.nan) for side in sides)
            columns[name] = self._contrast(*means)

        top, bottom = _extremes(texts, values * ~is_picture)
        has_both = top >= 0
        for name, quantity in (("extremes_contrast", values), ("extremes_distance", tokens)):
            columns[name] = np.zeros(len(corpus))
            at_top = quantity[top[has_both]]
            at_bottom = quantity[bottom[has_both]]
            columns[name][has_both] = np.abs(at_top - at_bottom)

        is_quoted = quotations(corpus)[1][tokens] & ~is_picture
        columns["quoted_mean"] = mean = texts.mean(values, is_quoted)
        columns["quoted_std"] = np.sqrt(texts.mean((values - texts.spread(mean)) ** 2, is_quoted))
        cuts = self._contrast(*_across_delimiters(corpus, texts, tokens, values))
        columns["delimiter_contrast"] = texts.max(cuts)
        columns["skipgram_rate"] = _skipgram_rate(corpus, np.sign(polarity).astype(np.int8))
        return columns

    def mark(self, corpus: Corpus) -> Columns:
        polarity = self._polarity(corpus)
        marks = dict.fromkeys(("delimiter_contrast", "skipgram_rate"), polarity)
        marks |= {name: polarity * (one | other) for name, (one, other) in _sides(corpus).items()}
        marks |= dict.fromkeys(("quoted_mean", "quoted_std"), polarity * quotations(corpus)[1])
        extremes = np.concatenate(_extremes(corpus.segments, polarity * ~_is_picture(corpus)))
        is_extreme = np.isin(np.arange(len(polarity)), extremes)
        return marks | dict.fromkeys(
            ("extremes_contrast", "extremes_distance"), polarity * is_extreme
        )

    def _contrast(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        gaps = np.nan_to_num(np.abs(first - second))
        if "contrasts of degree" in self.quirks_:
            return gaps
        # Polarities that cancel out may leave a rounding error, which has no sign.
        return gaps * (first * second < -1e-12)

    def _polarity(self, corpus: Corpus) -> np.ndarray:
        polarity = token_polarity(self.lexicons_, corpus)
        polarity[np.isnan(polarity)] = 0
        return polarity

    def _resources(self, code: str) -> Iterable[str]:
        return lexicon_resources(self.lexicons_.values(), code)


def _is_picture(corpus: Corpus) -> np.ndarray:
    return one_of(corpus.kinds, Kind.EMOJI, Kind.EMOTICON)


def _sides(corpus: Corpus) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """Mark the two parts of each plain contrast."""
    is_picture, is_capitals = _is_picture(corpus), corpus.per_token(corpus.vocabulary.is_capitals)
    clauses = finite_clauses(corpus)
    past, present = (
        clauses.spread(clauses.count(corpus.tense == tense) > 0) & ~is_picture
        for tense in (Tense.PAST, Tense.PRESENT)
    )
    return {
        "emoticon_contrast": (is_picture, ~is_picture),
        "tense_contrast": (past, present & ~past),
        "capitals_contrast": (is_capitals, ~is_capitals & ~is_picture),
        "halves_contrast": (~corpus.in_second_half, corpus.in_second_half),
    }


def _extremes(texts: Segments, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Find each text's most positive and most negative item; -1 for both unless it has both."""
    top, bottom = (
        texts.first((signed > 0) & (signed == texts.spread(texts.max(signed))))
        for signed in (values, -values)
    )
    lacks_one = (top < 0) | (bottom < 0)
    top[lacks_one] = bottom[lacks_one] = -1
    return top, bottom


def _across_delimiters(
    corpus: Corpus, texts: Segments, tokens: np.ndarray, values: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return the mean before and from each polar token, or NaN if no delimiter parts the two."""
    is_delimiter = corpus.ends_clause | (corpus.pos == Pos.ADV)
    passed = is_delimiter.cumsum(dtype=np.int32)[tokens]
    can_cut = run_starts(corpus.lines.owner[tokens])
    can_cut |= passed - is_delimiter[tokens] > texts.shift(passed, 1)
    can_cut &= texts.position > 0
    running = np.append(0, (values * _UNIT).round().astype(np.int64).cumsum())
    before = running[:-1] - texts.spread(running[texts.offsets[:-1]])
    after = texts.spread(running[texts.offsets[1:]]) - running[:-1]
    first = np.where(can_cut, ratio(before, texts.position), np.nan)
    return first / _UNIT, after / (texts.spread(texts.sizes) - texts.position) / _UNIT


def _skipgram_rate(corpus: Corpus, signs: np.ndarray) -> np.ndarray:
    texts = corpus.segments
    is_content = one_of(corpus.pos, Pos.NOUN, Pos.VERB, Pos.ADJ, Pos.ADV)
    n_pairs, n_opposed = np.zeros((2, len(corpus)))
    for distance in (1, 2):
        is_pair = is_content & corpus.lines.shift(is_content, distance)
        n_pairs += texts.count(is_pair)
        n_opposed += texts.count(is_pair & (signs != texts.shift(signs, distance)))
    return ratio(n_opposed, n_pairs)
