import numpy as np

from irofeat.arrays import ratio
from irofeat.corpus import Corpus, punctuation_marks
from irofeat.features._base import BaseTextTransformer
from irofeat.features._columns import Columns

_LONG_WORD = 7


class LiX(BaseTextTransformer):
    """Björnsson's readability index.

    ``words / sentences + 100 * long words / words``, where a long word has seven or more
    letters. A sentence is a stretch of at least one word that ends at ``.``, ``;``, ``?``, ``!``
    or the end of a line. The full stop of *Mr.* or of an initial ends none. A text without
    words scores 0.

    Parameters
    ----------
    lang : str or Language, default="en"
        Any language.

    References
    ----------
    Ribeiro et al. (2022), section 4.1.2.

    Examples
    --------
    >>> from irofeat import LiX
    >>> LiX().fit_transform(["The meeting was wonderful.", "no full stop here"]).tolist()
    [[54.0], [4.0]]
    """

    source = "Ribeiro 4.1.2"
    units = {"*": "index"}
    columns = {"lix": "Readability: words / sentences + 100 × words of 7 or more letters / words"}

    def mark(self, corpus: Corpus) -> Columns:
        return {"lix": corpus.is_word & corpus.per_token(corpus.vocabulary.n_letters >= _LONG_WORD)}

    def extract(self, corpus: Corpus) -> Columns:
        relevant = corpus.is_word | corpus.ends_sentence | punctuation_marks(corpus, ";")
        texts, is_word = corpus.segments.select(relevant), corpus.is_word[relevant]
        lines = texts if corpus.lines is corpus.segments else corpus.lines.select(relevant)
        words = texts.count(is_word)
        sentences = texts.count(is_word & ~lines.shift(is_word, 1))
        long_words = corpus.segments.count(self.mark(corpus)["lix"])
        return {"lix": words / np.maximum(sentences, 1) + 100 * ratio(long_words, words)}
