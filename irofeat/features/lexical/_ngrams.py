import math
from collections.abc import Collection, Iterable, Mapping
from numbers import Integral, Real

import numpy as np
from scipy import sparse

from irofeat.arrays import Segments, pack_pairs, stack_rows, take_strings, tally, unpack_pairs
from irofeat.corpus import PLATFORM_KINDS, Corpus, Kind, Language
from irofeat.features._base import BaseTextTransformer
from irofeat.features.lexical._ngram_counter import NgramCounter, count_block
from irofeat.features.lexical._ngram_streams import split_blocks
from irofeat.features.lexical._ngram_units import UNITS
from irofeat.lexicons import Lexicon, default_lexicons, lexicon_resources
from irofeat.utils import DEFAULT_LANG, check_choice, check_choices, thread_map

_WEIGHTINGS = {
    "count": "Occurrences of",
    "binary": "Presence of",
    "tfidf": "TF-IDF weight of",
    "idf": "IDF weight of",
    "log2": "(1 + log2 tf) × log2(N / df) of",
}


class NgramFeatures(BaseTextTransformer):
    """Word and character n-grams of the normalised text, in lower case.

    Every token counts as a word, so punctuation, emoji and one-letter words are kept. Character
    n-grams run across spaces. Neither kind crosses from one text into the next.

    Parameters
    ----------
    lang : str or Language, default="en"
        Any language for forms, shapes and edges, and with spaCy for lemmas and tags.
    word_ngram_range : (int, int) or None, default=(1, 2)
        The shortest and longest word n-grams, or None for none. Maladry et al. use (1, 4).
    char_ngram_range : (int, int) or None, default=(3, 4)
        The same for characters.
    min_df : int or float, default=2
        Keep n-grams that occur in this many training texts, or in this share of them.
    count_copies : bool, default=True
        Whether each copy of a text counts toward ``min_df``, as in scikit-learn. If False, they
        count once together and a share means at least two texts, so that a saved model cannot
        spell out a text that was repeated.
    weighting : {"tfidf", "idf", "count", "binary", "log2"}, default="tfidf"
        ``"tfidf"`` is scikit-learn's: ``tf * (ln((1 + N) / (1 + df)) + 1)``, in rows of length
        1. ``"idf"`` is the same with ``tf`` capped at 1. ``"log2"`` is Ribeiro's:
        ``(1 + log2(tf)) * log2(N / df)``.
    unit : {"form", "lemma", "stem", "pos", "polarity", "shape", "edge"}, default="form"
        What stands for a token in word n-grams: itself, its lemma, its Snowball stem, or its
        tag; its tag and built-in polarity (``ADJ+``); its letter case (``Xx``); or its lemma if
        it is among the first two, mentions aside, or last two (``oh …``). Lemmas and stems
        ignore flooding. ``"polarity"`` and ``"shape"`` keep punctuation as it is.
    anchors : bool, default=False
        Put ``<s>`` before and ``</s>`` after each text's tokens, so that word n-grams can tell
        how it opens and closes.
    ignore : list of {"mention", "url", "hashtag", "contact"}, default=()
        Kinds of token that word n-grams pass over, as if they were not there.
    terms : list of str, Lexicon or "emoji", optional
        Count only word n-grams made of these single tokens, turned into ``unit`` as the texts
        are: profanity with ``unit="stem"``, for example. Character n-grams are then left out.
    sparse_output : bool, default=True
        Return a CSR matrix. DataFrame output needs False.

    Attributes
    ----------
    document_frequency_ : ndarray of shape (n_features_out,)
        The number of training texts that hold each n-gram.

    References
    ----------
    Maladry et al. (2023), section 5.1; Ribeiro et al. (2022), sections 4.1.3 to 4.1.5;
    Ducret et al. (2020), section 5.

    Examples
    --------
    >>> from irofeat import NgramFeatures
    >>> ngrams = NgramFeatures(char_ngram_range=None, weighting="count")
    >>> ngrams.fit_transform(["Oh great, rain", "oh great oh"]).toarray().tolist()
    [[1.0, 1.0, 1.0], [1.0, 2.0, 1.0]]
    >>> ngrams.get_feature_names_out().tolist()
    ['word:great', 'word:oh', 'word:oh great']
    """

    source = "Maladry 5.1, Ribeiro 4.1.3-5, Ducret 5"
    units = {"*": "weight"}
    columns = {
        "word:<n-gram>": "Count, presence or TF-IDF weight of a sequence of tokens",
        "char:'<n-gram>'": "Count, presence or TF-IDF weight of a sequence of characters",
    }

    def __init__(
        self,
        *,
        lang: str | Language = DEFAULT_LANG,
        word_ngram_range: tuple[int, int] | None = (1, 2),
        char_ngram_range: tuple[int, int] | None = (3, 4),
        min_df: float = 2,
        count_copies: bool = True,
        weighting: str = "tfidf",
        unit: str = "form",
        anchors: bool = False,
        ignore: Collection[str] = (),
        terms: Iterable[str] | Lexicon | None = None,
        sparse_output: bool = True,
    ) -> None:
        self.lang = lang
        self.word_ngram_range = word_ngram_range
        self.char_ngram_range = char_ngram_range
        self.min_df = min_df
        self.count_copies = count_copies
        self.weighting = weighting
        self.unit = unit
        self.anchors = anchors
        self.ignore = ignore
        self.terms = terms
        self.sparse_output = sparse_output

    def learn(self, corpus: Corpus, y: np.ndarray | None) -> None:
        self.learn_and_extract(corpus, y)

    def learn_and_extract(self, corpus: Corpus, y: np.ndarray | None) -> sparse.csr_matrix:
        check_choice("weighting", self.weighting, _WEIGHTINGS)
        counters, min_df = self._new_counters(), self._min_texts(len(corpus))
        # An n-gram in min_df texts occurs at least min_df times, which is cheaper to check.
        only = self._listed_terms(corpus)
        queue = dict(
            enumerate(zip(*(c.learn(corpus, min_df, only) for c in counters), strict=True))
        )
        counts = thread_map(lambda block: count_block(counters, queue.pop(block)), list(queue))

        frequency = np.zeros(counts[0].shape[1], np.int32)
        for block in counts:
            np.add.at(frequency, block.indices, np.int32(1))
        surplus = 0 if self.count_copies else _surplus_of_copies(counts, corpus.copies)
        is_kept, start = frequency - surplus >= min_df, 0
        for counter in counters:
            columns = slice(start, start := start + sum(counter.sizes))
            counter.keep(is_kept[columns])
        self.counters_ = counters
        self.document_frequency_ = frequency[is_kept]
        self.weighting_, self.idf_ = self.weighting, self._idf(len(corpus))
        kept = is_kept.nonzero()[0]

        def finish(block: int) -> None:
            counts[block] = self._weigh(counts[block][:, kept])

        thread_map(finish, range(len(counts)))
        return stack_rows(counts)

    def extract(self, corpus: Corpus) -> sparse.csr_matrix:
        finders = [counter.finder(corpus) for counter in self.counters_]

        def count(rows: slice) -> sparse.csr_matrix:
            return self._weigh(count_block(self.counters_, [find(rows) for find in finders]))

        return stack_rows(thread_map(count, split_blocks(corpus)))

    def locate(self, corpus: Corpus) -> sparse.csr_matrix:
        return sparse.hstack([counter.locate(corpus) for counter in self.counters_], "csr")

    def describe_columns(self) -> Mapping[str, str]:
        meaning, columns = _WEIGHTINGS[self.weighting_], {}
        for counter in self.counters_:
            prefix = "word" if counter.unit == "form" else counter.unit
            name = "char:'{}'" if counter.unit == "char" else f"{prefix}:{{}}"
            sequence = f"{meaning} this {'character' if prefix == 'char' else prefix} n-gram"
            columns.update(dict.fromkeys(map(name.format, counter.terms()), sequence))
        return columns

    def _count_columns(self) -> int:
        return len(self.document_frequency_)

    def _reads_word_lists(self) -> bool:
        return self.unit not in ("form", "shape") and self.word_ngram_range is not None

    def _resources(self, code: str) -> Iterable[str]:
        is_polar = self.unit == "polarity"
        return lexicon_resources(default_lexicons(self.language_), code) if is_polar else []

    def _language_parts(self) -> tuple[str, ...]:
        parts = {
            "lemma": ("spacy",),
            "pos": ("spacy",),
            "polarity": ("spacy", "lexicons", "negations"),
        }
        return parts.get(str(self.unit), ()) if self.word_ngram_range is not None else ()

    def _new_counters(self) -> list[NgramCounter]:
        check_choice("unit", self.unit, UNITS)
        characters = self.char_ngram_range if self.terms is None else None
        ranges = {"word": self.word_ngram_range, "char": characters}
        names = check_choices("ignore", self.ignore, PLATFORM_KINDS) if len(self.ignore) else []
        counters, ignored = [], tuple(PLATFORM_KINDS[name] for name in names)
        for name, bounds in ranges.items():
            if bounds is None:
                continue
            is_pair = np.shape(bounds) == (2,) and all(isinstance(n, Integral) for n in bounds)
            if not is_pair or not 1 <= bounds[0] <= bounds[1]:
                raise ValueError(
                    f"{name}_ngram_range must be None or (shortest, longest), such as (1, 2); "
                    f"got {bounds!r}."
                )
            counters.append(
                NgramCounter(self.unit if name == "word" else name, bounds, self.anchors, ignored)
            )
        if not counters:
            raise ValueError("There is nothing to count. Set word_ngram_range, such as (1, 2).")
        return counters

    def _min_texts(self, n_texts: int) -> int:
        if isinstance(self.min_df, Integral) and self.min_df >= 1:
            return int(self.min_df)
        if isinstance(self.min_df, Real) and 0 <= self.min_df <= 1:
            return max(math.ceil(self.min_df * n_texts), 1 if self.count_copies else 2)
        raise ValueError(
            f"min_df must be a number of texts from 1 up, or a share from 0.0 to 1.0; "
            f"got {self.min_df!r}."
        )

    def _listed_terms(self, corpus: Corpus) -> set[str] | None:
        if self.terms is None:
            return None
        if isinstance(self.terms, str):
            check_choice("terms, unless it is a list or a Lexicon,", self.terms, ["emoji"])
            is_emoji = corpus.vocabulary.kinds == Kind.EMOJI
            return set(take_strings(corpus.vocabulary.forms, is_emoji.nonzero()[0]))
        terms = self.terms.terms if isinstance(self.terms, Lexicon) else list(self.terms)
        listed = Corpus(terms, corpus.language)
        units = UNITS[self.unit](listed)
        is_alone = listed.segments.spread(listed.segments.sizes == 1)
        return set(take_strings(units.table, units.ids[is_alone]))

    def _idf(self, n_texts: int) -> np.ndarray | None:
        if self.weighting in ("tfidf", "idf"):
            return (np.log((1 + n_texts) / (1 + self.document_frequency_)) + 1).astype(np.float32)
        if self.weighting == "log2":
            return np.log2(n_texts / self.document_frequency_).astype(np.float32)
        return None

    def _weigh(self, counts: sparse.csr_matrix) -> sparse.csr_matrix:
        if self.weighting_ in ("binary", "idf"):
            counts.data[:] = 1
        elif self.weighting_ == "log2":
            counts.data = 1 + np.log2(counts.data)
        if self.idf_ is not None:
            counts.data *= self.idf_.take(counts.indices)
        if self.weighting_ in ("tfidf", "idf"):
            rows = Segments(np.diff(counts.indptr))
            counts.data /= rows.spread(np.sqrt(rows.sum(counts.data**2)).astype(np.float32))
        return counts


def _surplus_of_copies(blocks: list[sparse.csr_matrix], copies: np.ndarray) -> np.ndarray:
    """Count, per column, the texts that hold it beyond the first of each set of copies."""
    has_copy = np.bincount(copies)[copies] > 1
    per_block = np.split(has_copy, np.cumsum([block.shape[0] for block in blocks])[:-1])
    held = sparse.vstack(
        [block[rows] for block, rows in zip(blocks, per_block, strict=True)], "coo"
    )
    pairs, counts = tally(pack_pairs(held.col, copies[has_copy][held.row]))
    return np.bincount(unpack_pairs(pairs)[0], counts - 1, held.shape[1])
