"""The shape of a language's data."""

from collections.abc import Callable, Iterable
from typing import NamedTuple


class Rule(NamedTuple):
    """Retag a word class between given neighbours. An empty side matches anything.

    Classes are Universal POS tags, or the finer ones of ``_pattern_engine.FINE_CLASSES``.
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
    #: Pronouns and possessives of the first, second and third person.
    persons: tuple[str, str, str]
    #: Finite forms that Pattern's verb table lacks or misreads, by tense.
    tenses: dict[int, str]
    #: Lemmas that neither the verb table nor ``stems`` gives.
    lemmas: dict[str, str]
    #: Word class by the start of Pattern's tag; the first match counts.
    pattern_tags: dict[str, str]
    #: The (tense, person) of each column of Pattern's verb table that is read, best first.
    verb_columns: dict[int, tuple[int, int]]
    #: The (tense, person) of a verb outside that table, by its ending; the first match counts.
    verb_endings: dict[str, tuple[int, int]]
    #: Possible lemmas of a form, given its word class, best first.
    stems: Callable[[str, str], Iterable[str]]
    rules: tuple[Rule, ...]


def replace_endings(form: str, endings: Iterable[tuple[str, str]]) -> list[str]:
    """Return the form with each matching ending replaced, if two letters remain before it."""
    return [
        form[: -len(old)] + new
        for old, new in endings
        if form.endswith(old) and len(form) > len(old) + 1
    ]
