import sys
import unicodedata

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st
from nltk.tokenize import TweetTokenizer

from irofeat import Corpus
from irofeat.corpus import Kind


@pytest.mark.parametrize(
    ("lang", "text", "tokens"),
    [
        ("en", "lovely 🤦🏽‍♀️🇮🇹", "lovely 🤦🏽‍♀ 🇮🇹"),
        ("en", "😂great😂😂", "😂 great 😂 😂"),
        ("en", "note:please wait:P", "note : please wait :P"),
        ("en", "Q&A; R&D;ok &lt;3", "Q&A ; R&D ; ok <3"),
        ("hi", "बहुत बढ़िया", "बहुत बढ़िया"),
        ("en", "What?!?! Well...it's 3.50, 10:30", "What ?!?! Well ... it's 3.50 , 10:30"),
        ("en", "#one#two (@ann) U.S. me@x.nl", "#one #two ( @user ) U.S. <email>"),
        ("en", "'well-known' :-)) -_-", "' well-known ' :-)) -_-"),
        ("it", "l'odio dell'anno, un po'", "l' odio dell' anno , un po'"),
        ("nl", "zo'n auto's, 's ochtends", "zo'n auto's , 's ochtends"),
    ],
)
def test_tokens(lang, text, tokens):
    assert Corpus([text], lang).tokens() == [Corpus([tokens], "xx").texts[0].split()]


@pytest.mark.parametrize("text", ["note:3", "x=d", "a:*so*", "a:[b]", "Q:(why)", "at:o'clock"])
def test_no_false_emoticon(text):
    assert Kind.EMOTICON not in Corpus([text]).kinds


def test_kinds():
    kinds = {
        "WORD": "don't Café x 's",
        "NUMBER": "1000 3.5 2nd",
        "HASHTAG": "#fun #1st #HASHTAG#",
        "MENTION": "@USER #USER#",
        "URL": "<URL> www.example.com",
        "EMOJI": "😂 ❤️ 🇮🇹 1️⃣",
        "EMOTICON": ":) <3 xD (: ^_^",
        "PUNCTUATION": "!? ... # @ -",
        "OTHER": "$ ©",
        "CONTACT": "me@x.nl 06-55512345",
    }
    for name, text in kinds.items():
        assert Corpus([text], "nl").kinds.tolist() == [getattr(Kind, name)] * len(text.split())


WORDS = st.sampled_from(["I", "don't", "Love", "well-known", "#fun", "@user", ":)", "42", "café"])


@given(st.lists(st.tuples(WORDS, st.sampled_from([" ", ", ", "! ", " 😂 ", " ... "]))))
def test_ordinary_text_is_cut_as_nltk_cuts_it(pairs):
    text = "".join(word + gap for word, gap in pairs)
    assert Corpus([text]).tokens() == [TweetTokenizer(match_phone_numbers=False).tokenize(text)]


@pytest.mark.parametrize("lang", ["en", "nl", "it"])
@given(st.lists(st.text("aé'l \n_.:)#@!1😂\u200d🏽") | st.text(), max_size=5))
def test_spans_hold_the_tokens_and_nothing_is_lost(lang, texts):
    corpus = Corpus(texts, lang)
    spans = iter(corpus.spans.tolist())
    for text, tokens in zip(corpus.texts, corpus.tokens(), strict=True):
        assert "".join(tokens) == "".join(text.split())
        assert [text[slice(*next(spans))] for _ in tokens] == tokens


def test_symbols_that_unicode_took_off_its_pictographs_are_emoji():
    assert Corpus(["so fun ♡★♪"]).kinds.tolist() == [Kind.WORD] * 2 + [Kind.EMOJI] * 3


def test_a_letter_that_only_regex_knows_joins_no_word():
    seal = "\U0003d000"
    assert Corpus([f"so{seal}{seal}fun #a{seal}"]).tokens() == [
        ["so", seal, seal, "fun", "#a", seal]
    ]


@pytest.mark.parametrize("category", "LMN")
def test_regex_agrees_with_python_on_every_character_that_python_knows(category):
    kinds = {chr(code): unicodedata.category(chr(code)) for code in range(sys.maxunicode + 1)}
    known = "".join(character for character, kind in kinds.items() if kind != "Cn")
    expected = [character for character in known if kinds[character][0] == category]
    assert regex.findall(rf"\p{{{category}}}", known) == expected
