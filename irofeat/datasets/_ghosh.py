"""The hashtag-labelled tweets of Ghosh and Veale."""

import csv
import re
from typing import Literal

import pandas as pd

from irofeat.datasets._base import as_dataset
from irofeat.resources import DataHome, PinnedRepository
from irofeat.utils import check_choice

_SOURCE = PinnedRepository(
    folder="ghosh2016",
    repository="AniSkywalker/SarcasmDetection",
    commit="c830b82fbe59ec7f6e02e29f14ebbe845b618d3d",
    checksums={
        "resource/train/Train_v1.txt": (
            "de50d95e0fdea9ffc931daa21a9f9647682e8ce704b347de67fbeeb6e7095e06"
        ),
    },
)
_ROWS_IN_SEMEVAL_TEST = [26984, 29112, 33130]
_NOT_IN_SENTENCE = re.compile(r"#(not)(?= \w)", re.IGNORECASE)
_COLLECTION_TAG = re.compile(r"#(sarcas\w*|irony|not|yeahright)\b", re.IGNORECASE)


def fetch_ghosh2016(
    *, subset: Literal["train"] = "train", data_home: DataHome = None
) -> pd.DataFrame:
    """Fetch 39,777 English tweets labelled by their hashtags, to use as a background corpus.

    The hashtags that give the label away are removed, and so are the three of the file's
    39,780 tweets that are also in the test set of SemEval-2018.

    Terms: the authors' repository is under the LGPL.

    Parameters
    ----------
    subset : {"train"}, default="train"
        Only the training set is offered. Its rows come in a fixed random order.
    data_home : str or path-like, default=None
        The cache folder. None means ``IROFEAT_DATA``, or else the system's cache folder.

    Returns
    -------
    pandas.DataFrame
        Columns ``text`` and ``label`` (1 is sarcastic); ``attrs`` holds the credit and terms.

    References
    ----------
    Ghosh and Veale (2016). Fracking Sarcasm using Neural Network.

    Examples
    --------
    >>> from irofeat.datasets import fetch_ghosh2016
    >>> fetch_ghosh2016().shape  # doctest: +SKIP
    (39777, 2)
    """
    check_choice("subset", subset, ["train"])
    frame = pd.read_csv(
        _SOURCE.fetch("resource/train/Train_v1.txt", data_home),
        sep="\t",
        names=["split", "label", "text"],
        skiprows=_ROWS_IN_SEMEVAL_TEST,
        quoting=csv.QUOTE_NONE,
        na_filter=False,
    )
    return as_dataset(
        frame.assign(text=frame["text"].map(_remove_tags)),
        credit="Ghosh and Veale (2016), Fracking Sarcasm using Neural Network",
        terms="The repository is under the LGPL",
        shuffle=True,
    )


def _remove_tags(text: str) -> str:
    text = _NOT_IN_SENTENCE.sub(r"\1", text)
    return " ".join(_COLLECTION_TAG.sub(" ", text).split())
