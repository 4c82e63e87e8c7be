"""Characters as integer arrays."""

import re
import sys
import unicodedata

import numpy as np

from irofeat.arrays import Segments, lengths

# Unicode 16's Extended_Pictographic, skin tones and flag letters, less the typographic ©, ® and ™.
# They are spelled out since later versions dropped hundreds, such as ♡, ★ and ♪.
_PICTOGRAPH_RANGES = """
    203C 2049 2139 2194-2199 21A9-21AA 231A-231B 2328 2388 23CF 23E9-23F3 23F8-23FA 24C2 25AA-25AB
    25B6 25C0 25FB-25FE 2600-2605 2607-2612 2614-2685 2690-2705 2708-2712 2714 2716 271D 2721 2728
    2733-2734 2744 2747 274C 274E 2753-2755 2757 2763-2767 2795-2797 27A1 27B0 27BF 2934-2935
    2B05-2B07 2B1B-2B1C 2B50 2B55 3030 303D 3297 3299 1F000-1F0FF 1F10D-1F10F 1F12F 1F16C-1F171
    1F17E-1F17F 1F18E 1F191-1F19A 1F1AD-1F1FF 1F201-1F20F 1F21A 1F22F 1F232-1F23A 1F23C-1F23F
    1F249-1F53D 1F546-1F64F 1F680-1F6FF 1F774-1F77F 1F7D5-1F7FF 1F80C-1F80F 1F848-1F84F
    1F85A-1F85F 1F888-1F88F 1F8AE-1F8FF 1F90C-1F93A 1F93C-1F945 1F947-1FAFF 1FC00-1FFFD
"""
_PICTOGRAPHS = re.sub(r"(\w+)\s*", lambda code: chr(int(code[1], 16)), _PICTOGRAPH_RANGES.strip())
PICTOGRAPH = f"[{_PICTOGRAPHS}]"
SKIN_TONE = "[\U0001f3fb-\U0001f3ff]"
FLAG_LETTER = "[\U0001f1e6-\U0001f1ff]"

SYMBOL, UPPER, LOWER, CASELESS, DIGIT, PUNCTUATION, EMOJI, UNASSIGNED = range(1, 9)

_IS_PICTOGRAPH = re.compile(PICTOGRAPH).match
_CLASS_OF_CATEGORY = {
    "Lu": UPPER,
    "Ll": LOWER,
    "L": CASELESS,
    "N": DIGIT,
    "P": PUNCTUATION,
    "Cn": UNASSIGNED,
}
# Filled as characters are met: classifying all of Unicode up front takes a second.
_CLASSES = np.zeros(sys.maxunicode + 1, np.int8)


def code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def from_code_points(codes: np.ndarray) -> str:
    return str(codes.data, "utf-32-le")


def spell_strings(strings: list[str]) -> tuple[np.ndarray, Segments]:
    """Return the code points of all the strings, and where each string lies."""
    return code_points("".join(strings)), Segments(lengths(strings))


def character_classes(codes: np.ndarray) -> np.ndarray:
    """Return the class of each code point: ``UPPER``, ``DIGIT``, ``EMOJI`` and so on."""
    classes = _CLASSES.take(codes)
    if classes.all():
        return classes
    for code in np.bincount(codes[classes == 0]).nonzero()[0].tolist():
        category = unicodedata.category(chr(code))
        general = _CLASS_OF_CATEGORY.get(category) or _CLASS_OF_CATEGORY.get(category[0], SYMBOL)
        _CLASSES[code] = EMOJI if _IS_PICTOGRAPH(chr(code)) else general
    return _CLASSES.take(codes)


def is_letter(classes: np.ndarray) -> np.ndarray:
    return (classes >= UPPER) & (classes <= CASELESS)
