"""Italian."""

from pathlib import Path

from irofeat.languages._profile import LanguageProfile

from .grammar import GRAMMAR

PROFILE = LanguageProfile(
    name="Italian",
    folder=Path(__file__).parent,
    grammar=GRAMMAR,
    lexicons=("pattern", "emoji"),
    pattern="it",
    stemmer="italian",
    spellchecker="it",
    wordnet="ita",
    encoder="FacebookAI/xlm-roberta-base",
    emotion_model="MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
    large_encoder="FacebookAI/xlm-roberta-large",
)
