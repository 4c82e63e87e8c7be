"""What the English word lists say about phrases whose words mislead."""

import pytest

from irofeat import load_lexicon
from irofeat.corpus import Corpus, as_language


def values_found(name, text):
    lexicon = load_lexicon(name, "en")
    matches = lexicon.match(Corpus.of([text], as_language("en")))
    return lexicon.values[matches.entries, 0].tolist()


def test_situations_have_one_of_six_grades():
    grades = load_lexicon("situations", "en").to_frame()["unwelcome"]
    assert sorted(grades.unique()) == pytest.approx([-0.6, 0, 0.2, 0.5, 0.75, 1])


@pytest.mark.parametrize(
    ("text", "grade"),
    [
        ("someone stole my scooter", 1),
        ("my shoelace snapped", 1),
        ("the website went down", 1),
        ("missing our connecting flight", 1),
        ("years of corruption", 0.75),
        ("a pile of laundry", 0.5),
        ("the customer service", 0.2),
        ("I lost my mind", 0),
        ("noise cancelling", 0),
        ("it is stuck in my head", 0),
        ("it cannot go wrong", 0),
        ("the exam was cancelled", -0.6),
    ],
)
def test_the_longest_phrase_grades_a_situation(text, grade):
    assert values_found("situations", text) == pytest.approx([grade])


@pytest.mark.parametrize("text", ["a great deal", "their love affair", "doing my best"])
def test_words_of_praise_in_other_uses_do_not_praise(text):
    assert values_found("evaluations", text) == [0]
