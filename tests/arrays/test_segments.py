from collections import Counter
from itertools import accumulate

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from irofeat.arrays import tally
from irofeat.corpus import Segments

GROUPS = st.lists(st.lists(st.integers(0, 3), max_size=5), max_size=6)


def flat(groups):
    return [item for group in groups for item in group]


def cut(groups):
    return Segments(np.array([len(group) for group in groups], int)), np.array(flat(groups), int)


@given(GROUPS)
def test_reductions_match_plain_loops(groups):
    segments, values = cut(groups)
    assert segments.sum(values).tolist() == [sum(group) for group in groups]
    assert segments.count(values > 1).tolist() == [sum(v > 1 for v in g) for g in groups]
    assert segments.count_distinct(values).tolist() == [len(set(group)) for group in groups]
    assert segments.max(values, -1).tolist() == [max(group, default=-1) for group in groups]
    assert segments.mean(values, values >= 0, 9).tolist() == [
        sum(group) / len(group) if group else 9 for group in groups
    ]
    table = [[group.count(value) for value in range(4)] for group in groups]
    assert segments.histogram(values, 4).tolist() == table
    assert segments.matrix(values, 4).toarray().tolist() == table
    firsts = [len(flat(groups[:i])) + g.index(2) if 2 in g else -1 for i, g in enumerate(groups)]
    assert segments.first(values == 2).tolist() == firsts


@given(GROUPS, st.sampled_from([-3, -1, 1, 2]))
def test_neighbours_stay_inside_their_segment(groups, by):
    segments, values = cut(groups)
    shifted = [g[i - by] if 0 <= i - by < len(g) else -1 for g in groups for i in range(len(g))]
    assert segments.shift(values, by, -1).tolist() == shifted
    running = flat(accumulate(int(value > 0) for value in group) for group in groups)
    assert segments.running_count(values > 0).tolist() == running


@given(GROUPS)
def test_regrouping(groups):
    segments, values = cut(groups)
    items, taken = segments.take(np.arange(len(groups))[::-1])
    assert values[items].tolist() == flat(groups[::-1])
    assert taken.sizes.tolist() == segments.sizes.tolist()[::-1]
    starts = flat([i == 0 or v == 0 for i, v in enumerate(group)] for group in groups)
    assert (segments.split(values == 0).position == 0).tolist() == starts
    assert flat(range(len(groups))[rows] for rows in segments.blocks(4)) == list(range(len(groups)))


@given(st.lists(st.integers(0, 3)))
def test_tally(items):
    values, counts = tally(np.array(items, int))
    assert list(zip(values, counts, strict=True)) == sorted(Counter(items).items())
