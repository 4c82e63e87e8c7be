"""Everything about one language: its rules, its files and what other packages call it."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from irofeat.languages._grammar import Grammar
from irofeat.resources import checksum, pattern_file

_LEADING_COMMENTS = re.compile(r"(?:\s*;;;.*\n)*")
_WORD_LISTS = ("lexicon", "verbs", "morphology", "spelling")


@dataclass(frozen=True, kw_only=True)
class LanguageProfile:
    """What a language's folder exports as ``PROFILE``. A part left at None is refused in use."""

    name: str
    folder: Path
    grammar: Grammar
    #: The default polarity lexicons: "pattern", "vader", "emoji", or a ``<name>.tsv`` of its own.
    lexicons: tuple[str, ...]
    #: Its code in Pattern, whose word lists are then used in place of the folder's.
    pattern: str | None = None
    #: Its name among NLTK's Snowball stemmers.
    stemmer: str | None = None
    #: Its code in pyspellchecker, whose words then join the spelling list.
    spellchecker: str | None = None
    #: Its code in the Open Multilingual Wordnet.
    wordnet: str | None = None
    #: The default models on huggingface.co, of TransformerEmbeddings and of EmotionScores.
    encoder: str | None = None
    emotion_model: str | None = None
    #: The model of IronyClassifier(encoder=True).
    large_encoder: str | None = None

    def require(self, part: str, remedy: str) -> str:
        """Return one of the optional parts, or refuse the language."""
        if (value := getattr(self, part)) is None:
            raise ValueError(f"irofeat has no {part} for lang={self.folder.name!r}. {remedy}")
        return value

    def word_list(self, name: str) -> str:
        """Return one of the four lists in Pattern's format. One that is absent is empty."""
        if self.pattern is not None:
            path = pattern_file(self.pattern, f"{self.pattern}-{name}.txt")
        elif not (path := self.folder / f"{name}.txt").exists():
            return ""
        return _LEADING_COMMENTS.sub("", path.read_text("utf-8-sig"), count=1).strip()

    def grammar_checksum(self) -> str:
        """Return a value that changes with the rules and its own lists, but not their layout."""
        lists = [] if self.pattern is not None else list(map(self.word_list, _WORD_LISTS))
        content = json.dumps([vars(self.grammar), lists], default=_as_json, ensure_ascii=False)
        return checksum(" ".join(content.replace("\\n", " ").split()).encode())


def _as_json(value: Any) -> Any:
    # A function is code, which the version of the analysis covers.
    return None if callable(value) else sorted(value)
