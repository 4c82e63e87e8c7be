"""Why a model gave a text its label."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils.validation import check_is_fitted

from irofeat.arrays import to_csr_or_array, to_dense
from irofeat.features import reusing_values
from irofeat.inputs import (
    as_frame,
    find_positive,
    read_context,
    several_labels,
    text_field,
    with_texts,
)
from irofeat.inspection._anatomy import (
    apply_steps,
    is_numeric,
    language_of,
    models_within,
    pos_label_of,
    split_model,
    trace_columns,
    unwrap,
)
from irofeat.inspection._explain._contributions import (
    can_split,
    class_scores,
    scoring_method,
    split_scores,
)
from irofeat.inspection._explain._explanation import Explanation, mean_explanation, strongest_first
from irofeat.inspection._explain._occlusion import leave_words_out
from irofeat.inspection._explain._placing import (
    find_texts,
    find_tokens,
    list_features,
    words_behind,
)
from irofeat.inspection._explain._shown_texts import LINE_SEPARATOR, ShownTexts
from irofeat.utils import check_choice

_FEATURE_FIELDS = ["row", "feature", "value", "contribution", "words", "group", "meaning"]


def explain(model: Any, X: Any, *, target: Any = None, method: str = "auto") -> Explanation:
    """Show which features and words led a classifier to its predictions.

    A linear model's contribution is ``weight * value``, with the value as the model receives it,
    after scalers and selectors; with the intercept they add up to the decision value. Trees and
    forests get SHAP values (Lundberg et al. 2020), which add up likewise: LightGBM and XGBoost
    compute their own, and scikit-learn's need the ``shap`` extra.
    Each contribution is then shared among the tokens behind its feature. For any other model, a
    token's contribution is the fall in the score when it is left out; these do not add up.

    Parameters
    ----------
    model : fitted classifier
        A pipeline from texts to labels, an :class:`IronyClassifier`, or a fitted search over one.
        Of a ``CalibratedClassifierCV`` or a threshold wrapper, the prediction is its own, and the
        score that is explained is the mean score of the models within it.
    X : str, dict, or anything that the model accepts
        One text, one row, or many.
    target : label, optional
        The class that positive contributions speak for. By default the ironic one: the model's
        ``pos_label``, or the 1 of labels 0 and 1. With other labels, each text's predicted class.
    method : {"auto", "words"}, default="auto"
        ``"words"`` leaves words out whatever the model. A text of more than 200 tokens is cut
        into at most 200 runs, which are left out in turn.

    Returns
    -------
    Explanation

    Examples
    --------
    >>> from sklearn.linear_model import LogisticRegression
    >>> from sklearn.pipeline import make_pipeline
    >>> from irofeat import FloodingCounter, explain
    >>> model = make_pipeline(FloodingCounter(), LogisticRegression())
    >>> model = model.fit(["Sooo fun", "Greeeat", "So fun", "Great"], [1, 1, 0, 0])
    >>> explain(model, "Just looove it").features[["feature", "contribution", "words"]].round(1)
             feature  contribution   words
    0  flooded_words           0.8  looove
    """
    check_choice("method", method, ["auto", "words"])
    model, X = unwrap(model), _as_batch(X)
    steps, predictor = split_model(model)
    if predictor is not None:
        check_is_fitted(predictor)
    if not hasattr(predictor, "classes_"):
        raise TypeError(
            "explain needs a fitted classifier, such as make_pipeline(IronyFeatures(), "
            "LogisticRegression()).fit(texts, labels)."
        )
    inner = models_within(model)
    # The model's input and the unscaled values that are shown both come from one extraction.
    with reusing_values():
        inputs = apply_steps(steps, X)
        predicted = np.asarray(to_dense(predictor.predict(inputs)))
        if predicted.size != len(predicted):
            raise several_labels("This model")
        predicted = predicted.ravel()
        targets = _choose_targets(predictor, predicted, target)
        if method == "words" or inner == [model] or not can_split(split_model(inner[0])[1]):
            return _explain_directly(model, X, inputs, predicted, targets, method)
        parts = [
            _explain_directly(
                one, X, apply_steps(split_model(one)[0], X), predicted, targets, method
            )
            for one in inner
        ]
    explanation = mean_explanation(parts)
    if hasattr(predictor, "predict_proba"):
        probabilities = class_scores(predictor, "predict_proba", inputs, targets)
        explanation.predictions["probability"] = probabilities
    return explanation


def _explain_directly(
    model: Any, X: Any, inputs: Any, predicted: np.ndarray, targets: np.ndarray, method: str
) -> Explanation:
    """Explain the score of a model's last step, which ``X`` reaches as ``inputs``."""
    steps, predictor = split_model(model)
    classes, score_name = np.asarray(predictor.classes_), scoring_method(predictor)
    scores = class_scores(predictor, score_name, inputs, targets)
    split, sources = None, []
    if steps and is_numeric(inputs):
        columns = trace_columns(steps, X)
        sources = list(columns["source"].unique())
        split = split_scores(predictor, inputs, targets, scores) if method == "auto" else None
    if split is not None:
        features = list_features(split.table, columns, to_csr_or_array(inputs))
    field, rows, placed = find_texts(X, sources, can_place=split is not None)
    shown = ShownTexts(rows, language_of(model).code)

    def score(numbers: np.ndarray, texts: list[str]) -> np.ndarray:
        edited = apply_steps(steps, with_texts(X, numbers, texts, field))
        return class_scores(predictor, score_name, edited, targets[numbers])

    if not placed:
        left_out, shares = leave_words_out(shown, score)
    if split is None:
        features = left_out
    else:
        links = find_tokens(features, shown, placed)
        features["words"] = words_behind(links, shown, len(features))
        if placed:
            shares = np.bincount(links["token"], links["share"], len(shown.tokens))

    predictions = pd.DataFrame(
        {
            "text": [text.replace(LINE_SEPARATOR, "\n") for text in shown.texts],
            "prediction": predicted,
            "target": classes[targets],
            "score": scores,
            "intercept": np.nan if split is None else split.intercepts,
        }
    )
    if (contexts := read_context(as_frame(X))) is not None:
        predictions["context"] = contexts
    places = {"row": shown.segments.owner, "start": shown.starts, "end": shown.ends}
    return Explanation(
        predictions=predictions,
        features=strongest_first(features[_FEATURE_FIELDS]),
        tokens=pd.DataFrame({**places, "token": shown.tokens, "contribution": shares}),
        method="words" if split is None else split.method,
        token_method="features" if placed else "words",
        score_name=score_name or "predict",
        classes=classes,
    )


def _as_batch(X: Any) -> Any:
    if isinstance(X, str | Mapping):
        return [X]
    # One row of a frame, such as df.iloc[0].
    if isinstance(X, pd.Series) and len(X) > 1 and text_field(list(X.index)) is not None:
        return X.to_frame().T.infer_objects()
    if hasattr(X, "__len__") and not len(X):
        raise ValueError("X has 0 rows. Pass a text, or a list of texts.")
    return X


def _choose_targets(predictor: Any, predicted: np.ndarray, target: Any) -> np.ndarray:
    classes = np.asarray(predictor.classes_)
    if target is not None:
        check_choice("target", target, classes.tolist())
        return np.full(len(predicted), classes.tolist().index(target))
    if (positive := find_positive(classes, pos_label_of([predictor]))) is not None:
        return np.full(len(predicted), positive)
    return pd.Index(classes).get_indexer(predicted)
