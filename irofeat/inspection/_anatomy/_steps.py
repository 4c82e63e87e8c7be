"""A model as a flat list of steps."""

from typing import Any

from sklearn.base import BaseEstimator
from sklearn.feature_extraction.text import CountVectorizer, HashingVectorizer
from sklearn.pipeline import Pipeline

from irofeat.classifier import IronyClassifier
from irofeat.features import BaseTextTransformer

Step = tuple[str, Any]


TEXT_READERS = (BaseTextTransformer, CountVectorizer, HashingVectorizer)


def unwrap(model: Any) -> Any:
    """Return the model that a fitted search chose, or else the model itself."""
    if not hasattr(model, "fit") or isinstance(model, type):
        raise TypeError(f"Expected a scikit-learn model as the first argument; got {model!r:.60}.")
    return unwrap(model.best_estimator_) if hasattr(model, "best_estimator_") else model


def steps_of(model: Any, name: str = "", *, fitted: bool = True) -> list[Step]:
    """Return the steps in order, with nested pipelines, searches and IronyClassifier opened.

    ``fitted=False`` is for a caller that will fit copies of the steps.
    """
    if model is None or isinstance(model, str):
        return []
    model = unwrap(model)
    if isinstance(model, IronyClassifier):
        model = model.as_pipeline(fitted=fitted)
    if isinstance(model, Pipeline):
        return [s for name, member in model.steps for s in steps_of(member, name, fitted=fitted)]
    return [(name or type(model).__name__.lower(), model)]


def split_model(model: Any, *, fitted: bool = True) -> tuple[list[Step], Any]:
    """Return the transforming steps, and the final predictor or None."""
    steps = steps_of(model, fitted=fitted)
    if steps and hasattr(steps[-1][1], "predict"):
        return steps[:-1], steps[-1][1]
    return steps, None


def readers_in(model: Any) -> list[Any]:
    """Return the transformers of text in a model, fitted or not, however deep."""
    inside = model.get_params().values() if isinstance(model, BaseEstimator) else ()
    return [member for member in (model, *inside) if isinstance(member, TEXT_READERS)]


def picks_columns(step: Any) -> bool:
    from sklearn.compose import ColumnTransformer

    return isinstance(step, ColumnTransformer)


def language_code(model: Any) -> str:
    readers = (reader for _, step in steps_of(model) for reader in readers_in(step))
    lang = next((reader.lang for reader in readers if hasattr(reader, "lang")), "en")
    return getattr(lang, "code", lang).lower()


def apply_steps(steps: list[Step], X: Any) -> Any:
    for _, step in steps:
        X = step.transform(X)
    return X
