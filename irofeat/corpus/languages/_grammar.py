"""The shape of a language's data."""

from collections.abc import Callable
from typing import NamedTuple


class Rule(NamedTuple):
    """Retag a word class between given neighbours. An empty side matches anything.

    Classes are Universal POS tags, or the finer ones of ``_tags.FINE_CLASSES``.
    Neighbours are seen as they were before any rule, and later rules win.
    """

    current: str
    becomes: str
    after: str = ""
    before: str = ""


class Grammar(NamedTuple):
    """Word lists are single strings, split at whitespace."""

    #: Regular expression for a contraction that a corpus split; its spaces are dropped.
    split_contraction: str
    #: Regular expression for tokens that start or end in an apostrophe.
    elision: str
    negations: frozenset[str]
    #: Conjunctions and adverbs that turn a sentence around, and so end a clause.
    contrastives: frozenset[str]
    #: Function words by word class; they overrule Pattern's lexicon.
    function_words: dict[str, str]
    #: The forms that make a perfect with a participle.
    perfect_auxiliaries: frozenset[str]
    #: What people type for emphasis or for lack of a key, and what a lexicon has in its place.
    plain_letters: dict[str, str]
    #: Pronouns and possessives of the first, second and third person.
    persons: tuple[str, str, str]
    #: Finite forms that Pattern's verb table lacks or misreads, by tense.
    tenses: dict[int, str]
    #: Lemmas that neither the verb table nor ``endings`` gives.
    lemmas: dict[str, str]
    #: Word class by the start of Pattern's tag; the first match counts.
    pattern_tags: dict[str, str]
    #: The (tense, person) of each column of Pattern's verb table that is read, best first.
    verb_columns: dict[int, tuple[int, int]]
    #: The same for a verb outside that table, by a part of its tag or else by its ending. The
    #: first match counts. An ending may ask for a prefix too: "ge*t".
    verb_tags: dict[str, tuple[int, int]]
    verb_endings: dict[str, tuple[int, int]]
    #: Per word class, inflected endings and what the lemma has in their place, best first.
    endings: dict[str, list[tuple[str, str]]]
    #: Possible spellings of a lemma, given a stem and such a pair of endings.
    respell: Callable[[str, str, str], list[str]]
    rules: tuple[Rule, ...]
