"""From a click to the new draft on screen, and how much polling phones slow a pairing.

python benchmarks/console.py

The click withdraws a no-show from round 5 of a Swiss. The console is a process of its own, and
the phones ask its hall on loopback.
"""

import os
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event
from types import SimpleNamespace
from urllib.parse import urlsplit

import harness  # noqa: F401
import psutil
from clock import PAIRWATCH, header, row, shown
from generated import swiss
from playwright.sync_api import sync_playwright

from pairwatch.core.model import GameStatus
from support.console import Client
from support.events import trf
from support.running import eventually

CLICKS, PAIRINGS, PHONES = 5, 5, 300
POLL_SECONDS = (15, 3)  # as the page does, and five times as often
DEADLINE = time.monotonic() + 45  # after it, each figure gets only one run
# A form's navigation starts at the click, and the timer after a frame runs once that is painted.
STOPWATCH = """addEventListener("DOMContentLoaded", () =>
    requestAnimationFrame(() => setTimeout(() => (window.shownAfter = performance.now()))))"""


def runs(most):
    return (run for run in range(most) if not run or time.monotonic() < DEADLINE)


class Running:
    """A console on a Swiss whose round 4 had a no-show for each run."""

    def __init__(self, process, folder, size):
        self.address = process.stdout.readline().strip()
        parts = urlsplit(self.address)
        self.client = Client(SimpleNamespace(port=parts.port, key=parts.path.strip("/")))
        self.process, self.event = psutil.Process(process.pid), f"open-{size}"
        self._wall = folder / "out" / self.event / "index.html"
        self._drawn = None

    def rest(self):
        """Wait for the wall page, which the daemon draws after each draft."""
        eventually(lambda: self._wall.stat().st_mtime_ns != self._drawn, patience=30)
        self._drawn = self._wall.stat().st_mtime_ns
        time.sleep(0.1)

    def cpu_seconds(self):
        return sum(self.process.cpu_times()[:2])


@contextmanager
def console(size, no_shows):
    event = swiss(size, 4)
    forfeits = [
        replace(game, home_points=1.0, away_points=0.0, status=GameStatus.FORFEIT)
        for game in event.games[-no_shows:]
    ]
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "open")
        folder.mkdir()
        event = replace(event, games=(*event.games[:-no_shows], *forfeits))
        (folder / "open.trf").write_bytes(trf(event))
        own = os.environ | dict.fromkeys(("HOME", "APPDATA", "XDG_CONFIG_HOME"), scratch)
        command = [*PAIRWATCH, "console", folder, "--no-browser"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        with subprocess.Popen(command, env=own, **pipes) as process:
            try:
                running = Running(process, folder, size)
                running.rest()
                yield running
            finally:
                process.kill()


def click_seconds(running, browser):
    """The median time until the new draft is painted, and the console's CPU time in it."""
    times = []
    with closing(browser.new_page()) as page:
        page.add_init_script(STOPWATCH)
        page.goto(f"{running.address}events/{running.event}/")
        for run in runs(CLICKS):
            before = running.cpu_seconds()
            with page.expect_navigation():
                page.locator("form[action$=withdraw] button").first.click()
            shown_after = page.wait_for_function("() => window.shownAfter").json_value() / 1000
            times.append((shown_after, running.cpu_seconds() - before))
            assert f"draft {run + 2}" in page.inner_text("main h2")
            running.rest()
    return map(median, zip(*times, strict=True))


@contextmanager
def phones(port, path, period):
    """The phones take turns, so that each asks once in `period` seconds, however slow the hall."""
    stop, tags, answers = Event(), {}, []

    def ask(phone):
        with closing(HTTPConnection("127.0.0.1", port, timeout=10)) as connection:
            headers = {"Accept-Encoding": "gzip", "If-None-Match": tags.get(phone, tags.get(0, ""))}
            connection.request("GET", path, None, headers)
            answer = connection.getresponse()
            answer.read()
            tags[phone] = answer.headers["ETag"]
            return answer.status

    def take_turns():
        start = time.monotonic()
        for turn in range(PHONES * 10 // period):
            if stop.wait(start + turn * period / PHONES - time.monotonic()):
                return
            answers.append(pool.submit(ask, turn % PHONES))

    ask(0)  # the phones already have the page
    with ThreadPoolExecutor(PHONES + 1) as pool:
        pool.submit(take_turns)
        try:
            yield
        finally:
            stop.set()
    assert {answer.result() for answer in answers} in ({304}, {200, 304}, {200})


def pairing_seconds(running, form):
    fields = {field["name"]: field["value"] for field in form("input")}
    start = time.perf_counter()
    assert running.client.post(form["action"], fields, follow=False).status == 303
    return time.perf_counter() - start


def slowed_by_phones(running):
    """The median time of a pairing with no phones, and with each rate of polling, in turn."""
    hall = running.client.post("hall/on", {"address": "127.0.0.1"}).soup.find(id="hall-address")
    port, times = urlsplit(hall["href"]).port, {period: [] for period in (None, *POLL_SECONDS)}
    forms = running.client.get(f"events/{running.event}/").soup.select("form[action$=withdraw]")
    for _ in runs(PAIRINGS):
        times[None].append(pairing_seconds(running, forms.pop()))
        running.rest()
        for period in POLL_SECONDS:
            with phones(port, f"/{running.event}/", period):
                times[period].append(pairing_seconds(running, forms.pop()))
            running.rest()
    alone, *polled = map(median, times.values())
    return [shown(alone), *(f"{shown(taken)} ({taken / alone - 1:+.0%})" for taken in polled)]


if __name__ == "__main__":
    program = shutil.which("chromium") or shutil.which("google-chrome")
    flags = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
    polling = (f"With {PHONES} phones, each every {period} s" for period in POLL_SECONDS)
    header("Entrants", "Click to draft", "Console's CPU time", "Pairing alone", *polling)
    with sync_playwright() as driver:
        chromium = driver.chromium.launch(executable_path=program, args=flags)
        for entrants in (150, 1000):
            with console(entrants, CLICKS + PAIRINGS * (1 + len(POLL_SECONDS))) as started:
                clicked = map(shown, click_seconds(started, chromium))
                row(f"{entrants:,}", *clicked, *slowed_by_phones(started))
