from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd

from irofeat.compose._block import Block
from irofeat.compose._groups import GROUPS, members_of
from irofeat.corpus import Conversation, Language
from irofeat.utils import progress


def extract_features(
    X: Any, lang: str | Language = "en", groups: Collection[str] | None = None
) -> pd.DataFrame:
    """Return a table of every readable feature that needs no training, unscaled.

    A row's values depend on that row alone. :func:`describe_features` explains the columns.

    Parameters
    ----------
    X : list, array, Series or DataFrame of texts, or list of dicts
        Anything that a transformer accepts.
    lang : str or Language, default="en"
        English, Dutch or Italian.
    groups : list of str, optional
        Among ``style``, ``platform``, ``syntax``, ``sentiment``, ``contrast``, ``markers`` and
        ``context``. All by default; ``context`` has columns only if ``X`` has a context field.

    Returns
    -------
    DataFrame
        With the index of ``X`` if it has one, and float32 columns named ``group__name``.

    Examples
    --------
    >>> from irofeat import extract_features
    >>> table = extract_features(["Wat leeeuk, alweer regen!!"], lang="nl")
    >>> table[["style__flooded_words", "sentiment__pattern_positive"]]
       style__flooded_words  sentiment__pattern_positive
    0                   1.0                          1.0
    """
    conversation = Conversation(X, lang)
    if not len(conversation):
        raise ValueError("X has 0 rows. Pass at least one text.")
    members = members_of(GROUPS if groups is None else groups, conversation.language)
    fixed = [member for member in members if not member.learns]
    learned = {member.group for member in members} - {member.group for member in fixed}
    if groups is not None and learned:
        raise ValueError(
            f"The features of {sorted(learned)} are learned from training texts. Leave them out "
            "of groups, or use IronyFeatures."
        )
    blocks = [
        Block(member) for member in fixed if not member.back or conversation.contexts is not None
    ]
    values = [
        block.fit_transform(conversation, None) for block in progress(blocks, "Extracting features")
    ]
    names = [name for block in blocks for name in block.describe_columns()]
    index = X.index if isinstance(X, pd.Series | pd.DataFrame) else None
    return pd.DataFrame(np.hstack(values), index, names, copy=False)
