"""The default of ``lang``, which can be told from an ``"en"`` that the user chose."""

from typing import Self

from irofeat.utils._persistence import Shared


class DefaultLang(Shared, str):
    """``"en"``, for want of a choice. A union may put its own language in its place."""

    def __new__(cls) -> Self:
        return super().__new__(cls, "en")


DEFAULT_LANG = DefaultLang()
