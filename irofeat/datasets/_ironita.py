"""The IronITA task of EVALITA 2018."""

from typing import Literal

import pandas as pd

from irofeat.datasets._base import as_dataset
from irofeat.resources import DataHome, PinnedRepository
from irofeat.utils import check_choice

_SOURCE = PinnedRepository(
    folder="ironita",
    repository="evalita2018/data",
    commit="efa82953a30726c4e95639b066552ed240e5b0eb",
    checksums={
        "IronITA/training_ironita2018/training_ironita2018.xlsx": (
            "3a695263dc2adf91d14397eb6d65acebc00bc1eff45aca5c8cebc80db59c2c36"
        ),
        "IronITA/evaluation_ironita2018/test_gold_ironita2018.xlsx": (
            "4bd7c9bc81935f082b0e964dd6c924f74aa9584a00d58f59055ac4fcdc2b38e2"
        ),
    },
)
_PATHS = {
    "train": "IronITA/training_ironita2018/training_ironita2018.xlsx",
    "test": "IronITA/evaluation_ironita2018/test_gold_ironita2018.xlsx",
}


def fetch_ironita(
    *,
    subset: Literal["train", "test"] = "train",
    task: Literal["A", "B"] = "A",
    data_home: DataHome = None,
) -> pd.DataFrame:
    """Fetch the Italian tweets of IronITA: 3,977 to train on, 872 to test.

    The topic is left out, as one topic is all ironic. URLs stay, but beware of them:
    "no URL means ironic" scores a macro-F1 of 0.658.

    Terms: CC BY-NC-SA 4.0.

    Parameters
    ----------
    subset : {"train", "test"}, default="train"
        The official split. Training rows come in a fixed random order, test rows in the file's.
    task : {"A", "B"}, default="A"
        In A, 1 is ironic. In B, 1 is irony that is not sarcasm, and 2 is sarcasm.
    data_home : str or path-like, default=None
        The cache folder. None means ``IROFEAT_DATA``, or else the system's cache folder.

    Returns
    -------
    pandas.DataFrame
        Columns ``text`` and ``label``; ``attrs`` holds the credit and terms.

    References
    ----------
    Cignarella, Frenda, Basile, Bosco, Patti and Rosso (2018). Overview of the EVALITA 2018
    Task on Irony Detection in Italian Tweets (IronITA).

    Examples
    --------
    >>> from irofeat.datasets import fetch_ironita
    >>> fetch_ironita(subset="test").shape  # doctest: +SKIP
    (872, 2)
    """
    check_choice("subset", subset, _PATHS)
    check_choice("task", task, ["A", "B"])
    frame = pd.read_excel(_SOURCE.fetch(_PATHS[subset], data_home), na_filter=False)
    # Some tweets were exported with their quotes and line breaks still escaped.
    text = frame["text"].str.replace(r'\\+"', '"', regex=True).str.replace(r"\n", "\n")
    labels = frame["irony"] if task == "A" else frame["irony"] + frame["sarcasm"]
    return as_dataset(
        frame.assign(text=text, label=labels),
        credit="Cignarella et al. (2018), IronITA at EVALITA 2018",
        terms="CC BY-NC-SA 4.0",
        shuffle=subset == "train",
    )
