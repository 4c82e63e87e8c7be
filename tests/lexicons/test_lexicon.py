import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone

from irofeat import Corpus, Lexicon, LexiconSentiment
from irofeat.lexicons._scales import polarities, vad_values


def hits(terms, text, lang="en"):
    lexicon = Lexicon(terms)
    matches = lexicon.match(Corpus([text], lang))
    pairs = zip(matches.entries, matches.negated, strict=True)
    return ["-" * int(negated) + lexicon.terms[entry] for entry, negated in pairs]


@pytest.mark.parametrize(
    ("terms", "text", "expected"),
    [
        (["love", "loved"], "Loved loves", ["loved", "love"]),
        (["good", "god"], "gooood gooooddd", ["good", "good"]),
        (["god"], "goood", []),
        (["yas"], "yaaaasss", ["yas"]),
        (
            ["best", "day", "happy"],
            "#BestDayEver #happy #happy_days",
            ["best", "day", "happy", "happy", "day"],
        ),
        (["#happy", "happy"], "#Happy", ["#happy"]),
        (["happy"], "#NotHappy, not again #happy", ["-happy", "happy"]),
        (["👍", "🤦", ":)"], "👍🏽 🤦🏽‍♀️ :)))", ["👍", "🤦", ":)"]),
        (["glad*", "gladia*", "glade"], "gladly gladiator glade", ["glad*", "gladia*", "glade"]),
        (
            ["fed up", "up", "fed up with"],
            "Fed up with up, fed up",
            ["fed up with", "up", "fed up"],
        ),
        (["break* up", "breaks down"], "breaks up, breaks down", ["break* up", "breaks down"]),
        (["fun", ":("], "never much fun :( fun", ["-fun", ":(", "fun"]),
        (["fun"], "not that, fun. not it but fun", ["fun", "fun"]),
        (["fed up", "let down"], "fed uuup #FedUp lets down", ["fed up", "fed up", "let down"]),
        (["not bad", "bad"], "not bad", ["not bad"]),
    ],
)
def test_matching(terms, text, expected):
    assert hits(terms, text) == expected


def test_matching_in_other_languages():
    assert hits(["leuk", "groot"], "wat leeeuk, geen grote", "nl") == ["leuk", "-groot"]
    assert hits(["odio", "d'oro"], "l'odio d'oro", "it") == ["odio", "d'oro"]
    assert hits(["leuk", "café"], "léúk café", "nl") == ["leuk", "café"]
    assert hits(["felicità"], "ne' felicita'", "it") == ["-felicità"]
    assert hits(["gut"], "guuut", "de") == ["gut"]


WORDS = st.lists(st.sampled_from("abc"), max_size=7)


@given(
    st.lists(WORDS.filter(len).map(" ".join), min_size=1, max_size=6), st.lists(WORDS, max_size=3)
)
def test_phrases_are_leftmost_longest_and_stay_in_their_text(terms, texts):
    expected = []
    for words in texts:
        while words:
            size = next((n for n in range(len(words), 0, -1) if " ".join(words[:n]) in terms), 0)
            expected += [" ".join(words[:size])] * (size > 0)
            words = words[max(size, 1) :]
    lexicon = Lexicon(terms)
    entries = lexicon.match(Corpus([" ".join(words) for words in texts], "xx")).entries
    assert [lexicon.terms[entry] for entry in entries] == expected


def test_sources_agree_and_duplicates_are_averaged():
    sources = [
        {"Café": 1, "cafe\u0301": 3, "null": -1},
        pd.Series({"café": 2, "null": -1}),
        pd.DataFrame({"word": ["café", "null"], "polarity": [2, -1]}),
    ]
    for source in sources:
        assert Lexicon(source).to_frame().to_dict() == {"polarity": {"café": 2, "null": -1}}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"entries": "mine.csv"}, r"Lexicon\.read"),
        ({"entries": {}}, "at least one term"),
        ({"entries": {"good": "positive"}}, "do not hold single numbers"),
        ({"entries": {np.nan: 1}}, "Entry 0"),
        ({"entries": {"good": 8}, "scale": (1, 7)}, "'good' has a value outside"),
    ],
)
def test_bad_entries(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Lexicon(**arguments)


def test_immutable_shared_and_saved():
    lexicon = Lexicon({"good": 1})
    with pytest.raises(AttributeError, match="immutable"):
        lexicon.name = "other"
    assert clone(LexiconSentiment(lexicons={"mine": lexicon})).lexicons["mine"] is lexicon
    loaded = pickle.loads(pickle.dumps(lexicon))
    assert loaded.coverage(["good day"]) == 0.5
    assert not loaded.values.flags.writeable


@pytest.mark.parametrize("scale", [(1, 7), (0, 1), (-1, 1), (1, 9)])
def test_neutral_lands_on_neutral(scale):
    table = pd.DataFrame({"Valence": np.linspace(*scale, 41)}, index=[f"w{i}" for i in range(41)])
    for lexicon in (Lexicon(table), Lexicon(table.iloc[::20], scale=scale)):
        step = len(lexicon) // 2
        assert vad_values(lexicon)[::step, 0] == pytest.approx([1, 5, 9])
        assert polarities(lexicon)[::step] == pytest.approx([-1, 0, 1])


@pytest.mark.parametrize("read", [vad_values, polarities])
def test_an_unclear_scale_is_asked_for(read):
    with pytest.raises(ValueError, match=r"from 2\.1 to 6\.4.*scale="):
        read(Lexicon({"good": {"valence": 6.4}, "bad": {"valence": 2.1}}))


def test_unsigned_scores_are_not_taken_for_polarities():
    for column in ("valence", "score"):
        with pytest.raises(ValueError, match="scale="):
            polarities(Lexicon({"good": {column: 0.9}, "bad": {column: 0.1}}))
    assert polarities(Lexicon({"bad": {"negative": 1}})).tolist() == [-1]


def test_a_liwc_file_matches(tmp_path):
    path = tmp_path / "mine.dic"
    path.write_text("%\n1\tjoy\n%\nglad*\t\t1\nsoñar \t1\n", "utf-8")
    assert Lexicon.read(path).coverage(["gladly soñar, not else"]) == 0.5
