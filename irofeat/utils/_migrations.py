"""Bringing the state of a saved object up to the current format.

A step sees names and plain values only, never the classes, so that it stays true when they
change. It holds facts about the past, and is never edited once its format is released.
"""

from collections.abc import Collection
from typing import Any, TypeAlias

State: TypeAlias = dict[str, Any]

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
    if "TransformerClassifier" in classes and is_fitted_network:
        state["link_"] = "<url>"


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


# The step from format 1 to 2, then from 2 to 3, and so on.
_STEPS = [_from_format_1]
FORMAT_VERSION = len(_STEPS) + 1


def migrate(classes: Collection[str], state: State, version: int) -> State:
    """Return the state in the current format. ``classes`` names the object's class and bases.

    Pickle fills an object's parts first, so those within ``state`` are already migrated.
    """
    state = dict(state)
    for step in _STEPS[version - 1 :]:
        step(classes, state)
    return state
