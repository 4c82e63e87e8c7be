"""Verbs of liking and loathing, which Pattern's lexicons, made of adjectives, mostly lack.

The polarities are model-labelled. English has these words from VADER.
"""

from functools import cache

from irofeat.lexicons import Lexicon

_HOUDEN = ("hou", "houd", "houdt", "houden")
_POLARITIES = {
    "nl": {
        **{f"{verb} {rest}": 0.8 for verb in _HOUDEN for rest in ("van", "ervan", "echt van")},
        **{f"{verb} niet van": -0.8 for verb in _HOUDEN},
        **dict.fromkeys(["dol op", "gek op", "zin in", "geniet", "genieten", "hoera"], 0.8),
        **dict.fromkeys(["joepie", "bedankt", "dankjewel"], 0.6),
        **dict.fromkeys(["haat", "haten", "hekel", "baal", "balen", "verafschuwen"], -0.8),
    },
    "it": {
        **dict.fromkeys(["adoro", "adorare", "amo", "amare", "piace", "piacciono", "evviva"], 0.8),
        **dict.fromkeys(["piacere", "godere", "grazie", "complimenti"], 0.6),
        **dict.fromkeys(["odio", "odiare", "detesto", "detestare"], -0.8),
    },
}


@cache
def evaluations(code: str) -> dict[str, Lexicon]:
    """Return what is added to the built-in lexicons of a language."""
    return {"evaluations": Lexicon(_POLARITIES[code])} if code in _POLARITIES else {}
