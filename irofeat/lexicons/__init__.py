"""Word lists with values, and finding their entries in a corpus."""

from irofeat.lexicons._fetch import fetch_lexicon
from irofeat.lexicons._lexicon import Lexicon

__all__ = ["Lexicon", "fetch_lexicon"]
