import json
import struct
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from irofeat import WordEmbeddings
from irofeat.features.semantic import _binary_vectors
from irofeat.features.semantic._vector_files import read_vectors

FOLDER = Path(__file__).with_name("vector_files")
READ_BY_GENSIM = json.loads((FOLDER / "expected.json").read_text())


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("vectors") / "vectors.bin"


@pytest.mark.parametrize("name", READ_BY_GENSIM)
@pytest.mark.parametrize("max_words", [2, 100])
def test_a_file_that_gensim_wrote_has_the_values_that_gensim_reads(name, max_words, monkeypatch):
    monkeypatch.setattr(_binary_vectors, "_BLOCK", 21)
    words = list(READ_BY_GENSIM[name])
    expected = np.array(list(READ_BY_GENSIM[name].values()))
    expected[max_words:] = 0
    embeddings = WordEmbeddings(vectors=FOLDER / name, max_words=max_words)
    assert_allclose(embeddings.fit_transform(words), expected, atol=1e-7)


@given(
    st.dictionaries(
        st.text(st.characters(codec="utf-8", exclude_characters=" \n"), min_size=1),
        st.tuples(*[st.floats(width=32, allow_nan=False)] * 2),
        min_size=1,
    ),
    st.sampled_from([b"", b"\n"]),
)
def test_word2vec_binary_round_trip(scratch, vectors, end):
    entries = (b"%b %b%b" % (w.encode(), struct.pack("<2f", *v), end) for w, v in vectors.items())
    scratch.write_bytes(b"%d 2\n" % len(vectors) + b"".join(entries))
    rows, table = read_vectors(scratch, 1000)
    assert {word: tuple(table[row]) for word, row in rows.items()} == vectors


@given(st.sampled_from(["word2vec.bin", "fasttext.bin"]), st.floats(0, 0.85))
def test_a_file_that_is_cut_short_is_refused(scratch, name, share):
    content = (FOLDER / name).read_bytes()
    scratch.write_bytes(content[: int(share * len(content))])
    with pytest.raises(ValueError, match=r"vectors\.bin is not a GloVe"):
        read_vectors(scratch, 1000)


def test_a_fasttext_classifier_is_refused(scratch):
    content = bytearray((FOLDER / "fasttext.bin").read_bytes())
    struct.pack_into("<i", content, 72, 2)
    scratch.write_bytes(content)
    with pytest.raises(ValueError, match="fastText classifier"):
        read_vectors(scratch, 1000)
