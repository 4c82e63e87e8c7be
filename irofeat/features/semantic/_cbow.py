"""Word2vec's continuous bag of words with negative sampling (Mikolov et al. 2013), as arrays.

A step learns from a few thousand windows at once. They share their noise words, which makes that
part one product of matrices. AdaGrad (Duchi et al. 2011) sizes each word's step, since a common
word gets the updates of hundreds of windows added up.
"""

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from irofeat.arrays import Segments
from irofeat.utils import progress

_WINDOWS_PER_STEP = 4096
#: Together they count as one noise word for each window.
_NOISE_WORDS_PER_STEP = 32
_NOISE_POWER = 0.75
_LEARNING_RATE = 0.05
_FIRST_SQUARED_GRADIENT = 1e-3
# A word is skipped at times if it has more than this share of the tokens, and this many.
_COMMON_SHARE = 1e-4
_COMMON_COUNT = 10


class _Weights:
    """A vector for each word, with the gradients that it has had so far."""

    def __init__(self, vectors: np.ndarray) -> None:
        self.vectors = vectors
        self._squares = np.full(len(vectors), _FIRST_SQUARED_GRADIENT, np.float32)

    def move(self, words: np.ndarray, gradients: np.ndarray) -> None:
        """Take one step for each of some distinct words. Overwrites ``gradients``."""
        self._squares[words] += np.vecdot(gradients, gradients) / gradients.shape[1]
        gradients *= (_LEARNING_RATE / np.sqrt(self._squares[words]))[:, None]
        self.vectors[words] += gradients


def train_cbow(
    words: np.ndarray, texts: Segments, *, size: int, window: int, epochs: int, seed: int
) -> np.ndarray:
    """Return a vector for each word. ``words`` has the tokens of ``texts``, numbered from 0."""
    random = np.random.default_rng(seed)
    counts = np.bincount(words)
    chance_to_keep = _chance_to_keep(counts)[words]
    noise_bounds = (counts**_NOISE_POWER).cumsum()
    shape = len(counts), size
    as_context = _Weights((random.random(shape, np.float32) - 0.5) / size)
    as_target = _Weights(np.zeros(shape, np.float32))

    # The order in which threads add up a product would change its last digits.
    with threadpool_limits(1):
        for _ in progress(range(epochs), "Training word vectors"):
            tokens, _ = texts.take(random.permutation(len(texts)))
            tokens = tokens[(random.random(len(words)) < chance_to_keep)[tokens]]
            for start in range(0, len(tokens), _WINDOWS_PER_STEP):
                batch = tokens[start : start + _WINDOWS_PER_STEP]
                # Near words count for more, since each window is cut short at random.
                reach = random.integers(1, window + 1, len(batch))
                draws = random.random(_NOISE_WORDS_PER_STEP) * noise_bounds[-1]
                noise = np.unique(noise_bounds.searchsorted(draws))
                windows = _windows(texts.owner[batch], reach)
                _step(as_context, as_target, words[batch], windows, noise)
    # On few texts the sum is the better vector than either alone.
    return as_context.vectors + as_target.vectors


def _chance_to_keep(counts: np.ndarray) -> np.ndarray:
    rarity = max(_COMMON_SHARE * counts.sum(), _COMMON_COUNT) / counts
    return np.sqrt(rarity) + rarity


def _windows(text_of: np.ndarray, reach: np.ndarray) -> tuple[np.ndarray, Segments]:
    """Return the places of each token's neighbours in its text, and the cuts between tokens."""
    texts = Segments.from_ends(np.append(np.diff(text_of).nonzero()[0] + 1, len(text_of)))
    n_before = np.minimum(reach, texts.position)
    n_after = np.minimum(reach, texts.spread(texts.sizes - 1) - texts.position)
    windows = Segments(n_before + n_after)
    centres = np.arange(len(text_of))
    neighbours = windows.ranges(centres - n_before)
    neighbours += neighbours >= windows.spread(centres)
    return neighbours, windows


def _step(
    as_context: _Weights,
    as_target: _Weights,
    targets: np.ndarray,
    windows: tuple[np.ndarray, Segments],
    noise: np.ndarray,
) -> None:
    """Climb ``log sigmoid(h . target) + mean(log sigmoid(-h . noise))``; h is a window's mean."""
    neighbours, cuts = windows
    present, places = np.unique(targets, return_inverse=True)
    shape = len(targets), len(present)
    shares = cuts.spread(1 / np.maximum(cuts.sizes, 1).astype(np.float32))
    averager = sparse.csr_array((shares, places[neighbours], cuts.offsets), shape)

    means = averager @ as_context.vectors[present]
    target_vectors = as_target.vectors[targets]
    noise_vectors = as_target.vectors[noise]
    target_errors = _sigmoid(-np.vecdot(means, target_vectors))
    noise_errors = -_sigmoid(means @ noise_vectors.T) / len(noise)

    mean_gradients = noise_errors @ noise_vectors
    mean_gradients += target_errors[:, None] * target_vectors
    errors_by_word = sparse.csr_array((target_errors, places, np.arange(len(targets) + 1)), shape)
    as_context.move(present, averager.T @ mean_gradients)
    as_target.move(present, errors_by_word.T @ means)
    as_target.move(noise, noise_errors.T @ means)


def _sigmoid(scores: np.ndarray) -> np.ndarray:
    # SciPy's expit takes several times as long.
    return 0.5 + 0.5 * np.tanh(0.5 * scores)
