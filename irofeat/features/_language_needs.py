"""Which languages a transformer can read."""

from collections.abc import Collection
from typing import ClassVar

from irofeat.corpus import Language
from irofeat.languages import PROFILES, check_code

_BUILT_IN = "built-in lists"


class NeedsLanguage:
    #: The language codes that are accepted, or None for any.
    languages: ClassVar[Collection[str] | None] = None
    #: The parts of a :class:`Language` that stand in for built-in resources, in other languages.
    language_parts: ClassVar[tuple[str, ...]] = ()

    def lacks(self, language: Language) -> list[str]:
        """Name the parts that a language needs for this transformer, and does not have."""
        if language.code in (self.languages or PROFILES):
            return []
        if not (parts := self._language_parts()):
            return [] if self.languages is None else [_BUILT_IN]
        # A parameter of the same name does as well.
        return [p for p in parts if getattr(language, p) is None and getattr(self, p, None) is None]

    def _check_supported(self, language: Language) -> None:
        check_code(language.code)
        if not (lacking := self.lacks(language)):
            return
        codes = " or ".join(map(repr, self.languages or PROFILES))
        parts = ", ".join(f"{part}=..." for part in lacking)
        remedy = "" if lacking == [_BUILT_IN] else f"pass Language({language.code!r}, {parts}), "
        raise ValueError(
            f"{type(self).__name__} has no resources for lang={language.code!r}. Use {codes}, "
            f"{remedy}or leave it out."
        )

    def _reads_word_lists(self) -> bool:
        """Tell whether texts in another language than ``lang`` would give wrong values."""
        return self.languages is not None

    def _language_parts(self) -> tuple[str, ...]:
        """Override it where :attr:`language_parts` depends on the parameters."""
        return self.language_parts
