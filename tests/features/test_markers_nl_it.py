"""The Dutch and Italian markers count irony's wordings, and not the everyday words in them."""

from collections import Counter

import pytest

from irofeat import IronyMarkers, evidence, load_lexicon
from irofeat.lexicons._terms import parse_terms

# A device, a text that has it, the words that show it, and a sincere text with some of those words.
DUTCH = [
    ("mock_reasons", "Alsof dat helpt", "Alsof dat helpt", "Ik blijf thuis, want dat helpt"),
    ("feigned_ignorance", "Laat me raden: file", "Laat me raden", "Laat me, dus ik ga"),
    ("mock_agreement", "Ja tuurlijk, morgen", "Ja tuurlijk", "Ja, een goed verhaal"),
    ("mock_certainty", "Dat is vast toeval", "vast toeval", "Dat is natuurlijk toegestaan"),
    ("mock_praise", "Lekker bezig, gemeente", "Lekker bezig", "Zij legt het heel duidelijk uit"),
    ("mock_surprise", "Te laat. Je meent het!", "Je meent het", "Het slot is verrassend."),
    ("mock_enthusiasm", "De dag begint weer goed", "dag begint weer goed", "Heerlijk om te lezen"),
    ("mock_thanks", "Bedankt voor niets", "Bedankt voor niets", "Bedankt voor de info"),
    ("mock_advice", "Zoek een hobby", "Zoek een hobby", "Misschien kan de buurman helpen"),
    ("mock_politeness", "Sorry dat ik besta", "Sorry dat ik besta", "Neem de tijd voor de soep"),
    ("mock_comparisons", "Het charisma van een kei", "Het charisma van een", "Net als jij"),
    ("stock_formulas", "Boeien!", "Boeien", "De film blijft boeien."),
    ("closing_reversal", "Zon? Mooi niet.", "Mooi niet", "Kijk of het sneeuwt of niet."),
    ("understatement", "Niet bepaald snel", "Niet bepaald", "Het wordt niet bepaald door geld"),
    ("hyperbole", "Echt iedereen zeurt", "Echt iedereen", "Iedereen krijgt een stoel"),
    ("generalisations", "Typisch mannen", "Typisch mannen", "Een cursus voor mensen die koken"),
    ("modal_particles", "Kom eens hier", "eens", "Ik ben het daarmee eens"),
    ("laughter", "Hij viel erin lol", "lol", "Ik doe het voor de lol"),
    ("telling_numbers", "Al 3 uur in de rij", "Al 3 uur", "De tweede dag in de rij"),
    ("tag_questions", "Handig, of niet?", ", of niet?", "Gaat het door of niet?"),
    ("rhetorical_questions", "Hoe dom kun je zijn?", "Hoe dom kun", "Hoe laat is het? Ik ga zo."),
]
ITALIAN = [
    ("mock_reasons", "Manco fosse gratis", "Manco fosse", "Del resto è gratis"),
    ("feigned_ignorance", "Fammi capire, pago io", "Fammi capire", "Piove, quindi resto"),
    ("mock_agreement", "Sì certo, domani", "Sì certo", "Infatti arriva domani"),
    ("mock_certainty", "Sarà sicuramente un caso", "Sarà sicuramente un caso", "Sicuramente vengo"),
    ("mock_praise", "Che genialata", "genialata", "Hai fatto un ottimo lavoro"),
    ("mock_surprise", "Ma dai, nevica", "Ma dai", "Non da me, ma dai vicini"),
    ("mock_enthusiasm", "Cominciamo bene!", "Cominciamo bene", "Finalmente a casa"),
    ("mock_thanks", "Grazie di niente", "Grazie di niente", "Con calma e grazie ai vicini"),
    ("mock_advice", "Datti all'ippica", "Datti all'ippica", "Oggi si riunisce un consiglio"),
    ("mock_politeness", "Scusa se esisto", "Scusa se esisto", "Vengo io pure."),
    ("mock_comparisons", "Utile come un sasso", "Utile come un", "Sembra di sì"),
    ("stock_formulas", "Da che pulpito", "Da che pulpito", "Nel frattempo cucino"),
    ("closing_reversal", "Vengo. Anzi no.", "Anzi no", "Arriva, forse, domani"),
    ("hyperbole", "Mai e poi mai", "Mai e poi mai", "Un saluto a tutti"),
    ("modal_particles", "Sei proprio furbo", "proprio", "Ognuno porta il proprio libro"),
    ("warm_emoji", "Notte xx", "xx", "Un poeta del XX secolo"),
    ("tag_questions", "Comodo, no?", "no?", "Vieni sì o no?"),
    ("rhetorical_questions", "Ma chi ti crede?", "Ma chi ti", "Non so, ma chi ti scrive lo sa."),
    ("rhetorical_questions", "Questa sarebbe la cura?", "Questa sarebbe la", "Qual è la cura?"),
    ("rhetorical_questions", "Non eri a dieta?", "Non eri a dieta?", "Non c'è, qualcuno sa dov'è?"),
]
CASES = [("nl", *case) for case in DUTCH] + [("it", *case) for case in ITALIAN]


def marked(code, device, texts):
    found = evidence(IronyMarkers(lang=code), texts)
    return found.loc[found["feature"] == device, ["row", "words"]].to_numpy().tolist()


@pytest.mark.parametrize(("code", "device", "text", "words", "sincere"), CASES)
def test_a_device_marks_its_wording_and_spares_the_sincere(code, device, text, words, sincere):
    assert marked(code, device, [text, sincere]) == [[0, words]]


@pytest.mark.parametrize(
    ("code", "device", "words", "supported", "alone"),
    [
        ("nl", "mock_certainty", "Uiteraard", "Uiteraard alweer dicht", "Uiteraard ben je welkom"),
        ("nl", "mock_praise", "Goed gedaan", "Goed gedaan 🙄", "Goed gedaan, Anna"),
        ("it", "feigned_ignorance", "Quindi", "Quindi pago io 🙄", "Quindi ci vediamo lì"),
        ("it", "mock_praise", "Complimenti", "Complimenti 🙄", "Complimenti per la laurea"),
    ],
)
def test_an_everyday_formula_needs_support(code, device, words, supported, alone):
    assert marked(code, device, [supported, alone]) == [[0, words]]


@pytest.mark.parametrize("code", ["nl", "it"])
def test_every_term_can_match_and_none_hides_another(code):
    terms = [term for term in load_lexicon("markers", code).to_frame().index if " " in term]
    parsed = parse_terms(terms, code)
    assert set(parsed) == set(terms)
    readings = Counter((*before, *own, *after) for before, own, after in parsed.values())
    assert [tokens for tokens, count in readings.items() if count > 1] == []
