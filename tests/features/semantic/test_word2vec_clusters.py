import numpy as np
import pytest
from numpy.testing import assert_array_equal
from threadpoolctl import threadpool_limits

from irofeat import Corpus, Word2VecClusters

TOPICS = {
    "en": ("rain snow hail storm fog wind", "exam test school class essay grade"),
    "nl": ("regen sneeuw hagel storm mist wind", "examen toets school klas opstel cijfer"),
    "it": ("pioggia neve grandine bufera nebbia vento", "esame prova scuola classe tema voto"),
}


@pytest.mark.parametrize("lang", TOPICS)
def test_words_that_occur_together_cluster(lang):
    rng, topics = np.random.default_rng(0), [topic.split() for topic in TOPICS[lang]]
    background = [" ".join(rng.choice(topics[row % 2], 8)) for row in range(1000)]
    model = Word2VecClusters(lang=lang, n_clusters=2, background=background, epochs=10)
    model.fit(["unrelated", "unrelated"])
    assert sorted(map(sorted, model.clusters_)) == sorted(map(sorted, topics))


def test_columns_are_binary_and_named_by_central_words():
    vectors = {"hail": [9, 4], "rain": [9, 1], "snow": [8, 0], "fog": [9, -3]}
    vectors |= {"exam": [-9, 1], "test": [-9, 0], "essay": [-9, -2]}
    model = Word2VecClusters(vectors=vectors, n_clusters=2)
    texts = ["RAIN and snow", "", "an exam, fog"]
    assert model.fit_transform(texts).toarray().tolist() == [[1, 0], [0, 0], [1, 1]]
    assert model.get_feature_names_out().tolist() == [
        "cluster:snow rain hail",
        "cluster:test exam essay",
    ]
    tokens, columns = model.locate(Corpus(texts)).nonzero()
    assert (tokens.tolist(), columns.tolist()) == ([0, 2, 4, 6], [0, 0, 1, 0])


def test_the_vocabulary_limits_the_clusters():
    vectors = dict(zip("abcdefgh", np.eye(8), strict=True))
    assert Word2VecClusters(vectors=vectors).fit(["a"]).n_features_out_ == 4
    equal = dict.fromkeys("abcdefgh", (1, 2))
    assert Word2VecClusters(vectors=equal).fit(["a"]).clusters_ == [list("abcdefgh")]
    with pytest.warns(UserWarning, match="gives no columns"):
        assert Word2VecClusters().fit_transform(["oh great", "so fun"]).shape == (2, 0)


def test_the_seed_decides_and_threads_do_not():
    rng = np.random.default_rng(0)
    texts = [" ".join(f"w{n}" for n in rng.integers(1500, size=12)) for _ in range(2000)]

    def fit(n_threads, seed):
        with threadpool_limits(n_threads):
            return Word2VecClusters(n_clusters=30, epochs=2, random_state=seed).fit(texts).clusters_

    assert_array_equal(np.concatenate(fit(1, 0)), np.concatenate(fit(4, 0)))
    assert fit(1, 0) != fit(1, 1)
