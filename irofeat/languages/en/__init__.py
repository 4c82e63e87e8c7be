"""English."""

from pathlib import Path

from irofeat.languages._profile import LanguageProfile

from .grammar import GRAMMAR

PROFILE = LanguageProfile(
    name="English",
    folder=Path(__file__).parent,
    grammar=GRAMMAR,
    lexicons=("pattern", "vader", "emoji"),
    pattern="en",
    stemmer="english",
    spellchecker="en",
    wordnet="eng",
    encoder="FacebookAI/roberta-base",
    emotion_model="MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
    large_encoder="FacebookAI/roberta-large",
)
