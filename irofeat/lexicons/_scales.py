"""Reading a lexicon's values as polarities or as norms, whatever scale they came on."""

from functools import lru_cache

import numpy as np
from scipy import sparse

from irofeat.lexicons._lexicon import Lexicon

DIMENSIONS = ("valence", "arousal", "dominance")

_USUAL_SCALES = [(-1, 1), (0, 1), (1, 5), (1, 7), (1, 9), (-3, 3), (-4, 4), (-5, 5), (0, 100)]
# Values tell their scale only if there are many and they fill most of exactly one.
_MIN_DISTINCT = 20
_MIN_FILL = 0.85
_MAX_POLARITY = 4


@lru_cache(maxsize=16)
def polarities(lexicon: Lexicon) -> np.ndarray:
    """Return each entry's polarity, with 0 as neutral and NaN as unknown.

    Values on a known scale are mapped to [-1, 1]. Without one, signed values stay as they are,
    and so do a plain word list and a few small values in a column named polarity.
    """
    names = [name.lower() for name in lexicon.columns]
    chosen = next((name for name in ("polarity", "valence") if name in names), None)
    if chosen is None and {"positive", "negative"} <= set(names):
        positive, negative = (names.index(name) for name in ("positive", "negative"))
        return np.nan_to_num(lexicon.values[:, positive]) - np.nan_to_num(
            lexicon.values[:, negative]
        )
    if chosen is None and len(names) > 1:
        raise ValueError(
            f"{lexicon!r} has several columns and none is named 'polarity'. Choose one, as in "
            f"Lexicon.read(path, values={lexicon.columns[0]!r})."
        )
    values = lexicon.values[:, names.index(chosen) if chosen else 0]
    known = values[~np.isnan(values)]
    n_levels = len(np.unique(known))
    is_small = (known <= _MAX_POLARITY).all() and chosen != "valence"
    is_plain = is_small and (n_levels == 1 or (chosen == "polarity" and n_levels < _MIN_DISTINCT))
    if names in (["positive"], ["negative"]):
        return values if names == ["positive"] else -values
    if lexicon.scale is None and ((known < 0).any() or is_plain):
        return values
    return _rescale(lexicon, values, -1, 1)


@lru_cache(maxsize=16)
def vad_values(lexicon: Lexicon) -> np.ndarray:
    """Return each entry's valence, arousal and dominance from 1 to 9, with NaN as unknown."""
    names = [name.lower() for name in lexicon.columns]
    if not set(DIMENSIONS) & set(names):
        raise ValueError(
            f"{lexicon!r} has no column named valence, arousal or dominance. Name them, as in "
            "Lexicon.read(path, values={'valence': 'V.Mean', 'arousal': 'A.Mean'})."
        )
    absent = np.full(len(lexicon), np.nan)
    columns = [lexicon.values[:, names.index(d)] if d in names else absent for d in DIMENSIONS]
    return _rescale(lexicon, np.column_stack(columns), 1, 9)


@lru_cache(maxsize=16)
def category_weights(lexicon: Lexicon) -> sparse.csr_matrix:
    """Return each entry's weight in each column, with 0 where it has none."""
    return sparse.csr_matrix(np.nan_to_num(lexicon.values))


def _rescale(lexicon: Lexicon, values: np.ndarray, low: float, high: float) -> np.ndarray:
    lowest, highest = lexicon.scale or _infer_scale(lexicon, values[~np.isnan(values)])
    return low + (values - lowest) * (high - low) / (highest - lowest)


def _infer_scale(lexicon: Lexicon, values: np.ndarray) -> tuple[float, float]:
    low, high = values.min(), values.max()
    fitting = [
        (lowest, highest)
        for lowest, highest in _USUAL_SCALES
        if lowest <= low and high <= highest and high - low >= _MIN_FILL * (highest - lowest)
    ]
    if len(fitting) != 1 or len(np.unique(values)) < _MIN_DISTINCT:
        raise ValueError(
            f"The values of {lexicon!r} run from {low:g} to {high:g}, which does not tell what "
            "is neutral. Give its scale, as in Lexicon(..., scale=(1, 7)) or "
            "Lexicon.read(..., scale=(1, 7))."
        )
    return fitting[0]
