import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.preprocessing import normalize
from threadpoolctl import threadpool_limits
lazy from sklearn.cluster import KMeans

from irofeat.arrays import Segments, take_strings
from irofeat.corpus import Corpus, Language
from irofeat.features.semantic._vectors import VectorTransformer
from irofeat.features.semantic._word_table import WordTable
from irofeat.utils import DEFAULT_LANG, check_integer

_WORDS_IN_NAME = 3
_MAX_ITERATIONS = 20


class Word2VecClusters(VectorTransformer):
    """Which clusters of similar words a text draws on.

    Word vectors are trained as in :class:`WordEmbeddings`, on the training texts or on a
    background, or are given. They are centred, scaled to length 1 and grouped by
    k-means. A column is 1 if the text holds any word of its cluster, and is named by the three
    words nearest the cluster's centre. Good clusters need many texts: give a large background
    or published vectors if you can.

    Fitting runs on one thread, so that it gives the same clusters on any number of cores.

    Parameters
    ----------
    lang : str or Language, default="en"
        Any language.
    n_clusters : int, default=800
        The most clusters to make. There are never more than half as many as words.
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
        Seeds the training and k-means.
    sparse_output : bool, default=True
        Return a CSR matrix. DataFrame output needs False.

    Attributes
    ----------
    clusters_ : list of list of str
        The words of each column, from the centre outwards.

    References
    ----------
    Maladry et al. (2023), section 5.1. Mikolov et al. (2013), Efficient estimation of word
    representations in vector space.

    Examples
    --------
    >>> from irofeat import Word2VecClusters
    >>> vectors = {"rain": [9, 1], "snow": [8, 0], "hail": [9, 3], "exam": [0, 9], "test": [0, 5]}
    >>> clusters = Word2VecClusters(vectors=vectors, n_clusters=2)
    >>> clusters.fit_transform(["Rain, then snow", "an exam in the rain"]).toarray().tolist()
    [[1.0, 0.0], [1.0, 1.0]]
    >>> clusters.get_feature_names_out()[0]
    'cluster:rain snow hail'
    """

    source = "Maladry 5.1"
    units = {"*": "0 or 1"}
    columns = {"cluster:<central words>": "1 if the text holds a word of this cluster"}

    def __init__(
        self,
        *,
        lang: str | Language = DEFAULT_LANG,
        n_clusters: int = 800,
        vectors: Any = None,
        background: Any = None,
        vector_size: int = 100,
        window: int = 5,
        min_count: int = 2,
        epochs: int | None = None,
        max_words: int = 100_000,
        random_state: Any = 0,
        sparse_output: bool = True,
    ) -> None:
        self.lang = lang
        self.n_clusters = n_clusters
        self.vectors = vectors
        self.background = background
        self.vector_size = vector_size
        self.window = window
        self.min_count = min_count
        self.epochs = epochs
        self.max_words = max_words
        self.random_state = random_state
        self.sparse_output = sparse_output

    @property
    def clusters_(self) -> list[list[str]]:
        """The words of each column, from the centre outwards."""
        self._check_fitted()
        offsets = Segments(np.bincount(self.words_.numbers)).offsets.tolist()
        return list(
            map(self.words_.words.__getitem__, map(slice, offsets, offsets[1:], strict=False))
        )

    def learn(self, corpus: Corpus, y: np.ndarray | None) -> None:
        check_integer("n_clusters", self.n_clusters)
        words, table = self._get_vectors(corpus)
        clusters, distances = self._cluster(table)
        order = np.lexsort([distances[words.numbers], clusters[words.numbers]])
        self.words_ = WordTable(take_strings(words.words, order), clusters[words.numbers[order]])

    def extract(self, corpus: Corpus) -> sparse.csr_matrix:
        counts = self.words_.count(corpus, self._count_columns())
        counts.data[:] = 1
        return counts

    def locate(self, corpus: Corpus) -> sparse.csr_matrix:
        return self.words_.locate(corpus, self.n_features_out_)

    def describe_columns(self) -> Mapping[str, str]:
        return {
            f"cluster:{' '.join(words[:_WORDS_IN_NAME])}": (
                f"1 if the text holds a word of this cluster of {len(words)}"
            )
            for words in self.clusters_
        }

    def _count_columns(self) -> int:
        return int(self.words_.numbers[-1]) + 1 if self.words_.words else 0

    def _cluster(self, table: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return each row's cluster, numbered by first row, and its distance to the centre."""
        if not len(table):
            return np.empty(0, np.intp), np.empty(0)
        # Vectors trained on few texts all point the same way until they are centred.
        points = normalize(table - table.mean(axis=0))
        kmeans = KMeans(
            min(self.n_clusters, max(len(points) // 2, 1)),
            # With hundreds of clusters, k-means++ takes longer than all the iterations.
            init="random",
            n_init=1,
            max_iter=_MAX_ITERATIONS,
            random_state=self.random_state,
        )
        # The order in which threads add up the centres would change their last digits.
        with threadpool_limits(1), warnings.catch_warnings():
            # Equal vectors may leave clusters empty; those get no column.
            warnings.filterwarnings("ignore", r"Number of distinct clusters \(\d+\) found smaller")
            labels = kmeans.fit_predict(points)
        distances = np.linalg.norm(points - kmeans.cluster_centers_[labels], axis=1)
        return pd.factorize(labels)[0], distances
