import os
from collections.abc import Mapping
from copy import copy, deepcopy
from dataclasses import replace
from typing import Any, Self

import numpy as np
from sklearn import get_config
from sklearn.base import BaseEstimator, clone
from sklearn.callback import CallbackSupportMixin, with_callbacks
from sklearn.pipeline import FeatureUnion, Pipeline
from sklearn.utils.validation import check_is_fitted

from irofeat.arrays import stack_columns
from irofeat.classifier._blend import Blend
from irofeat.classifier._encoders import encoder_models
from irofeat.classifier._linear import FoldColumns
from irofeat.classifier._members import MemberScore
from irofeat.classifier._prior import PriorScore
from irofeat.classifier._reading import Reading
from irofeat.classifier._supervision import Supervision
from irofeat.classifier._threshold import Threshold
from irofeat.compose import (
    IronyFeatures,
    OwnFeatures,
    ScaledUnion,
    depends_on_labels,
    may_keep_labels,
)
from irofeat.corpus import Conversation, Language, as_language, hash_texts
from irofeat.features import Matrix, lang_parameters
from irofeat.inputs import TextClassifier, check_has_context
from irofeat.utils import DEFAULT_LANG, DefaultLang, FitTask


class IronyClassifier(CallbackSupportMixin, TextClassifier):
    """A ready classifier of irony, with calibrated probabilities and a tuned threshold.

    Its first member is a logistic regression on :class:`IronyFeatures`, or on your own features.
    An encoder, its fine-tuned form and a prior each add one more. Their log-odds are summed::

        P(c | text) = softmax(intercept + sum(weight_m * score_m(text)))

    The weights and the intercept are fitted on held-out scores, which calibrates the result. The
    threshold is then chosen on those same rows. :func:`explain`, :func:`ablate` and
    :func:`describe_features` work on it.

    Parameters
    ----------
    lang : str or Language, default="en"
        Any language, as in :class:`IronyFeatures`. If it is not given, that of ``features``.
    features : transformer, optional
        Any transformer of texts, or a ``FeatureUnion`` of them, in place of
        :class:`IronyFeatures`. Each member is scaled as that class scales its own, to a typical
        row length of 1, times any ``transformer_weights``. It gets its input like a member of
        ``extra`` there.
    encoder : bool, str or path, optional
        Adds a frozen pretrained encoder, read at three quarters of its depth. True chooses
        ``FacebookAI/roberta-large`` for English (1.4 GB), and ``FacebookAI/xlm-roberta-large``
        for Dutch and Italian (2.2 GB). A name on huggingface.co or a folder chooses another. It
        reads all of a text, in windows, and not its context. Needs the ``neural`` extra.
    fine_tune : bool or dict, default=False
        Also train a copy of the encoder's top layers. A dict changes parameters of the
        :class:`~irofeat.models.TransformerClassifier` that does so, as in ``{"epochs": 5}``.
    prior : fitted IronyClassifier, optional
        A start for few labels, such as the result of :func:`fetch_detector`. One that was
        trained on these texts is refused. ``clone`` keeps it fitted.
    scoring : str or callable, default="f1_macro"
        The scikit-learn scorer of labels that the threshold is chosen for.
    threshold : float or array-like of shape (n_classes,), optional
        Replaces the chosen threshold. It may be changed after fitting.
    pos_label : label, optional
        The ironic one of two classes. ``threshold``, ``prior``, scorers such as ``"f1"`` and
        :func:`explain` are about that class. Labels of 0 and 1, -1 and 1, or False and True need
        none.
    C : float, default=1.0
        The inverse of ``LogisticRegression``'s ``alpha``: lower values keep the regressions
        simpler, which helps on texts unlike the training texts.
    cv : int, splitter or iterable of splits, default=5
        The folds of the held-out scores. Copies of a text share a fold.
    device : str, default="cpu"
        Where the encoder runs, such as ``"cuda"``. It may be changed after fitting.
    precision : {"auto", "float32", "bfloat16"}, default="auto"
        As in :class:`TransformerEmbeddings`.
    random_state : int, RandomState or None, default=0
        Seeds the folds and the fine-tuning.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The labels.
    threshold_ : float or ndarray of shape (n_classes,)
        The threshold in use. Of two classes, ``pos_label`` (or else ``classes_[1]``) is predicted
        if its probability is above it. Of more, the class with the largest probability divided by
        its threshold.
    weights_ : dict
        The weight of each member, by name.
    corpora_ : dict
        The credit and terms of each corpus that :func:`fetch_detector` trained it, or its prior,
        on.

    References
    ----------
    Wolpert (1992), Stacked generalization. Platt (1999), Probabilistic outputs for support vector
    machines.

    Examples
    --------
    >>> from irofeat import IronyClassifier
    >>> from irofeat.datasets import load_sample
    >>> sample = load_sample("en")
    >>> model = IronyClassifier().fit(sample["text"], sample["label"])
    >>> model.predict(["Oh great, another delay"]).tolist()
    [1]
    >>> model.set_params(threshold=1.0).predict(["Oh great, another delay"]).tolist()
    [0]
    """

    corpora_: dict[str, dict[str, str]]
    # Only fetch_detector sets it. It is no parameter, so that no fit on a user's labels has it.
    reading_: Reading | None = None

    def __init__(
        self,
        *,
        lang: str | Language = DEFAULT_LANG,
        features: Any = None,
        encoder: bool | str | os.PathLike[str] | None = None,
        fine_tune: bool | Mapping[str, Any] = False,
        prior: IronyClassifier | None = None,
        scoring: Any = "f1_macro",
        threshold: Threshold | None = None,
        pos_label: Any = None,
        C: float = 1.0,
        cv: Any = 5,
        device: str = "cpu",
        precision: str = "auto",
        random_state: Any = 0,
    ) -> None:
        self.lang = lang
        self.features = features
        self.encoder = encoder
        self.fine_tune = fine_tune
        self.prior = prior
        self.scoring = scoring
        self.threshold = threshold
        self.pos_label = pos_label
        self.C = C
        self.cv = cv
        self.device = device
        self.precision = precision
        self.random_state = random_state

    @with_callbacks
    def fit(self, X: Any, y: Any, sample_weight: Any = None, groups: Any = None) -> Self:
        """Train the members, calibrate their sum and choose the threshold.

        Parameters
        ----------
        X : list, array, Series or DataFrame of texts, or list of dicts
            A frame or dict has a ``text`` field, and may have a ``context``.
        y : array-like of shape (n_texts,)
            Two or more classes.
        sample_weight : array-like of shape (n_texts,), optional
            How much each row counts, in training, calibration and ``scoring``. Only the
            proportions matter.
        groups : array-like of shape (n_texts,), optional
            Rows that must share a fold, such as one author's. Copies of a text always do.

        Returns
        -------
        self
        """
        features, members, blend = self._parts()
        conversation = Conversation(X, self._lang())
        supervision = Supervision(
            y,
            conversation.corpus().copies,
            cv=self.cv,
            random_state=self.random_state,
            pos_label=self.pos_label,
            sample_weight=sample_weight,
            groups=groups,
        )
        blend.check(supervision)
        labels = supervision.classes[supervision.labels]
        text_hashes = np.unique(hash_texts(conversation.corpus()))
        context = self._init_callback_context(max_subtasks=len(members) + 2)
        task = FitTask(context, self, X, y).begin()
        with task.step("features"):
            blocks = [features.fit_to_matrix(conversation, labels)]
            in_fold = _refitting(features, conversation, labels, blocks[0])
        for member in members:
            with task.step(member.group):
                blocks.append(member.cross_fit(conversation, supervision))
        with task.step("blend"):
            blend.learn(stack_columns(blocks), supervision, in_fold)

        self.features_ = features
        self.members_ = members
        self.blend_ = blend
        self.classes_ = supervision.classes
        self.corpora_ = {}
        self.reading_ = None
        self.text_hashes_ = text_hashes
        if self.prior is not None:
            self.corpora_ = self.prior.corpora_
            self.text_hashes_ = np.union1d(text_hashes, self.prior.text_hashes_)
        names = ["features", *(member.group for member in members)]
        self.weights_ = dict(zip(names, blend.member_weights_.tolist(), strict=True))
        task.end_fitted()
        return self

    def predict(self, X: Any) -> np.ndarray:
        """Return each row's class, by the threshold.

        Parameters
        ----------
        X : list, array, Series or DataFrame of texts, or list of dicts
            As in :meth:`fit`. A frame needs the ``context`` column if ``fit`` had one. A list of
            texts is taken as having no turns.

        Returns
        -------
        ndarray of shape (n_texts,)
        """
        return self._blend().predict(self._columns(X))

    def predict_proba(self, X: Any) -> np.ndarray:
        """Return the probability of each class, among texts like those it was trained on.

        Parameters
        ----------
        X : list, array, Series or DataFrame of texts, or list of dicts
            As in :meth:`fit`.

        Returns
        -------
        ndarray of shape (n_texts, n_classes)
        """
        return self._blend().predict_proba(self._columns(X))

    def decision_function(self, X: Any) -> np.ndarray:
        """Return the log-odds less those of the threshold, so that the decision falls at 0.

        Of two classes, they are those of ``classes_[1]``, as everywhere in scikit-learn.

        Parameters
        ----------
        X : list, array, Series or DataFrame of texts, or list of dicts
            As in :meth:`fit`.

        Returns
        -------
        ndarray of shape (n_texts,) for two classes, and else (n_texts, n_classes)
        """
        return self._blend().decision_function(self._columns(X))

    @property
    def threshold_(self) -> Threshold:
        return self._blend().threshold_

    @threshold_.setter
    def threshold_(self, threshold: Threshold | None) -> None:
        self.threshold = threshold

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Get parameters. Those of the prior are not among them, since it is fitted already."""
        parameters = super().get_params(deep=False)
        if deep and isinstance(self.features, BaseEstimator):
            own = self.features.get_params()
            parameters |= {f"features__{name}": value for name, value in own.items()}
        return parameters

    def set_params(self, **parameters: Any) -> Self:
        """Set parameters. ``threshold``, ``device`` and ``precision`` need no new fit."""
        if any(name.startswith("prior__") for name in parameters):
            raise ValueError("The prior is fitted already. To change it, pass another as prior.")
        super().set_params(**parameters)
        running = {name: parameters[name] for name in ("device", "precision") if name in parameters}
        for member in getattr(self, "members_", ()) if running else ():
            if isinstance(member, PriorScore):
                # Its members are still those of the user's own prior.
                member.model = deepcopy(member.model).set_params(**running)
            else:
                member.model_.set_params(**running)
        return self

    def as_pipeline(self, *, fitted: bool) -> Pipeline:
        """Return this model as columns and a linear step, which the tools of inspection take.

        If ``fitted``, a prior is opened into its own columns. Otherwise the parts are new.
        """
        if not fitted:
            features, members, blend = self._parts()
            return _pipeline(_named(features, members), blend)
        blend = self._blend()
        parts = self._fitted_parts()
        if self.members_ and isinstance(prior := self.members_[-1], PriorScore):
            columns, linear = prior.model.as_pipeline(fitted=True)
            if not self.features_.reads_context():
                columns = _taking_any_frame(columns)
            parts[-1] = prior.group, FeatureUnion([(prior.group, columns)])
            factors = self.weights_[prior.group] * prior.directions_.T
            blend.coef_ = np.hstack([blend.coef_[:, : -len(factors)], factors @ linear.coef_])
            blend.calibrated_intercept_ = blend.calibrated_intercept_ + factors @ linear.intercept_
        return _pipeline(parts, blend)

    def __sklearn_clone__(self) -> Self:
        without_prior = copy(self)
        without_prior.prior = None
        return BaseEstimator.__sklearn_clone__(without_prior).set_params(prior=self.prior)

    def _blend(self) -> Blend:
        """Return a copy of the fitted last step, with the parameters that need no fit."""
        check_is_fitted(self, "blend_")
        blend = copy(self.blend_)
        blend.threshold = self.threshold
        blend.pos_label = self.pos_label
        if self.reading_ is not None:
            blend.coef_ = self.reading_.weights(blend.coef_)
        return blend

    def _fitted_parts(self) -> list[tuple[str, Any]]:
        """Return what gives the columns of the last step, by name."""
        if self.reading_ is not None:
            return self.reading_.parts(self.features_, self.members_)
        return _named(self.features_, self.members_)

    def _columns(self, X: Any) -> Matrix:
        if self.features_.reads_context():
            check_has_context(X)
        conversation = Conversation(X, self.features_.language_)
        return stack_columns([part.to_matrix(conversation) for _, part in self._fitted_parts()])

    def _lang(self) -> str | Language:
        if not isinstance(self.lang, DefaultLang) or not isinstance(self.features, BaseEstimator):
            return self.lang
        languages = lang_parameters(self.features).values()
        return next((lang for lang in languages if not isinstance(lang, DefaultLang)), self.lang)

    def _parts(self) -> tuple[ScaledUnion, list[MemberScore], Blend]:
        lang = self._lang()
        running = {"device": self.device, "precision": self.precision}
        models = encoder_models(
            self.encoder, self.fine_tune, self.random_state, lang=lang, **running
        )
        if self.prior is not None:
            models[PriorScore] = self._checked_prior()
        shared = {name: getattr(self, name) for name in ("pos_label", "C", "cv", "random_state")}
        members = [kind(model=model, lang=lang, **shared) for kind, model in models.items()]
        blend = Blend(
            n_members=len(members), scoring=self.scoring, threshold=self.threshold, **shared
        )
        if self.features is None:
            return IronyFeatures(lang=lang), members, blend
        return OwnFeatures(clone(self.features, safe=False), lang=lang), members, blend

    def _checked_prior(self) -> IronyClassifier:
        if not isinstance(self.prior, IronyClassifier) or not hasattr(self.prior, "blend_"):
            raise TypeError(
                f"prior must be a fitted IronyClassifier, such as fetch_detector() gives; "
                f"got {self.prior!r:.60}."
            )
        theirs = self.prior.features_.language_.code
        ours = as_language(self._lang()).code
        if theirs != ours:
            raise ValueError(
                f"The prior reads lang={theirs!r}, not {ours!r}. Use one language for both."
            )
        # A copy, so that a later threshold or fit of the prior leaves this model as it is.
        prior = copy(self.prior)
        prior.threshold = None
        if prior.reading_ is not None:
            # The user's texts may have been collected by their tags.
            prior.reading_ = replace(prior.reading_, tags=None)
        return prior


def _refitting(
    features: ScaledUnion, conversation: Conversation, labels: np.ndarray, values: Matrix
) -> FoldColumns | None:
    """Features that have seen a row's label, such as a selector, would flatter its score."""
    if not may_keep_labels(features):
        return None
    if not depends_on_labels(features, conversation, labels, values):
        return None

    def in_fold(train: np.ndarray, test: np.ndarray) -> tuple[Matrix, Matrix]:
        own = clone(features)
        seen = own.fit_to_matrix(conversation.take(train), labels[train])
        return seen, own.to_matrix(conversation.take(test))

    return in_fold


def _taking_any_frame(columns: FeatureUnion) -> FeatureUnion:
    """A prior may read a context that this model was fitted without."""
    (name, features), *members = columns.transformer_list
    features = copy(features)
    features.fitted_with_context_ = False
    return FeatureUnion([(name, features), *members], verbose_feature_names_out=False)


def _named(features: ScaledUnion, members: list[MemberScore]) -> list[tuple[str, Any]]:
    return [("ironyfeatures", features), *((member.group, member) for member in members)]


def _pipeline(parts: list[tuple[str, Any]], blend: Blend) -> Pipeline:
    union = FeatureUnion(parts, verbose_feature_names_out=False)
    if get_config()["transform_output"] != "default":
        # On a copy, so that the setting does not end up in the user's model.
        union = deepcopy(union).set_output(transform="default")
    return Pipeline([("columns", union), ("blend", blend)])
