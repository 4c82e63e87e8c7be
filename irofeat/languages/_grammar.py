"""The shape of a language's rules."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from irofeat.languages._tags import Pos


class TagRule(NamedTuple):
    """Retag a word class between given neighbours. An empty side matches anything.

    Classes are Universal POS tags, or the finer ones of ``_tags.FINE_CLASSES``.
    Neighbours are seen as they were before any rule, and later rules win.
    """

    current: str
    becomes: str
    after: str = ""
    before: str = ""


class Compounding(NamedTuple):
    """How a language joins words. The head of a compound is its last part."""

    #: What may stand between the parts of a compound without hyphens. Empty if there are none.
    links: tuple[str, ...] = ()
    #: Words that open a derived word, and no compound: "over" in "overleg".
    particles: frozenset[str] = frozenset()
    #: Heads that mean something else than on their own: "based" in "web-based".
    weak_heads: frozenset[str] = frozenset()
    #: Heads that let the first part speak, as in "badly-made", unless that is a weak modifier.
    participle_endings: tuple[str, ...] = ()
    weak_modifiers: frozenset[str] = frozenset()
    #: First parts that only give a degree: "super" in "supersaai".
    degree_prefixes: frozenset[str] = frozenset()
    #: First parts that say more than the head: "rot" in "rotweer".
    judging_prefixes: frozenset[str] = frozenset()
    #: Parts that deny the other, as a negation does: "non-toxic", "hassle-free".
    denying_prefixes: frozenset[str] = frozenset()
    denying_heads: frozenset[str] = frozenset()


def _plain_stem(stem: str, old: str, new: str) -> list[str]:
    return [stem + new]


@dataclass(frozen=True, kw_only=True)
class Grammar:
    """A language's rules. A string of words is split at whitespace.

    A *construction* is a row of slots, such as ``"!un [poco] ADJ|PAST"``. A slot lists words in
    lower case, classes as :class:`TagRule` names them, or ``NOT`` for any negation, with ``|``
    between them. A word has the class that it has on its own, and ``EDGE`` is the edge of a clause.
    An opening ``!`` asks for anything else. A closing ``?`` allows none too, ``*`` none to six,
    and ``+`` one to six; alone, these stand for any words. Brackets tell the hit from its context.
    """

    negations: frozenset[str] = frozenset()
    #: Constructions in which a negation denies nothing: "never been ? so", as in "so happy".
    negation_idioms: tuple[str, ...] = ()
    #: Constructions that deny what follows, as a negation does: "far from".
    denials: tuple[str, ...] = ()
    #: Constructions whose ``NOT`` denies a hit before it or beyond its reach: "[leuk] is het NOT".
    denied_phrases: tuple[str, ...] = ()
    #: What makes a superlative after an article: "the worst", "the most boring".
    superlative_endings: tuple[str, ...] = ()
    superlative_adverbs: frozenset[str] = frozenset()
    #: Words that use a negation up: "no doubt great".
    negation_absorbers: frozenset[str] = frozenset()
    #: Words that use up none of a negation's reach: "not at all a very good day".
    light_words: frozenset[str] = frozenset()
    #: Words whose full stop ends no sentence, and those where it does so only before a capital.
    abbreviations: frozenset[str] = frozenset()
    final_abbreviations: frozenset[str] = frozenset()
    #: Capitals that are more often a word than an initial.
    one_letter_words: frozenset[str] = frozenset()
    #: Conjunctions and adverbs that turn a sentence around, and so end a clause.
    contrastives: frozenset[str] = frozenset()
    #: Regular expression for a contraction that a corpus split; its spaces are dropped.
    split_contraction: str = "(?!)"
    #: Regular expression for tokens that start or end in an apostrophe.
    elision: str = "(?!)"
    #: A further step of normalising, given a text and a test of whether something is a word; and a
    #: regular expression for the chunks that call for it.
    rewrite: Callable[[str, Callable[[str], bool]], str] | None = None
    rewrite_cue: str = ""
    #: Irony tags of this language alone, which are removed along with the default ones.
    irony_tags: tuple[str, ...] = ()
    #: Irony tags that stand for the plain word inside a sentence: "I am #not going".
    word_tags: frozenset[str] = frozenset()
    compounding: Compounding = field(default_factory=Compounding)
    #: The words that people mask, as in "sh*t", likeliest first.
    swear_words: tuple[str, ...] = ()
    #: Constructions in which a word is not what lexicons mean by it: "worked [hard]".
    other_senses: tuple[str, ...] = ()
    #: The same for the built-in polarity lexicons alone, which list an adjective or a verb where
    #: norms and other lists may well mean the noun: "a [fine]".
    lookalike_nouns: tuple[str, ...] = ()
    #: Constructions in which what is mostly a verb form is a noun, and its own lemma: "la [porta]".
    verblike_nouns: tuple[str, ...] = ()
    #: Function words by word class; they overrule the tag lexicon.
    function_words: dict[str, str] = field(default_factory=dict)
    #: The forms that make a perfect with a participle.
    perfect_auxiliaries: frozenset[str] = frozenset()
    #: Whether an object may come before its verb: "kiespijn te krijgen".
    has_final_verbs: bool = False
    #: Letters that people type for emphasis or by mistake, and what a lexicon has in their place.
    plain_letters: dict[str, str] = field(default_factory=dict)
    #: Pronouns and possessives of the first, second and third person.
    persons: tuple[str, str, str] = ("", "", "")
    #: Finite forms that the verb table lacks or misreads, by tense.
    tenses: dict[int, str] = field(default_factory=dict)
    #: Lemmas that neither the verb table nor ``endings`` gives.
    lemmas: dict[str, str] = field(default_factory=dict)
    #: Word class by the start of the lexicon's tag; the first match counts.
    lexicon_tags: dict[str, str] = field(default_factory=lambda: {tag: tag for tag in Pos.NAMES})
    #: Words that the tag lexicon lacks or misreads, by their tag. A verb's infinitive is enough.
    tagged_words: dict[str, str] = field(default_factory=dict)
    #: The tag that Pattern's suffix rules assume for an unknown word.
    unknown_tag: str = "NN"
    #: The (tense, person) of each column of the verb table that is read, best first.
    verb_columns: dict[int, tuple[int, int]] = field(default_factory=dict)
    #: The same for a verb outside that table, by a part of its tag or else by its ending. The
    #: first match counts. An ending may ask for a prefix too: "ge*t".
    verb_tags: dict[str, tuple[int, int]] = field(default_factory=dict)
    verb_endings: dict[str, tuple[int, int]] = field(default_factory=dict)
    #: Per word class, inflected endings and what the lemma has in their place, best first.
    endings: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    #: Gives the verb form that may precede attached pronouns, "odiando" in "odiandolo", or None.
    strip_clitics: Callable[[str], str | None] | None = None
    #: Possible spellings of a lemma, given a stem and such a pair of endings.
    respell: Callable[[str, str, str], list[str]] = _plain_stem
    rules: tuple[TagRule, ...] = ()

    def all_function_words(self) -> set[str]:
        return set(" ".join(self.function_words.values()).split())
