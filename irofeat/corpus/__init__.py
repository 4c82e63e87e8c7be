"""A batch of texts, analysed once into columns that every feature shares."""

from irofeat.corpus._corpus import Corpus
from irofeat.corpus._language import Language
from irofeat.corpus._segments import Segments
from irofeat.corpus._tags import Kind, Pos, Tense

__all__ = ["Corpus", "Kind", "Language", "Pos", "Segments", "Tense"]
