"""The Conversational Sarcasm Corpus, as released for Learning with Disagreements in 2025."""

import json
from statistics import mean
from typing import Literal

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import connected_components

from irofeat.datasets._base import as_dataset
from irofeat.resources import DataHome, PinnedRepository
from irofeat.utils import check_choice

_SOURCE = PinnedRepository(
    folder="csc",
    repository="Le-Wi-Di/le-wi-di.github.io",
    commit="45d7b06e4c36b59472d6bdf9281f7f1e395eb0e0",
    checksums={
        "LeWiDi_3-2025/CSC/CSC_dev.json": (
            "e20b142573639c50640b2ab720d79d348005b174e36bc8332fbadbfd53160be5"
        ),
        "LeWiDi_3-2025/CSC/CSC_test.json": (
            "80b7c33bd11de5bf6637876b73d923735029e8732eda3eba3f7b8b257f7b4181"
        ),
    },
)
_MIDDLE_RATING = 3.5


def fetch_csc(
    *, subset: Literal["all", "train", "test"] = "all", data_home: DataHome = None
) -> pd.DataFrame:
    """Fetch 1,408 English replies that people wrote to described situations.

    A reply is sarcastic if its mean rating, from 1 to 6, is above 3.5. Many replies answer one
    situation, which alone tells much of the label, and the two files share their situations. So
    split by situation, as ``subset`` does.

    Upstream's training file is not offered, for lack of a recorded checksum.

    Terms: this copy states none. Its authors' repository, CoPsyN/CSC, is under the MIT licence.

    Parameters
    ----------
    subset : {"all", "train", "test"}, default="all"
        The split is irofeat's own: every third situation, in alphabetical order, is for testing.
        The rows come in a fixed random order.
    data_home : str or path-like, default=None
        The cache folder. None means ``IROFEAT_DATA``, or else the system's cache folder.

    Returns
    -------
    pandas.DataFrame
        Columns ``text`` (the reply), ``context`` (a list holding the situation) and ``label`` (1
        is sarcastic); ``attrs`` holds the credit and terms.

    References
    ----------
    Jang and Frassinelli (2024). Generalizable Sarcasm Detection is Just Around the Corner, of
    Course!

    Examples
    --------
    >>> from irofeat.datasets import fetch_csc
    >>> fetch_csc().shape  # doctest: +SKIP
    (1408, 3)
    """
    check_choice("subset", subset, ["all", "train", "test"])
    frame = pd.DataFrame(
        {
            "text": reply["text"]["response"],
            "context": [reply["text"]["context"]],
            "label": mean(map(int, reply["annotations"].values())) > _MIDDLE_RATING,
        }
        for path in _SOURCE.checksums
        for reply in json.loads(_SOURCE.fetch(path, data_home).read_bytes()).values()
    )
    if subset != "all":
        is_test = _situations(frame["context"].str[0]) % 3 == 0
        frame = frame[is_test == (subset == "test")]
    return as_dataset(
        frame,
        credit="Jang and Frassinelli (2024), CSC, as released for LeWiDi 2025",
        terms="No licence stated with this copy; its authors' repository is under the MIT licence",
        shuffle=True,
    )


def _situations(contexts: pd.Series) -> np.ndarray:
    """Number the situations. Many have two wordings, which share most of their words."""
    codes, wordings = pd.factorize(contexts, sort=True)
    words = [set(wording.split()) for wording in wordings]
    is_alike = [[2 * len(one & other) > len(one | other) for other in words] for one in words]
    return connected_components(np.array(is_alike))[1][codes]
