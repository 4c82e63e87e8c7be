"""Normalised texts, as a pretrained model should see them."""

from collections.abc import Iterable

from irofeat.corpus import URL

#: Cardiff NLP's models know links as "http"; others would spell "<url>" out in pieces.
LINK = "http"
#: No token is expected to be longer.
CHARACTERS_PER_TOKEN = 16


def prepare_for_model(texts: Iterable[str], link: str = LINK) -> list[str]:
    """Spell links as ``link``, and join the lines."""
    return [text.replace(URL, link).replace("\n", " ") for text in texts]
