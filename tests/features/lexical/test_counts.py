import pandas as pd
import pytest
from registry import nonzero, values

from irofeat import (
    FloodingCounter,
    LiX,
    Misspellings,
    PlatformCounts,
    PunctuationCounts,
    StyleCounts,
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("wat leeeuk", {"flooded_words": 1}),
        ("sooo gooood!!!!! #Aaah", {"flooded_words": 3, "punctuation_runs": 1}),
        ("1000 www.example.com too off #BusinessSchool", {}),
        ("😂😂 😂 a 😂 b 🙄🙄", {"emoji_runs": 2}),
        ("No no no, no. ha ha", {"repeated_words": 2}),
        ("I LOVE IT, DON'T 😂 XD @USER <URL> #URL# #HASHTAG# #WOW", {"capital_words": 3}),
        ("Henry VIII", {"capital_words": 1}),
        ("what?! well... :)) ok!", {"punctuation_runs": 2}),
    ],
)
def test_flooding(text, expected):
    assert nonzero(FloodingCounter(), text) == expected


def test_punctuation():
    text = """Yes! No!! Why? How?? What?! A. B... 3.5, x; "so 'very' good" ;) "open"""
    assert list(values(PunctuationCounts(), text).values()) == [1, 2, 1, 2, 1, 1, 1, 1, 2, 3]


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("it", "l'odio e un po' d'amore"),
        ("nl", "zo'n dag, 's ochtends en 's avonds"),
        ("en", "the dogs' and cats' bowls, don't"),
    ],
)
def test_apostrophes_quote_nothing(lang, text):
    assert values(PunctuationCounts(lang=lang), text)["quoted_spans"] == 0


def test_style():
    assert values(
        StyleCounts(), "Fun FUN day 42 #no @USER 🤦🏽‍♀️🇮🇹 &lt;3 note:please"
    ) == pytest.approx(
        {
            "words": 6,
            "characters": 46,
            "mean_word_length": 21 / 6,
            "distinct_words": 5,
            "type_token_ratio": 5 / 6,
            "upper_lower_ratio": 4 / 15,
            "emoji": 2,
            "emoticons": 1,
        }
    )


def test_platform():
    text = "RT @USER #USER# <URL> #URL# http://a.b/c #HASHTAG# #fun #not # @ art"
    assert values(PlatformCounts(), text) == {
        "hashtags": 2,
        "mentions": 2,
        "urls": 3,
        "retweets": 1,
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Oh great. Rain again. Just perfect.", 6 / 3 + 100 / 6),
        ("The meeting was wonderful. ", 54),
        ("The meeting was wonderful. " * 200, 54),
        ("no full stop here", 4),
        ("... Well?! 😂. it is 3.50", 2),
        ("!!!", 0),
    ],
)
def test_lix(text, expected):
    assert values(LiX(), text)["lix"] == pytest.approx(expected)


def test_one_column_frame_gives_a_row_per_text():
    frame = pd.DataFrame({"text": ["oh great", "fine day", "rain again"]})
    assert LiX().fit_transform(frame).tolist() == [[2], [2], [2]]


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "Dog's awesome-website don't wrok 12 #xqz"),
        ("nl", "zo'n leuke dag geweldgi"),
        ("it", "l'odio è bellisismo"),
    ],
)
def test_misspellings(lang, text):
    assert values(Misspellings(lang=lang), text) == {"misspelled_share": 0.25}
