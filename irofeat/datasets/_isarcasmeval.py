"""SemEval-2022 Task 6."""

from typing import Literal

import pandas as pd

from irofeat.datasets._base import as_dataset
from irofeat.resources import DataHome, PinnedRepository
from irofeat.utils import check_choice

_SOURCE = PinnedRepository(
    folder="isarcasmeval",
    repository="iabufarha/iSarcasmEval",
    commit="dfc708b53bde1bb571abfb5692f63231c2232195",
    checksums={
        "train/train.En.csv": "fde737b69caffbcf81ebe79858ad16ac21881573c308343cd5219c4f7a800ae7",
        "test/task_A_En_test.csv": (
            "0ea25619ca3358ecc8440daac1b9bba4d18455bf5b76d874d8dd6a959e72fc49"
        ),
        "test/task_B_En_test.csv": (
            "632b580b267c99073c0ae4b2845aeac00e1ca5c09ebfbb0d52a55ec804c32177"
        ),
    },
)
_PATHS = {"train": "train/train.En.csv", "test": "test/task_{task}_En_test.csv"}
_KINDS = ["sarcasm", "irony", "satire", "understatement", "overstatement", "rhetorical_question"]


def fetch_isarcasmeval(
    *,
    subset: Literal["train", "test"] = "train",
    task: Literal["A", "B"] = "A",
    data_home: DataHome = None,
) -> pd.DataFrame:
    """Fetch the English tweets of iSarcasmEval: 3,468 to train on, 1,400 to test.

    Authors labelled their own tweets. Their rephrasings are left out, as only sarcastic tweets
    have one. One training text is empty. Hashtags, mentions and URLs are common in the training
    set and nearly absent from the test set.

    Terms: MIT licence.

    Parameters
    ----------
    subset : {"train", "test"}, default="train"
        The official split. Training rows come in a fixed random order, test rows in the file's.
    task : {"A", "B"}, default="A"
        B has six columns of 0 and 1 in place of ``label``: ``sarcasm``, ``irony``, ``satire``,
        ``understatement``, ``overstatement`` and ``rhetorical_question``. A text may be of several
        kinds, and one that is not sarcastic is of none. Its test rows have an order of their own.
    data_home : str or path-like, default=None
        The cache folder. None means ``IROFEAT_DATA``, or else the system's cache folder.

    Returns
    -------
    pandas.DataFrame
        Columns ``text`` and ``label`` (1 is sarcastic); ``attrs`` holds the credit and terms.

    References
    ----------
    Abu Farha, Oprea, Wilson and Magdy (2022). SemEval-2022 Task 6: iSarcasmEval, Intended
    Sarcasm Detection in English and Arabic.

    Examples
    --------
    >>> from irofeat.datasets import fetch_isarcasmeval
    >>> fetch_isarcasmeval().shape  # doctest: +SKIP
    (3468, 2)
    """
    check_choice("subset", subset, _PATHS)
    check_choice("task", task, ["A", "B"])
    path = _SOURCE.fetch(_PATHS[subset].format(task=task), data_home)
    frame = pd.read_csv(path, keep_default_na=False, na_values={kind: [""] for kind in _KINDS})
    frame = frame.fillna(dict.fromkeys(_KINDS, 0))
    return as_dataset(
        frame.rename(columns={"tweet": "text", "sarcastic": "label"}),
        labels=["label"] if task == "A" else _KINDS,
        credit="Abu Farha, Oprea, Wilson and Magdy (2022), iSarcasmEval",
        terms="MIT licence",
        shuffle=subset == "train",
    )
