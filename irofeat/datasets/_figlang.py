"""The sarcasm task of the FigLang 2020 workshop."""

from typing import Literal

import pandas as pd

from irofeat.datasets._base import as_dataset
from irofeat.resources import DataHome, PinnedRepository
from irofeat.utils import check_choice

_SOURCE = PinnedRepository(
    folder="figlang2020",
    repository="EducationalTestingService/sarcasm",
    commit="a3cf26d81909cc4801b2fd77faf3287ec9e7372d",
    checksums={
        "reddit/sarcasm_detection_shared_task_reddit_testing.jsonl": (
            "401a451af95f89c402c48a83c66034c2c8931aade35a73b2907d03f0efbffb95"
        ),
        "reddit/sarcasm_detection_shared_task_reddit_training.jsonl": (
            "aa69ff5a809e63b3336fa297dbfbd1d8f884c27dd68001b0633c128ad5f07059"
        ),
        "twitter/sarcasm_detection_shared_task_twitter_testing.jsonl": (
            "bed4954c4fc98810f6a1c22e5ac5a027c7d0df283d770d8113a64d5fe9fefae3"
        ),
        "twitter/sarcasm_detection_shared_task_twitter_training.jsonl": (
            "c5180db39589d4ff93fa5c07fa44888dab6694cddd50b08c938c71445156cecf"
        ),
    },
)


def fetch_figlang2020(
    *,
    source: Literal["twitter", "reddit"] = "twitter",
    subset: Literal["train", "test"] = "train",
    data_home: DataHome = None,
) -> pd.DataFrame:
    """Fetch the English conversations of the FigLang 2020 sarcasm task.

    Twitter has 5,000 responses to train on, Reddit 4,400, and each has 1,800 to test.
    Some Twitter responses occur more than once, so cross-validate with the text as the group.
    Do not rely on a Reddit thread's length: sarcastic threads are the longer ones in the
    training set and the shorter ones in the test set.

    Terms: no licence is stated.

    Parameters
    ----------
    source : {"twitter", "reddit"}, default="twitter"
        The platform.
    subset : {"train", "test"}, default="train"
        The official split. Training rows come in a fixed random order, test rows in the file's.
    data_home : str or path-like, default=None
        The cache folder. None means ``IROFEAT_DATA``, or else the system's cache folder.

    Returns
    -------
    pandas.DataFrame
        Columns ``text``, ``context`` (a list of turns, oldest first) and ``label`` (1 is
        sarcastic); ``attrs`` holds the credit and terms.

    References
    ----------
    Ghosh, Vajpayee and Muresan (2020). A Report on the 2020 Sarcasm Detection Shared Task.

    Examples
    --------
    >>> from irofeat.datasets import fetch_figlang2020
    >>> fetch_figlang2020(source="reddit").shape  # doctest: +SKIP
    (4400, 3)
    """
    check_choice("source", source, ["twitter", "reddit"])
    check_choice("subset", subset, ["train", "test"])
    path = f"{source}/sarcasm_detection_shared_task_{source}_{subset}ing.jsonl"
    frame = pd.read_json(_SOURCE.fetch(path, data_home), lines=True, dtype=False)
    return as_dataset(
        frame.assign(text=frame["response"], label=frame["label"] == "SARCASM"),
        credit="Ghosh, Vajpayee and Muresan (2020), FigLang 2020 sarcasm detection task",
        terms="No licence stated",
        shuffle=subset == "train",
    )
