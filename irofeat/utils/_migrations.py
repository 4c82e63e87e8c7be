"""Bringing the state of a saved object up to the current format.

A step sees names and plain values only, never the classes, so that it stays true when they
change. It holds facts about the past, and is never edited once its format is released.
"""

import json
from collections.abc import Collection
from hashlib import blake2b
from typing import Any

import numpy as np

lazy from irofeat.utils._default_lang import DEFAULT_LANG

type State = dict[str, Any]

# New attributes, each with the value that keeps a saved model as it was.
_ADDED_IN_FORMAT_2: dict[str, State] = {
    "HubTransformer": {"revision": None},
    "TransformerClassifier": {"revision": None},
    "IronyFeatures": {"cv": 5},
    "Language": {"negations": None, "verify": True},
    "NgramCounter": {"ignored": ()},
    "NgramFeatures": {"count_copies": True, "ignore": ()},
    "PolarityContrast": {"opposite_only": False},
    "PosCounts": {"platform": True},
    "SentimentClash": {"method": "background", "evaluations": None, "situations": None},
}
_FORMAT_1_TAGS = tuple(
    """#not #sarcasm #sarcastic #sarcastictweet #irony #ironic #yeahright #sarcasme #sarcastisch
    #ironie #ironisch #cynisme #ironia #ironico #sarcasmo #sarcastico /s""".split()
)
_TAGS_ADDED_IN_FORMAT_2 = tuple(
    """#ironía #irónico #sarcástico #irônico #sarkasmus #sarkastisch #ironique #sarcastique
    /sarc /sarcasm /sarcastic /irony /sarcasme /sarcasmo /ironie /ironia""".split()
)
_FORMAT_1_CHECKSUMS = {
    "en/norms.tsv": "219000ac",
    "nl/norms.tsv": "d1ebd681",
    "it/norms.tsv": "065dda17",
    "en/cues.txt": "2be945b9",
    "nl/cues.txt": "aaa859ec",
    "it/cues.txt": "678ec8cc",
    "emoji_norms.tsv": "6ab88a33",
}


def _from_format_1(classes: Collection[str], state: State) -> None:
    is_fitted_network = "weights_" in state and "language_" in state
    if "resources_" in state or is_fitted_network:
        state["resources_"] = _resources_by_file(
            state.get("resources_", {}), state["language_"].code
        )
    for name in classes:
        state |= _ADDED_IN_FORMAT_2.get(name, {})
    if "PosCounts" in classes and "tags_" in state:
        state["platform_"] = True
    if "SentimentClash" in classes and "background_" in state:
        state |= {"method_": "background", "evaluations_": None, "situations_": None}
    if "LanguageModelFeature" in classes and "words_" in state:
        digests = (blake2b(w.encode(), digest_size=8).digest() for w in state.pop("words_").words)
        state["word_hashes_"] = np.frombuffer(b"".join(digests), "<u8")
    if "Lexicon" in classes:
        _fix_guessed_scale(state)
    if "TransformerClassifier" in classes and is_fitted_network:
        _tokenizer_as_files(state)
    if "HubTransformer" in classes and "model_" in state:
        state["revision_"] = None
    if "Language" in classes and state["irony_tags"] == _FORMAT_1_TAGS:
        state["irony_tags"] += _TAGS_ADDED_IN_FORMAT_2


def _fix_guessed_scale(state: State) -> None:
    """Format 1 guessed the scale of unsigned polarities in use. Write that guess down."""
    names = [name.lower() for name in state["columns"]]
    chosen = next((name for name in ("polarity", "valence") if name in names), None)
    values = state["values"][:, names.index(chosen) if chosen else 0]
    levels = np.unique(values[~np.isnan(values)])
    is_few = len(levels) <= 1 or (chosen == "polarity" and len(levels) < 20)
    state["zero_is_neutral"] = bool(is_few and (levels <= 4).all() and chosen != "valence")
    if state["scale"] is None and len(levels) >= 20 and "valence" not in names:
        for low, high in [(0, 1), (1, 5), (1, 7), (1, 9), (0, 100)]:
            if low <= levels[0] and levels[-1] <= high and np.ptp(levels) >= 0.85 * (high - low):
                state["scale"] = float(low), float(high)


def _tokenizer_as_files(state: State) -> None:
    """Format 1 held only a fast tokenizer's JSON, with its padding and truncation set."""
    tokenizer = json.loads(state["tokenizer_"])
    segments = ["token_type_ids"] if state.pop("marks_segments_") else []
    settings = {
        "tokenizer_class": "PreTrainedTokenizerFast",
        "pad_token": tokenizer["padding"]["pad_token"],
        "model_input_names": ["input_ids", *segments, "attention_mask"],
    }
    files = {"tokenizer.json": tokenizer, "tokenizer_config.json": settings}
    state["tokenizer_"] = {name: json.dumps(content).encode() for name, content in files.items()}
    state |= {
        "max_length_": tokenizer["truncation"]["max_length"],
        "link_": "<url>",
        "revision_": None,
    }


def _resources_by_file(old: dict[str, str], code: str) -> dict[str, str]:
    """Format 1 had one checksum for the norms of all languages, and one for their cues."""
    files = {"norms": [f"{code}/norms.tsv", "emoji_norms.tsv"], "cues": [f"{code}/cues.txt"]}
    new = {"irofeat's text analysis": "1"}
    for name, version in old.items():
        if name in files:
            new |= {f: _FORMAT_1_CHECKSUMS[f] for f in files[name] if f in _FORMAT_1_CHECKSUMS}
        else:
            new[name] = version
    return new


def _from_format_2(classes: Collection[str], state: State) -> None:
    if "BaseTextTransformer" in classes and "n_features_out_" in state:
        state["respells_names_"] = False
    if "Block" in classes:
        state["prefix"] = f"{state['group']}__"
    if "IronyFeatures" in classes:
        state |= {"extra": None, **({"left_out_": {}} if "blocks_" in state else {})}
    if "Language" in classes:
        lists = "lexicons", "norms", "categories", "evaluations", "situations", "markers"
        state |= dict.fromkeys(lists)
    if "HubTransformer" in classes or "TransformerClassifier" in classes:
        state["precision"] = "float32"
    if "TransformerClassifier" in classes:
        state |= {"layer": -1, "trained_layers": None, "pooling": "cls", "validation_fraction": 0}
        if "weights_" in state:
            state |= {"pooling_": "cls", "held_out_": np.empty(0, np.intp)}
            state |= {"validation_scores_": [], "best_epoch_": len(state["loss_curve_"])}


def _from_format_3(classes: Collection[str], state: State) -> None:
    if "BaseTextTransformer" in classes:
        kept = {
            # Later steps know the columns by these names, also in a DataFrame.
            "names as in arrays": not state.pop("respells_names_", True),
            "contrasts of degree": not state.pop("opposite_only", True),
        }
        if quirks := tuple(name for name, applies in kept.items() if applies):
            state["quirks_"] = quirks
        # Unions gave their language to any member with "en", chosen or not.
        if state.get("lang") == "en":
            state["lang"] = DEFAULT_LANG
    if "Block" in classes:
        state["skips_absent_turns"] = False
    if "ForeignTransformer" in classes and "has_context_" in state:
        state["fitted_with_context_"] = state.pop("has_context_")
    if "IronyFeatures" in classes and "blocks_" in state:
        state["fitted_with_context_"] = any(block.back for block, _ in state["blocks_"])
    if "MemberScore" in classes:
        state["pos_label"] = None
    if "RbfSVM" in classes and "svc_" in state:
        _svm_as_arrays(state)
    if "HybridNetworkClassifier" in classes and "weights_" in state:
        _network_as_arrays(state)
    if "IronyClassifier" in classes or "Blend" in classes:
        # A threshold that was set is on the second class.
        classes_ = state["classes_"].tolist() if "classes_" in state else []
        is_set = state["threshold"] is not None and len(classes_) == 2
        state["pos_label"] = classes_[1] if is_set else None
    if "IronyClassifier" in classes:
        state["features"] = None


def _svm_as_arrays(state: State) -> None:
    svc = vars(state.pop("svc_"))
    if state["support_rows_"] is None:
        state["support_rows_"] = svc["support_vectors_"]
    coefficients = svc["dual_coef_"]
    state["dual_coef_"] = coefficients.toarray() if svc["_sparse"] else coefficients
    state |= {"intercept_": svc["intercept_"], "n_support_": svc["_n_support"]}
    state["gamma_"] = svc["gamma"]


def _network_as_arrays(state: State) -> None:
    scaler = state.pop("scaler_")
    svm = state.pop("svm_")
    state["feature_means_"] = None if scaler is None else scaler.mean_
    state["feature_deviations_"] = None if scaler is None else scaler.scale_
    state["svm_coef_"] = None if svm is None else svm.coef_
    state["svm_intercept_"] = None if svm is None else svm.intercept_


def _from_format_4(classes: Collection[str], state: State) -> None:
    if "IronyMarkers" in classes:
        state["per"] = "text"
        if "totals_" in state:
            state["per_"] = "text"


# The step from format 1 to 2, then from 2 to 3, and so on.
_STEPS = [_from_format_1, _from_format_2, _from_format_3, _from_format_4]
FORMAT_VERSION = len(_STEPS) + 1
# By the last format that had it, a class's old name and its new one.
_RENAMED: dict[int, dict[str, str]] = {3: {"ExtraTransformer": "ForeignTransformer"}}


def current_name(name: str, version: int) -> str:
    """Return today's name of a class that was saved under this one."""
    for step in range(version, FORMAT_VERSION):
        name = _RENAMED.get(step, {}).get(name, name)
    return name


def migrate(classes: Collection[str], state: State, version: int) -> State:
    """Return the state in the current format. ``classes`` names the object's class and bases.

    Pickle fills an object's parts first, so those within ``state`` are already migrated.
    """
    state = dict(state)
    for step in _STEPS[version - 1 :]:
        step(classes, state)
    return state
