from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from pipelines import with_spacy
from registry import sample

from irofeat import Corpus, Lexicon, SentimentClash, load_lexicon
from irofeat.features.sentiment.clash._cues import cue_weights

# Each pair differs in the one thing that makes a clash.
MINIMAL_PAIRS = [
    ("en", "I love getting a toothache", "I love getting a puppy"),
    ("en", "I love homework", "I hate homework"),
    ("en", "I love Mondays", "I don't love Mondays"),
    ("en", "So glad the migraine is back", "So glad the migraine is gone"),
    ("en", "Yay, more homework", "Yay, no more homework"),
    ("en", "Great, no hot water", "Great, hot water"),
    ("en", "Great, no pizza", "Great, no traffic"),
    ("en", "Nice and slow service, great", "Great food but slow service"),
    ("en", "Lovely day in the rain", "Lovely day despite the rain"),
    ("en", "Thanks for the delay", "Thanks for fixing the delay"),
    ("en", "The exam will be fun", "I hope the exam will be fun"),
    ("en", "Working on my day off 😍", "Working on my day off 😡"),
    ("en", "Can't wait to be ignored all day", "Can't wait to be at the beach all day"),
    ("en", "Flat tyre. Perfect.", "Flat tyre. Terrible."),
    ("en", "Great, I missed the last train", "Great, I caught the last train"),
    ("en", "Yay, the weekend is over", "Yay, the exam is over"),
    ("en", "Great, 3 hours of sleep", "Great, 9 hours of sleep"),
    ("en", "Perfect, it is Monday", "Perfect, see you Monday"),
    ("en", "Thanks for the outage", "Thanks for reporting the outage"),
    ("nl", "Geweldig in de regen", "Geweldig ondanks de regen"),
    ("nl", "Fijn dat er een storing is", "Fijn dat jullie de storing zo snel hebben opgelost"),
    ("nl", "Fijn, de storing is niet opgelost", "Fijn, de storing is opgelost"),
    ("nl", "Leuk dat je ziek bent", "Leuk dat je komt"),
    ("it", "Bell'idea, sciopero", "Bell'idea, pizza"),
    ("nl", "Ik hou van kiespijn", "Ik hou van chocolade"),
    ("nl", "Ik hou van huiswerk", "Ik hou niet van huiswerk"),
    ("nl", "Heerlijk, weer in de file", "Heerlijk, weer op het terras"),
    ("nl", "Blij dat de migraine terug is", "Blij dat de migraine voorbij is"),
    ("nl", "Fijn, geen warm water", "Fijn, geen vertraging"),
    ("nl", "Lekker, een uur vertraging", "Lekker eten maar een uur vertraging"),
    ("nl", "Leuke dag in de regen", "Leuke dag ondanks de regen"),
    ("nl", "Lekke band. Geweldig.", "Lekke band. Vreselijk."),
    ("nl", "Bedankt voor de storing", "Bedankt voor het oplossen van de storing"),
    ("it", "Adoro avere il mal di denti", "Adoro avere un cucciolo"),
    ("it", "Mi piace il traffico", "Non mi piace il traffico"),
    ("it", "Che bello, un altro sciopero", "Che bello, un altro concerto"),
    ("it", "Che bello, la febbre è tornata", "Che bello, la febbre è passata"),
    ("it", "Ottimo, niente acqua calda", "Ottimo, niente traffico"),
    ("it", "Ottimo, un'ora di ritardo", "Ottimo cibo ma un'ora di ritardo"),
    ("it", "Splendida giornata sotto la pioggia", "Splendida giornata nonostante la pioggia"),
    ("it", "Gomma bucata. Perfetto.", "Gomma bucata. Terribile."),
    ("it", "Non vedo l'ora di fare i compiti", "Non vedo l'ora di andare al mare"),
]
EVALUATIONS = Lexicon({"love": 0.8, "nice": 0.5, "hate": -1})
SITUATIONS = Lexicon({"zork": 0.5, "blip": 0.5, "plum": -1})
NORMS = Lexicon(pd.DataFrame({"valence": {"love": 8.0}}), scale=(1, 9))


def clashes(texts, **parameters):
    return SentimentClash(**parameters).fit_transform(texts)


@pytest.mark.parametrize("engine", [str, with_spacy])
@pytest.mark.parametrize(("code", "ironic", "sincere"), MINIMAL_PAIRS)
def test_minimal_pairs(engine, code, ironic, sincere):
    assert clashes([ironic, sincere], lang=engine(code))[:, 1].tolist() == [1, 0]


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", "The food was terrible"),
        ("nl", "Het eten was vreselijk"),
        ("it", "Il cibo era pessimo"),
    ],
)
def test_a_plain_complaint_has_no_distance(code, text):
    assert clashes([text], lang=code).tolist() == [[0, 0]]


OPENS = {"pair": 1, "opens_sentence": 1, "opens_text": 1}
LOVED_TROUBLE = OPENS | {"strength": 0.8, "unwelcome": 0.5, "listed_trouble": 1}


@pytest.mark.parametrize(
    ("text", "cues"),
    [
        ("love zork", LOVED_TROUBLE),
        ("love zork blip", LOVED_TROUBLE | {"unwelcome": 1 - 0.5 * 0.5}),
        ("love zork 🙄", LOVED_TROUBLE | {"weary": 1}),
        ("@ann love zork", LOVED_TROUBLE | {"addressed": 1}),
        ("love #zork", LOVED_TROUBLE | {"hashtag": 1, "bare_by_trouble": 1}),
        ("love no plum", LOVED_TROUBLE | {"lack": 1}),
        ("love 3 zork", LOVED_TROUBLE | {"number": 1}),
        ("oh, love zork", LOVED_TROUBLE | {"sigh": 1}),
        ("love zork, but", LOVED_TROUBLE | {"contrast": 1}),
        ("love quib quab zork", LOVED_TROUBLE | {"words_between": np.log(3)}),
        ("love quib, zork", LOVED_TROUBLE | {"words_between": np.log(2), "other_clause": 1}),
        ("love being zork", LOVED_TROUBLE | {"frame": 1, "frame_and_trouble": 1}),
        ("Love! Zork", LOVED_TROUBLE | {"bare_by_trouble": 1, "other_sentence": 1}),
        ("zork quib love", LOVED_TROUBLE | {"opens_sentence": 0, "opens_text": 0}
         | {"target_first": 1, "words_between": np.log(2)}),
        ("love zork" + " quib" * 58,
         LOVED_TROUBLE | {"long_sentence": np.log(3), "long_text": np.log(2)}),
        ("love being quib", OPENS | {"strength": 0.8, "frame": 1, "mere_thing": 1}),
    ],
)  # fmt: skip
def test_distance_by_hand(text, cues):
    found = clashes([text], evaluations=EVALUATIONS, situations=SITUATIONS, norms=NORMS)
    score = sum(cue_weights()[name] * value for name, value in cues.items())
    assert found[0, 0] == pytest.approx(1 / (1 + np.exp(-score)))


@pytest.mark.parametrize("text", ["love plum", "love quib", "hate zork", "nice but zork"])
def test_no_pair_is_no_distance(text):
    assert clashes([text], evaluations=EVALUATIONS, situations=SITUATIONS).tolist() == [[0, 0]]


def test_each_cue_has_a_weight_and_is_documented():
    clash = SentimentClash().fit([""])
    cues = clash._clashes(Corpus(["I love homework"])).cues
    page = (Path(__file__).parents[3] / "docs" / "irony.md").read_text("utf-8")
    assert list(cues) == list(cue_weights())
    assert [name for name in cues if f"`{name}`" not in page] == []


def test_targets_shows_both_spans():
    texts = ["Nothing here", "Just love being ignored, thanks", "Great, no hot water"]
    table = SentimentClash().fit(texts).targets(texts).drop_duplicates("row")
    assert table[["row", "evaluation", "target"]].to_numpy().tolist() == [
        [1, "Just love", "being ignored"],
        [2, "Great", "no hot water"],
    ]
    assert table["distance"].tolist() == pytest.approx(clashes(texts)[1:, 0])


def test_the_training_texts_change_nothing():
    texts = sample()[0]
    praised = [f"I love monday, number {n}" for n in range(50)]
    assert_array_equal(SentimentClash().fit(praised).transform(texts), clashes(texts))


def test_a_background_adds_situations_and_takes_none_away():
    background = [f"{text}, day {n}" for n in range(20) for text in ("awful zork", "I love monday")]
    texts = ["I love zork", "I love monday"]
    assert clashes(texts)[:, 1].tolist() == [0, 1]
    assert clashes(texts, background=background)[:, 1].tolist() == [1, 1]


def test_a_list_can_be_extended():
    situations = load_lexicon("situations").to_frame()
    situations.loc["standup"] = 0.9
    assert clashes(["I love standups", "I love homework"], situations=situations)[:, 1].all()


WORDS = "love great not no but , . hope rain work over gone #fun #monday 😍 🙄 when so \n".split(
    " "
)


@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join), min_size=1, max_size=5))
def test_rows_are_independent_and_within_bounds(texts):
    together = clashes(texts)
    assert_array_equal(together, np.vstack([clashes([text]) for text in texts]))
    assert ((together >= 0) & (together <= 1)).all()


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"method": "paper"}, "'directed'.*'background'"),
        ({"patterns": ["svo"]}, "Pass method='background'"),
        ({"most_specific": True}, "Pass method='background'"),
        ({"scorer": len}, "Pass background"),
        ({"method": "background", "situations": SITUATIONS}, "Pass method='directed'"),
        ({"situations": {"rain": 7}}, "from -1 to 1"),
    ],
)
def test_bad_parameters(parameters, message):
    with pytest.raises(ValueError, match=message):
        clashes(["text"], **parameters)


def test_a_situation_stays_short_in_a_repetitive_text():
    texts = ["love " + "rain " * 500]
    assert SentimentClash().fit(texts).targets(texts)["listed"].str.len().max() < 50


def test_targets_names_the_cues():
    texts = ["Great food stuck in traffic", "Great week stuck in traffic"]
    own, empty = SentimentClash().fit(texts).targets(texts)["cues"]
    assert "own_noun" in own
    assert "own_noun" not in empty
    assert "bare_by_trouble" in empty
