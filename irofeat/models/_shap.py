from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.utils import check_random_state
lazy from sklearn.ensemble import RandomForestClassifier

from irofeat.arrays import to_dense
from irofeat.models._selection import BestColumns
from irofeat.utils import check_integer, import_extra

# SHAP compares each explained row with each of these.
_BACKGROUND_ROWS = 50


class ShapSelector(BestColumns):
    """Keep the columns with the largest mean absolute SHAP value in a fitted model.

    A sample of the training rows is explained, as a dense table. Needs the ``shap`` extra.

    Parameters
    ----------
    estimator : classifier, optional
        A tree, a forest or a linear model. By default a random forest of depth 8.
    k : int, default=20
        How many columns to keep; all of them if there are fewer.
    n_samples : int, default=500
        The most rows to explain.
    random_state : int, RandomState or None, default=0
        Seeds the sample and the default forest.

    Attributes
    ----------
    scores_ : ndarray of shape (n_features_in,)
        Each column's mean absolute SHAP value, over the sampled rows and the classes.

    References
    ----------
    Ducret et al. (2020), section 5.6.

    Examples
    --------
    >>> from irofeat.models import ShapSelector
    >>> X, y = [[1, 0], [0, 0], [1, 2], [0, 2]] * 5, [0, 0, 1, 1] * 5
    >>> ShapSelector(k=1).fit(X, y).get_support().tolist()  # doctest: +SKIP
    [False, True]
    """

    def __init__(
        self, estimator: Any = None, *, k: int = 20, n_samples: int = 500, random_state: Any = 0
    ) -> None:
        self.estimator = estimator
        self.k = k
        self.n_samples = n_samples
        self.random_state = random_state

    def _score(self, X: Any, classes: np.ndarray, labels: np.ndarray) -> np.ndarray:
        check_integer("n_samples", self.n_samples, 2)
        shap = import_extra("shap", "shap")
        forest = RandomForestClassifier(max_depth=8, random_state=self.random_state)
        model = forest if self.estimator is None else clone(self.estimator)
        model.fit(X, classes[labels])
        rows = X[check_random_state(self.random_state).permutation(len(labels))[: self.n_samples]]
        rows = to_dense(rows)
        explainer = shap.Explainer(model, rows[:_BACKGROUND_ROWS])
        if isinstance(explainer, shap.TreeExplainer):
            # Against a background, SHAP rounds the trees' thresholds to float32, and so sends
            # values just beside one down the wrong branch. The trees' own counts need no rounding.
            explainer = shap.TreeExplainer(model)
        values = explainer(rows).values
        return np.abs(values).reshape(*rows.shape, -1).mean(axis=(0, 2))
