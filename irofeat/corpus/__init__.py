"""A batch of texts, analysed once into columns that every feature shares."""

from irofeat.arrays import Segments
from irofeat.corpus._authors import Authors
from irofeat.corpus._characters import PICTOGRAPH, code_points
from irofeat.corpus._chunks import Chunks, spell_lines
from irofeat.corpus._cleaning import clean_characters
from irofeat.corpus._compounds import Compounds
from irofeat.corpus._conversation import ALL_TURNS, Conversation
from irofeat.corpus._corpus import Corpus
from irofeat.corpus._dictionary import load_dictionary
from irofeat.corpus._language import Language, as_language
from irofeat.corpus._negation import are_superlatives, negating_types, negation_scope
from irofeat.corpus._placeholders import MASKS, MENTION, URL
from irofeat.corpus._seen import are_seen, hash_texts
from irofeat.corpus._sentences import whole_sentences
from irofeat.corpus._spacy_engine import pipeline_of
from irofeat.corpus._spellings import Spellings
from irofeat.corpus._structure import (
    finite_clauses,
    is_content,
    is_emphasis_mark,
    punctuation_marks,
    quotations,
    quoted_ranges,
)
from irofeat.corpus._tags import PLATFORM_KINDS, Kind
from irofeat.corpus._terms import tokenize_terms
from irofeat.corpus._text_rules import TextRules
from irofeat.corpus._tokenize import EMOTICON
from irofeat.corpus._versions import RecordsResources
from irofeat.corpus._vocabulary import Vocabulary
from irofeat.corpus._written import WrittenTokens, written_places
from irofeat.languages import Pos, Tense

__all__ = [
    "ALL_TURNS",
    "EMOTICON",
    "MASKS",
    "MENTION",
    "PICTOGRAPH",
    "PLATFORM_KINDS",
    "URL",
    "Authors",
    "Chunks",
    "Compounds",
    "Conversation",
    "Corpus",
    "Kind",
    "Language",
    "Pos",
    "RecordsResources",
    "Segments",
    "Spellings",
    "Tense",
    "TextRules",
    "Vocabulary",
    "WrittenTokens",
    "are_seen",
    "are_superlatives",
    "as_language",
    "clean_characters",
    "code_points",
    "finite_clauses",
    "hash_texts",
    "is_content",
    "is_emphasis_mark",
    "load_dictionary",
    "negating_types",
    "negation_scope",
    "pipeline_of",
    "punctuation_marks",
    "quotations",
    "quoted_ranges",
    "spell_lines",
    "tokenize_terms",
    "whole_sentences",
    "written_places",
]
