"""Reading a lexicon's values as polarities or as norms, whatever scale they came on."""

import re
from functools import lru_cache

import numpy as np
from scipy import sparse

from irofeat.lexicons._lexicon import Lexicon

DIMENSIONS = ("valence", "arousal", "dominance")

# Norms run from one pole to the other, so many of them that fill one of these are on it.
_SCALES_OF_NORMS = [(-1, 1), (0, 1), (1, 5), (1, 7), (1, 9), (-3, 3), (-4, 4), (-5, 5), (0, 100)]
_MIN_DISTINCT, _MIN_FILL = 20, 0.85
_SIDES = {
    f"{side[:3]}{ending}": side
    for side in ("positive", "negative")
    for ending in ("", *(side[3:-2] + end for end in ("ef", "vo", "va", "vity")))
}
_NO_POLARITY = re.compile(r"(.*[ ._])?(conf(idence)?|count|freq(uency)?|id|rank|sd|std|agreement)")


@lru_cache(maxsize=16)
def polarities(lexicon: Lexicon) -> np.ndarray:
    """Return each entry's polarity, with 0 as neutral and NaN as unknown.

    Values on a known scale are mapped to [-1, 1], and signed ones stay as they are. Others have
    two readings, since 1 to 4 may be awful to great or good to great, and are refused.
    """
    names = (_SIDES.get(name, name) for name in map(str.lower, lexicon.columns))
    columns = dict(zip(names, lexicon.values.T, strict=True))
    chosen = next((name for name in ("polarity", "valence") if name in columns), "")
    if not chosen and {"positive", "negative"} <= set(columns):
        return np.nan_to_num(columns["positive"]) - np.abs(np.nan_to_num(columns["negative"]))
    if not chosen and (len(columns) > 1 or _NO_POLARITY.fullmatch(next(iter(columns)))):
        raise ValueError(
            f"{lexicon!r} has no column named 'polarity'. Say which one it is, as in "
            "Lexicon.read(path, values={'polarity': <its name>})."
        )
    name = chosen or next(iter(columns))
    values = columns[name]
    if name in ("positive", "negative"):
        return values if name == "positive" else -np.abs(values)
    known = values[~np.isnan(values)]
    is_signed = lexicon.zero_is_neutral or (known < 0).any()
    if lexicon.scale is None and (is_signed or ((known == 1).all() and name != "valence")):
        return values
    if lexicon.scale is None and name != "valence":
        raise _unclear_scale(lexicon, known)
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
        for lowest, highest in _SCALES_OF_NORMS
        if lowest <= low and high <= highest and high - low >= _MIN_FILL * (highest - lowest)
    ]
    if len(fitting) != 1 or len(np.unique(values)) < _MIN_DISTINCT:
        raise _unclear_scale(lexicon, values)
    return fitting[0]


def _unclear_scale(lexicon: Lexicon, values: np.ndarray) -> ValueError:
    low, high = values.min(), values.max()
    return ValueError(
        f"The values of {lexicon!r} run from {low:g} to {high:g}, which does not tell what is "
        "neutral. Give its scale, whose middle is neutral, as in Lexicon.read(..., scale=(1, 7)) "
        f"or Lexicon(..., scale=(1, 7)). If 0 is neutral, that is scale=({-high:g}, {high:g})."
    )
