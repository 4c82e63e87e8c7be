"""SemEval-2018 Task 3."""

import csv
from pathlib import Path
from typing import Literal

import pandas as pd

from irofeat.datasets._base import as_dataset
from irofeat.resources import DataHome, PinnedRepository
from irofeat.utils import check_choice

_SOURCE = PinnedRepository(
    folder="semeval2018",
    repository="Cyvhee/SemEval2018-Task3",
    commit="313b94c080e78544d6504192c8a1d425f6b7d719",
    checksums={
        "datasets/goldtest_TaskA/SemEval2018-T3_gold_test_taskA_emoji.txt": (
            "b63a3825aee72592d7e565d3f8c75ff6ce695fa67ea28f2c5c0c4171f67bc5cd"
        ),
        "datasets/goldtest_TaskB/SemEval2018-T3_gold_test_taskB_emoji.txt": (
            "586c4f071199ed9f5fa0cbf85958001a72c3b43b9d4796a38ab6116ae54d551b"
        ),
        "datasets/test_TaskA/SemEval2018-T3_input_test_taskA_emoji.txt": (
            "058bb68471e27acd46e0859db07912f9e0822cc1e9494635cb342774a34dea4c"
        ),
        "datasets/train/SemEval2018-T3-train-taskA_emoji.txt": (
            "aa2b955b4e80f96e98b0bc9a1db70ccfcdf13221570c04329f8e499e230ea923"
        ),
        "datasets/train/SemEval2018-T3-train-taskB_emoji.txt": (
            "1bf861ee4dd3e3fa5441451ac84b091b226ce2e87f6a2998987d8219c88d0529"
        ),
    },
)
_TRAIN = "datasets/train/SemEval2018-T3-train-task{task}_emoji.txt"
_TEST_GOLD = "datasets/goldtest_Task{task}/SemEval2018-T3_gold_test_task{task}_emoji.txt"
_TEST_INPUT = "datasets/test_TaskA/SemEval2018-T3_input_test_taskA_emoji.txt"


def fetch_semeval2018(
    *,
    task: Literal["A", "B"] = "A",
    subset: Literal["train", "test"] = "train",
    data_home: DataHome = None,
) -> pd.DataFrame:
    """Fetch the English tweets of SemEval-2018 Task 3: 3,834 to train on, 784 to test.

    The texts are those that the task's participants saw, without the hashtags by which they
    were collected. The spaces that those hashtags left behind are removed too.

    Terms: CC BY-NC-SA 4.0. Its README also reserves the data for the task's participants, and
    gives it to others on request, for academic use only. Ask the organisers first.

    Parameters
    ----------
    task : {"A", "B"}, default="A"
        Task A labels a tweet 1 if it is ironic. Task B tells irony by polarity clash (1) from
        situational irony (2) and other verbal irony (3). In both, 0 is not ironic.
    subset : {"train", "test"}, default="train"
        The official split. Training rows come in a fixed random order, test rows in the file's.
    data_home : str or path-like, default=None
        The cache folder. None means ``IROFEAT_DATA``, or else the system's cache folder.

    Returns
    -------
    pandas.DataFrame
        Columns ``text`` and ``label``; ``attrs`` holds the credit and terms.

    References
    ----------
    Van Hee, Lefever and Hoste (2018). SemEval-2018 Task 3: Irony Detection in English Tweets.

    Examples
    --------
    >>> from irofeat.datasets import fetch_semeval2018
    >>> fetch_semeval2018(subset="test").shape  # doctest: +SKIP
    (784, 2)
    """
    check_choice("task", task, ["A", "B"])
    check_choice("subset", subset, ["train", "test"])
    labelled = _TRAIN if subset == "train" else _TEST_GOLD
    frame = _read(_SOURCE.fetch(labelled.format(task=task), data_home), ["label", "text"])
    if subset == "test":
        # The gold file's texts keep #irony, #sarcasm and #not, which alone score F1 0.84.
        frame["text"] = _read(_SOURCE.fetch(_TEST_INPUT, data_home), ["text"])["text"]
    frame["text"] = frame["text"].map(_clean)
    return as_dataset(
        frame,
        credit="Van Hee, Lefever and Hoste (2018), SemEval-2018 Task 3",
        terms="CC BY-NC-SA 4.0; reserved for participants, and for academic use on request",
        shuffle=subset == "train",
    )


def _read(path: Path, columns: list[str]) -> pd.DataFrame:
    return pd.read_csv(
        path,
        sep="\t",
        header=0,
        names=["id", *columns],
        index_col="id",
        quoting=csv.QUOTE_NONE,
        na_filter=False,
    )


def _clean(text: str) -> str:
    """Restore line breaks, and drop the spaces that show where an irony tag was cut out."""
    return "\n".join(" ".join(line.split()) for line in text.split("|")).strip()
