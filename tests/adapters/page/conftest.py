"""A real Chromium. Every test that uses it also fails on a console error or a stray request."""

import shutil

import pytest

_FLAGS = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)


@pytest.fixture(scope="module")
def browser():
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    if not (program := next(found, None)):
        pytest.skip("Chromium is not on PATH, so the page is not tested in a browser")
    api = pytest.importorskip("playwright.sync_api")
    with api.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=_FLAGS.split())


@pytest.fixture
def visit(browser, tmp_path):
    """Open an address, or a page's bytes from disk. What went wrong is in `visit.faults`."""
    tabs = []

    def open_tab(page, fragment="", frozen=False, **settings):
        """In a `frozen` tab, time passes only by `tab.clock`."""
        if isinstance(page, bytes):
            (tmp_path / "index.html").write_bytes(page)
            page = (tmp_path / "index.html").as_uri()
        tab, faults = browser.new_page(**settings), open_tab.faults
        tabs.append(tab)
        tab.set_default_timeout(120_000)
        if frozen:
            tab.clock.install(time=0)
            tab.clock.pause_at(3600)
        tab.on("console", lambda message: faults.append(message.text))
        tab.on("pageerror", lambda error: faults.append(str(error)))
        tab.on("request", lambda one: one.url.startswith(page) or faults.append(one.url))
        tab.goto(page + fragment)
        return tab

    open_tab.faults = []
    yield open_tab
    for tab in tabs:
        tab.close()
    assert open_tab.faults == []
