import sys

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")
settings.register_profile("long", settings.get_profile("seeded"), max_examples=1000)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


def pytest_configure(config):
    config.addinivalue_line("markers", "only_on(*platforms, reason): deselected on other systems")


def pytest_collection_modifyitems(config, items):
    """A test of another system is deselected, so that a skip always means something is missing."""
    own, foreign = [], []
    for item in items:
        applies = all(sys.platform in mark.args for mark in item.iter_markers("only_on"))
        (own if applies else foreign).append(item)
    config.hook.pytest_deselected(items=foreign)
    items[:] = own


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """A missing browser, peer or sample file must not pass for success in CI."""
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report
