"""An explanation, and what of it is worth showing."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from irofeat.inspection._display import Tabular, html_container, label_name
from irofeat.inspection._explain._views import FeatureLine, ShownToken, TextCard, as_html, as_text

_MAX_TEXTS, _MAX_FEATURES, _MAX_TURNS = 10, 8, 2
# Of a longer text, only the strongest tokens and their neighbours are shown.
_MAX_TOKENS, _N_PASSAGES, _MARGIN = 150, 10, 6
_SCORES = {
    "decision_function": "decision value",
    "predict_proba": "probability",
    "predict": "vote",
    "margin": "raw score",
}
_METHODS = {
    "linear": "Each contribution is a weight times the scaled value.",
    "shap": "Contributions are SHAP values.",
    "tree paths": "Contributions follow the trees' paths (Saabas): they are too deep for SHAP.",
    "words": "",
}
_TOKEN_METHODS = {
    "features": "Words share the contributions of their features.",
    "words": "A word's figure is the fall in the score when it is left out; these do not add up.",
}


@dataclass(frozen=True, repr=False, eq=False)
class Explanation(Tabular):
    """What :func:`explain` found. It displays as HTML in a notebook, and prints as plain text.

    In the tables, ``row`` is a text's position in ``X``, and a positive ``contribution`` speaks
    for that text's ``target``.

    Attributes
    ----------
    predictions : DataFrame
        One row per text: ``text`` (its entities, quotes and whitespace tidied), ``prediction``,
        ``target``, ``score``, ``intercept``, ``context`` if there is one, and the final
        ``probability`` of the target behind a calibrator or a threshold wrapper.
    features : DataFrame
        Every contribution other than 0, strongest first: ``row``, ``feature``, ``value``
        (unscaled), ``contribution``, the ``words`` behind it, ``group`` and ``meaning``.
    tokens : DataFrame
        Every token: ``row``, ``start`` and ``end`` in the text, ``token`` and ``contribution``.
        Features of the text as a whole, such as its length, reach no token.
    method : {"linear", "shap", "tree paths", "words"}
        How the features' contributions were found. All but ``"words"`` add up to ``score``
        with ``intercept``.
    token_method : {"features", "words"}
        Whether tokens share their features' contributions, or were left out one at a time.
    score_name : {"decision_function", "predict_proba", "predict", "margin"}
        The model's method that gave ``score``, or the raw score of LightGBM or XGBoost.
    classes : ndarray
        The model's classes.
    """

    predictions: pd.DataFrame
    features: pd.DataFrame
    tokens: pd.DataFrame
    method: str
    token_method: str
    score_name: str
    classes: np.ndarray

    def to_html(self, max_texts: int = _MAX_TEXTS, max_features: int = _MAX_FEATURES) -> str:
        """Return the notebook display, as a fragment of HTML with no script or style sheet.

        Parameters
        ----------
        max_texts, max_features : int
            How many texts to show, and how many features of each.

        Returns
        -------
        str
        """
        return html_container(as_html(self._cards(max_texts, max_features), self._note(max_texts)))

    def _for_latex(self) -> pd.DataFrame:
        strongest = self.features.groupby("row").head(_MAX_FEATURES)
        shown = ["words"] if self.method == "words" else ["feature", "value", "words"]
        rows = ["row"] if len(self.predictions) > 1 else []
        return strongest[[*rows, *shown, "contribution"]]

    def _repr_html_(self) -> str:
        return self.to_html()

    def __repr__(self) -> str:
        return as_text(self._cards(_MAX_TEXTS, _MAX_FEATURES), self._note(_MAX_TEXTS))

    def _note(self, max_texts: int) -> str:
        n_hidden = len(self.predictions) - max_texts
        more = f" {n_hidden:,} more texts are in .features and .tokens." if n_hidden > 0 else ""
        return f"{_METHODS[self.method]} {_TOKEN_METHODS[self.token_method]}{more}".strip()

    def _cards(self, max_texts: int, max_features: int) -> Iterator[TextCard]:
        for row in self.predictions.head(max_texts).itertuples():
            target = label_name(row.target)
            others = [label for label in self.classes.tolist() if label != row.target]
            final = (
                f"; in the end, probability {row.probability:.3f}"
                if "probability" in row._fields
                else ""
            )
            yield TextCard(
                prediction=label_name(row.prediction),
                score=f"{_SCORES[self.score_name]} for {target}: {row.score:.3f}{final}",
                positive=f"for {target}",
                negative=f"for {label_name(others[0])}" if len(others) == 1 else "against it",
                context=getattr(row, "context", ())[-_MAX_TURNS:],
                pieces=list(_pieces(row.text, self.tokens[self.tokens["row"] == row.Index])),
                lines=list(self._lines(row, max_features)),
            )

    def _lines(self, row: Any, max_features: int) -> Iterator[FeatureLine]:
        features = self.features[self.features["row"] == row.Index]
        for one in features.head(max_features).itertuples():
            if self.method == "words":
                yield FeatureLine(one.contribution, one.feature)
            else:
                words = one.words or ("(absent)" if one.value == 0 else "")
                yield FeatureLine(
                    one.contribution, one.feature, f"{one.value:.3g}", words, one.meaning
                )
        if self.method != "words":
            if len(rest := features["contribution"].iloc[max_features:]):
                yield FeatureLine(rest.sum(), f"{len(rest):,} other features", is_feature=False)
            start = "intercept" if self.method == "linear" else "average score"
            yield FeatureLine(row.intercept, start, is_feature=False)


def strongest_first(features: pd.DataFrame) -> pd.DataFrame:
    order = np.lexsort([-features["contribution"].abs(), features["row"]])
    return features.iloc[order].reset_index(drop=True)


def mean_explanation(parts: list[Explanation]) -> Explanation:
    """Explain the mean score of several models of the same texts. Their columns may differ."""
    first = parts[0]
    predictions = first.predictions.assign(
        score=np.mean([part.predictions["score"] for part in parts], axis=0),
        intercept=np.mean([part.predictions["intercept"] for part in parts], axis=0),
    )
    shares = np.mean([part.tokens["contribution"] for part in parts], axis=0)
    joined = dict.fromkeys(first.features.columns[2:], "first")
    joined |= {"value": "mean", "contribution": "sum"}
    features = pd.concat(part.features for part in parts)
    features = features.groupby(["row", "feature"], as_index=False, sort=False).agg(joined)
    features["contribution"] /= len(parts)
    return replace(
        first,
        predictions=predictions,
        features=strongest_first(features),
        tokens=first.tokens.assign(contribution=shares),
    )


def _pieces(text: str, tokens: pd.DataFrame) -> Iterator[ShownToken]:
    sizes = tokens["contribution"].abs().to_numpy()
    is_shown = np.full(len(tokens), len(tokens) <= _MAX_TOKENS)
    for place in np.argsort(-sizes, kind="stable")[:_N_PASSAGES]:
        is_shown[max(place - _MARGIN, 0) : place + _MARGIN + 1] = True
    end, strongest = 0, float(sizes.max(initial=0)) or 1.0
    for token in tokens[is_shown].itertuples():
        gap = text[end : token.start]
        strength = abs(token.contribution) / strongest
        yield ShownToken(" … " if gap.strip() else gap, token.token, token.contribution, strength)
        end = token.end
    if text[end:].strip():
        yield ShownToken(" ", "…", 0.0, 0.0)
