import os
from importlib.util import find_spec

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# Examples that need a download, a GPU, and a mode of SciPy that scikit-learn's checks probe.
EXCUSED_SKIPS = ("+SKIP", "needs a GPU", "SCIPY_ARRAY_API")
# The one module that imports torch at its top.
collect_ignore = [] if find_spec("torch") else ["irofeat/models/_hybrid_layers.py"]


def pytest_addoption(parser):
    parser.addoption(
        "--no-skips",
        action="store_true",
        help="fail, rather than skip, a test whose extra, pipeline or data is missing",
    )


def pytest_configure():
    os.environ["IROFEAT_PROGRESS"] = "0"


def _refuse_skip(report, config):
    is_excused = any(reason in str(report.longrepr) for reason in EXCUSED_SKIPS)
    if report.skipped and config.getoption("--no-skips") and not is_excused:
        report.outcome, report.longrepr = "failed", f"Skipped under --no-skips: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _refuse_skip((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _refuse_skip((yield), collector.config)
