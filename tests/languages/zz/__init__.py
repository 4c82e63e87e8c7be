"""Zizzi, an invented language: the smallest folder that IronyFeatures can read."""

from pathlib import Path

from irofeat.languages import Grammar, LanguageProfile, Tense

PROFILE = LanguageProfile(
    name="Zizzi",
    folder=Path(__file__).parent,
    lexicons=("polarity", "emoji"),
    grammar=Grammar(
        negations=frozenset(["nak"]),
        contrastives=frozenset(["sed"]),
        irony_tags=("#zirko",),
        function_words={"SUBJECT": "mi tu", "DET": "ta", "ADV": "nak", "CCONJ": "sed"},
        persons=("mi", "tu", ""),
        verb_columns={0: (Tense.PRESENT, 0), 1: (Tense.PAST, 0)},
        endings={"PLURAL": [("j", "")]},
    ),
)
