import pytest
from pipelines import with_spacy

from irofeat import SentimentClash

SINCERE = {
    "a topic": [
        ("en", "Great customer service"),
        ("en", "I love working with my colleagues"),
        ("en", "Love this printer"),
        ("nl", "Geweldige service van PostNL"),
        ("nl", "Ik hou van mijn collega's"),
        ("it", "Ottimo ospedale"),
        ("it", "Adoro questa stampante"),
    ],
    "a word of the praise itself": [
        ("en", "Can't wait to see you!"),
        ("nl", "Ik kan niet wachten om je te zien!"),
        ("it", "Non vedo l'ora di vederti!"),
    ],
    "denied": [
        ("en", "Love this printer, it never jams"),
        ("en", "I love it, can't complain"),
        ("en", "Perfect, no need for batteries"),
        ("nl", "Geweldig, niets op aan te merken"),
        ("en", "Great flight, without any delay"),
        ("nl", "Geweldige laptop, hij crasht nooit"),
        ("it", "Ottimo treno, nessun ritardo"),
    ],
    "mended or fought": [
        ("en", "Great job handling the outage"),
        ("en", "a good cream for eczema"),
        ("en", "Love how fast they fixed my flat tyre"),
        ("nl", "Geweldige actie van de politie na de inbraak"),
        ("it", "Ottimo rimedio contro il mal di testa"),
    ],
    "supposed": [("en", "Great insurance if your flight is cancelled")],
    "a subject": [
        ("en", "A gripping account of the famine"),
        ("en", "A wonderful novel about war and grief"),
        ("nl", "Prachtig boek over een scheiding"),
        ("it", "Bellissimo film sulla guerra"),
    ],
    "somebody else's words": [
        ("en", 'He said "I love being ignored" and I laughed'),
        ("en", "> I love being ignored"),
        ("en", "> my flight was cancelled again\nBrilliant."),
        ("nl", 'Hij zei "ik ben dol op kiespijn" en ik lachte'),
    ],
    "another sentence": [
        ("en", "I love this camera. My flight was cancelled."),
        ("en", "I love it. My old one broke."),
        ("en", "Great. We met at noon. Then I had a toothache."),
    ],
}


@pytest.mark.parametrize("engine", [str, with_spacy])
@pytest.mark.parametrize(("code", "text"), [case for kind in SINCERE.values() for case in kind])
def test_sincere_praise_is_no_clash(engine, code, text):
    assert SentimentClash(lang=engine(code)).fit_transform([text])[0, 1] == 0


def test_length_alone_raises_no_distance():
    review = "The hotel was lovely. It rained on the first day. "
    distances = SentimentClash().fit_transform([review * n for n in (2, 20, 200)])[:, 0]
    assert distances.tolist() == sorted(distances, reverse=True)
