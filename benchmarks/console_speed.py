"""The time in Chromium from a click in the console to the new draft on screen.

python benchmarks/console_speed.py
"""

import shutil
import subprocess
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import generated
import harness  # noqa: F401
from clock import header, row, shown
from playwright.sync_api import sync_playwright

from pairwatch.core.model import GameStatus
from support.events import trf
from support.running import COMMAND

CLICKS = 7


def with_no_shows(event):
    """Some of the last round's losers lose by forfeit instead, and so get a Withdraw button."""
    last = [game for game in event.games if game.round == event.last_round]
    lost = [game for game in last if game.home_points != game.away_points][:CLICKS]
    games = (replace(g, status=GameStatus.FORFEIT) if g in lost else g for g in event.games)
    return replace(event, games=tuple(games))


def measure(page, size):
    with TemporaryDirectory() as folder:
        (Path(folder) / "open.trf").write_bytes(trf(with_no_shows(generated.swiss(size, 4))))
        command = [*COMMAND, "console", folder, "--no-browser"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, text=True, **pipes) as console:
            try:
                page.goto(f"{console.stdout.readline().strip()}events/open-{size}/")
                times = [click(page, draft) for draft in range(2, CLICKS + 2)]
            finally:
                console.terminate()
    row(f"{size:,}", shown(median(times)), shown(max(times)))


def click(page, draft):
    sleep(0.5)  # so that the click finds the daemon at work on a large event's wall page
    start = perf_counter()
    with page.expect_navigation():
        page.evaluate("document.querySelector('form[action$=withdraw] button').click()")
    page.evaluate("new Promise(requestAnimationFrame)")
    taken = perf_counter() - start
    assert f"draft {draft}" in page.inner_text("h2")
    return taken


if __name__ == "__main__":
    with sync_playwright() as driver:
        tab = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        header("Entrants", "Median", "Slowest")
        for entrants in (150, 1000):
            measure(tab, entrants)
