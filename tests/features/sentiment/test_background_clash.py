import pickle
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from pipelines import with_spacy
from registry import sample

from irofeat import Corpus, Lexicon, SentimentClash

IMPLICIT = ["implicit_positive", "implicit_neutral", "implicit_negative"]
EXPLICIT = ["explicit_positive", "explicit_neutral", "explicit_negative"]
PAIRS = [
    ("en", "I love getting a toothache", "I love getting a puppy"),
    ("nl", "Ik hou van kiespijn krijgen", "Ik hou van een puppy krijgen"),
    ("nl", "Heerlijk om kiespijn te krijgen", "Heerlijk om een puppy te krijgen"),
    ("it", "Adoro avere il mal di denti", "Adoro ricevere un cucciolo"),
]
WORDS = Lexicon({"love": 1, "great": 1, "awful": -1, "okay": 0})
NORMS = Lexicon({"rain": {"valence": 3.5}, "dog": {"valence": 8}}, scale=(1, 9))
pytestmark = pytest.mark.filterwarnings("ignore:The lexicon .* matches")
by_background = partial(SentimentClash, method="background")


def by_last_character(texts):
    return [{"+": 1, "-": -1}.get(text[-1:], 0) for text in texts]


def background(text, signs):
    return [f"{text}, {number} {sign}" for number, sign in enumerate(signs)]


def small(**parameters):
    return by_background(lexicons=WORDS, norms=NORMS, scorer=by_last_character, **parameters)


def target(clash, text, name):
    return clash.targets([text]).set_index("target").loc[name]


@pytest.mark.parametrize("engine", [str, with_spacy])
@pytest.mark.parametrize(("code", "ironic", "sincere"), PAIRS)
def test_a_toothache_clashes_and_a_puppy_does_not(engine, code, ironic, sincere):
    for texts in ([ironic, sincere], sample(code, 240)[0]):
        clash = by_background(lang=engine(code)).fit(texts)
        distance, opposed = clash.transform([ironic, sincere]).T
        assert opposed.tolist() == [1, 0]
        assert distance[0] > distance[1] + 0.4


def test_distance_by_hand():
    clash = small(background=background("the bus", "++000-------")).fit(["x"])
    text = "great, great and okay: the bus"
    bus = target(clash, text, "bus")
    assert (bus.source, bus.n_texts) == ("background", 12)
    assert bus[IMPLICIT].tolist() == pytest.approx([2 / 12, 3 / 12, 7 / 12])
    assert bus[EXPLICIT].tolist() == pytest.approx([2 / 3, 1 / 3, 0])
    assert_allclose(clash.transform([text]), [[1 - 7 / np.sqrt(62 * 5), 1]], rtol=1e-6)
    assert clash.transform(["the bus", "great, the tram"]).tolist() == [[0, 0], [0, 0]]


def test_a_word_in_two_lexicons_counts_once_and_not_inside_its_target():
    lexicons = {"a": WORDS, "b": Lexicon({"great": 1})}
    clash = by_background(lexicons=lexicons, norms=NORMS).fit(["x"])
    assert target(clash, "great, awful rain", "rain")[EXPLICIT].tolist() == [0.5, 0, 0.5]
    assert target(clash, "great, awful rain", "awful rain")[EXPLICIT].tolist() == [1, 0, 0]


@pytest.mark.parametrize(
    ("texts", "source", "expected"),
    [
        (
            background("she walked the dogs", "-" * 10) + background("dog", "+" * 30),
            "background",
            [0, 0, 1],
        ),
        (
            background("she walked the dogs", "-" * 9) + background("dog", "+" * 27),
            "background",
            [0.75, 0, 0.25],
        ),
        (
            background("we walk. dog", "-" * 10) + background("dog", "+" * 30),
            "background",
            [0.75, 0, 0.25],
        ),
        (background("we walk", "-" * 30) + background("dog", "-" * 9), "norms", [1, 0, 0]),
        (["dog -"] * 30, "norms", [1, 0, 0]),
    ],
)
def test_backing_off(texts, source, expected):
    found = target(small(background=texts).fit(["x"]), "I love walking the dog", "walking the dog")
    assert (found.source, found[IMPLICIT].tolist()) == (source, expected)


def test_norms_become_a_distribution():
    clash = small().fit(["x"])
    assert target(clash, "I love the rain", "rain")[IMPLICIT].tolist() == [0, 0.25, 0.75]
    assert target(clash, "I love the tram", "tram").source == "unknown"


@pytest.mark.parametrize(
    ("text", "opposed"),
    [("I don't love rain", 0), ("great, no rain", 0), ("great, no dog", 1), ("awful, a dog", 1)],
)
def test_negation(text, opposed):
    assert small().fit_transform([text])[0, 1] == opposed


def test_the_default_scorer_reads_lexicons_then_norms():
    texts = [f"{start}, bus {n}" for n, start in enumerate(["great", "not great", "rain", "hm"])]
    clash = by_background(lexicons=WORDS, norms=NORMS, min_texts=4).fit(texts)
    assert target(clash, "a bus", "bus")[IMPLICIT].tolist() == [0.25, 0.25, 0.5]


PHRASES = ["the bus", "a late bus", "we took the bus", "rain", "great", "dog", ",", "+", "-"]


@given(
    st.lists(st.lists(st.sampled_from(PHRASES), max_size=4).map(" ".join), min_size=1, max_size=14)
)
def test_a_text_is_never_its_own_background(texts):
    clash = small(min_texts=2, max_texts=3)
    inside = clash.fit(texts).targets(texts[:1])
    others = [text for text in texts if text != texts[0]]
    assert inside.equals(clash.fit([*others, "unrelated"]).targets(texts[:1]))
    assert (inside.n_texts <= 3).all()


def test_the_order_of_the_background_does_not_matter():
    texts = background("the bus", "+-0" * 20)
    first, second = (small(max_texts=10).fit(t).targets(["a bus"]) for t in (texts, texts[::-1]))
    assert first.n_texts.tolist() == [10]
    assert first.equals(second)


def test_the_fit_holds_no_words():
    saved = pickle.dumps(by_background().fit(background("the zeppelin", "+" * 20)))
    assert b"zeppelin" not in saved
    assert target(pickle.loads(saved), "a zeppelin", "zeppelin").n_texts == 20


def found(lang, pattern, text, **parameters):
    clash = by_background(lang=lang, patterns=pattern, **parameters).fit([text])
    return clash.targets([text]).target.tolist()


@pytest.mark.parametrize(
    ("code", "text", "groups", "phrases"),
    [
        (
            "en",
            "She bought a new car and it exploded",
            ["new car", "car"],
            ["bought a new car", "exploded"],
        ),
        (
            "nl",
            "Ik ga een nieuwe auto kopen",
            ["nieuwe auto", "auto"],
            ["ga een nieuwe auto", "nieuwe auto kopen"],
        ),
        ("it", "Ho comprato una casa nuova", ["casa nuova", "casa"], ["comprato una casa nuova"]),
    ],
)
def test_tag_patterns(code, text, groups, phrases):
    assert found(code, ["noun_group"], text) == groups
    assert found(code, ["verb_phrase"], text) == phrases


SENTENCES = {
    "en": "The old man often buys red apples in Paris.",
    "nl": "De oude man koopt in Parijs vaak rode appels.",
    "it": "A Parigi il vecchio professore compra spesso mele rosse.",
}


@pytest.mark.parametrize(
    ("code", "pattern", "expected"),
    [
        ("en", "noun_group", ["old man", "red apples", "Paris"]),
        ("en", "named_entity", ["Paris"]),
        ("en", "svo", ["man buys apples"]),
        ("en", "verb_pattern", ["man often buys apples in Paris"]),
        ("en", "verb_phrase", ["man often buys apples in"]),
        ("nl", "noun_group", ["oude man", "Parijs", "rode appels"]),
        ("nl", "named_entity", ["Parijs"]),
        ("nl", "svo", ["man koopt appels"]),
        ("nl", "verb_pattern", ["man koopt in Parijs vaak appels"]),
        ("nl", "verb_phrase", ["man koopt Parijs vaak appels"]),
        ("it", "noun_group", ["Parigi", "vecchio professore", "mele rosse"]),
        ("it", "named_entity", ["Parigi"]),
        ("it", "svo", ["professore compra mele"]),
        ("it", "verb_pattern", ["A Parigi professore compra spesso mele"]),
        ("it", "verb_phrase", ["Parigi professore compra spesso mele"]),
    ],
)
def test_the_five_patterns(code, pattern, expected):
    assert found(with_spacy(code), [pattern], SENTENCES[code]) == expected


def test_svo_needs_that_order():
    assert found(with_spacy("nl"), ["svo"], "Vandaag koopt de man appels.") == []


def test_most_specific():
    text = "She bought a new car. The rain"
    assert found("en", None, text, most_specific=True) == ["bought a new car", "rain"]


def test_spacy_rows_are_independent():
    texts = [*sample()[0][:12], "", "😂"]
    clash = by_background(lang=with_spacy("en"), min_texts=2, most_specific=True).fit(texts)
    assert_array_equal(np.vstack([clash.transform([t]) for t in texts]), clash.transform(texts))
    assert clash.targets([]).columns.equals(clash.targets(texts).columns)


def test_mark_shows_the_target_and_the_explicit_words():
    corpus = Corpus(["Today I love the rain so much", "I love my dog"])
    words = np.concatenate(corpus.tokens())
    for marked in small().fit(corpus).mark(corpus).values():
        assert words[marked].tolist() == ["love", "rain"]


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"patterns": ["svo"]}, r"need spaCy.*Language\('en', spacy="),
        ({"patterns": ["nouns"]}, "'noun_group'.*got 'nouns'"),
        ({"background": []}, "background is empty"),
        ({"max_texts": 5}, "max_texts.*at least 10"),
        ({"scorer": "vader"}, "scorer must be a function"),
        ({"scorer": lambda texts: [1]}, "one finite number for each of the 2 texts"),
        ({"scorer": lambda texts: [1, np.nan]}, "one finite number"),
        ({"scorer": lambda texts: ["good", "bad"]}, "one finite number"),
    ],
)
def test_bad_parameters(parameters, message):
    with pytest.raises((TypeError, ValueError), match=message):
        by_background(**parameters).fit(["oh great", "so fun"])
