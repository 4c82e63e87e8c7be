"""The class, tense, person and lemma of many words at once, each word taken on its own."""

from functools import cache
from itertools import repeat
from typing import NamedTuple

import numpy as np

from irofeat.arrays import are_in, look_up, take_strings
from irofeat.corpus._dictionary import PLAIN_CLASS, VERBAL, load_dictionary
from irofeat.languages import WORD_CLASSES, Tense

_NAMES = [*WORD_CLASSES, *PLAIN_CLASS, "UNLISTED"]
_CLASS = {name: number for number, name in enumerate(_NAMES)}
_PLAIN = np.array([_CLASS[PLAIN_CLASS.get(name, name)] for name in _NAMES], np.int8)
_IS_VERBAL = np.array([name in VERBAL for name in _NAMES])
_CLASS_BY_TENSE = np.full(Tense.FUTURE + 1, _CLASS["VERB"])
_CLASS_BY_TENSE[[Tense.NONE, Tense.PAST]] = _CLASS["GERUND"], _CLASS["PAST"]


class Analyses(NamedTuple):
    #: Three rows: each word's likeliest class, and its tense and person if it is a verb.
    morphology: np.ndarray
    #: By the place of each word that may have another lemma than itself.
    lemmas: dict[int, str]


class WordAnalyser:
    """Looks all words up in a language's lists. Only those that may be inflected go one by one."""

    def __init__(self, code: str) -> None:
        self.dictionary = dictionary = load_dictionary(code)
        self.grammar = grammar = dictionary.grammar
        self.tag_classes = {tag: _CLASS[name] for tag, name in dictionary.classes.items()}
        self.function_words = {w: _CLASS[c] for w, c in _by_word(grammar.function_words).items()}
        self.tenses = _by_word(grammar.tenses)
        self.persons = _by_word(dict(enumerate(grammar.persons, 1)))
        self.exceptions = {*self.tenses, *self.persons, *grammar.lemmas}
        # The first row is for the words that the verb table lacks.
        self.verb_features = np.array([(Tense.NONE, 0), *grammar.verb_columns.values()], np.int8).T
        # The endings that are worth a closer look, by listed class.
        finals = {name: tuple(old for old, _ in pairs) for name, pairs in grammar.endings.items()}
        finals["UNLISTED"] = tuple(dict.fromkeys(sum(finals.values(), ())))
        self.finals = [finals.get("VERB" if name in VERBAL else name, ()) for name in _NAMES]

    def analyse(self, forms: list[str]) -> Analyses:
        """Analyse some distinct words, given in lower case."""
        columns = look_up(forms, self.dictionary.verb_forms, 0)
        classes, lemmas = self._classes_and_lemmas(forms, columns > 0)
        classes[(classes == _CLASS["NOUN"]) & (columns > 0)] = _CLASS["NOUN_VERB"]
        columns *= _IS_VERBAL.take(classes) | (classes == _CLASS["NOUN_VERB"])
        features = self.verb_features.take(columns, axis=1)
        is_verb = classes == _CLASS["VERB"]
        for place in (is_verb & (columns == 0)).nonzero()[0].tolist():
            features[:, place] = self.dictionary.guess_verb_form(forms[place])
        tenses, persons = features
        for place in are_in(forms, self.exceptions).nonzero()[0].tolist():
            form = forms[place]
            tenses[place] = self.tenses.get(form, tenses[place])
            persons[place] = self.persons.get(form, persons[place])
            lemmas[place] = self.grammar.lemmas.get(form) or lemmas.get(place, form)
        classes[is_verb] = _CLASS_BY_TENSE.take(tenses[is_verb])

        morphology = np.array([classes, tenses, persons])
        for place, form in enumerate(forms if self.grammar.strip_clitics else ()):
            if verb := self.dictionary.without_clitics(form):
                morphology[:, place], lemmas[place] = (_CLASS["GERUND"], Tense.NONE, 0), verb
        return Analyses(morphology, lemmas)

    def _classes_and_lemmas(
        self, forms: list[str], in_verb_table: np.ndarray
    ) -> tuple[np.ndarray, dict[int, str]]:
        """Ask the lists, then the verb table, then the word's ending."""
        dictionary, listed = self.dictionary, self._listed_classes(forms)
        is_unlisted = listed == _CLASS["UNLISTED"]
        is_verb = in_verb_table & (is_unlisted | _IS_VERBAL.take(listed))
        verbs = is_verb.nonzero()[0]
        infinitives = map(dictionary.verb_lemmas.__getitem__, take_strings(forms, verbs))
        lemmas = dict(zip(verbs.tolist(), infinitives, strict=True))

        classes = np.where(is_unlisted, _CLASS["VERB"], listed)
        unknown = (is_unlisted & ~is_verb).nonzero()[0]
        guesses = map(dictionary.class_by_suffix, take_strings(forms, unknown))
        classes[unknown] = look_up(list(guesses), _CLASS)

        finals = map(self.finals.__getitem__, listed.tolist())
        has_ending = np.fromiter(map(str.endswith, forms, finals, repeat(2)), bool, len(forms))
        inflected = (has_ending & ~is_verb).nonzero()[0]
        names, is_guess = take_strings(_NAMES, classes[inflected]), is_unlisted[inflected].tolist()
        found = list(
            map(
                dictionary.strip_ending,
                take_strings(forms, inflected),
                names,
                is_guess,
                strict=True,
            )
        )
        classes[inflected] = [_CLASS[name] for name, _ in found]
        lemmas.update(zip(inflected.tolist(), [lemma for _, lemma in found], strict=True))
        return _PLAIN.take(classes), lemmas

    def _listed_classes(self, forms: list[str]) -> np.ndarray:
        tags = list(map(self.dictionary.tags.get, forms, repeat("")))
        own = look_up(forms, self.function_words)
        return np.where(own < 0, look_up(tags, self.tag_classes, _CLASS["UNLISTED"]), own)


analyser_of = cache(WordAnalyser)


def _by_word(lists: dict) -> dict:
    return {word: value for value, words in lists.items() for word in words.split()}
