import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime
from scipy.special import log_expit

from irofeat.features.semantic._cbow import _chance_to_keep, _step, _Weights, _windows


@given(st.lists(st.tuples(st.booleans(), st.integers(1, 5)), min_size=1))
def test_a_window_is_the_other_tokens_of_its_text_within_reach(tokens):
    starts, reach = np.array(tokens).T
    text_of = starts.cumsum()
    neighbours, cuts = _windows(text_of, reach)
    places = range(len(tokens))
    assert [part.tolist() for part in np.split(neighbours, cuts.offsets[1:-1])] == [
        [j for j in places if 0 < abs(i - j) <= reach[i] and text_of[i] == text_of[j]]
        for i in places
    ]


def test_a_step_follows_the_gradient_of_the_objective():
    class Recorded(_Weights):
        def move(self, words, gradients):
            self.total = getattr(self, "total", np.zeros((4, 2)))
            self.total[words] += gradients

    def objective(flat):
        contexts, targets = flat.reshape(2, 4, 2)
        means = np.array([contexts[1], (contexts[0] + contexts[0]) / 2, contexts[1]])
        hits = log_expit(np.vecdot(means, targets[[0, 1, 0]]))
        return hits.sum() + log_expit(-means @ targets[[1, 3]].T).mean(axis=1).sum()

    start = np.random.default_rng(0).normal(size=(2, 4, 2))
    weights = [Recorded(table) for table in start]
    _step(*weights, np.array([0, 1, 0]), _windows(np.zeros(3), np.ones(3, int)), np.array([1, 3]))
    expected = approx_fprime(start.ravel(), objective).reshape(2, 4, 2)
    assert_allclose([one.total for one in weights], expected, atol=1e-5)


def test_only_common_words_are_skipped():
    # Of a million tokens, a word is common from 100 on: sqrt(100 / 10,000) + 100 / 10,000.
    chances = _chance_to_keep(np.array([10_000, 100, 989_900]))
    assert_allclose(chances[:2], [0.11, 2])
