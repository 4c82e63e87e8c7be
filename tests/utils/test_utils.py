from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy import sparse

from irofeat import set_progress
from irofeat.arrays import _sparse
from irofeat.utils import BoundedCache, _progress, import_extra
from irofeat.utils._threads import available_threads


def test_cache_drops_the_least_recently_used():
    cache = BoundedCache(max_bytes=10)
    cache.put("a", 1, 4)
    cache.put("b", 2, 4)
    cache.get("a")
    cache.put("c", 3, 4)
    cache.put("too large", 4, 11)
    assert [cache.get(key) for key in ("a", "b", "c", "too large")] == [1, None, 3, None]


def test_threads_give_way_to_the_callers_parallelism(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    assert available_threads() == 3
    with ThreadPoolExecutor() as pool:
        assert pool.submit(available_threads).result() == 1


@pytest.mark.parametrize(
    ("enabled", "delay", "shown"), [(1, 0, True), (1, 60, False), (0, 0, False)]
)
def test_progress_shows_only_when_slow_and_enabled(enabled, delay, shown, monkeypatch, capsys):
    monkeypatch.setenv("IROFEAT_PROGRESS", "0")
    monkeypatch.setattr(_progress, "_DELAY_SECONDS", delay)
    set_progress(enabled)
    assert list(_progress.progress([1, 2], "Working")) == [1, 2]
    assert ("Working" in capsys.readouterr().err) is shown


def test_stacking_in_strips_equals_scipy(monkeypatch):
    monkeypatch.setattr(_sparse, "_STRIP_ROWS", 3)
    tables = list(np.random.default_rng(0).integers(0, 2, (4, 10, 3)).astype(np.float32))
    blocks = [sparse.csr_matrix(tables[0]), tables[1], tables[2], sparse.csr_matrix(tables[3])]
    assert np.array_equal(_sparse.stack_columns(blocks).toarray(), np.hstack(tables))


def test_a_missing_extra_is_named():
    with pytest.raises(ImportError, match=r'pip install ".\[plot\]"'):
        import_extra("no_such_module", "plot")
