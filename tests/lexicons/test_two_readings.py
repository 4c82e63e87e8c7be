"""A lexicon file is read rightly or refused, and never guessed at."""

import pickle

import numpy as np
import pytest
from registry import values

from irofeat import Corpus, Lexicon, LexiconCategories, LexiconSentiment
from irofeat.lexicons._scales import polarities
from irofeat.utils._persistence import restore


@pytest.fixture
def read(tmp_path):
    def read(content, name="mine.csv", **options):
        (tmp_path / name).write_text(content, "utf-8")
        return Lexicon.read(tmp_path / name, **options)

    return read


def scores(lexicon):
    return dict(zip(lexicon.terms, polarities(lexicon).tolist(), strict=True))


@pytest.mark.parametrize(
    "content",
    [
        "word,polarity,confidence\nawful,negative,.99\nnice,positive,.6",
        "id,word,polarity\n1,awful,negative\n2,nice,positive",
        "id,word,sentiment\n1,awful,-1\n2,nice,1",
        "Unnamed: 0;woord;label\n0;awful;negatief\n1;nice;positief",
        "word,positive,negative\nawful,0,-1\nnice,1,0",
        "word,positive,negative\nawful,0,1\nnice,1,0",
        "awful\tnegative\t1\nawful\tpositive\t0\nnice\tnegative\t0\nnice\tpositive\t1",
        "awful\tnegative\t1\nawful\tpositive\t0\nnice\tanger\t0\nnice\tpositive\t1",
        "-1,awful\n1,nice",
        *[
            f"word,score\nawful,-1\nnice,1\n{row}"
            for row in ("Total,12.5", "total,0", "Totaal,0\nMean,0")
        ],
    ],
)
def test_the_polarity_is_found(read, content):
    assert scores(read(content)) == {"awful": -1, "nice": 1}


@pytest.mark.parametrize(
    ("content", "remedy"),
    [
        ("word,sentiment,confidence\nawful,negative,.99\nnice,positive,.6", "values="),
        ("word,class,confidence\nawful,bad,.99\nnice,good,.6", "values="),
        ("negative,awful,1\npositive,nice,1", "values="),
        ("1,awful,-1\n2,nice,1", "values="),
        ("word,polarity\nawful,1\nok,2\nnice,4", "scale="),
        ("word,polarity\nawful,0\nok,2\nnice,4", "scale="),
        ("word,polarity\nawful,0\nnice,1", "scale="),
        ("word,score\n" + "".join(f"w{n},{n / 40}\n" for n in range(41)), "scale="),
        ("word,polarity,weight\nawful,bad,1\ngreat,good,1", "'bad' in column 'polarity'"),
        ("word,polarity,confidence\nawful,N,.99\ngreat,P,.8", "'N' in column 'polarity'"),
        ("sport,ball,1\nfood,pie,1", "term="),
    ],
)
def test_two_readings_are_refused(read, content, remedy):
    with pytest.raises(ValueError, match=remedy):
        LexiconSentiment(lexicons=read(content)).fit(["awful"])


def test_known_categories_are_told_from_terms_in_either_order(read):
    for content in ("joy,happy,0.9\nfear,war,0.5", "happy,joy,0.9,\nwar,fear,0.5,"):
        assert read(content).to_frame().loc["happy", "joy"] == 0.9


def test_the_remedies_work(read):
    assert scores(read("word,polarity\nawful,0\nok,2\nnice,4", scale=(0, 4)))["ok"] == 0
    assert read("sport,ball,1\nfood,pie,1", term="column2").columns == ("food", "sport")


@pytest.mark.parametrize("place", range(4))
def test_an_entry_that_looks_like_a_header_is_an_entry(read, place):
    rows = ["good,positive", "bad,negative", "nice,positive"]
    rows.insert(place, "term,neutral")
    assert scores(read("\n".join(rows))) == {"good": 1, "bad": -1, "term": 0, "nice": 1}


@pytest.mark.parametrize("word", ["total", "mean", "total disaster"])
def test_a_last_word_that_sums_up_nothing_is_a_term(read, word):
    assert scores(read(f"word,score\nnice,1\nfine,0.5\n{word},-0.5"))[word] == -0.5


LIWC = """%
02\ti
53\twish
125\taffect
126\tposemo
134\tverb
253\ttime
464\tfiller
%
like{gap}(02 134)125/464{gap}(02 134)126{gap}253
i{gap}02
would{gap}53
(i) like*{gap}126
(do not) like{gap}125
(53) like*{gap}134
kind (of){gap}464
"""


@pytest.mark.parametrize("gap", ["\t", " "])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("like", {"time": 1, "filler": 1}),
        ("I like rain", {"i": 1 / 3, "posemo": 1 / 3}),
        ("we do not like", {"affect": 1 / 4}),
        ("would like", {"wish": 1 / 2, "verb": 1 / 2}),
        ("kind kind of", {"filler": 1 / 3}),
    ],
)
def test_liwc_conditions(read, gap, text, expected):
    found = values(LexiconCategories(lexicon=read(LIWC.format(gap=gap), "liwc.dic")), text)
    assert {name: share for name, share in found.items() if share} == pytest.approx(expected)


def test_liwc_22(read):
    lexicon = read('"DicTerm","joy","work"\n"glad*","X",""\n"(i) like","X","X"\n', "liwc.dicx")
    assert lexicon.to_frame().to_dict("list") == {"joy": [1, 1], "work": [0, 1]}


def test_a_long_phrase_of_wildcards_does_not_multiply_its_readings():
    assert Lexicon([" ".join(["ha*"] * 20), "h*"]).match(
        Corpus(["haha " * 40])
    ).widths.tolist() == [20, 20]


def test_a_term_that_names_a_handle_matches_no_other():
    with pytest.raises(ValueError, match=r"'thanks @delta' names a handle"):
        Lexicon({"thanks @delta": 1})
    with pytest.warns(UserWarning, match="match nothing"):
        lexicon = Lexicon(["@delta", "delta.com", "thanks @user"])
    assert lexicon.match(Corpus(["@mum a.com", "thanks @mum"])).entries.tolist() == [2]


def test_a_term_is_spelled_as_texts_are():
    assert Lexicon(["felicita'"]).coverage(["felicità felicita'"], "it") == 1


@pytest.mark.parametrize(
    ("column", "numbers", "expected"),
    [("polarity", [1, 2, 4], [1, 4]), ("score", np.linspace(1, 5, 21), [-1, 1])],
)
def test_a_lexicon_of_format_1_keeps_its_reading(column, numbers, expected):
    state = Lexicon({f"w{n}": {column: value} for n, value in enumerate(numbers)}).__getstate__()
    del state["zero_is_neutral"]
    lexicon = restore("Lexicon", 1)
    lexicon.__setstate__(state)
    assert polarities(pickle.loads(pickle.dumps(lexicon)))[[0, -1]].tolist() == expected


@pytest.mark.parametrize("name", ["neg", "Negatief", "negativo", "negativity"])
def test_a_negative_column_is_negative_under_any_usual_name(name):
    lexicon = Lexicon({"awful": {name: 1}})
    assert LexiconSentiment(lexicons=lexicon).fit_transform(["awful"])[0, -1] == -1
