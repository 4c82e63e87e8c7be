import pickle

import pandas as pd
import pytest
from sklearn.base import clone

from irofeat import Corpus, Language, LiX, clear_caches
from irofeat.arrays import take_strings
from irofeat.corpus import Pos, Tense, _corpus
from irofeat.inputs import read_context


def test_memo_is_keyed_by_content_and_language():
    texts = ["oh great", "fine day"]
    corpus = Corpus.of(texts)
    assert Corpus.of(pd.Series(texts)) is corpus
    assert Corpus.of(texts, "nl") is not corpus
    texts[0] = "changed"
    assert Corpus.of(texts).texts[0] == "changed"
    clear_caches()
    assert Corpus.of(["oh great", "fine day"]) is not corpus


def test_memo_levels_off():
    lix = LiX().fit(["a"])
    held = []
    for batch in range(200):
        lix.transform([f"unseen{batch:03}x{row:02}" for row in range(20)])
        held.append(_corpus._RECENT.n_bytes)
    assert held[20] == held[-1] > 0


def test_corpus_is_shared_read_only_and_pickled_without_layers():
    corpus = Corpus(["a &amp;lt; b"] * 1000)
    before = pickle.dumps(corpus)
    with pytest.raises(ValueError, match="read-only"):
        corpus.pos[0] = 1
    assert pickle.dumps(corpus) == before
    assert pickle.loads(before).texts == corpus.texts
    assert clone(corpus) is corpus
    assert repr(corpus) == "<Corpus of 1,000 texts, Language('en')>"


@pytest.mark.parametrize(
    ("lang", "text", "tags", "lemmas"),
    [
        (
            "en",
            "I love the cancelled trains in Paris 😂",
            "PRON VERB DET ADJ NOUN ADP PROPN SYM",
            "i love the cancel train in paris 😂",
        ),
        ("en", "Love is sooo niiice", "NOUN AUX ADV ADJ", "love be so nice"),
        (
            "nl",
            "Ik zag de grote huizen !",
            "PRON VERB DET ADJ NOUN PUNCT",
            "ik zien de groot huis !",
        ),
        (
            "it",
            "Noi amiamo le giornate belle",
            "PRON VERB DET NOUN ADJ",
            "noi amare le giornata bello",
        ),
    ],
)
def test_default_engine(lang, text, tags, lemmas):
    corpus = Corpus([text], lang)
    assert [Pos.NAMES[tag] for tag in corpus.pos] == tags.split()
    assert [corpus.lemmas.table[index] for index in corpus.lemmas.ids] == lemmas.split()


@pytest.mark.parametrize(
    ("lang", "forms", "lemmas"),
    [
        ("en", "toothaches boxes saw bigger texas", "toothache box see big texas"),
        ("nl", "fijne dikke werkte leefde gestopt huizen", "fijn dik werken leven stoppen huis"),
        ("it", "odiavo detto buon amiche bellissima", "odiare dire buono amica bello"),
    ],
)
def test_lemmas(lang, forms, lemmas):
    assert take_strings(*Corpus([forms], lang).lemmas) == lemmas.split()


@pytest.mark.parametrize(
    ("lang", "text"), [("en", "he has gone"), ("nl", "ik heb hard gewerkt"), ("it", "ho visto")]
)
def test_a_perfect_is_only_past(lang, text):
    assert [tense for tense in Corpus([text], lang).tense if tense] == [Tense.PAST]


def test_context_forms():
    cells = ["one", ["a", None, "b"], None, ""]
    assert read_context(pd.DataFrame({"text": "x", "Context": cells})) == [
        ("one",),
        ("a", "", "b"),
        (),
        (),
    ]
    with pytest.raises(TypeError, match="Row 0, turn 1, is of type int"):
        read_context([{"text": "x", "context": ["a", 1]}])


def test_language_is_a_checked_value():
    assert Language("EN", irony_tags=["Not"]) == Language("en", irony_tags=("#not",))
    with pytest.raises(TypeError, match="irony_tags must be a list"):
        Language("en", irony_tags="#not")
    with pytest.raises(TypeError, match="lang must be"):
        LiX(lang=None).fit(["a"])
