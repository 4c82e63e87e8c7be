from collections.abc import Collection, Mapping
from numbers import Real
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator

from irofeat.compose._extra import extra_members
from irofeat.compose._groups import DEFAULT_GROUPS, GROUPS, Member, members_of
from irofeat.compose._scaled_union import ScaledUnion
from irofeat.compose._usable import usable_members
from irofeat.corpus import Conversation, Language
from irofeat.utils import DEFAULT_LANG, check_choice


class IronyFeatures(ScaledUnion):
    """A ready union of features, scaled and weighted for a linear model.

    Each member's block is scaled on the training texts to a fixed root mean square row length.
    Counts and scores are first compressed by a signed ``log1p``, standardised and clipped at
    three deviations. Constant columns and empty blocks are skipped, and the columns of an absent
    turn are 0. The lengths were chosen by cross-validation on seven corpora, for
    ``LogisticRegression(class_weight="balanced")``. Columns are named ``group__name``.

    To add a transformer, pass it in ``extra``. To change a member's own parameters, compose your
    own ``FeatureUnion``.

    Parameters
    ----------
    lang : str or Language, default="en"
        Any language. Beyond English, Dutch and Italian, the members are those that need no word
        lists, and those for which the :class:`Language` has the parts. They are logged once.
    groups : list of str, optional
        Among ``ngrams``, ``style``, ``platform``, ``syntax``, ``sentiment``, ``contrast``,
        ``markers``, ``semantic`` and ``context``. The default is all but ``platform``, whose counts
        are shortcuts in most corpora, and ``semantic``, which adds little, is slow to fit, and
        stores every word trigram of the training texts. ``context`` has columns only if ``fit``
        sees a context field.
    extra : dict, optional
        Further groups, such as ``{"mine": transformer}``. Each is scaled like the others, to the
        length 0.3. An irofeat transformer that was given no ``lang`` takes this one's. Any other
        transformer gets the labels and the normalised texts: as a list or, if it holds a
        ``ColumnTransformer`` or a context feature, as a frame with ``text``, ``context`` and the
        further columns that it names.
    weights : dict, optional
        A factor for any of the groups, such as ``{"ngrams": 0.5}``. The others keep 1.
    cv : int, splitter or iterable of splits, default=5
        The folds in which ``fit_transform`` cross-fits the ``semantic`` group, which alone
        learns from labels.
    sparse_output : bool, default=True
        Return a CSR matrix. DataFrame output needs False.

    Attributes
    ----------
    used_ : list of str
        The members that give columns, each as ``"group: class"``.
    left_out_ : dict
        The members that the language cannot feed, with the parts that each lacks.

    References
    ----------
    The members come from Maladry et al. (2023), Ribeiro et al. (2022), Ducret et al. (2020) and
    Ortega-Bueno and Medina Pagola (2018).

    Examples
    --------
    >>> from sklearn.linear_model import LogisticRegression
    >>> from sklearn.pipeline import make_pipeline
    >>> from irofeat import IronyFeatures
    >>> from irofeat.datasets import load_sample
    >>> sample = load_sample("en")
    >>> model = make_pipeline(IronyFeatures(), LogisticRegression(class_weight="balanced"))
    >>> model.fit(sample["text"], sample["label"]).predict(["Oh great, another delay"]).tolist()
    [1]
    """

    source = "Maladry, Ribeiro, Ducret, Ortega-Bueno"
    units = {"*": "scaled"}
    columns = {"<group>__<column>": "A member's column, scaled and weighted"}

    def __init__(
        self,
        *,
        lang: str | Language = DEFAULT_LANG,
        groups: Collection[str] | None = None,
        extra: Mapping[str, Any] | None = None,
        weights: Mapping[str, float] | None = None,
        cv: Any = 5,
        sparse_output: bool = True,
    ) -> None:
        self.lang = lang
        self.groups = groups
        self.extra = extra
        self.weights = weights
        self.cv = cv
        self.sparse_output = sparse_output

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Get parameters. Those of an extra member are named as in ``extra__mine__min_df``."""
        parameters = super().get_params(deep)
        for name, member in self.extra.items() if deep and isinstance(self.extra, Mapping) else ():
            parameters[f"extra__{name}"] = member
            own = member.get_params() if isinstance(member, BaseEstimator) else {}
            parameters |= {f"extra__{name}__{key}": value for key, value in own.items()}
        return parameters

    def set_params(self, **parameters: Any) -> Self:
        """Set parameters, also those of the extra members."""
        nested = {
            key: parameters.pop(key) for key in sorted(parameters) if key.startswith("extra__")
        }
        super().set_params(**parameters)
        for key, value in nested.items():
            name, _, own = key.removeprefix("extra__").partition("__")
            extra = dict(self.extra or {})
            check_choice("The member of extra", name, extra)
            self.extra = extra | {name: extra[name].set_params(**{own: value}) if own else value}
        return self

    def choose_members(self, conversation: Conversation) -> list[Member]:
        """Return the unfitted members for some training texts, with their final weights."""
        language = conversation.language
        groups = self._groups()
        extra = extra_members(self.extra, language)
        built_in = members_of(groups, language, self.cv) if not extra or len(groups) else []
        has_context = conversation.contexts is not None
        wanted = [m for m in built_in if m.weight and (has_context or not m.back)]
        required = () if self.groups is None else groups
        usable, self.left_out_ = usable_members(wanted, language, required)
        weights = self._check_weights()
        return [member.weighted(weights.get(member.group, 1)) for member in usable + extra]

    def _groups(self) -> Collection[str]:
        return DEFAULT_GROUPS if self.groups is None else self.groups

    def _check_weights(self) -> Mapping[str, float]:
        weights = {} if self.weights is None else self.weights
        if not isinstance(weights, Mapping):
            raise TypeError(f"weights must be a dict such as {{'ngrams': 0.5}}; got {weights!r}.")
        for group, weight in weights.items():
            check_choice("Each key of weights", group, [*GROUPS, *(self.extra or ())])
            if not isinstance(weight, Real) or not 0 <= weight < np.inf:
                raise ValueError(f"weights[{group!r}] must be a number from 0 up; got {weight!r}.")
            if group in GROUPS and group not in self._groups():
                raise ValueError(f"weights names {group!r}, which is not in use. Add it to groups.")
        return {group: float(weight) for group, weight in weights.items()}

    def _reads_word_lists(self) -> bool:
        return True

    def _why_empty(self) -> str:
        return "Use more texts or more groups; the context group needs a context field."
