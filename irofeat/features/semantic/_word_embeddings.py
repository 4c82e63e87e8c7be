from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy import sparse

from irofeat.corpus import Corpus, Language
from irofeat.features.semantic._vectors import VectorTransformer
from irofeat.utils import DEFAULT_LANG


class WordEmbeddings(VectorTransformer):
    """The mean vector of a text's tokens.

    ``sum(vector(token)) / n`` over the ``n`` tokens that have a vector, or zeros if none has.
    A saved transformer holds its vectors, and does not need their file again.

    Vectors are given, or trained on the lower-case tokens by word2vec's CBOW with negative
    sampling, on one thread so that a seed gives one result. Unlike the word2vec tool, it takes
    4,096 windows a step, which share their noise words, and sizes the steps by AdaGrad. A word's
    vector is the sum of those that it has as context and as target.

    Parameters
    ----------
    lang : str or Language, default="en"
        Any language.
    vectors : path, dict, KeyedVectors, gensim model or "spacy", optional
        Vectors to use in place of training: a GloVe, word2vec or fastText file, which may be
        compressed; ``{word: vector}``; or those of the pipeline in ``lang``. Words are matched
        in lower case, and the first spelling listed wins. fastText's subwords are not used.
    background : texts or Corpus, optional
        Texts to train the vectors on, in place of the training texts.
    vector_size : int, default=100
        The length of trained vectors.
    window : int, default=5
        How many tokens on either side predict a token in training.
    min_count : int, default=2
        Rarer tokens get no trained vector.
    epochs : int, optional
        The number of passes over the texts. By default, enough to see a million tokens, but
        from 5 to 50.
    max_words : int, default=100_000
        Keep only this many words: the most frequent, which files list first. Of spaCy's, all
        words that share this many vectors.
    random_state : int, RandomState or None, default=0
        Seeds the training.

    Attributes
    ----------
    vectors_ : ndarray of shape (n_vectors, n_features_out)
        The vectors in use.

    References
    ----------
    Ribeiro et al. (2022), section 4.2.1, with GloVe's Twitter vectors; Ducret et al. (2020),
    section 5.5. Mikolov et al. (2013), Distributed representations of words and phrases and
    their compositionality.

    Examples
    --------
    >>> from irofeat import WordEmbeddings
    >>> embeddings = WordEmbeddings(vectors={"great": [1, 0], "rain": [0, 3]})
    >>> embeddings.fit_transform(["Oh great, rain", "hello"]).tolist()
    [[0.5, 1.5], [0.0, 0.0]]
    """

    source = "Ribeiro 4.2.1, Ducret 5.5"
    units = {"*": "coordinate"}
    columns = {"vector:<i>": "Mean of one dimension of the tokens' word vectors"}

    def __init__(
        self,
        *,
        lang: str | Language = DEFAULT_LANG,
        vectors: Any = None,
        background: Any = None,
        vector_size: int = 100,
        window: int = 5,
        min_count: int = 2,
        epochs: int | None = None,
        max_words: int = 100_000,
        random_state: Any = 0,
    ) -> None:
        self.lang = lang
        self.vectors = vectors
        self.background = background
        self.vector_size = vector_size
        self.window = window
        self.min_count = min_count
        self.epochs = epochs
        self.max_words = max_words
        self.random_state = random_state

    def learn(self, corpus: Corpus, y: np.ndarray | None) -> None:
        self.words_, self.vectors_ = self._get_vectors(corpus)

    def extract(self, corpus: Corpus) -> np.ndarray:
        counts = self.words_.count(corpus, len(self.vectors_))
        means = counts @ self.vectors_
        means /= np.maximum(np.asarray(counts.sum(axis=1)), 1)
        return means

    def locate(self, corpus: Corpus) -> sparse.csr_matrix:
        return sparse.csr_matrix(
            abs(self.words_.locate(corpus, len(self.vectors_)) @ self.vectors_)
        )

    def describe_columns(self) -> Mapping[str, str]:
        return {
            f"vector:{index}": f"Mean of dimension {index} of the tokens' word vectors"
            for index in range(self.vectors_.shape[1])
        }
