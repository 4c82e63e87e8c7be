"""The Italian word lists of the clash: their grades, guards and inflected forms."""

import pytest

from irofeat import Corpus, load_lexicon


def values_in(text, name):
    lexicon = load_lexicon(name, "it")
    entries = lexicon.match(Corpus([text], lang="it")).entries
    return lexicon.values[entries, 0].tolist()


def categories_in(text):
    lexicon = load_lexicon("modifiers", "it")
    entries = lexicon.match(Corpus([text], lang="it"), overlapping=True).entries
    is_found = lexicon.to_frame().iloc[entries].any()
    return set(is_found.index[is_found])


def test_situations_have_one_of_six_grades():
    grades = load_lexicon("situations", "it").to_frame()["unwelcome"].unique()
    assert sorted(grades) == pytest.approx([-0.6, 0, 0.2, 0.5, 0.75, 1])


@pytest.mark.parametrize("name", ["situations", "evaluations", "modifiers"])
def test_no_phrase_ends_in_an_elided_word(name):
    # With no word after it, the apostrophe is cut off, and the phrase matches no text.
    phrases = [term for term in load_lexicon(name, "it").terms if " " in term]
    elided = ("l'", "l')", "d'", "d')")
    assert [phrase for phrase in phrases if phrase.endswith(elided)] == []


@pytest.mark.parametrize(
    ("text", "unwelcome"),
    [
        ("la stampante si è inceppata", 1),
        ("le corse sono state soppresse", 1),
        ("la cerniera si rompe", 1),
        ("abbiamo dimenticato i documenti", 1),
        ("ho mal d'orecchie", 1),
        ("aspetto da quaranta minuti", 1),
        ("due ore di fila alle poste", 1),
        ("funzionari corrotti", 0.75),
        ("domani pioverà", 0.5),
        ("un ospedale", 0.2),
        ("per tre giorni di fila", 0),
        ("i titoli di coda", 0),
        ("un caffè macchiato", 0),
        ("ci danno una lente", 0),
        ("le vacanze", -0.6),
    ],
)
def test_the_grade_of_a_situation(text, unwelcome):
    assert max(values_in(text, "situations")) == pytest.approx(unwelcome)


@pytest.mark.parametrize(
    ("text", "strength"),
    [
        ("Bellissimo!", 1),
        ("viva l'estate", 1),
        ("ci mancava solo la neve", 1),
        ("una persona gentile", 0.5),
        ("grazie all'autista", 0),
        ("lo sapete benissimo", 0),
        ("faccio gli straordinari", 0),
    ],
)
def test_the_strength_of_praise(text, strength):
    assert max(values_in(text, "evaluations")) == pytest.approx(strength)


@pytest.mark.parametrize(
    ("text", "category"),
    [
        ("la fine dell'inverno", "ends_next"),
        ("è finita l'influenza", "ends_next"),
        ("le macchie sono sparite", "ends_previous"),
        ("i pompieri", "remedies"),
        ("due romanzi", "discusses"),
        ("hanno detto", "reports"),
        ("per la terza volta", "recurs"),
        ("finalmente", "relief"),
    ],
)
def test_the_category_of_a_modifier(text, category):
    assert category in categories_in(text)


@pytest.mark.parametrize("text", ["sono finito nel traffico", "ho passato la notte in bianco"])
def test_ending_up_in_trouble_does_not_end_it(text):
    assert "ends_next" not in categories_in(text)


@pytest.mark.parametrize(
    ("text", "is_intensified"),
    [
        ("Che bello", True),
        ("Ah, che bello", True),
        ("la città che amo", False),
        ("un gesto che apprezzo", False),
    ],
)
def test_che_intensifies_only_at_the_start_of_a_clause(text, is_intensified):
    assert ("intensifier" in categories_in(text)) == is_intensified
