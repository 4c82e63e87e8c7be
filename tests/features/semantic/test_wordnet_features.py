import zipfile

import nltk.data
import pytest
from registry import values

from irofeat import Corpus, Lexicon, WordNetFeatures
from irofeat.languages import profile_of
from irofeat.resources import load_wordnet

BEAN, DRINK, TREE = "07929351-n", "07929519-n", "12662772-n"


def features(lang, **parameters):
    try:
        load_wordnet(profile_of(lang).wordnet)
    except LookupError:
        pytest.skip("needs NLTK's Open Multilingual Wordnet")
    return WordNetFeatures(lang=lang, **parameters)


@pytest.mark.parametrize(
    ("lang", "text", "synsets", "domains"),
    [
        # Love is six nouns and four verbs, in seven files; coffee is four nouns, in three.
        ("en", "I loooved a coffee", (10, 4), (7, 3)),
        ("nl", "de koffie is koud", (2, 1), (1, 1)),
        ("it", "il caffè e la pizza", (4, 3), (3, 3)),
    ],
)
def test_ambiguity_by_hand(lang, text, synsets, domains):
    row = values(features(lang), text)
    for name, counts in {"synsets": synsets, "domains": domains}.items():
        mean = sum(counts) / 2
        found = [row[f"{name}_{statistic}"] for statistic in ("mean", "max", "gap")]
        assert found == [mean, max(counts), max(counts) - mean]


@pytest.mark.parametrize(
    ("lang", "text", "marked"),
    [
        ("en", "a good day, a bad night, a good coffee", "good day bad night good"),
        (
            "nl",
            "we winnen de dag, we verliezen de nacht, winnen",
            "winnen dag verliezen nacht winnen",
        ),
        (
            "it",
            "un giorno buono, una notte cattiva, un caffè buono",
            "giorno buono notte cattiva buono",
        ),
    ],
)
def test_each_pair_of_antonyms_counts_once(lang, text, marked):
    model = features(lang)
    assert model.fit_transform([text, *text.split()])[:, 0].tolist() == [2] + [0] * 9
    corpus = Corpus([text], lang)
    is_marked = model.mark(corpus)["antonym_pairs"]
    assert [t for t, m in zip(corpus.tokens()[0], is_marked, strict=True) if m] == marked.split()


@pytest.mark.parametrize(("lang", "word"), [("en", "coffee"), ("nl", "koffie"), ("it", "caffè")])
def test_given_domains(lang, word):
    listed = {BEAN: ["food", "botany"], DRINK: "food", "00001740-n": "factotum"}
    table = Lexicon({BEAN: {"food": 1, "botany": 1}, DRINK: {"food": 1, "factotum": 0}})
    for domains in (listed, table):
        row = values(features(lang, domains=domains), f"{word} pizza")
        assert [row["domains_mean"], row["domains_max"], row["domains_gap"]] == [2, 2, 0]


@pytest.mark.parametrize("satellite", ["00064787-a", "00064787-s"])
def test_satellites_are_adjectives(satellite):
    assert values(WordNetFeatures(domains={satellite: "quality"}), "good")["domains_max"] == 1


def test_the_tables_hold_all_of_wordnet():
    """The totals are those of wnstats(7WN) for WordNet 3.0."""
    wordnet = load_wordnet("eng")
    assert (len(wordnet.synsets), wordnet.senses.nnz) == (117_659, 206_941)
    assert wordnet.files.shape[1] == 45


@pytest.mark.parametrize("domains", ["wordnet_domains", {}, {"coffee": "food"}])
def test_bad_domains(domains):
    with pytest.raises((TypeError, ValueError), match="domains must be"):
        WordNetFeatures(domains=domains).fit(["coffee"])


def test_omw_is_asked_for_and_then_read_as_nltk_downloads_it(tmp_path, monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    load = load_wordnet.__wrapped__
    with pytest.raises(LookupError, match=r"python -m nltk\.downloader omw-1\.4"):
        load("nld")
    (tmp_path / "corpora").mkdir(0o700)
    archive = tmp_path / "corpora" / "omw-1.4.zip"
    lines = [f"{BEAN}\tnld:lemma\tKoffie", f"{TREE}\tnld:lemma\tkoffie", "99999999-n\tnld:lemma\tx"]
    with zipfile.ZipFile(archive, "w") as file:
        file.writestr("omw-1.4/nld/wn-data-nld.tab", "\n".join(["# header", *lines]))
    archive.chmod(0o600)
    wordnet = load("nld")
    assert dict(zip(wordnet.words, wordnet.senses.getnnz(axis=1), strict=True)) == {
        "koffie": 2,
        "x": 0,
    }
