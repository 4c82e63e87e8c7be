"""A batch of texts, analysed once into columns that every feature shares."""

from irofeat.arrays import Segments
from irofeat.corpus._authors import Authors
from irofeat.corpus._characters import PICTOGRAPH, code_points
from irofeat.corpus._chunks import spell_lines
from irofeat.corpus._conversation import ALL_TURNS, Conversation
from irofeat.corpus._copies import exact_copies, near_copies
from irofeat.corpus._corpus import Corpus
from irofeat.corpus._dictionary import load_dictionary
from irofeat.corpus._language import Language, as_language
from irofeat.corpus._normalize import MENTION, URL, clean_characters
from irofeat.corpus._spacy_engine import pipeline_of
from irofeat.corpus._spellings import Spellings
from irofeat.corpus._structure import finite_clauses, negation_scope, punctuation_marks, quotations
from irofeat.corpus._tags import Kind
from irofeat.corpus._tokenize import EMOTICON
from irofeat.corpus._versions import RecordsResources
from irofeat.languages import Pos, Tense

__all__ = [
    "ALL_TURNS",
    "EMOTICON",
    "MENTION",
    "PICTOGRAPH",
    "URL",
    "Authors",
    "Conversation",
    "Corpus",
    "Kind",
    "Language",
    "Pos",
    "RecordsResources",
    "Segments",
    "Spellings",
    "Tense",
    "as_language",
    "clean_characters",
    "code_points",
    "exact_copies",
    "finite_clauses",
    "load_dictionary",
    "near_copies",
    "negation_scope",
    "pipeline_of",
    "punctuation_marks",
    "quotations",
    "spell_lines",
]
