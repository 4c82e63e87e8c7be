"""Column names that LightGBM and XGBoost accept in a DataFrame."""

import re
from collections import Counter
from collections.abc import Iterable

_TURN = re.compile(r"^(\w*turn\d+):")
_KIND = re.compile(r"^(\w+):")
# Normalised texts hold no full-width forms, so different terms keep different names.
_FULL_WIDTH = str.maketrans('",:[]{}<>', "＂，：［］｛｝＜＞")
_REFUSED = re.compile(r'[",:\[\]{}<]')


def frame_names(names: Iterable[str]) -> list[str]:
    """Respell the names that either library refuses: ``word:oh ,`` becomes ``word=oh ，``."""
    respelled = [
        _KIND.sub(r"\1=", _TURN.sub(r"\1_", name)).translate(_FULL_WIDTH)
        if _REFUSED.search(name)
        else name
        for name in names
    ]
    # To LightGBM, a space is an underscore.
    alike = Counter(name.replace(" ", "_") for name in respelled)
    return [
        name.replace(" ", "␣") if alike[name.replace(" ", "_")] > 1 else name for name in respelled
    ]
