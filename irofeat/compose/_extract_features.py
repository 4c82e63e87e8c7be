import json
from collections.abc import Collection, Sized
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd

from irofeat.arrays import ratio
from irofeat.compose._block import Block
from irofeat.compose._groups import GROUPS, members_of
from irofeat.compose._usable import usable_members
from irofeat.corpus import Conversation, Language, as_language
from irofeat.features import frame_names
from irofeat.utils import check_choice, progress

# The units of the columns that per="word" divides.
_RATE_UNITS = ("count", "sum")

#: Each column's ``meaning``, ``unit``, ``group``, ``transformer`` and ``paper``, as plain values.
type Codebook = dict[str, dict[str, str]]


def extract_features(
    X: Any, lang: Any = "en", groups: Collection[str] | None = None, *, per: str = "text"
) -> pd.DataFrame:
    """Return a table of every readable feature that needs no training, unscaled.

    A row's values depend on that row alone, and a missing or blank text gives a row of NaN.
    ``describe_features(table)`` is the table's codebook.

    Parameters
    ----------
    X : list, array, Series or DataFrame of texts, or list of dicts
        Anything that a transformer accepts.
    lang : str or Language, or one of those for each row, default="en"
        Any language, as in :class:`IronyFeatures`. With several, a column that a row's language
        lacks is NaN there.
    groups : list of str, optional
        Among ``style``, ``platform``, ``syntax``, ``sentiment``, ``contrast``, ``markers`` and
        ``context``. All by default; ``context`` has columns only if ``X`` has a context field.
    per : {"text", "word"}, default="text"
        ``"word"`` divides counts and sums by the number of words in their text or turn, which
        gives NaN where there are none. Shares, means, flags and ``style__words`` stay as they are.

    Returns
    -------
    DataFrame
        In the order of ``X``, with its index if it has one, and float32 columns named
        ``group__name``.

    Examples
    --------
    >>> from irofeat import extract_features
    >>> table = extract_features(["Wat leeeuk, alweer regen!!", None], lang="nl", per="word")
    >>> table[["style__words", "style__flooded_words", "sentiment__pattern_positive"]]
       style__words  style__flooded_words  sentiment__pattern_positive
    0           4.0                  0.25                         0.25
    1           NaN                   NaN                          NaN
    """
    check_choice("per", per, ["text", "word"])
    is_mixed = isinstance(lang, Sized) and not isinstance(lang, str | set)
    conversation = Conversation(X, "und" if is_mixed else lang)
    if not len(conversation):
        raise ValueError("X has 0 rows. Pass at least one text.")
    index = X.index if isinstance(X, pd.Series | pd.DataFrame) else None
    has_text = conversation.has_turn(0)
    if is_mixed:
        rows_of = _rows_by_language(lang, has_text, index)
        values, codebook = _extract_mixed(conversation, rows_of, groups, per)
    else:
        values, codebook = _extract(conversation, groups, per, () if groups is None else groups)
    values[~has_text] = np.nan
    table = pd.DataFrame(values, index, list(codebook), copy=False)
    # As one string, since pandas copies attrs deeply in every operation.
    table.attrs["codebook"] = json.dumps(codebook)
    return table


def _extract(
    conversation: Conversation, groups: Any, per: str, required: Collection[str] = ()
) -> tuple[np.ndarray, Codebook]:
    members = members_of(GROUPS if groups is None else groups, conversation.language)
    fixed = [member for member in members if not member.for_models]
    learned = {member.group for member in members} - {member.group for member in fixed}
    if groups is not None and learned:
        raise ValueError(
            f"The features of {sorted(learned)} are learned from training texts. Leave them out "
            "of groups, or use IronyFeatures."
        )
    if conversation.contexts is None:
        fixed = [member for member in fixed if member.group != "context"]
    usable = usable_members(fixed, conversation.language, required)[0]
    parts: list[np.ndarray] = [np.empty((len(conversation), 0), np.float32)]
    codebook: Codebook = {}
    for block in progress(list(map(Block, usable)), "Extracting features"):
        values, entries = block.fit_transform(conversation, None), _entries(block)
        rates = [entry["unit"] in _RATE_UNITS for entry in entries.values()]
        if per == "word" and any(rates):
            corpus = conversation.corpus(block.back)
            n_words = corpus.segments.count(corpus.is_word)
            values[:, rates] = ratio(values[:, rates], n_words[:, None], np.nan)
            for entry in compress(entries.values(), rates):
                entry["unit"] += " per word"
        parts.append(values)
        codebook |= entries
    return np.hstack(parts), codebook


def _entries(block: Block) -> Codebook:
    transformer, meanings = block.transformer, block.describe_columns()
    origin = {
        "group": block.group,
        "transformer": type(transformer).__name__,
        "paper": transformer.source,
    }
    columns = zip(
        frame_names(meanings), meanings.values(), transformer.describe_units(), strict=True
    )
    return {name: {"meaning": meaning, "unit": unit, **origin} for name, meaning, unit in columns}


def _extract_mixed(
    conversation: Conversation, rows_of: dict[Language, np.ndarray], groups: Any, per: str
) -> tuple[np.ndarray, Codebook]:
    tables = {
        language: _extract(Conversation(conversation.take(rows), language), groups, per)
        for language, rows in rows_of.items()
    }
    codebook: Codebook = {}
    # The widest first, so that the columns do not depend on which row comes first.
    for language in sorted(tables, key=lambda key: (-len(tables[key][1]), key.code)):
        codebook |= {name: e for name, e in tables[language][1].items() if name not in codebook}
    if not codebook and groups is not None:
        raise ValueError(
            f"None of these languages has anything for {groups}. Give each a Language with lists."
        )
    names = pd.Index(sorted(codebook, key=lambda name: GROUPS.index(codebook[name]["group"])))
    values = np.full((len(conversation), len(names)), np.nan, np.float32)
    for language, (own, own_codebook) in tables.items():
        values[np.ix_(rows_of[language], names.get_indexer(list(own_codebook)))] = own
    return values, {name: codebook[name] for name in names}


def _rows_by_language(langs: Any, has_text: np.ndarray, index: Any) -> dict[Language, np.ndarray]:
    tidied = [cell.strip() or None if isinstance(cell, str) else cell for cell in langs]
    cells = pd.Series(tidied, dtype=object)
    if len(cells) != len(has_text):
        raise ValueError(
            f"X has {len(has_text)} rows, but lang has {len(cells)}. Pass one language, or one "
            "for each row."
        )
    if isinstance(langs, pd.Series) and index is not None and not langs.index.equals(index):
        raise ValueError("X and lang have different indexes. Take both from the same frame.")
    if (is_unknown := cells.isna() & has_text).any():
        raise ValueError(
            f"lang is missing in row {is_unknown.argmax()}. Fill it in; 'und' stands for unknown."
        )
    codes, languages = pd.factorize(cells.map(as_language, na_action="ignore"))
    return {language: (codes == code).nonzero()[0] for code, language in enumerate(languages)}
