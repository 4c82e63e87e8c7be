"""Texts as sequences of chunks, the runs between spaces. Most repeats are listed once."""

from collections.abc import Sequence
from itertools import pairwise, repeat

import numpy as np
import pandas as pd

from irofeat.arrays import Segments, lengths, one_of, pack_pairs, run_starts, take_strings
from irofeat.corpus._characters import code_points, from_code_points
from irofeat.utils import computed_once

_LOW_BYTES = np.array([256**n_bytes - 1 for n_bytes in range(9)], np.uint64)
# Finding the repeats among fewer chunks than this costs more than it saves.
_FEW_CHUNKS = 64


class Chunks:
    """The distinct chunks, each chunk's id, and each text's range of chunks.

    ``lines`` has every distinct chunk followed by a line break, so that one pass of a regular
    expression handles them all. A chunk may be listed more than once. ``starts_line`` marks the
    chunks that follow a line break in their text.
    """

    def __init__(
        self, lines: str, ids: np.ndarray, segments: Segments, starts_line: np.ndarray
    ) -> None:
        self.lines, self.ids, self.segments, self.starts_line = lines, ids, segments, starts_line

    @computed_once
    def spelling(self) -> tuple[np.ndarray, Segments]:
        return spell_lines(self.lines)

    def table(self, chosen: np.ndarray | None = None) -> list[str]:
        """Return the distinct chunks, or the chosen ones."""
        if chosen is None:
            return self.lines.split("\n")[:-1]
        codes, lines = self.spelling
        return from_code_points(codes.take(lines.take(chosen)[0])).split("\n")[:-1]

    def count(self, character: str) -> np.ndarray:
        """Count a character in each text."""
        if character not in self.lines:
            return np.zeros(len(self.segments))
        codes, lines = self.spelling
        holders = lines.offsets.searchsorted((codes == ord(character)).nonzero()[0], "right") - 1
        per_chunk = np.bincount(holders, minlength=len(lines)).astype(np.int32).take(self.ids)
        places = (per_chunk > 0).nonzero()[0]
        return np.bincount(self.segments.owner[places], per_chunk[places], len(self.segments))

    def texts(self) -> tuple[str, ...]:
        return _join(take_strings(self.table(), self.ids), self.segments, self.starts_line)

    def texts_at(self, rows: np.ndarray) -> tuple[str, ...]:
        """Return some texts, without making a string of every distinct chunk."""
        items, texts = self.segments.take(rows)
        return _join(self.table(self.ids[items]), texts, self.starts_line[items])

    def replace_texts(self, rows: list[int], new: Chunks) -> Chunks:
        """Put other texts in some rows. The chunks that only the old ones had stay listed."""
        order = np.arange(len(self.segments))
        order[rows] = len(order) + np.arange(len(rows))
        items, texts = Segments(np.append(self.segments.sizes, new.segments.sizes)).take(order)
        ids = np.append(self.ids, new.ids + len(self.spelling[1])).take(items)
        starts_line = np.append(self.starts_line, new.starts_line).take(items)
        return Chunks(self.lines + new.lines, ids, texts, starts_line)

    def without_unused(self) -> Chunks:
        """Drop the empty chunks, and those that no text has."""
        (codes, lines), ids, texts, starts_line = (
            self.spelling,
            self.ids,
            self.segments,
            self.starts_line,
        )
        is_kept = np.zeros(len(lines), bool)
        is_kept[ids] = True
        is_kept &= lines.sizes > 1
        if not (remains := is_kept.take(ids)).all():
            ids, texts = ids[remains], texts.select(remains)
            # A line break before a dropped chunk passes on to the next one of its text.
            starts_line = run_starts(starts_line.cumsum(dtype=np.int32)[remains])
            starts_line[texts.offsets[:-1][texts.sizes > 0]] = False
        new_ids = is_kept.cumsum(dtype=np.int32) - 1
        kept = from_code_points(codes[lines.spread(is_kept)])
        return Chunks(kept, new_ids.take(ids), texts, starts_line)


def spell_lines(lines: str) -> tuple[np.ndarray, Segments]:
    """Return the code points of some lines, and each line's range with its line break."""
    codes = code_points(lines)
    return codes, Segments.from_ends((codes == ord("\n")).nonzero()[0] + 1)


def _join(flat: list[str], texts: Segments, starts_line: np.ndarray) -> tuple[str, ...]:
    for place in starts_line.nonzero()[0].tolist():
        flat[place] = "\n" + flat[place]
    bounds = pairwise(texts.offsets.tolist())
    return tuple([" ".join(flat[start:stop]).replace(" \n", "\n") for start, stop in bounds])


def split_chunks(texts: Sequence[str]) -> Chunks:
    """Split at spaces and control characters, without making a string of each piece."""
    encoded = list(map(str.encode, texts, repeat("utf-8"), repeat("surrogatepass")))
    # The padding lets an 8-byte read start anywhere in the last chunk.
    joined = b" ".join([b"", *encoded, b" " * 8])
    data = np.frombuffer(joined, np.uint8)
    is_filled = data > ord(" ")
    edges = (is_filled[1:] != is_filled[:-1]).nonzero()[0]
    starts, sizes = edges[::2] + 1, edges[1::2] - edges[::2]
    per_text = Segments.from_ends(starts.searchsorted((lengths(encoded) + 1).cumsum()))
    # With one more cell, for the breaks after the last chunk.
    starts_line = np.zeros(len(starts) + 1, bool)
    if b"\n" in joined or b"\r" in joined:
        starts_line[starts.searchsorted(one_of(data, *b"\n\r").nonzero()[0])] = True
        starts_line[per_text.offsets] = False

    ids, n_distinct = _number_by_bytes(data, starts, sizes)
    example = np.empty(n_distinct, np.intp)
    example[ids] = np.arange(len(ids))
    lines = Segments(sizes.take(example) + 1)
    distinct = data.take(lines.ranges(starts.take(example)))
    distinct[lines.offsets[1:] - 1] = ord("\n")
    return Chunks(
        distinct.tobytes().decode("utf-8", "surrogatepass"), ids, per_text, starts_line[:-1]
    )


def _number_by_bytes(
    data: np.ndarray, starts: np.ndarray, sizes: np.ndarray
) -> tuple[np.ndarray, int]:
    """Number the chunks by their content, read as one or two 64-bit integers.

    Chunks of over 16 bytes seldom repeat, so each gets a number of its own.
    """
    if len(starts) < _FEW_CHUNKS:
        return np.arange(len(starts), dtype=np.int32), len(starts)
    integers = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))

    def ids_at(offset: int, rows: np.ndarray | slice) -> np.ndarray:
        mask = _LOW_BYTES.take(sizes[rows] - offset, mode="clip")
        return pd.factorize(integers[starts[rows] + offset] & mask)[0]

    keys = integers[starts] & _LOW_BYTES.take(sizes, mode="clip")
    long = (sizes > 8).nonzero()[0]
    if len(long):
        ranks = pd.factorize(pack_pairs(ids_at(0, long), ids_at(8, long)))[0]
        ranks = np.where(sizes[long] > 16, np.arange(len(long)) + len(long), ranks)
        # No chunk starts with a zero byte, so these keys cannot be those of short chunks.
        keys[long] = ranks << 8
    ids, distinct = pd.factorize(keys)
    return ids.astype(np.int32), len(distinct)
