"""Columns on which a linear model does about as well as an RBF SVM on an encoder's vectors."""

import numpy as np
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from irofeat.utils import Stored

_MAX_DIRECTIONS, _ROWS_PER_DIRECTION = 64, 20
# The root mean square length of a row's products, where its vector has length 1.
_PRODUCTS_LENGTH = 0.8


class PairProducts(Stored):
    """Standardised vectors of length 1, and the products of their main directions in pairs.

    These are the first two terms of the RBF kernel's series. Unlike an SVM, a model of them
    trains in linear time, and keeps no training text's vector.
    """

    def __init__(self, vectors: np.ndarray) -> None:
        deviation = vectors.std(axis=0)
        self.mean, self.deviation = vectors.mean(axis=0), np.where(deviation > 1e-6, deviation, 1)
        unit = self._unit(vectors)
        n_directions = min(_MAX_DIRECTIONS, unit.shape[1], len(unit) // _ROWS_PER_DIRECTION)
        self.directions = np.empty((unit.shape[1], 0), np.float32)
        if n_directions and unit.any():
            _, lengths, directions = randomized_svd(unit, n_directions, random_state=0)
            self.directions = (
                directions.T * (_PRODUCTS_LENGTH * len(unit) / (lengths @ lengths)) ** 0.5
            )

    def expand(self, vectors: np.ndarray) -> np.ndarray:
        unit = self._unit(vectors)
        main = unit @ self.directions
        first, second = np.triu_indices(main.shape[1])
        # A product of two directions stands for both of its orders.
        factors = np.where(first == second, 1, 2**0.5).astype(np.float32)
        return np.hstack([unit, main[:, first] * main[:, second] * factors])

    def _unit(self, vectors: np.ndarray) -> np.ndarray:
        return normalize((vectors - self.mean) / self.deviation)
