import pytest
from pipelines import with_spacy
from registry import nonzero, values

from irofeat import GrammarFeatures

COMMON = {"present_verbs": 1, "past_verbs": 1, "future_verbs": 1, "temporal_clash": 1}
COMMON |= {"negations": 1, "answered_questions": 1}


@pytest.mark.parametrize(
    ("lang", "text", "persons"),
    [
        ("en", "You called? She never sleeps. We will see.", (1, 1, 2)),
        ("nl", "Jij belde? Zij slaapt nooit. Wij zullen zien.", (1, 1, 2)),
        ("it", "Tu parlavi? Lei non dorme. Noi vedremo.", (2, 2, 2)),
    ],
)
def test_columns(lang, text, persons):
    names = ("first_person", "second_person", "third_person")
    assert nonzero(GrammarFeatures(lang=lang), text) == COMMON | dict(
        zip(names, persons, strict=True)
    )


@pytest.mark.parametrize(
    "text",
    [
        "I wanted to go",
        "She has left",
        "I love being ignored",
        "I'm so bored and I hate it",
        "I think it works",
    ],
)
def test_one_tense_is_no_clash(text):
    assert values(GrammarFeatures(), text)["temporal_clash"] == 0


@pytest.mark.parametrize(
    ("text", "count"), [("Why? 😂", 0), ("Why? How?", 0), ("A? B?! c. D? e", 2)]
)
def test_answered_questions(text, count):
    assert values(GrammarFeatures(), text)["answered_questions"] == count


def test_tree_height():
    grammar = GrammarFeatures(lang=with_spacy("en"))
    assert values(grammar, "She sat on the chair.")["tree_height"] == 3
