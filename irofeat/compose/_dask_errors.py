"""A model's error counts the rows of one partition. The user knows those of the whole frame."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

_ROW = re.compile(r"(?<=\b[Rr]ow )\d+")
_ROW_OF_PARTITION = re.compile(r"(\d+) of partition (\d+)")


def naming_rows_of_partition(
    partition: Any, number: int, has_index: bool
) -> AbstractContextManager[None]:
    """Name a row by its index or, as a worker cannot count the rows before, by its partition."""

    def name(row: re.Match[str]) -> str:
        if has_index and int(row[0]) < len(partition):
            return f"{partition.index[int(row[0])]} (by the index)"
        return f"{row[0]} of partition {number}"

    return _rewording(_ROW, name)


def naming_rows_of_frame(frame: Any) -> AbstractContextManager[None]:
    """Count a row of a partition from the start of the frame."""

    def name(place: re.Match[str]) -> str:
        row, number = map(int, place.groups())
        return str(row + sum(len(frame.partitions[before]) for before in range(number)))

    return _rewording(_ROW_OF_PARTITION, name)


@contextmanager
def _rewording(pattern: re.Pattern[str], name: Callable[[re.Match[str]], str]) -> Iterator[None]:
    try:
        yield
    except (TypeError, ValueError) as error:
        if pattern.search(str(error)):
            error.args = (pattern.sub(name, str(error), count=1),)
        raise
