"""The spaCy pipelines that the tests use."""

from importlib.util import find_spec

import pytest

from irofeat import Language

PIPELINES = {"en": "en_core_web_sm", "nl": "nl_core_news_md", "it": "it_core_news_md"}


def with_spacy(code):
    """Return the language with its pipeline, or skip the test."""
    name = {**PIPELINES, "de": "de_core_news_sm"}[code]
    if not find_spec(name):
        pytest.skip(f"needs a spaCy pipeline: python -m spacy download {name}")
    return Language(code, spacy=name)
