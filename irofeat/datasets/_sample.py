"""The small corpus that ships with the package."""

import pandas as pd

from irofeat.datasets._base import as_dataset
from irofeat.languages import PROFILES
from irofeat.utils import check_choice


def load_sample(lang: str = "en") -> pd.DataFrame:
    """Load 240 tweet-like texts, half of them ironic, for examples and tests.

    The texts are invented: a language model wrote and labelled them. A score on them says
    nothing about accuracy on real texts. Nothing is downloaded.

    Parameters
    ----------
    lang : {"en", "nl", "it"}, default="en"
        The language.

    Returns
    -------
    pandas.DataFrame
        Columns ``text``, ``context`` (a list of turns, oldest first, empty for two texts in
        three) and ``label`` (1 is ironic), in a fixed random order.

    Examples
    --------
    >>> from irofeat.datasets import load_sample
    >>> sample = load_sample()
    >>> sample.columns.tolist()
    ['text', 'context', 'label']
    >>> len(sample), int(sample["label"].sum())
    (240, 120)
    """
    paths = {code: profile.folder / "sample.tsv" for code, profile in PROFILES.items()}
    check_choice("lang", lang, [code for code in paths if paths[code].exists()])
    path = paths[lang]
    # Each line holds a label and then a conversation, whose last turn is the text.
    lines = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    rows = [(text, context, int(label)) for label, *context, text in lines]
    return as_dataset(
        pd.DataFrame(rows, columns=["text", "context", "label"]),
        credit="irofeat; model-written and model-labelled, for examples and tests only",
        terms="BSD-3-Clause",
        shuffle=True,
    )
