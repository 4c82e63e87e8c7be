"""Which texts are copies of each other: the one notion behind folds, counts and the audit."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from irofeat.arrays import Segments, one_of, pack_pairs
from irofeat.corpus._tags import Kind

if TYPE_CHECKING:
    from irofeat.corpus._corpus import Corpus

# A shorter text is told apart by its punctuation, emoji and hashtags: "great!" is not "great 🙄".
_MIN_LETTERS = 16
# A retweet that was cut short still has this many whole words of its original.
_WORDS_BEFORE_A_CUT = 10


def find_copies(corpus: "Corpus") -> np.ndarray:
    """Number the texts so that copies share a number. See :attr:`Corpus.copies`."""
    texts, types, kinds = corpus.segments, corpus.vocabulary, corpus.kinds
    is_own, is_retweet = _after_retweet_mark(corpus)
    is_own &= ~(
        corpus.per_token(types.among({"via", "cc"})) & texts.shift(kinds == Kind.MENTION, -1)
    )
    is_wording = is_own & one_of(kinds, Kind.WORD, Kind.NUMBER)
    is_content = is_own & ~one_of(kinds, Kind.MENTION, Kind.URL)
    is_long = texts.sum(corpus.per_token(types.n_characters) * is_wording) >= _MIN_LETTERS
    counted = np.where(texts.spread(is_long), is_wording, is_content)
    words, form_ids = texts.select(counted), corpus.forms.ids[counted]
    # Each word is hashed with its place, so that a sum of hashes stands for the sequence.
    hashes = pd.util.hash_array(pack_pairs(words.position + 1, form_ids))
    keys = _wrapping_sums(hashes, words)

    is_ellipsis = corpus.per_token((types.initials == ord(".")) & (types.n_characters > 1))
    # Twitter ends a retweet that is too long in "…", and a long tweet in "…" and a link.
    is_cut_end = is_ellipsis & (texts.spread(is_retweet) | texts.shift(kinds == Kind.URL, -1))
    is_cut = (words.sizes > _WORDS_BEFORE_A_CUT) & (texts.count(is_cut_end) > 0)
    if is_cut.any():
        openings = _wrapping_sums(hashes * (words.position < _WORDS_BEFORE_A_CUT), words)
        keys = np.where(np.isin(openings, openings[is_cut]), openings, keys)
    return pd.factorize(keys)[0]


def _after_retweet_mark(corpus: "Corpus") -> tuple[np.ndarray, np.ndarray]:
    """Mark the tokens after a text's last ``RT @user:`` or opening ``RT``, and such texts."""
    texts, kinds = corpus.segments, corpus.kinds
    is_rt = corpus.per_token(corpus.vocabulary.among({"rt", "mt", "qt"}))
    is_name = ((kinds == Kind.MENTION) & texts.shift(is_rt, 1)) | (is_rt & (texts.position == 0))
    if not is_name.any():
        return np.ones(len(kinds), bool), np.zeros(len(texts), bool)
    is_colon = corpus.per_token(corpus.vocabulary.initials == ord(":")) & (
        kinds == Kind.PUNCTUATION
    )
    ends_mark = is_name | (is_colon & texts.shift(is_name, 1))
    n_skipped = texts.max((texts.position + 1) * ends_mark)
    # "Vote for me RT @user" quotes nothing.
    n_skipped[n_skipped == texts.sizes] = 0
    return texts.position >= texts.spread(n_skipped), n_skipped > 0


def _wrapping_sums(hashes: np.ndarray, segments: Segments) -> np.ndarray:
    totals = np.append(np.uint64(0), hashes.cumsum())
    return totals[segments.offsets[1:]] - totals[segments.offsets[:-1]]
