"""What a language's word lists say about a word on its own."""

import re
from functools import cache
from itertools import product, repeat

from irofeat.languages import WORD_CLASSES, Tense, profile_of
from irofeat.utils import cache_per_word

#: Longer words are not analysed.
MAX_WORD_LENGTH = 40

_FLOOD = re.compile(r"(\w)\1\1+")
_MAX_FLOODS = 4
# Classes that only tell which endings to try.
_PLAIN_CLASS = {"PLURAL": "NOUN", "GRADED": "ADJ", "INFLECTED": "VERB"}
_VERBAL = frozenset(["VERB", "INFLECTED", "AUX", "VERB_AUX", "MODAL", "ADP_VERB"])
_VERB_CLASS = {Tense.NONE: "GERUND", Tense.PAST: "PAST"}
_UNMARKED = (Tense.NONE, 0)


def _by_word(lists: dict) -> dict:
    return {word: value for value, words in lists.items() for word in words.split()}


class Dictionary:
    """One language's tag lexicon, verb table, suffix rules and spelling list."""

    def __init__(self, code: str) -> None:
        profile = profile_of(code)
        self.grammar = grammar = profile.grammar
        self.function_words = _by_word(grammar.function_words)
        self.tenses = _by_word(grammar.tenses)
        self.persons = _by_word(dict(enumerate(grammar.persons, 1)))
        self.words = {*profile.word_list("spelling").split()[::2]}
        self._read_tags(profile.word_list("lexicon"), profile.word_list("morphology"))
        self._read_verbs(profile.word_list("verbs"))
        self._endings = cache(self._find_endings)
        self._verb_endings = [(k.rpartition("*"), v) for k, v in grammar.verb_endings.items()]
        # The endings that are worth a closer look, by listed class; None is for unlisted words.
        finals = {name: tuple(old for old, _ in pairs) for name, pairs in grammar.endings.items()}
        self._finals: dict[str | None, tuple[str, ...]] = {None: sum(finals.values(), ())}
        self._finals.update({**finals, **dict.fromkeys(_VERBAL, finals.get("VERB", ()))})
        self._exceptions = {*self.tenses, *self.persons, *grammar.lemmas}
        self.analyse = cache_per_word(self._analyse)

    def _read_tags(self, lexicon: str, suffix_rules: str) -> None:
        # A lexicon may list less likely tags after the first.
        has_more_tags = lexicon.count(" ") > lexicon.count("\n") + 1
        cells = iter((_first_tags(lexicon) if has_more_tags else lexicon).split())
        self.tags = dict(zip(cells, cells, strict=False))
        self.classes = {tag: self._class_of(tag) for tag in set(self.tags.values())}
        self.suffixes: dict[str, str] = {}
        for rule in map(str.split, suffix_rules.splitlines()):
            for_unknown = rule[0] == self.grammar.unknown_tag and rule[2] == "fhassuf"
            if for_unknown or rule[1] == "hassuf":
                self.suffixes.setdefault(rule[for_unknown], self._class_of(rule[-2]))

    def _read_verbs(self, table: str) -> None:
        # Some compounds list their base verb's forms, so the shortest infinitive must win.
        lines = sorted(table.splitlines(), key=lambda line: line.index(","))[::-1]
        width, cells = lines[0].count(",") + 1 if lines else 1, ",".join(lines).split(",")
        self.verb_lemmas: dict[str, str] = {}
        self.verb_forms: dict[str, tuple[int, int]] = {}
        # In reverse, so that the best column and the best verb have the last word.
        for column, features in reversed(self.grammar.verb_columns.items()):
            self.verb_lemmas.update(zip(cells[column::width], cells[::width], strict=True))
            self.verb_forms.update(zip(cells[column::width], repeat(features)))

    def _class_of(self, tag: str) -> str:
        prefixes = self.grammar.lexicon_tags
        return next((prefixes[prefix] for prefix in prefixes if tag.startswith(prefix)), "X")

    def knows(self, form: str) -> bool:
        return form in self.words or form in self.tags or form in self.verb_forms

    def without_clitics(self, form: str) -> str | None:
        """Return the lemma of a verb with pronouns attached, such as *vergognatevi*, or None."""
        verb = self.grammar.strip_clitics(form) if self.grammar.strip_clitics else None
        if verb is None or form in self.verb_forms:
            return None
        if self.classes.get(self.tags.get(form, ""), "VERB") not in _VERBAL:
            return None
        lemma = self.grammar.lemmas.get(verb) or self.verb_lemmas.get(verb)
        if lemma is None:
            lemma = self._strip_ending(verb, "VERB", False)[1]
            return lemma if self.classes.get(self.tags.get(lemma, "")) in _VERBAL else None
        return lemma

    def _analyse(self, form: str) -> tuple[int, int, int, str]:
        """Return a word's likeliest class, its tense and person if it is a verb, and its lemma."""
        if self.grammar.strip_clitics and (verb := self.without_clitics(form)):
            return WORD_CLASSES["GERUND"], *_UNMARKED, verb
        tag = self.tags.get(form, "")
        listed = self.function_words.get(form) or self.classes.get(tag)
        features, lemma = self.verb_forms.get(form), form
        if features and (listed is None or listed in _VERBAL):
            word_class, lemma = listed or "VERB", self.verb_lemmas[form]
        else:
            word_class = listed or self._class_by_suffix(form)
            if form.endswith(self._finals.get(listed, ()), 2):
                word_class, lemma = self._strip_ending(form, word_class, listed is None)

        word_class = _PLAIN_CLASS.get(word_class, word_class)
        if word_class == "NOUN" and features:
            word_class = "NOUN_VERB"
        elif word_class not in _VERBAL:
            features = None
        tense, person = features or (self._guess(form, tag) if word_class == "VERB" else _UNMARKED)
        if form in self._exceptions:
            tense, person = self.tenses.get(form, tense), self.persons.get(form, person)
            lemma = self.grammar.lemmas.get(form, lemma)
        if word_class == "VERB":
            word_class = _VERB_CLASS.get(tense, "VERB")
        return WORD_CLASSES[word_class], tense, person, lemma

    def _strip_ending(self, form: str, word_class: str, is_guess: bool) -> tuple[str, str]:
        """Find a stem that the lexicon has in the same class, or else one that is a word."""
        if is_guess and form.capitalize() in self.tags:
            return word_class, form
        known = unknown = None
        for old, new, ending_class, tags, is_likely in self._endings(
            word_class, is_guess, form[-1]
        ):
            if form.endswith(old, 2):
                for stem in self.grammar.respell(form[: -len(old)], old, new):
                    if self.tags.get(stem) in tags:
                        return ending_class if is_guess else word_class, stem
                    if not known and is_likely and self.knows(stem):
                        known = stem
                    if not unknown and word_class == ending_class == "PLURAL":
                        unknown = stem
        return word_class, known or (form not in self.words and unknown) or form

    def _find_endings(self, word_class: str, is_guess: bool, final: str) -> list[tuple]:
        """List the endings to try on a word; those of every class if its own is a guess."""
        endings = []
        for name, pairs in self.grammar.endings.items():
            is_own = name == word_class or (name == "VERB" and word_class in _VERBAL)
            wanted = _PLAIN_CLASS.get(name, name)
            tags = {tag for tag, c in self.classes.items() if _PLAIN_CLASS.get(c, c) == wanted}
            endings += [
                (old, new, name, tags, is_own or len(old) == 1)
                for old, new in pairs
                if old[-1] == final and (is_own or is_guess)
            ]
        return endings

    def _class_by_suffix(self, form: str) -> str:
        guess = self.suffixes.get
        return guess(form[-4:]) or guess(form[-3:]) or guess(form[-2:]) or guess(form[-1], "NOUN")

    def _guess(self, form: str, tag: str) -> tuple[int, int]:
        """Return the tense and person of a verb that is not in the table."""
        for part, features in self.grammar.verb_tags.items():
            if part in tag:
                return features
        for (prefix, _, ending), features in self._verb_endings:
            if form.endswith(ending) and form.startswith(prefix):
                return features
        return _UNMARKED


def _first_tags(lexicon: str) -> str:
    return re.sub(r"(?m)^(\S+ \S+) .*", r"\1", lexicon)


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
