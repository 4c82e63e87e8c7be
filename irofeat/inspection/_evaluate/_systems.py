"""What must be known of a user's system, to judge it fairly."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, HashingVectorizer
from sklearn.frozen import FrozenEstimator
from sklearn.pipeline import Pipeline

from irofeat.classifier import IronyClassifier, find_seen
from irofeat.corpus import Corpus, Language, as_language
from irofeat.inspection._anatomy import parts_of
from irofeat.inspection._evaluate._baseline import WithoutIronyTags
from irofeat.utils import Stored


def keeps_tags(system: Any) -> bool:
    """Tell whether it was told to read irony tags, by ``Language(irony_tags=())``."""
    return any(not language.removed_tags for language in _languages(system))


def with_all_tags(systems: Iterable[Any]) -> Language:
    """Return a language that removes every tag which one of the systems does."""
    languages = [language for system in systems for language in _languages(system)]
    removing = [language for language in languages if language.removed_tags] or [Language("en")]
    tags = dict.fromkeys(tag for language in removing for tag in language.removed_tags)
    code = next((language.code for language in removing if language.code != "en"), "en")
    return replace(Language(code), irony_tags=tuple(tags))


def _languages(system: Any) -> list[Language]:
    ours = (part for part in parts_of(system) if isinstance(part, Stored))
    return [as_language(part.lang) for part in ours if hasattr(part, "lang")]


def seen_by(system: Any, texts: list[str]) -> np.ndarray:
    """Mark the texts that a prior or a frozen classifier was trained on. Many are refused."""
    is_seen = np.zeros(len(texts), bool)
    for name, model in _fitted_already(system):
        if len(hashes := getattr(model, "text_hashes_", ())):
            corpus = Corpus.of(texts, next(iter(_languages(model)), "en"))
            is_seen |= find_seen(np.asarray(hashes), corpus, name)
    return is_seen


def _fitted_already(system: Any) -> Iterator[tuple[str, Any]]:
    for part in parts_of(system):
        if isinstance(part, FrozenEstimator):
            chosen = getattr(part.estimator, "best_estimator_", part.estimator)
            yield from (("The frozen classifier", inner) for inner in parts_of(chosen))
        elif isinstance(part, IronyClassifier) and part.prior is not None:
            yield "The prior", part.prior


def takes_only_strings(model: Any) -> bool:
    if isinstance(model, Pipeline):
        return takes_only_strings(model[0])
    members = getattr(model, "transformer_list", None) or getattr(model, "estimators", None)
    if members:
        return all(takes_only_strings(part) for _, part in members if not isinstance(part, str))
    if getattr(model, "estimator", None) is not None:
        return takes_only_strings(model.estimator)
    return isinstance(model, CountVectorizer | HashingVectorizer | WithoutIronyTags)
