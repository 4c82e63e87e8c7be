"""Readers of lexicon files, one format a module."""

from irofeat.lexicons._readers._dispatch import read_entries

__all__ = ["read_entries"]
