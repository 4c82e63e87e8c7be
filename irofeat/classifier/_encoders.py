"""Turning the parameters ``encoder`` and ``fine_tune`` into models, with the tested settings."""

import os
from collections.abc import Mapping
from typing import Any

from irofeat.classifier._members import EncoderScore, MemberScore, TunedScore
from irofeat.corpus import as_language
from irofeat.features import TransformerEmbeddings
from irofeat.hub import count_layers
from irofeat.languages import PROFILES
from irofeat.models import TransformerClassifier

# An encoder's top layers serve its own training task, and tell less about irony.
_DEPTH = 0.75
_FINE_TUNING: dict[str, Any] = {
    "pooling": "mean",
    "turns": 0,
    "max_length": 128,
    "trained_layers": 6,
    "epochs": 2,
    "learning_rate": 5e-5,
    "validation_fraction": 0.15,
}


def encoder_models(
    encoder: Any, fine_tune: Any, random_state: Any, **settings: Any
) -> dict[type[MemberScore], Any]:
    """Return each member's unfitted model. ``settings`` are ``lang`` and others that both take."""
    is_tuned = isinstance(fine_tune, Mapping) or bool(fine_tune)
    if (name := encoder_name(encoder, settings["lang"])) is None:
        if is_tuned:
            raise ValueError("fine_tune needs an encoder. Pass encoder=True, or a model's name.")
        return {}
    settings |= {"model": name, "layer": round(_DEPTH * count_layers(name))}
    models: dict[type[MemberScore], Any] = {EncoderScore: TransformerEmbeddings(**settings)}
    if is_tuned:
        tuned = TransformerClassifier(**settings, **_FINE_TUNING, random_state=random_state)
        models[TunedScore] = tuned.set_params(**fine_tune if isinstance(fine_tune, Mapping) else {})
    return models


def encoder_name(encoder: Any, lang: Any) -> str | None:
    if encoder is None or encoder is False:
        return None
    if encoder is True:
        remedy = "Pass a model's name as encoder, such as 'FacebookAI/xlm-roberta-large'."
        if (code := as_language(lang).code) not in PROFILES:
            raise ValueError(f"irofeat has tested no encoder for lang={code!r}. {remedy}")
        return PROFILES[code].require("large_encoder", remedy)
    if not isinstance(encoder, str | os.PathLike):
        raise TypeError(f"encoder must be True, a model's name or a folder; got {encoder!r:.60}.")
    return os.fspath(encoder)
