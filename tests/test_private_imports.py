import runpy
from pathlib import Path

import pytest

violations = runpy.run_path(Path(__file__).parents[1] / ".ci/private_imports.py")["violations"]


@pytest.mark.parametrize(
    ("source", "package", "is_refused"),
    [
        ("from irofeat.corpus import Corpus", "irofeat.features", False),
        ("from irofeat.features._base import Matrix", "irofeat.features.lexical", False),
        ("from irofeat.corpus._corpus import Corpus", "irofeat.features", True),
        ("from irofeat.corpus import _corpus", "irofeat.features", True),
        ("def f():\n    import irofeat.corpus._corpus", "benchmarks", True),
        ("from ..lexical._lix import LiX", "irofeat.features.sentiment", True),
        ("from irofeat.corpus._corpus import _RECENT", "irofeat.corpus", True),
    ],
)
def test_only_a_packages_own_modules_see_its_private_ones(source, package, is_refused):
    assert bool(list(violations(source, package.split(".")))) is is_refused
