"""irofeat's own, model-labelled lists of what irony is made of."""

from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from irofeat.corpus import Language, as_language
from irofeat.lexicons._builtin import read_builtin_table
from irofeat.lexicons._choice import as_lexicon
from irofeat.lexicons._lexicon import Lexicon
from irofeat.utils import check_choice

_NAMES = ("evaluations", "situations", "modifiers", "markers")


def load_lexicon(name: str, lang: str | Language = "en") -> Lexicon:
    """Load one of the built-in, model-labelled lists behind the irony features.

    Each is a plain file, ``irofeat/languages/<lang>/<name>.tsv``, which :meth:`Lexicon.read` can
    read too. Nothing is downloaded.

    Parameters
    ----------
    name : {"evaluations", "situations", "modifiers", "markers"}
        - ``"evaluations"``: expressions of praise and blame, with a ``strength`` from -1 to 1.
        - ``"situations"``: what happens to people, with how ``unwelcome`` it is, from -1 to 1.
        - ``"modifiers"``: words that intensify praise, end a situation, concede or suppose.
        - ``"markers"``: the formulas of :class:`IronyMarkers`, with a column for each device.

        A value of 0 keeps a phrase, such as *happy birthday*, from matching a word in it.
    lang : str or Language, default="en"
        English, Dutch or Italian.

    Returns
    -------
    Lexicon

    Examples
    --------
    >>> from irofeat import load_lexicon
    >>> load_lexicon("situations").to_frame().loc[["migraine", "monday", "day off"]]
              unwelcome
    term
    migraine        1.0
    monday          0.5
    day off        -0.6
    """
    check_choice("name", name, _NAMES)
    return _load(name, as_language(lang).code)


def list_resource(name: str, code: str) -> str:
    return f"{code}/{name}.tsv"


@cache
def _load(name: str, code: str) -> Lexicon:
    table = read_builtin_table(list_resource(name, code)).drop(columns="domain", errors="ignore")
    if "category" in table:
        table = pd.get_dummies(table["category"], dtype=float).groupby("term", sort=False).max()
    return Lexicon(table, name=f"model-labelled {name}")


def choose_list(name: str, lexicon: Any, column: str, language: Language) -> Lexicon | None:
    """Check a parameter that replaces a list of values. None stands for the built-in one."""
    if (lexicon := getattr(language, name) if lexicon is None else lexicon) is None:
        return None
    lexicon = as_lexicon(lexicon, name)
    is_bad = ~(np.abs(lexicon.values[:, 0]) <= 1)
    if len(lexicon.columns) > 1 or is_bad.any():
        got = f"another for {lexicon.terms[is_bad.argmax()]!r}" if is_bad.any() else repr(lexicon)
        raise ValueError(
            f"{name} must give each term one value, its {column}, from -1 to 1; got {got}. "
            f"See load_lexicon({name!r}).to_frame()."
        )
    return lexicon
