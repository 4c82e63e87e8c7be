"""What all readers share: the caller's request, and errors that point into the file."""

import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import pandas as pd


class Row(NamedTuple):
    """The stripped cells of a row, and the line of the file on which it starts."""

    line: int
    cells: list[str]


def column_key(name: str) -> str:
    """Return the form in which column names are compared."""
    return " ".join(unicodedata.normalize("NFC", name).lower().split())


@dataclass(frozen=True)
class ReadRequest:
    """The arguments of ``read_entries``."""

    path: Path
    term: str | None
    values: str | Sequence[str] | Mapping[str, str] | None
    encoding: str

    @property
    def wanted(self) -> dict[str, str]:
        """Map each requested output column to the file's column; empty if left to the reader."""
        if isinstance(self.values, Mapping):
            return {new: column_key(name) for new, name in self.values.items()}
        names = [self.values] if isinstance(self.values, str) else self.values
        return {} if names is None else {column_key(name): column_key(name) for name in names}

    def check_columns(self, names: Collection[str], available: Collection[str]) -> None:
        """Refuse a name that the file lacks or repeats."""
        for name in names:
            if name not in available:
                raise self.error(f"it has no column {name!r}. Choose from {list(available)}.")
            if list(available).count(name) > 1:
                raise self.error(f"several columns are called {name!r}. Rename all but one.")

    def select(self, entries: pd.DataFrame) -> pd.DataFrame:
        """Keep the requested columns, under their requested names."""
        if not (wanted := self.wanted):
            return entries
        self.check_columns(wanted.values(), entries.columns)
        return entries[list(wanted.values())].set_axis(list(wanted), axis="columns")

    def read_text(self) -> str:
        """Return the file's text, without a byte order mark and with Unix line ends."""
        try:
            text = self.path.read_text(encoding=self.encoding)
        except UnicodeDecodeError as error:
            raise self.error(
                f"this is not {self.encoding} text. Save the file as UTF-8, or pass its encoding: "
                "Excel on Windows writes encoding='cp1252', or 'utf-16' for \"Unicode Text\".",
                line=error.object.count(b"\n", 0, error.start) + 1,
            ) from error
        if "\0" in text:
            line = text.count("\n", 0, text.index("\0")) + 1
            raise self.error("it holds a NUL character. Save it as UTF-8 text.", line)
        return text.removeprefix("\ufeff")

    def error(self, problem: str, line: int | None = None) -> ValueError:
        """Make an error that names the file and, where it is known, the line."""
        place = self.path if line is None else f"{self.path}, line {line}"
        return ValueError(f"Cannot read {place}: {problem}")
