"""The words by which a compound can be understood: *boring* in *super-boring*."""

from functools import cache
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from irofeat.arrays import are_in, factorize_strings, lengths, take_strings
from irofeat.corpus._dictionary import load_dictionary
from irofeat.corpus._language import Language
from irofeat.corpus._spellings import Spellings
from irofeat.corpus._vocabulary import Vocabulary
from irofeat.languages import grammar_of, language_file

# Shorter words turn up inside others by chance.
_MIN_MODIFIER, _MIN_HEAD = 3, 4
_ADJECTIVAL = frozenset(["ADJ", "GRADED"])
_NOMINAL = _ADJECTIVAL | {"NOUN", "PLURAL"}


class Reading(NamedTuple):
    word: str
    #: Whether the compound denies the word, as "hassle-free" does.
    is_denied: bool = False
    #: Whether it is the whole compound without its hyphens, which may be a phrase: "fed-up".
    is_whole: bool = False


class Compounds(NamedTuple):
    """Pairs of a type and a word that it may be read as, best first."""

    types: np.ndarray
    #: Each word's type in ``spellings``.
    word_ids: np.ndarray
    is_denied: np.ndarray
    is_whole: np.ndarray
    spellings: Spellings


def split_compounds(spellings: Spellings, language: Language) -> Compounds | None:
    """Read the words with hyphens and, in a language such as Dutch, those written as one."""
    vocabulary = spellings.vocabulary
    code = language.code
    has_hyphen = vocabulary.contains("-")
    hyphenated = (spellings.is_word & has_hyphen).nonzero()[0].tolist()
    readings = {
        index: _read_hyphenated(vocabulary.forms[index], language.negation_words, code)
        for index in hyphenated
    }
    if grammar_of(code).compounding.links:
        is_long = vocabulary.n_characters >= _MIN_MODIFIER + _MIN_HEAD
        closed = (spellings.is_word & is_long & ~has_hyphen).nonzero()[0]
        found = _splitter_of(code).read(take_strings(vocabulary.forms, closed))
        readings |= zip(closed[list(found)].tolist(), found.values(), strict=True)
    if not readings:
        return None
    types = np.repeat(np.array(list(readings), np.intp), list(map(len, readings.values())))
    flat = [reading for options in readings.values() for reading in options]
    words, word_ids = factorize_strings(reading.word for reading in flat)
    is_denied = np.array([reading.is_denied for reading in flat], bool)
    is_whole = np.array([reading.is_whole for reading in flat], bool)
    return Compounds(types, word_ids, is_denied, is_whole, Spellings(Vocabulary(words, code)))


def _read_hyphenated(form: str, negations: frozenset[str], code: str) -> list[Reading]:
    """Try the word without its hyphens, then its head, then a part that judges: *badly-made*."""
    rules = grammar_of(code).compounding
    parts = form.split("-")
    *modifiers, head = parts
    if head in rules.denying_heads:
        options = [Reading(modifiers[-1], is_denied=True)]
    elif parts[0] in negations or parts[0] in rules.denying_prefixes:
        options = [Reading(head, is_denied=True)]
    else:
        options = [Reading(head)]
        weak = rules.weak_modifiers | rules.degree_prefixes
        # A noun's modifier tells its kind, and judges nothing: "great-aunt".
        if head.endswith(rules.participle_endings) and parts[0] not in weak:
            options.append(Reading(parts[0]))
    skipped = _without_meaning(code)
    kept = [option for option in options if len(option.word) > 2 and option.word not in skipped]
    return [Reading("".join(parts), is_whole=True), *kept]


@cache
def _without_meaning(code: str) -> frozenset[str]:
    grammar = grammar_of(code)
    return grammar.compounding.weak_heads | grammar.all_function_words()


class _Splitter:
    """Cuts a word into two known words, of which the second is a noun or an adjective."""

    def __init__(self, code: str) -> None:
        dictionary = load_dictionary(code)
        self.rules = rules = dictionary.grammar.compounding
        classes = {word: dictionary.classes[tag] for word, tag in dictionary.tags.items()}
        nominal = {word for word, name in classes.items() if name in _NOMINAL}
        others = (classes.keys() | dictionary.verb_forms.keys()) - nominal
        names = {word.lower() for word in classes if word.istitle()} - nominal
        self.unsplit = others | names
        # The spelling list has no classes, and many short names and scraps.
        nominal |= {word for word in dictionary.words - self.unsplit if len(word) > _MIN_HEAD}
        # The norms have the everyday words that Pattern's lists lack.
        rated = _rated_words(code)
        nominal |= rated - dictionary.verb_forms.keys()
        nominal -= dictionary.grammar.all_function_words()
        self.established = rated | dictionary.words | classes.keys()
        prefixes = rules.judging_prefixes | rules.degree_prefixes
        self.stems = nominal.union(dictionary.verb_forms, prefixes) - rules.particles
        self.heads = nominal | rules.denying_heads
        self.adjectives = {
            word for word, name in classes.items() if name in _ADJECTIVAL
        } - rules.denying_heads

    def read(self, forms: list[str]) -> dict[int, list[Reading]]:
        """Return the readings of the compounds among some words, by their place."""
        sizes = np.where(are_in(forms, self.unsplit), 0, lengths(forms))
        readings = {}
        # The longest head wins.
        for cut in range(_MIN_MODIFIER, sizes.max(initial=0) - _MIN_HEAD + 1):
            places = (sizes >= cut + _MIN_HEAD).nonzero()[0]
            heads = list(map(itemgetter(slice(cut, None)), take_strings(forms, places)))
            for place in places[are_in(heads, self.heads)].tolist():
                if self._is_modifier(modifier := forms[place][:cut]):
                    readings[place] = self._read_parts(modifier, forms[place][cut:])
                    sizes[place] = 0
        return readings

    def _is_modifier(self, word: str) -> bool:
        stems = map(word.removesuffix, self.rules.links)
        is_known = any(len(stem) >= _MIN_MODIFIER and stem in self.stems for stem in stems)
        return is_known and word not in self.rules.particles

    def _read_parts(self, modifier: str, head: str) -> list[Reading]:
        is_degree = modifier in self.rules.degree_prefixes
        if head in self.adjectives and modifier + head in self.established and not is_degree:
            # An established word only seems to end in an adjective: "rampzalig", "dolfijn".
            return []
        if head in self.rules.denying_heads:
            stems = dict.fromkeys(map(modifier.removesuffix, self.rules.links))
            return [Reading(stem, is_denied=True) for stem in stems]
        options = [] if head in self.rules.weak_heads else [Reading(head)]
        return [Reading(modifier), *options] if modifier in self.rules.judging_prefixes else options


_splitter_of = cache(_Splitter)


def _rated_words(code: str) -> set[str]:
    lines = language_file(f"{code}/norms.tsv").read_text("utf-8").splitlines()
    return {line.partition("\t")[0] for line in lines}
