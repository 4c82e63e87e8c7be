"""Readers of lexicon files. Where a file has two readings, they ask."""

from irofeat.lexicons._readers._file import read_entries

__all__ = ["read_entries"]
