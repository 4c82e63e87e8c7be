"""MultiPICo, as released for the Learning with Disagreements task of 2025."""

import json
from statistics import mean
from typing import Literal

import pandas as pd

from irofeat.datasets._base import as_dataset
from irofeat.resources import DataHome, PinnedRepository
from irofeat.utils import check_choice

_SOURCE = PinnedRepository(
    folder="multipico",
    repository="Le-Wi-Di/le-wi-di.github.io",
    commit="45d7b06e4c36b59472d6bdf9281f7f1e395eb0e0",
    checksums={
        "LeWiDi_3-2025/MP/MP_dev.json": (
            "284bd1d9119b46878b9eb18db369e90db53d1e9cf7ce0c519157bac53bd24e29"
        ),
        "LeWiDi_3-2025/MP/MP_test.json": (
            "da313236d8b6b1cb056c3965751d56c33fffd3d635f53546a924948246ed0ad6"
        ),
    },
)
_SPLITS = {"all": ["dev", "test"], "dev": ["dev"], "test": ["test"]}
_LANGUAGES = ["ar", "de", "en", "es", "fr", "hi", "it", "nl", "pt"]


def fetch_multipico(
    *,
    lang: str = "en",
    subset: Literal["all", "dev", "test"] = "all",
    data_home: DataHome = None,
) -> pd.DataFrame:
    """Fetch MultiPICo's replies to posts: 1,079 in English, 363 in Dutch, 354 in Italian.

    These are the development and test sets of the 2025 Learning with Disagreements task:
    enough for a smoke test, too few to rank systems. A reply is ironic if more than half of
    its annotators said so.

    Upstream's training file is not offered, for lack of a recorded checksum.

    Terms: this copy states none. See its authors' own release.

    Parameters
    ----------
    lang : {"ar", "de", "en", "es", "fr", "hi", "it", "nl", "pt"}, default="en"
        The language.
    subset : {"all", "dev", "test"}, default="all"
        One split in the file's order, or both in a fixed random order.
    data_home : str or path-like, default=None
        The cache folder. None means ``IROFEAT_DATA``, or else the system's cache folder.

    Returns
    -------
    pandas.DataFrame
        Columns ``text`` (the reply), ``context`` (a list holding the post) and ``label`` (1 is
        ironic); ``attrs`` holds the credit and terms.

    References
    ----------
    Casola et al. (2024). MultiPICo: Multilingual Perspectivist Irony Corpus.

    Examples
    --------
    >>> from irofeat.datasets import fetch_multipico
    >>> fetch_multipico(lang="nl").shape  # doctest: +SKIP
    (363, 3)
    """
    check_choice("lang", lang, _LANGUAGES)
    check_choice("subset", subset, _SPLITS)
    paths = [_SOURCE.fetch(f"LeWiDi_3-2025/MP/MP_{s}.json", data_home) for s in _SPLITS[subset]]
    rows = [
        {
            "text": pair["text"]["reply"],
            "context": [pair["text"]["post"]],
            "label": mean(map(int, pair["annotations"].values())) > 0.5,
        }
        for path in paths
        for pair in json.loads(path.read_bytes()).values()
        if pair["lang"] == lang
    ]
    return as_dataset(
        pd.DataFrame(rows),
        credit="Casola et al. (2024), MultiPICo, as released for LeWiDi 2025",
        terms="No licence stated with this copy",
        shuffle=subset == "all",
    )
