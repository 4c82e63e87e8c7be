"""The one value that holds every choice about analysis."""

import os
import re
from collections.abc import Collection
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Any

from irofeat.corpus._cleaning import clean_characters
from irofeat.languages import PROFILES, grammar_of
from irofeat.utils import Shared

IRONY_TAGS = tuple(
    """
    #not #sarcasm #sarcastic #sarcastictweet #irony #ironic #yeahright #sarcasme #sarcastisch
    #ironie #ironisch #cynisme #ironia #ironico #sarcasmo #sarcastico /s
    #ironía #irónico #sarcástico #irônico #sarkasmus #sarkastisch #ironique #sarcastique
    /sarc /sarcasm /sarcastic /irony /sarcasme /sarcasmo /ironie /ironia
    """.split()
)

_LISTS = ("norms", "categories", "evaluations", "situations", "markers")


@dataclass(frozen=True, repr=False)
class Language(Shared):
    """How texts are analysed. ``lang="nl"`` anywhere is short for ``lang=Language("nl")``.

    Parameters
    ----------
    code : str
        ``"en"``, ``"nl"`` and ``"it"`` have built-in word lists. Any other code, such as ``"es"``,
        gets the features that need none, and those that the parts below make possible.
    spacy : str or path, optional
        The name or folder of a spaCy pipeline that supplies POS tags, lemmas, entities and the
        parse. By default tags and lemmas come from Pattern's word lists, with no download.
        Each has its own terms: ``it_core_news_md`` forbids commercial use (CC BY-NC-SA 3.0), and
        Pattern's Italian tag lexicon is under the GNU Free Documentation License.
    irony_tags : collection of str
        Hashtags, and markers such as ``/s``, that are removed in any letter case, because corpora
        are collected by them and they give the label away. ``()`` keeps them all.
    negations : collection of str, optional
        The words that negate what follows, in place of the built-in ones. Polarity features
        need them for any other language. With ``()``, nothing is negated.
    verify : bool, default=True
        Whether fitting a feature that reads word lists refuses texts that are plainly in
        another language.
    lexicons : Lexicon or list of Lexicon, optional
        Polarity lexicons. Like the lists below, they replace the built-in ones in every
        transformer that is given none of its own.
    norms : Lexicon, optional
        Valence, arousal and dominance, as in :class:`VadScores`.
    categories : Lexicon, optional
        The dictionary of :class:`LexiconCategories`.
    evaluations, situations : Lexicon, optional
        The lists of :class:`SentimentClash`.
    markers : Lexicon, optional
        The formulas of :class:`IronyMarkers`.

    Examples
    --------
    >>> from irofeat import Corpus, Language
    >>> Corpus(["Great day #sarcasm"]).texts
    ('Great day',)
    >>> Corpus(["Great day #sarcasm"], Language("en", irony_tags=())).texts
    ('Great day #sarcasm',)
    """

    code: str
    spacy: str | None = None
    irony_tags: Collection[str] = IRONY_TAGS
    negations: Collection[str] | None = None
    verify: bool = True
    # Each is a Lexicon, a class that is built on this package.
    lexicons: Any = None
    norms: Any = None
    categories: Any = None
    evaluations: Any = None
    situations: Any = None
    markers: Any = None

    def __post_init__(self) -> None:
        if not isinstance(self.code, str) or not self.code:
            raise TypeError(f"lang must be a code such as 'en', or a Language; got {self.code!r}.")
        for name in ("irony_tags", "negations"):
            if isinstance(value := getattr(self, name), str):
                raise TypeError(f"{name} must be a list: write {value.split()!r}.")
        if self.negations is not None:
            vars(self)["negations"] = tuple(map(str.lower, clean_characters(self.negations)))
            if wrong := [word for word in self.negations if len(word.split()) != 1]:
                raise ValueError(f"Each of negations must be one word; got {wrong[0]!r}.")
        self._check_lists()
        tags = (tag if tag[:1] in "#/" else f"#{tag}" for tag in self.irony_tags)
        # The dataclass is frozen; equal choices must compare equal, as they key the caches.
        vars(self).update(
            code=str(self.code).lower(),
            spacy=None if self.spacy is None else os.fspath(self.spacy),
            irony_tags=tuple(map(str.lower, clean_characters(tags))),
        )
        for tag in self.irony_tags:
            if not re.fullmatch(r"[#/]\w+", tag):
                raise ValueError(f"Irony tags look like '#sarcasm' or '/s'; got {tag!r}.")

    def _check_lists(self) -> None:
        if self.lexicons is not None:
            is_list = isinstance(self.lexicons, list | tuple)
            vars(self)["lexicons"] = tuple(self.lexicons) if is_list else (self.lexicons,)
        given = [("lexicons", lexicon) for lexicon in self.lexicons or ()]
        given += [(name, vars(self)[name]) for name in _LISTS if vars(self)[name] is not None]
        for name, lexicon in given:
            is_built_in = name == "lexicons" and isinstance(lexicon, str)
            if not is_built_in and not hasattr(type(lexicon), "coverage"):
                raise TypeError(
                    f"{name} takes a Lexicon; got {lexicon!r:.60}. Build one with Lexicon(...), "
                    "Lexicon.read(path) or fetch_lexicon(name)."
                )

    @property
    def removed_tags(self) -> tuple[str, ...]:
        """``irony_tags``; if those are the default ones, also the language's own."""
        own = grammar_of(self.code).irony_tags if self.irony_tags == IRONY_TAGS else ()
        return (*self.irony_tags, *own)

    @property
    def negation_words(self) -> frozenset[str]:
        """``negations``, or else the language's own."""
        built_in = grammar_of(self.code).negations
        return built_in if self.negations is None else frozenset(self.negations)

    @property
    def has_lemmas(self) -> bool:
        """Whether built-in lists or spaCy give its tags and lemmas."""
        return self.code in PROFILES or self.spacy is not None

    def __repr__(self) -> str:
        values = ((field, getattr(self, field.name)) for field in fields(self)[1:])
        chosen = [f"{field.name}={value!r}" for field, value in values if value != field.default]
        return f"Language({', '.join([repr(self.code), *chosen])})"


_language_of_code = lru_cache(maxsize=32)(Language)


def as_language(lang: str | Language) -> Language:
    if isinstance(lang, Language):
        return lang
    return _language_of_code(lang) if isinstance(lang, str) else Language(lang)
