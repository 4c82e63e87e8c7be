from typing import Any, Self

import numpy as np
from sklearn.base import clone
from sklearn.callback import CallbackSupportMixin, with_callbacks
from sklearn.model_selection import cross_validate
from sklearn.utils.validation import check_is_fitted

from irofeat.corpus import Corpus, hash_texts
from irofeat.inputs import TextClassifier, make_folds, read_labels
from irofeat.utils import FitTask


class F1WeightedVote(CallbackSupportMixin, TextClassifier):
    """Average classifiers' probabilities, each weighted by its cross-validated F1.

    ``P(c | x) = sum(F1_m * P_m(c | x)) / sum(F1_m)`` over the members ``m``, where ``F1_m`` is
    the member's mean macro-F1 on held-out parts of the training data.

    Parameters
    ----------
    estimators : list of (str, classifier)
        The named members, each with ``predict_proba``. As in
        :class:`~sklearn.ensemble.VotingClassifier`, their parameters are ``name__parameter``,
        and ``"drop"`` leaves one out.
    cv : int, splitter or list of splits, default=10
        An int gives stratified folds that keep copies of a text together, and fewer of them if a
        class is small. A splitter's folds lose the training rows that copy a held-out text.
    refit : bool, default=True
        Fit each member again on all rows. If False, a member votes with the mean of its models
        from the folds, which steadies a neural network at no further cost in training.
    n_jobs : int, optional
        How many folds to fit at once.
    random_state : int, RandomState or None, default=0
        Seeds the folds.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The labels.
    weights_ : dict
        Each member's cross-validated macro-F1, by name.
    members_ : dict
        Each member's list of fitted models, by name: one, or one per fold.

    References
    ----------
    Maladry et al. (2023), section 6.

    Examples
    --------
    >>> from sklearn.linear_model import LogisticRegression
    >>> from sklearn.pipeline import make_pipeline
    >>> from irofeat import LexiconSentiment, NgramFeatures
    >>> from irofeat.datasets import load_sample
    >>> from irofeat.models import F1WeightedVote
    >>> sample = load_sample("en")
    >>> vote = F1WeightedVote([
    ...     ("words", make_pipeline(NgramFeatures(), LogisticRegression())),
    ...     ("sentiment", make_pipeline(LexiconSentiment(), LogisticRegression())),
    ... ], cv=3).fit(sample["text"], sample["label"])
    >>> list(vote.weights_)
    ['words', 'sentiment']
    """

    def __init__(
        self,
        estimators: list[tuple[str, Any]],
        *,
        cv: Any = 10,
        refit: bool = True,
        n_jobs: int | None = None,
        random_state: Any = 0,
    ) -> None:
        self.estimators = estimators
        self.cv = cv
        self.refit = refit
        self.n_jobs = n_jobs
        self.random_state = random_state

    @with_callbacks
    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        """Score each member by cross-validation, and fit it.

        Parameters
        ----------
        X : array-like of n_rows rows
            Whatever the members take.
        y : array-like of shape (n_rows,)
            Two or more classes.
        groups : array-like of shape (n_rows,), optional
            Rows that must share a fold, as the copies of a text always do.

        Returns
        -------
        self
        """
        members = self._check_members()
        n_rows = X.shape[0] if hasattr(X, "shape") else len(X)
        classes, labels = read_labels(y, n_rows)
        y = classes[labels]
        corpus = _corpus_of(X)
        copies = None if corpus is None else corpus.copies
        folds = make_folds(
            self.cv, labels, copies=copies, groups=groups, X=X, random_state=self.random_state
        )
        weights, fitted = {}, {}
        task = FitTask(self._init_callback_context(max_subtasks=len(members)), self, X, y).begin()
        for name, member in members.items():
            step = task.begin_step(name)
            scores = cross_validate(
                member,
                X,
                y,
                cv=folds,
                scoring="f1_macro",
                n_jobs=self.n_jobs,
                return_estimator=not self.refit,
                error_score="raise",
            )
            weights[name] = float(scores["test_score"].mean())
            fitted[name] = [clone(member).fit(X, y)] if self.refit else scores["estimator"]
            step.end()
        self.classes_ = classes
        self.text_hashes_ = np.unique(hash_texts(corpus or Corpus([])))
        self.weights_ = weights
        self.members_ = fitted
        task.end_fitted()
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        """Return the weighted mean of the members' probabilities.

        Parameters
        ----------
        X : array-like of n_rows rows
            As in :meth:`fit`.

        Returns
        -------
        ndarray of shape (n_rows, n_classes)
        """
        check_is_fitted(self)
        votes = [
            np.mean([self._probabilities(model, X) for model in models], axis=0)
            for models in self.members_.values()
        ]
        weights = list(self.weights_.values())
        return np.average(votes, axis=0, weights=weights if any(weights) else None)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the parameters; if ``deep``, also each member and its own, by name."""
        parameters = super().get_params(deep=False)
        for name, member in self.estimators if deep else ():
            own = member.get_params() if hasattr(member, "get_params") else {}
            parameters |= {name: member} | {f"{name}__{key}": own[key] for key in own}
        return parameters

    def set_params(self, **parameters: Any) -> Self:
        """Set parameters. A member's name replaces that member."""
        self.estimators = parameters.pop("estimators", self.estimators)
        if any(name in parameters for name, _ in self.estimators):
            self.estimators = [(name, parameters.pop(name, old)) for name, old in self.estimators]
        return super().set_params(**parameters)

    def _check_members(self) -> dict[str, Any]:
        if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in self.estimators):
            raise TypeError("estimators must be a list of (name, classifier) pairs.")
        names = [name for name, _ in self.estimators] + list(self.get_params(deep=False))
        for name in names:
            if names.count(name) > 1 or "__" in name:
                raise ValueError(f"The member name {name!r} is taken or holds '__'. Rename it.")
        members = {name: member for name, member in self.estimators if member != "drop"}
        if not members:
            raise ValueError("There is nobody to vote. Give estimators at least one classifier.")
        for name, member in members.items():
            if not hasattr(member, "predict_proba"):
                raise TypeError(
                    f"The member {name!r} has no predict_proba. Wrap it in CalibratedClassifierCV."
                )
        return members

    def _probabilities(self, model: Any, X: Any) -> np.ndarray:
        """Return a column for every class, also for one that the model's fold lacked."""
        known = model.predict_proba(X)
        probabilities = np.zeros((len(known), len(self.classes_)))
        probabilities[:, self.classes_.searchsorted(model.classes_)] = known
        return probabilities


def _corpus_of(X: Any) -> Corpus | None:
    try:
        return Corpus.of(X)
    except TypeError, ValueError:
        # Rows of numbers or of authors. If they are faulty texts, the members will say so.
        return None
