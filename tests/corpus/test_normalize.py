import pytest
from hypothesis import given
from hypothesis import strategies as st

from irofeat import Corpus, Language


def normalized(text, lang="en"):
    return Corpus([text], lang).texts[0]


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        ("I don’t love it", "I don't love it"),
        ("I don ’ t love it", "I don't love it"),
        ("I do n't think it 's on", "I don't think it's on"),
        ("the 's' key", "the 's' key"),
        ("❤️", "❤"),
        ("Q&A; R&D;ok this&nothing", "Q&A; R&D;ok this&nothing"),
        ("&lt;3 a&nbsp;&#10;b", "<3 a\nb"),
        ("&#55357;&#56834; &#x1F602;", "😂 😂"),
        ("lone \ud83d", "lone \ufffd"),
        ("cafe\u0301", "café"),
        ("“well…”\t\n ok ", '"well..."\nok'),
        ("@USER #USER# <USER> @bob_1", "@user @user @user @user"),
        ("<URL> #URL# see#URL#now", "<url> <url> see <url> now"),
        ("#HASHTAG#", "#hashtag"),
        ("(https://t.co/a?b=1#not), WWW.Example.nl.", "(<url>), <url>."),
        ("pic.twitter.com/x1 bit.ly/abc example.org!", "<url> <url> <url>!"),
        ("me@example.com loves.it fine.Come", "<email> loves.it fine.Come"),
        ("great day #Sarcasm", "great day"),
        ("great #irony day #NOT.", "great day."),
        ("great day /s", "great day"),
        ("great day /S #sarcasm", "great day"),
        ("great day /s :) (/s) /s!!", "great day :)!!"),
        ("I am #not 100% sure", "I am not 100% sure"),
        ("don`t don′t don\x92t\x7f", "don't don't don't"),
        ("so 're-elected', a 'D minus'", "so 're-elected', a 'D minus'"),
        ("http://t.co/x😂 www.a.com,good", "<url>😂 <url>,good"),
        ("what ! ! ? well . . . ok. !", "what !!? well ... ok. !"),
        ("40 km/s", "40 km/s"),
        ("#nothing #not_fun", "#nothing #not_fun"),
        ("I am #NOT going", "I am NOT going"),
        ("fun #not #mondays", "fun #mondays"),
    ],
)
def test_english(raw, expected):
    assert normalized(raw) == expected


def test_other_languages_rejoin_their_own_contractions():
    assert normalized("l ’ odio, un po ’ #ironia", "it") == "l'odio, un po'"
    assert normalized("zo ' n dag, om 's ochtends #sarcasme", "nl") == "zo'n dag, om 's ochtends"
    assert normalized("un 'amico' vero", "it") == "un 'amico' vero"
    assert normalized("lekker weer #not zeg", "nl") == "lekker weer zeg"


def test_a_long_chunk_is_composed_too():
    assert normalized("e\u0301" * 1000) == "é" * 1000


@given(st.lists(st.lists(st.text("abé😂", min_size=1, max_size=20), max_size=5), max_size=4))
def test_large_batches_keep_their_chunks_apart(rows):
    texts = [" ".join(row) for row in rows] * 70
    assert list(Corpus(texts).texts) == texts


def test_irony_tags_can_be_kept_or_chosen():
    assert normalized("ok #not /s", Language("en", irony_tags=())) == "ok #not /s"
    assert normalized("ok #not #JK", Language("en", irony_tags=["jk"])) == "ok #not"


@given(
    st.lists(
        st.sampled_from([*" \n'#@./&;", "#not", "/s", "&#32;", "www", "t", "\u200b", "\\n"])
        | st.text()
    )
)
def test_words_are_parted_by_one_space_or_line_break(pieces):
    text = normalized("".join(pieces))
    assert text.replace("\n", " ") == " ".join(text.split())
    assert text.encode().decode() == text
