"""What Pattern's word lists say about a word on its own."""

import re
from functools import cache
from itertools import product, repeat
from typing import NamedTuple

from irofeat.corpus._tags import Tense
from irofeat.corpus.languages import grammar_of
from irofeat.resources._packages import pattern_file

_FLOOD = re.compile(r"(\w)\1\1+")
_COMMENT = re.compile(r"\A(?:\s*;;;.*\n)*")
_FURTHER_TAGS = re.compile(r"^(\S+ \S+) .*", re.M)
# Classes that only tell which lemma rules apply.
_PLAIN_CLASS = {"PLURAL": "NOUN", "GRADED": "ADJ", "INFLECTED": "VERB", "UNKNOWN": "NOUN"}
_MAX_FLOODS = 4


class Entry(NamedTuple):
    word_class: str
    tense: int
    person: int


def _read(code: str, name: str) -> str:
    text = pattern_file(code, f"{code}-{name}.txt").read_text("utf-8-sig")
    return _COMMENT.sub("", text).strip()


class Dictionary:
    """One language's tag lexicon, verb table, suffix rules and spelling list."""

    def __init__(self, code: str) -> None:
        self.grammar = grammar = grammar_of(code)
        lexicon = _read(code, "lexicon")
        cells = iter((_FURTHER_TAGS.sub(r"\1", lexicon) if code == "nl" else lexicon).split())
        self.tags = dict(zip(cells, cells, strict=False))
        self.classes = {tag: self._class_of(tag) for tag in set(self.tags.values())}
        self.words = {*_read(code, "spelling").split()[::2]}
        self.function_words = _by_word(grammar.function_words)
        self.tenses = _by_word(grammar.tenses)
        self.persons = _by_word(dict(enumerate(grammar.persons, 1)))

        rules = [line.split() for line in _read(code, "morphology").splitlines()]
        self.suffixes: dict[str, str] = {}
        for rule in rules:
            for_unknown = rule[0] in ("NN", "N(soort,ev,neut)") and rule[2] == "fhassuf"
            if for_unknown or rule[1] == "hassuf":
                self.suffixes.setdefault(rule[for_unknown], self._class_of(rule[-2]))

        rows = [line.split(",") for line in reversed(_read(code, "verbs").splitlines())]
        columns = list(zip(*rows, strict=False))
        self.infinitives = set(columns[0])
        self.verb_lemmas: dict[str, str] = {}
        self.verb_forms: dict[str, tuple[int, int]] = {}
        # In reverse, so that the best column and the first verb have the last word.
        for column, features in reversed(grammar.verb_columns.items()):
            self.verb_lemmas.update(zip(columns[column], columns[0], strict=True))
            self.verb_forms.update(zip(columns[column], repeat(features)))
        # "saw" and "found" are verbs in their own right, but far more often past forms.
        for row in rows if code == "en" else ():
            if row[10] in self.infinitives and self._listed_class(row[10]) == "INFLECTED":
                self.verb_lemmas[row[10]], self.verb_forms[row[10]] = row[0], (Tense.PAST, 0)

    def _class_of(self, tag: str) -> str:
        prefixes = self.grammar.pattern_tags
        return next((prefixes[prefix] for prefix in prefixes if tag.startswith(prefix)), "X")

    def _listed_class(self, form: str) -> str | None:
        return self.classes.get(self.tags.get(form, ""))

    def _word_class(self, form: str) -> str:
        """Return a form's likeliest class: by the lists, or else by its ending."""
        if found := self.function_words.get(form) or self._listed_class(form):
            return found
        if form in self.verb_forms:
            return "VERB"
        guess = self.suffixes.get
        return (
            guess(form[-4:]) or guess(form[-3:]) or guess(form[-2:]) or guess(form[-1], "UNKNOWN")
        )

    def knows(self, form: str) -> bool:
        return form in self.words or form in self.tags or form in self.verb_forms

    def entry(self, form: str) -> Entry:
        """Return a word's class, and the tense and person it has if it turns out a verb."""
        word_class = self._word_class(form)
        word_class = _PLAIN_CLASS.get(word_class, word_class)
        tense, person = self.verb_forms.get(form) or (Tense.NONE, 0)
        if word_class == "VERB" and form not in self.verb_forms:
            endings = self.grammar.verb_endings
            tense, person = next((endings[e] for e in endings if form.endswith(e)), (tense, person))
        if form in self.function_words and word_class not in (
            "AUX",
            "VERB_AUX",
            "ADP_VERB",
            "MODAL",
        ):
            tense, person = Tense.NONE, 0
        tense, person = self.tenses.get(form, tense), self.persons.get(form, person)
        if word_class == "NOUN" and form in self.verb_forms:
            word_class = "NOUN_VERB"
        elif word_class == "VERB":
            word_class = {Tense.NONE: "GERUND", Tense.PAST: "PAST"}.get(tense, "VERB")
        return Entry(word_class, tense, person)

    def lemma(self, form: str) -> str:
        """Return the dictionary form of a word, under its likeliest class."""
        if form in self.grammar.lemmas:
            return self.grammar.lemmas[form]
        word_class = self._word_class(form)
        if word_class in ("VERB", "INFLECTED", "AUX", "VERB_AUX", "MODAL"):
            if form in self.verb_lemmas:
                return self.verb_lemmas[form]
            word_class = "VERB"
        stems = self.grammar.stems(form, word_class)
        if not stems:
            return form
        wanted = _PLAIN_CLASS.get(word_class, word_class)
        for stem in stems:
            listed = self._listed_class(stem)
            if listed == wanted or (listed == word_class == "GRADED"):
                return stem
        return next(filter(self.knows, stems), form)


def _by_word(lists: dict) -> dict:
    return {word: value for value, words in lists.items() for word in words.split()}


@cache
def load_dictionary(code: str) -> Dictionary:
    return Dictionary(code)


def unflood(form: str, dictionary: Dictionary | None) -> list[str]:
    """Return what a flooded word may stand for: one word if the language has it, else all.

    Each run becomes two letters or one, so that ``gooood`` is ``good`` and not ``god``.
    """
    pieces = _FLOOD.split(form)
    letters = pieces[1::2]
    if len(letters) > _MAX_FLOODS:
        return ["".join(pieces)]
    candidates = []
    for widths in product((2, 1), repeat=len(letters)):
        pieces[1::2] = [letter * width for letter, width in zip(letters, widths, strict=True)]
        candidates.append("".join(pieces))
    if dictionary is not None:
        # The spelling list comes first, since the tag lexicon has tweets' "soo" and "yess".
        for knows in (dictionary.words.__contains__, dictionary.knows):
            if known := next(filter(knows, candidates), None):
                return [known]
    return candidates
