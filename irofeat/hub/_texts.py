"""Normalised texts, as a pretrained model should see them."""

from collections.abc import Iterable

from irofeat.corpus import URL

#: Cardiff NLP's models know links as "http"; others would spell "<url>" out in pieces.
LINK = "http"
# No token is expected to be longer. Tokenising a whole long text only to drop most of it is
# slow, and a tokenizer pairs each overflowing piece of a text with each one of its context.
_CHARACTERS_PER_TOKEN = 16


def prepare_for_model(texts: Iterable[str], max_tokens: int, link: str = LINK) -> list[str]:
    """Spell links as ``link``, join the lines, and cut off what lies well beyond ``max_tokens``."""
    limit = max_tokens * _CHARACTERS_PER_TOKEN
    return [text.replace(URL, link)[:limit].replace("\n", " ") for text in texts]
