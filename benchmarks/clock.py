"""Wall-clock timing of calls, processes and a running daemon."""

import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import replace
from statistics import median

import harness  # noqa: F401
import psutil

from pairwatch.daemon.outputs.outbox import folder_name
from support.day import corrected
from support.events import trf
from support.running import COMMAND, daemon, eventually

PAIRWATCH = COMMAND
ENGINE = [sys.executable, "-c", "from pairwatch.cli.engine.main import main; main()"]


def seconds(work, *arguments, budget=3.0, most=7):
    """The median of several runs, or of fewer once they have used up the budget."""
    times = []
    while len(times) < most and sum(times) < budget:
        start = time.perf_counter()
        work(*arguments)
        times.append(time.perf_counter() - start)
    return median(times)


def run(command):
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def seconds_and_gigabytes(command):
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, process.memory_info().rss)
        time.sleep(0.05)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - start, peak / 1e9


@contextmanager
def watched(folder, *options):
    """Give a function that saves an export and returns the time until `pairings.json` answers."""
    folder.mkdir()

    def answer(event):
        data = trf(event)
        path = folder / "out" / folder_name(event.name, ()) / "pairings.json"
        before = path.read_bytes() if path.exists() else b""
        start = time.perf_counter()
        (folder / "open.trf").write_bytes(data)
        eventually(lambda: path.read_bytes() != before, patience=600, pause=0.003)
        return time.perf_counter() - start

    with daemon(folder, *options):
        yield answer


def daemon_seconds(folder, event, *options, saves=5):
    """The median time from a save to its pairing, in a daemon that is already running."""
    with watched(folder, *options) as answer:
        answer(event)
        times = []
        for save in range(saves):
            time.sleep(1)
            if event.games:
                event = corrected(event, -1 - save)
            else:
                event = replace(event, entrants=event.entrants[:-2])
            times.append(answer(event))
    return median(times)


def shown(time_taken):
    return f"{time_taken * 1000:.3g} ms" if time_taken < 0.1 else f"{time_taken:.3g} s"


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*cells):
    row(*cells)
    print("|" + "---|" * len(cells))
