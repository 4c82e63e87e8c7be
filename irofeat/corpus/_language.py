"""The one value that holds every choice about analysis."""

import os
import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

from irofeat.languages import grammar_of
from irofeat.utils import Shared

IRONY_TAGS = tuple(
    """
    #not #sarcasm #sarcastic #sarcastictweet #irony #ironic #yeahright #sarcasme #sarcastisch
    #ironie #ironisch #cynisme #ironia #ironico #sarcasmo #sarcastico /s
    """.split()
)


@dataclass(frozen=True, repr=False)
class Language(Shared):
    """How texts are analysed. ``lang="nl"`` anywhere is short for ``lang=Language("nl")``.

    Parameters
    ----------
    code : str
        ``"en"``, ``"nl"`` or ``"it"``. Features that need no resources accept any code.
    spacy : str or path, optional
        The name or folder of a spaCy pipeline that supplies POS tags, lemmas, entities and the
        parse. By default tags and lemmas come from Pattern's word lists, with no download.
    irony_tags : collection of str
        Hashtags, and the closing ``/s``, that are removed in any letter case, because corpora
        are collected by them and they give the label away. ``()`` keeps them all.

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

    def __post_init__(self) -> None:
        if not isinstance(self.code, str) or not self.code:
            raise TypeError(f"lang must be a code such as 'en', or a Language; got {self.code!r}.")
        if isinstance(self.irony_tags, str):
            raise TypeError(f"irony_tags must be a list of tags: write [{self.irony_tags!r}].")
        tags = (tag if tag[:1] in "#/" else f"#{tag}" for tag in self.irony_tags)
        # The dataclass is frozen; equal choices must compare equal, as they key the caches.
        vars(self).update(
            code=self.code.lower(),
            spacy=None if self.spacy is None else os.fspath(self.spacy),
            irony_tags=tuple(tag.lower() for tag in tags),
        )
        for tag in self.irony_tags:
            if not re.fullmatch(r"[#/]\w+", tag):
                raise ValueError(f"Irony tags look like '#sarcasm' or '/s'; got {tag!r}.")

    @property
    def removed_tags(self) -> tuple[str, ...]:
        """``irony_tags``; if those are the default ones, also the language's own."""
        own = grammar_of(self.code).irony_tags if self.irony_tags == IRONY_TAGS else ()
        return (*self.irony_tags, *own)

    def __repr__(self) -> str:
        spacy = "" if self.spacy is None else f", spacy={self.spacy!r}"
        tags = "" if self.irony_tags == IRONY_TAGS else f", irony_tags={self.irony_tags!r}"
        return f"Language({self.code!r}{spacy}{tags})"


_language_of_code = lru_cache(maxsize=32)(Language)


def as_language(lang: str | Language) -> Language:
    if isinstance(lang, Language):
        return lang
    return _language_of_code(lang) if isinstance(lang, str) else Language(lang)
