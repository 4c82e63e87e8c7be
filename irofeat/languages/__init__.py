"""What irofeat knows about each language: one folder each, named by its code."""

from irofeat.languages._grammar import Compounding, Grammar, TagRule
from irofeat.languages._neighbours import NEIGHBOURS
from irofeat.languages._profile import LanguageProfile
from irofeat.languages._registry import (
    PROFILES,
    check_code,
    grammar_of,
    language_file,
    profile_of,
)
from irofeat.languages._tags import FINE_CLASSES, WORD_CLASSES, Pos, Tense

__all__ = [
    "FINE_CLASSES",
    "NEIGHBOURS",
    "PROFILES",
    "WORD_CLASSES",
    "Compounding",
    "Grammar",
    "LanguageProfile",
    "Pos",
    "TagRule",
    "Tense",
    "check_code",
    "grammar_of",
    "language_file",
    "profile_of",
]
