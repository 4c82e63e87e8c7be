"""The other spellings of each word type, in one table, so that a lexicon is searched once."""

import re
from functools import partial
from operator import ne

import numpy as np

from irofeat.arrays import Strings, are_in, one_of, take_strings
from irofeat.corpus._characters import SKIN_TONE
from irofeat.corpus._dictionary import load_dictionary, unflood
from irofeat.corpus._masked import unmask
from irofeat.corpus._tags import POS_OF_KIND, Kind
from irofeat.corpus._vocabulary import Vocabulary
from irofeat.corpus._word_analysis import Analyses, analyser_of
from irofeat.languages import PROFILES, grammar_of
from irofeat.utils import computed_once

# Longer words are not analysed.
_MAX_WORD_LENGTH = 40
_without_skin_tone = partial(re.compile(f"(?<=.){SKIN_TONE}").sub, "")


class Spellings:
    """A vocabulary's distinct forms, then their plainer spellings, in ``table``.

    Attributes
    ----------
    plainer_types, plainer_ids : ndarray
        Pairs of a type and what it may stand for, best first: itself without flooding, stress
        accents, masks or skin tone.
    plain : Strings
        Each type's form, or for a flooded or masked word its usual spelling.
    """

    def __init__(self, vocabulary: Vocabulary, only_listed: bool = False) -> None:
        self.vocabulary, self.only_listed = vocabulary, only_listed
        types, spellings = self._find_plainer()
        self.table = vocabulary.distinct_forms + spellings
        self.plainer_types = np.array(types, np.intp)
        self.plainer_ids = np.arange(len(vocabulary.distinct_forms), len(self.table))
        is_respelled = (vocabulary.is_flooded | vocabulary.is_masked)[self.plainer_types]
        plain_ids = vocabulary.form_ids.copy()
        np.maximum.at(plain_ids, self.plainer_types[is_respelled], self.plainer_ids[is_respelled])
        self.plain = Strings(self.table, plain_ids)

    @computed_once
    def is_word(self) -> np.ndarray:
        """Marks the types that the language's word lists are asked about."""
        types = self.vocabulary
        return (types.kinds == Kind.WORD) & (types.n_characters <= _MAX_WORD_LENGTH)

    @computed_once
    def words(self) -> np.ndarray:
        """The distinct places in the table of those types' plain spellings."""
        return np.bincount(self.plain.ids[self.is_word]).nonzero()[0]

    @computed_once
    def _analyses(self) -> tuple[np.ndarray, Analyses]:
        analyser, words = analyser_of(self.vocabulary.code), self.words
        forms = take_strings(self.table, words)
        if self.only_listed:
            lists = analyser.dictionary.tags, analyser.dictionary.words
            words = words[np.logical_or(*(are_in(forms, listed) for listed in lists))]
            forms = take_strings(self.table, words)
        return words, analyser.analyse(forms)

    @computed_once
    def morphology(self) -> np.ndarray:
        """Each type's word class, tense and person by Pattern's lists, in three rows."""
        words, analyses = self._analyses
        by_spelling = np.zeros((3, len(self.table)), np.int8)
        by_spelling[:, words] = analyses.morphology
        by_type = by_spelling.take(self.plain.ids, axis=1) * self.is_word
        by_type[0] += POS_OF_KIND.take(self.vocabulary.kinds) * ~self.is_word
        return by_type

    @computed_once
    def lemmas(self) -> Strings:
        """Each type's lemma by Pattern's lists, in a table that extends :attr:`table`."""
        words, (_, lemmas) = self._analyses
        return self.replace(words[list(lemmas)], list(lemmas.values()))

    def replace(self, words: np.ndarray, strings: list[str]) -> Strings:
        """Return each type's plain spelling, with some places in the table replaced."""
        differs = np.fromiter(
            map(ne, strings, take_strings(self.table, words), strict=True), bool, len(words)
        )
        changed, new_ids = differs.nonzero()[0], np.arange(len(self.table), dtype=np.int32)
        new_ids[words[changed]] = len(self.table) + np.arange(len(changed))
        return Strings(self.table + take_strings(strings, changed), new_ids.take(self.plain.ids))

    def _find_plainer(self) -> tuple[list[int], list[str]]:
        vocabulary, code = self.vocabulary, self.vocabulary.code
        is_picture = one_of(vocabulary.kinds, Kind.EMOJI, Kind.EMOTICON)
        is_odd = vocabulary.is_flooded | vocabulary.is_masked
        is_odd |= is_picture & (vocabulary.n_characters > 1)
        letters = str.maketrans(grammar_of(code).plain_letters)
        for letter in map(chr, letters):
            is_odd |= vocabulary.contains(letter) & (vocabulary.kinds == Kind.WORD)

        types, spellings = [], []
        for index in is_odd.nonzero()[0].tolist():
            form = vocabulary.forms[index]
            if is_picture[index]:
                form = _without_skin_tone(form)
                plainer = [form, form.split("\u200d")[0], form.rstrip(form[-1]) + form[-1]]
            elif vocabulary.is_masked[index]:
                plainer = unmask(form, code)
            else:
                dictionary = load_dictionary(code) if code in PROFILES else None
                plainer = unflood(form, dictionary) if vocabulary.is_flooded[index] else []
                unstressed = form.translate(letters)
                if unstressed != form and not (dictionary and any(map(dictionary.knows, plainer))):
                    plainer = unflood(unstressed, dictionary)
            types += [index] * len(plainer)
            spellings += plainer
        return types, spellings
