"""A model as a flat list of steps."""

from collections.abc import Iterable, Iterator
from typing import Any

from sklearn.base import BaseEstimator, clone
from sklearn.feature_extraction.text import CountVectorizer, HashingVectorizer
from sklearn.frozen import FrozenEstimator
from sklearn.model_selection import FixedThresholdClassifier, TunedThresholdClassifierCV
from sklearn.pipeline import FeatureUnion, Pipeline, make_pipeline
lazy from sklearn.calibration import CalibratedClassifierCV
lazy from sklearn.compose import ColumnTransformer

from irofeat.classifier import IronyClassifier
from irofeat.corpus import Language, as_language
from irofeat.features import BaseTextTransformer

type Step = tuple[str, Any]


TEXT_READERS = (BaseTextTransformer, CountVectorizer, HashingVectorizer)


def unwrap(model: Any) -> Any:
    """Return the model that a fitted search chose or a frozen one holds, or else itself."""
    if not hasattr(model, "fit") or isinstance(model, type):
        raise TypeError(f"Expected a scikit-learn model as the first argument; got {model!r:.60}.")
    if isinstance(model, FrozenEstimator) and hasattr(model, "predict"):
        return unwrap(model.estimator)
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


def adjusted_model(model: Any) -> Any:
    """Return what a calibrator or a threshold wrapper holds, or else None."""
    if not _adjusts_decisions(model) or model.estimator is None:
        return None
    # Only the fitted copy of a search knows its best model.
    return unwrap(_fitted_within(model)[0])


def models_within(model: Any) -> list[Any]:
    """Return the whole fitted models behind a calibrator or a threshold; else the model itself.

    A calibrator has one for each of its folds.
    """
    steps, last = split_model(model)
    if not _adjusts_decisions(last):
        return [model]
    before, inner = [step for _, step in steps], _fitted_within(last)
    return [found for one in inner for found in models_within(make_pipeline(*before, one))]


def _fitted_within(wrapper: Any) -> list[Any]:
    if hasattr(wrapper, "calibrated_classifiers_"):
        return [calibrated.estimator for calibrated in wrapper.calibrated_classifiers_]
    return [getattr(wrapper, "estimator_", wrapper.estimator)]


def _adjusts_decisions(model: Any) -> bool:
    kinds = CalibratedClassifierCV, FixedThresholdClassifier, TunedThresholdClassifierCV
    return isinstance(model, kinds)


def split_model(model: Any, *, fitted: bool = True) -> tuple[list[Step], Any]:
    """Return the transforming steps, and the final predictor or None."""
    steps = steps_of(model, fitted=fitted)
    if steps and hasattr(steps[-1][1], "predict"):
        return steps[:-1], steps[-1][1]
    return steps, None


def split_extractor(model: Any) -> tuple[Pipeline, list[Any]]:
    """Return the steps up to the last that reads text, and all steps after them."""
    named, predictor = split_model(model, fitted=False)
    steps = [step for _, step in named]
    if (inner := adjusted_model(predictor)) is not None:
        if readers_in(inner) or isinstance(inner, IronyClassifier):
            # The features come out of a calibrator or threshold, to be extracted once.
            extractor, rest = split_extractor(inner)
            steps, inner = [*steps, *(step for _, step in extractor.steps)], make_pipeline(*rest)
        predictor = clone(predictor).set_params(estimator=inner)
        if getattr(predictor, "cv", None) == "prefit":
            predictor.set_params(cv=None, refit=True)
    if not steps:
        raise ValueError(
            f"This {type(model).__name__} has no feature step of its own. Pass a Pipeline that "
            "starts with features; fit a search first, or pass its estimator."
        )
    # A ColumnTransformer picks by position or name, so it cannot be given fewer columns.
    ends = [n for n, step in enumerate(steps, 1) if readers_in(step) or picks_columns(step)]
    unions = [n for n, step in enumerate(steps, 1) if isinstance(step, FeatureUnion)]
    cut = max(ends + unions[:1], default=len(steps))
    return make_pipeline(*steps[:cut]), [*steps[cut:], *([] if predictor is None else [predictor])]


def readers_in(model: Any) -> list[Any]:
    """Return the transformers of text in a model, fitted or not, however deep."""
    inside = model.get_params().values() if isinstance(model, BaseEstimator) else ()
    return [member for member in (model, *inside) if isinstance(member, TEXT_READERS)]


def picks_columns(step: Any) -> bool:
    return isinstance(step, ColumnTransformer)


def language_of(model: Any) -> Language:
    steps = steps_of(models_within(model)[0])
    readers = (reader for _, step in steps for reader in readers_in(step))
    return as_language(next((reader.lang for reader in readers if hasattr(reader, "lang")), "en"))


def apply_steps(steps: list[Step], X: Any) -> Any:
    for _, step in steps:
        X = step.transform(X)
    return X


def parts_of(model: Any) -> Iterator[Any]:
    """Yield a model and all that its parameters hold, also within a frozen one."""
    inside = model.get_params().values() if hasattr(model, "get_params") else ()
    for part in (model, *inside):
        if isinstance(part, FrozenEstimator):
            yield from parts_of(part.estimator)
        yield part


def pos_label_of(systems: Iterable[Any]) -> Any:
    """Return the ``pos_label`` that the systems were given, if they agree on one."""
    given = {getattr(part, "pos_label", None) for system in systems for part in parts_of(system)}
    given.discard(None)
    return given.pop() if len(given) == 1 else None
