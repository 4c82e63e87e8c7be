"""One spelling for what people, keyboards and corpora write in many ways.

Most rules look at one chunk, and so run once per distinct chunk. The few that look at its
neighbours run on the texts that have a chunk which calls for them.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress

import numpy as np

from irofeat.arrays import Segments, lengths, lines_with, run_starts
from irofeat.corpus._chunks import Chunks, join_chunks, split_chunks
from irofeat.corpus._cleaning import clean_chunks
from irofeat.corpus._language import Language
from irofeat.corpus._placeholders import ADDRESS_CUE, replace_addresses, replace_handles
from irofeat.corpus._text_rules import TextRules

# What stands for a double quotation mark: ''so'', ,,so'', <<so>> and a CSV file's ""so"".
_DOUBLED_QUOTE = re.compile(
    r"""(?:(?<![^\W\d])''|''(?![^\W\d]))|"{2,}|^(?:,,|<<)(?=\w)|(?<=[\w.!?])>>(?=[.,!?]*$)"""
)
_CHUNK_CUE = re.compile(rf"""{ADDRESS_CUE}|''|""|,,|<<|>>""")


def normalize(texts: Sequence[str], language: Language) -> Chunks:
    """Return the chunks of the normalised texts."""
    raw, (rules, any_cue) = split_chunks(texts), _rules_of(language)
    table, cued = clean_chunks(raw.lines), []
    # Cues look at the line breaks around a chunk, so the first gets one too.
    for index in (line - 1 for line in lines_with(any_cue, "\n".join(["", *table, ""]))):
        if _CHUNK_CUE.search(f"{table[index]}\n"):
            table[index] = _DOUBLED_QUOTE.sub('"', replace_addresses(table[index]))
            # What is left is an apostrophe as SQL escapes it.
            table[index] = table[index].replace("''", "'")
        if rules.cue.search(f"\n{table[index]}\n"):
            cued.append(index)

    ids, segments, starts_line = raw.ids, raw.segments, raw.starts_line
    if cued:
        is_cued = np.zeros(len(table), bool)
        is_cued[cued] = True
        rows = segments.count(is_cued.take(ids)).nonzero()[0]
        items, chosen = segments.take(rows)
        joined = join_chunks(table, ids[items], chosen, starts_line[items])
        new = split_chunks(list(map(rules.apply, joined)))
        items, segments = _replace_rows(segments, rows, new.segments)
        starts_line = np.append(starts_line, new.starts_line).take(items)
        ids = np.append(ids, new.ids + len(table)).take(items)
        table += new.table()
    if cued or "" in table:
        table, ids, segments, starts_line = _drop_unused(table, ids, segments, starts_line)
    return Chunks(replace_handles("\n".join([*table, ""])), ids, segments, starts_line)


@lru_cache(maxsize=32)
def _rules_of(language: Language) -> tuple[TextRules, re.Pattern[str]]:
    rules = TextRules(language)
    return rules, re.compile(f"{rules.cue.pattern}|{_CHUNK_CUE.pattern}")


def _replace_rows(old: Segments, rows: np.ndarray, new: Segments) -> tuple[np.ndarray, Segments]:
    """Choose among the old items followed by the new ones, so that some rows are the new."""
    order = np.arange(len(old))
    order[rows] = len(order) + np.arange(len(rows))
    return Segments(np.append(old.sizes, new.sizes)).take(order)


def _drop_unused(
    table: list[str], ids: np.ndarray, segments: Segments, starts_line: np.ndarray
) -> tuple[list[str], np.ndarray, Segments, np.ndarray]:
    """Drop the chunks that became empty, and those that no text has any more."""
    is_kept = np.zeros(len(table), bool)
    is_kept[ids] = True
    is_kept &= lengths(table) > 0
    if not (remains := is_kept.take(ids)).all():
        ids, segments = ids[remains], Segments(segments.sizes - segments.count(~remains))
        # A line break before a dropped chunk passes on to the next one of its text.
        starts_line = run_starts(starts_line.cumsum(dtype=np.int32)[remains])
        starts_line[segments.offsets[:-1][segments.sizes > 0]] = False
    new_ids = is_kept.cumsum(dtype=np.int32) - 1
    return list(compress(table, is_kept.tolist())), new_ids.take(ids), segments, starts_line
