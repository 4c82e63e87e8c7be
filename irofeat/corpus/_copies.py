"""Which texts of a batch are copies: the one notion behind folds, counts and the audit."""

import numpy as np
import pandas as pd

from irofeat.arrays import Segments, one_of, pack_pairs
from irofeat.corpus._structure import punctuation_marks
from irofeat.corpus._tags import Kind
lazy from irofeat.corpus._corpus import Corpus

# A shorter text is told apart by its punctuation, emoji and hashtags: "great!" is not "great 🙄".
_MIN_LETTERS = 16
# A retweet that was cut short still has this many whole words of its original.
_WORDS_BEFORE_A_CUT = 10


def find_copies(corpus: Corpus) -> np.ndarray:
    """Number the texts so that copies share a number. See :attr:`Corpus.copies`."""
    texts, types, kinds = corpus.segments, corpus.vocabulary, corpus.kinds
    is_own, is_retweet = _after_retweet_mark(corpus)
    is_name, is_colon = kinds == Kind.MENTION, punctuation_marks(corpus, ":")
    is_credited = texts.shift(is_name | (is_colon & texts.shift(is_name, -1)), -1)
    is_own &= ~(corpus.per_token(types.among({"via", "cc", "tramite"})) & is_credited)
    is_wording = is_own & one_of(kinds, Kind.WORD, Kind.NUMBER)
    is_content = is_own & ~one_of(kinds, Kind.MENTION, Kind.URL)
    is_long = texts.sum(corpus.per_token(types.n_characters) * is_wording) >= _MIN_LETTERS
    counted = np.where(texts.spread(is_long), is_wording, is_content)
    words, form_ids = texts.select(counted), corpus.forms.ids[counted]
    # Each word is hashed with its place, so that a sum of hashes stands for the sequence.
    hashes = pd.util.hash_array(pack_pairs(words.position + 1, form_ids))
    keys = _wrapping_sums(hashes, words)

    is_ellipsis = corpus.per_token((types.initials == ord(".")) & (types.n_characters > 1))
    # Twitter ends a retweet that is too long in "…", and a long tweet in "…" and maybe a link.
    is_last = texts.shift(kinds == Kind.URL, -1, fill=True)
    is_cut_end = is_ellipsis & (texts.spread(is_retweet) | is_last)
    is_cut = (words.sizes > _WORDS_BEFORE_A_CUT) & (texts.count(is_cut_end) > 0)
    if is_cut.any():
        openings = _wrapping_sums(hashes * (words.position < _WORDS_BEFORE_A_CUT), words)
        keys = np.where(np.isin(openings, openings[is_cut]), openings, keys)
    return pd.factorize(keys)[0]


def _after_retweet_mark(corpus: Corpus) -> tuple[np.ndarray, np.ndarray]:
    """Mark what follows the last ``RT @user``, ``@user:`` or opening ``RT``, and such texts."""
    texts, is_name = corpus.segments, corpus.kinds == Kind.MENTION
    is_rt = corpus.per_token(corpus.vocabulary.among({"rt", "mt", "qt"}))
    ends_mark = (is_name & texts.shift(is_rt, 1)) | (is_rt & (texts.position == 0))
    is_bracketed = punctuation_marks(corpus, ")") & texts.shift(is_name, 1)
    ends_mark |= punctuation_marks(corpus, ":") & texts.shift(ends_mark | is_name | is_bracketed, 1)
    if not ends_mark.any():
        return np.ones(len(is_name), bool), np.zeros(len(texts), bool)
    n_skipped = texts.max((texts.position + 1) * ends_mark)
    # "Vote for me RT @user" quotes nothing.
    n_skipped[n_skipped == texts.sizes] = 0
    is_own = texts.position >= texts.spread(n_skipped)
    # In '"@user: so fun" lol', the copy ends with the quotation.
    is_quote = punctuation_marks(corpus, '"')
    is_quoted = texts.count(is_quote & texts.shift(is_name, -1) & ~is_own) > 0
    ends = texts.max(texts.position * (is_quote & is_own))
    is_own &= texts.position < texts.spread(np.where(is_quoted & (ends > 0), ends, texts.sizes))
    return is_own, n_skipped > 0


def _wrapping_sums(hashes: np.ndarray, segments: Segments) -> np.ndarray:
    totals = np.append(np.uint64(0), hashes.cumsum())
    return totals[segments.offsets[1:]] - totals[segments.offsets[:-1]]
