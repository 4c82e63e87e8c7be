"""What a language's word lists say about a word on its own."""

import re
import sys
from functools import cache
from itertools import product, repeat

from irofeat.languages import Tense, profile_of

_FLOOD = re.compile(r"(\w)\1\1+")
_MAX_FLOODS = 4
#: Classes that only tell which endings to try.
PLAIN_CLASS = {"PLURAL": "NOUN", "GRADED": "ADJ", "INFLECTED": "VERB"}
VERBAL = frozenset(["VERB", "INFLECTED", "AUX", "VERB_AUX", "MODAL", "ADP_VERB"])


class Dictionary:
    """One language's tag lexicon, verb table, suffix rules and spelling list."""

    def __init__(self, code: str) -> None:
        profile = profile_of(code)
        self.grammar = grammar = profile.grammar
        self.words = {*profile.word_list("spelling").split()[::2]}
        self._read_tags(profile.word_list("lexicon"), profile.word_list("morphology"))
        self._read_verbs(profile.word_list("verbs"))
        self._endings = cache(self._find_endings)
        self._verb_endings = [(k.rpartition("*"), v) for k, v in grammar.verb_endings.items()]

    def _read_tags(self, lexicon: str, suffix_rules: str) -> None:
        # A lexicon may list less likely tags after the first.
        has_more_tags = lexicon.count(" ") > lexicon.count("\n") + 1
        cells = (_first_tags(lexicon) if has_more_tags else lexicon).split()
        # One string for each tag saves memory, and keeps the tags in the processor's cache.
        self.tags = dict(zip(cells[::2], map(sys.intern, cells[1::2]), strict=False))
        for tag, words in self.grammar.tagged_words.items():
            self.tags.update(dict.fromkeys(words.split(), tag))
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
        #: Each form's place among the grammar's ``verb_columns``, from 1.
        self.verb_forms: dict[str, int] = {}
        # In reverse, so that the best column and the best verb have the last word.
        for place, column in reversed(list(enumerate(self.grammar.verb_columns, 1))):
            self.verb_lemmas.update(zip(cells[column::width], cells[::width], strict=True))
            self.verb_forms.update(zip(cells[column::width], repeat(place)))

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
        if self.classes.get(self.tags.get(form, ""), "VERB") not in VERBAL:
            return None
        lemma = self.grammar.lemmas.get(verb) or self.verb_lemmas.get(verb)
        if lemma is None:
            lemma = self.strip_ending(verb, "VERB", False)[1]
            return lemma if self.classes.get(self.tags.get(lemma, "")) in VERBAL else None
        return lemma

    def strip_ending(self, form: str, word_class: str, is_guess: bool) -> tuple[str, str]:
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
            is_own = name == word_class or (name == "VERB" and word_class in VERBAL)
            wanted = PLAIN_CLASS.get(name, name)
            tags = {tag for tag, c in self.classes.items() if PLAIN_CLASS.get(c, c) == wanted}
            endings += [
                (old, new, name, tags, is_own or len(old) == 1)
                for old, new in pairs
                if old[-1] == final and (is_own or is_guess)
            ]
        return endings

    def class_by_suffix(self, form: str) -> str:
        guess = self.suffixes.get
        return guess(form[-4:]) or guess(form[-3:]) or guess(form[-2:]) or guess(form[-1], "NOUN")

    def guess_verb_form(self, form: str) -> tuple[int, int]:
        """Return the tense and person of a verb that is not in the table."""
        tag = self.tags.get(form, "")
        for part, features in self.grammar.verb_tags.items():
            if part in tag:
                return features
        for (prefix, _, ending), features in self._verb_endings:
            if form.endswith(ending) and form.startswith(prefix):
                return features
        return Tense.NONE, 0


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
