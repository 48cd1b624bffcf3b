import shutil
from contextlib import closing

import pytest

from pairwatch.console.server import Console
from pairwatch.console.session import Session
from support.console import Client


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """New folders and the list of recent ones go here, not among those of whoever tests."""
    folder = tmp_path_factory.mktemp("home")
    for name in ("HOME", "USERPROFILE", "APPDATA", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(folder))
    return folder


@pytest.fixture
def console():
    """A running console with no folder open."""
    with closing(Console(Session())) as running:
        yield running


@pytest.fixture
def open_folder(console, tmp_path):
    """Make a folder of these files, by name and text, and open it in the console."""

    def make(files):
        root = tmp_path / "Club"
        root.mkdir(exist_ok=True)
        for name, text in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        console.session.open(root)
        return root

    return make


@pytest.fixture
def client(console):
    return Client(console)


@pytest.fixture(scope="module")
def browser():
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    if not (program := next(found, None)):
        pytest.skip("Chromium is not on PATH, so the console is not tested in a browser")
    flags = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
    with pytest.importorskip("playwright.sync_api").sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def page(browser, console):
    """A blank Chromium tab. A script error, a policy breach or a stray request fails the test."""
    faults = []
    context = browser.new_context(base_url=console.address)
    context.set_default_timeout(120_000)
    context.on("weberror", lambda error: faults.append(str(error.error)))
    context.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
    context.on(
        "request", lambda sent: sent.url.startswith("http://127.0.0.1:") or faults.append(sent.url)
    )
    yield context.new_page()
    context.close()
    assert not faults
