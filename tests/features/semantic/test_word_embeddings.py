import gzip
import pickle
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from irofeat import Corpus, Language, WordEmbeddings

VECTORS = {"Rain": [1, 2], "caffè": [3, -4], "rain": [9, 9], "<user>": [5, 0], "🙄": [0, 8]}
TEXTS = ["rain RAIN caffè?", "@bob🙄", "nothing"]
EXPECTED = [[5 / 3, 0], [2.5, 4], [0, 0]]
GLOVE = "".join(f"{word} {x} {y}\n" for word, (x, y) in VECTORS.items())

# What is read of gensim's KeyedVectors, which its models hold as wv.
KEYED = SimpleNamespace(
    key_to_index={word: row for row, word in enumerate(VECTORS)},
    vectors=np.array(list(VECTORS.values()), np.float32),
)


@pytest.mark.parametrize("lang", ["en", "nl", "it"])
@pytest.mark.parametrize("vectors", [VECTORS, KEYED, SimpleNamespace(wv=KEYED)])
def test_mean_by_hand(lang, vectors):
    model = WordEmbeddings(lang=lang, vectors=vectors)
    assert_allclose(model.fit_transform(TEXTS), EXPECTED)
    assert model.locate(Corpus(["the caffè"], lang)).toarray().tolist() == [[0, 0], [3, 4]]


WRITERS = {
    "glove.txt": lambda path: path.write_text(GLOVE + ". . . 7 7\n\n", "utf-8"),
    "glove.txt.gz": lambda path: path.write_bytes(gzip.compress(GLOVE.encode())),
    "fasttext.vec": lambda path: path.write_text("5 2\n" + GLOVE.replace("\n", " \n"), "utf-8"),
}


@pytest.mark.parametrize("name", WRITERS)
def test_files_are_read_and_not_needed_again(tmp_path, name):
    WRITERS[name](path := tmp_path / name)
    assert_allclose(WordEmbeddings(vectors=path, max_words=1).fit_transform(TEXTS)[0], [1, 2])
    saved = pickle.dumps(WordEmbeddings(vectors=str(path)).fit(TEXTS))
    path.unlink()
    assert_allclose(pickle.loads(saved).transform(TEXTS), EXPECTED)


def test_a_changed_file_is_read_again(tmp_path):
    for value in (1, 22):
        (tmp_path / "v.txt").write_text(f"rain {value} 0\n")
        assert WordEmbeddings(vectors=tmp_path / "v.txt").fit_transform(["rain"])[0, 0] == value


def test_spacy_vectors(tmp_path):
    nlp = pytest.importorskip("spacy", reason="needs the 'spacy' extra").blank("nl")
    language = Language("nl", spacy=tmp_path / "full")
    nlp.to_disk(tmp_path / "empty")
    for word, vector in VECTORS.items():
        nlp.vocab.set_vector(word, np.array(vector, np.float32))
    nlp.to_disk(language.spacy)
    assert_allclose(WordEmbeddings(lang=language, vectors="spacy").fit_transform(TEXTS), EXPECTED)
    with pytest.raises(ValueError, match="lists no word vectors"):
        WordEmbeddings(lang=Language("nl", spacy=tmp_path / "empty"), vectors="spacy").fit(TEXTS)


def test_training_reaches_the_end_of_a_long_text():
    text = " ".join(f"w{n % 3000}" for n in range(12_000)) + " last word" * 20
    first, second = (
        WordEmbeddings(vector_size=4, epochs=n).fit([text]).transform(["last"]) for n in (1, 2)
    )
    assert not np.array_equal(first, second)


def test_a_background_replaces_the_training_texts():
    background = ["rain is fun", "rain is wet"]
    expected = WordEmbeddings().fit(background).transform(TEXTS)
    assert expected.any()
    assert_array_equal(WordEmbeddings(background=background).fit_transform(TEXTS), expected)


@pytest.mark.parametrize("content", ["", "word,a,b\n", "rain 1 2\nsnow 1 2 3\n", "3 2\nrain 1 2\n"])
def test_a_bad_file_is_named(tmp_path, content):
    (tmp_path / "bad.txt").write_text(content)
    with pytest.raises(ValueError, match=r"bad\.txt is not a GloVe"):
        WordEmbeddings(vectors=tmp_path / "bad.txt").fit(TEXTS)


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"vectors": "glove-twitter-25"}, "no file 'glove-twitter-25'"),
        ({"vectors": "spacy"}, "needs a pipeline"),
        ({"vectors": np.eye(2)}, "got ndarray"),
        ({"vectors": {"a": [1], "b": [1, 2]}}, "all of one length"),
        ({"vectors": {"a": [1], "b": [np.nan]}}, "'b' is not finite"),
        ({"vectors": {"new york": [1]}}, "no single words"),
        ({"vectors": VECTORS, "background": TEXTS}, "not both"),
        ({"epochs": 0}, "epochs must be"),
    ],
)
def test_bad_parameters(parameters, message):
    with pytest.raises((ValueError, TypeError, FileNotFoundError), match=message):
        WordEmbeddings(**parameters).fit(TEXTS)


def test_spacy_vectors_are_kept_by_row_and_not_by_key(tmp_path):
    nlp = pytest.importorskip("spacy").blank("en")
    nlp.vocab.vectors.resize((3, 1))
    nlp.vocab.vectors.data[:] = [[1], [2], [3]]
    for word, row in {"rare": 2, "alias": 1, "love": 1, "the": 0}.items():
        nlp.vocab.vectors.add(nlp.vocab.strings.add(word), row=row)
    nlp.to_disk(tmp_path)
    embeddings = WordEmbeddings(lang=Language("en", spacy=tmp_path), vectors="spacy", max_words=2)
    assert embeddings.fit_transform(["the", "love", "rare"]).tolist() == [[1], [2], [0]]


def test_vectors_that_cannot_match_are_refused(tmp_path):
    (tmp_path / "it.vec").write_bytes("caffè 1 2\nbello 3 4\n".encode("latin-1"))
    with pytest.raises(ValueError, match="not UTF-8"):
        WordEmbeddings(vectors=tmp_path / "it.vec").fit(["bello"])
    with pytest.raises(ValueError, match=r"none of the words.*rain_noun"):
        WordEmbeddings(vectors={"rain_NOUN": [1], "!": [2]}).fit(["rain again!"])
