"""Dutch headlines of a satirical site and a news site."""

import re
from typing import Literal

import pandas as pd

from irofeat.datasets._base import as_dataset
from irofeat.resources import DataHome, PinnedRepository
from irofeat.utils import check_choice

_SOURCE = PinnedRepository(
    folder="dutch_headlines",
    repository="drprofMatthijs/Simple-Automatic-Satire-Detection-in-Dutch-Headlines",
    commit="da2c0064b9050726d54da1529e5c0c59828b5a3a",
    checksums={
        "headlines_dataset.csv": "39ee41707177f9989c9b6c91de9320dff905a0aa0758c66c39f755d5c5159fb3"
    },
)
_NOT_UTF8 = re.compile("[\udc80-\udcff]")


def fetch_dutch_headlines(
    *, subset: Literal["train"] = "train", data_home: DataHome = None
) -> pd.DataFrame:
    """Fetch 13,462 Dutch headlines: 5,103 from the satirical De Speld, and the rest from Nu.nl.

    This is satire, labelled by its site, and not verbal irony. The link and the section, which
    give the site away, are left out.

    Terms: this is a third party's copy, which states none.

    Parameters
    ----------
    subset : {"train"}, default="train"
        There is no official split. The rows come in a fixed random order.
    data_home : str or path-like, default=None
        The cache folder. None means ``IROFEAT_DATA``, or else the system's cache folder.

    Returns
    -------
    pandas.DataFrame
        Columns ``text`` and ``label`` (1 is satire); ``attrs`` holds the credit and terms.

    References
    ----------
    Collected by Harro Tuin.

    Examples
    --------
    >>> from irofeat.datasets import fetch_dutch_headlines
    >>> fetch_dutch_headlines().shape  # doctest: +SKIP
    (13462, 2)
    """
    check_choice("subset", subset, ["train"])
    frame = pd.read_csv(
        _SOURCE.fetch("headlines_dataset.csv", data_home),
        encoding_errors="surrogateescape",
        dtype=object,
        na_filter=False,
    )
    # One site's rows are in UTF-8 and the other's in Windows-1252.
    texts = [_NOT_UTF8.sub(_as_windows_1252, text) for text in frame["headline"]]
    return as_dataset(
        pd.DataFrame({"text": texts, "label": frame["is_sarcastic"]}),
        credit="Harro Tuin, Dutch news headlines; from De Speld and Nu.nl",
        terms="No licence stated with this copy",
        shuffle=True,
    )


def _as_windows_1252(byte: re.Match[str]) -> str:
    return byte[0].encode("utf-8", "surrogateescape").decode("cp1252", "ignore")
