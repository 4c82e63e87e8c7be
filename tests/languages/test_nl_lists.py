"""What the Dutch word lists say about split verbs, and about words that mislead."""

import pytest

from irofeat import SentimentClash, load_lexicon
from irofeat.corpus import Corpus, as_language


def highest_value(name, text):
    lexicon = load_lexicon(name, "nl")
    matches = lexicon.match(Corpus.of([text], as_language("nl")))
    return lexicon.values[matches.entries, 0].max()


def test_situations_have_one_of_six_grades():
    grades = load_lexicon("situations", "nl").to_frame()["unwelcome"]
    assert sorted(grades.unique()) == pytest.approx([-0.6, 0, 0.2, 0.5, 0.75, 1])


@pytest.mark.parametrize(
    "text",
    [
        "de tram valt weer uit",
        "nu valt de tram uit",
        "omdat de tram uitvalt",
        "de tram is uitgevallen",
        "het werkt niet",
        "omdat het niet werkt",
        "nu doet de oven het niet",
        "omdat de oven het niet doet",
    ],
)
def test_a_mishap_is_found_in_any_word_order(text):
    assert highest_value("situations", text) == 1


@pytest.mark.parametrize(
    ("text", "grade"),
    [
        ("3 uur wachten", 1),
        ("jaren van corruptie", 0.75),
        ("een berg afwas", 0.5),
        ("de klantenservice", 0.2),
        ("ik lach me kapot", 0),
        ("ik was de draad kwijt", 0),
        ("ik kan haast niet wachten", 0),
        ("een jaar later", 0),
        ("warm water", -0.6),
    ],
)
def test_the_longest_phrase_grades_a_situation(text, grade):
    assert highest_value("situations", text) == pytest.approx(grade)


@pytest.mark.parametrize("text", ["liever thee", "de Europese top", "als het goed is"])
def test_words_of_praise_in_other_uses_do_not_praise(text):
    assert highest_value("evaluations", text) == 0


@pytest.mark.parametrize(
    ("ironic", "sincere"),
    [
        ("Hoera, mijn rugpijn is terug", "Hoera, mijn rugpijn is een stuk minder"),
        ("Mooi, de energierekening is verdubbeld", "Mooi, de energierekening is gehalveerd"),
        ("Super, mijn verlof is ingetrokken", "Super, mijn boete is ingetrokken"),
        ("Top, mijn werk is verdwenen", "Top, de pijn is verdwenen"),
        ("Eindelijk vrij en meteen griep, geweldig", "De griep is eindelijk over, geweldig"),
        ("Top, de reparatie is mislukt", "Top, een snelle reparatie van de lekkage"),
    ],
)
def test_only_a_good_outcome_ends_a_trouble(ironic, sincere):
    texts = [ironic, sincere]
    pairs = SentimentClash(lang="nl").fit(texts).targets(texts)
    assert set(pairs.loc[pairs["opposed"], "row"]) == {0}
