"""Each feature through the library, the command line, the engine and a running daemon."""

from dataclasses import replace

import numpy as np
from clock import (
    ENGINE,
    PAIRWATCH,
    daemon_seconds,
    header,
    row,
    seconds,
    seconds_and_gigabytes,
    shown,
)
from clock import run as call
from generated import swiss

from pairwatch.adapters.registry import FORMATS
from pairwatch.api import Options, Report, Source, pair, read, standings, write
from support.events import trf

SIZES = (20, 150, 1000)
METHODS = ("llsm", "em", "bayes", "official")


def _fields(size):
    yield "round 1", swiss(size, 0)
    yield "round 2, no ratings", swiss(size, 1, rated=False)
    yield "round 9, odd field", swiss(size - 1 + size % 2, 8)


def _saved(folder, event):
    path = folder / "event.trf"
    path.write_bytes(trf(event))
    return path


def run(folder):
    header("Work", "Entrants", "Library", "Command", "Engine", "Daemon")
    row("`--help`", "", "", shown(seconds(call, [*PAIRWATCH, "--help"])), "", "")
    for size in SIZES:
        for stage, event in _fields(size):
            _pairing(folder, f"`swiss`, {stage}", size, event, "swiss")
        _pairing(folder, "`ladder`, round 5", size, swiss(size, 4), "ladder")
        _pairing(folder, "`dutch`, round 5", size, swiss(size, 4), "dutch")
        _pairing(folder, "`knockout`, round 1", size, swiss(size, 0), "knockout")
        event = swiss(size, 9)
        path = _saved(folder, event)
        for method in METHODS:
            command = [*PAIRWATCH, "standings", path, "--method", method, "--to", "json"]
            library = seconds(standings, event, Options(method=method), budget=1)
            row(f"`{method}` standings", size, shown(library), _command(command), "", "")
        library = seconds(
            lambda data: write(Report(read(Source("", data)).event), "csv"), trf(event)
        )
        command = [*PAIRWATCH, "convert", path, "--to", "csv"]
        row("`convert`, TRF to CSV", size, shown(library), _command(command), "", "")
        command = [*PAIRWATCH, "report", path, "-o", folder / "page.html"]
        row("`report`", size, "", _command(command), "", "")
    print()
    header("First round of a knockout, library", "Time")
    for title, event, options in _knockouts():
        row(title, shown(seconds(pair, event, options)))


def _command(command):
    return shown(seconds(call, command, budget=1.5))


def _pairing(folder, work, size, event, system):
    path = _saved(folder, event)
    (folder / "pairwatch.yaml").write_text(f"system: {system}")
    library = seconds(pair, event, Options(system=system), budget=1)
    command = _command([*PAIRWATCH, "pair", path, "--to", "json"])
    engine = _command([*ENGINE, path, "-p"])
    place = folder / f"watched-{len(list(folder.iterdir()))}"
    daemon = daemon_seconds(place, event, "--system", system, saves=3)
    (folder / "pairwatch.yaml").unlink()
    row(work, size, shown(library), command, engine, shown(daemon))


def _knockouts():
    def field(size, correlated=False):
        random = np.random.default_rng(size)
        mean, variance = random.normal(0, 0.5, size), 0.01 ** random.random(size)
        event = swiss(size, 0)
        priors = zip(event.entrants, mean, variance, strict=True)
        entrants = tuple(replace(one, mu=mu, variance=spread) for one, mu, spread in priors)
        factors = random.normal(0, 0.2, (size, 4))
        covariance = (
            tuple(map(tuple, np.diag(variance) + factors @ factors.T)) if correlated else ()
        )
        return replace(event, entrants=entrants, chess=False).with_priors(covariance=covariance)

    knockout = Options(system="knockout")
    pair(field(5, correlated=True), knockout)  # imports are not timed
    for size in (128, 1024):
        yield f"{size:,} entrants", field(size), knockout
        yield f"{size:,}, best of 7", field(size), replace(knockout, games_per_tie=7)
        yield f"{size:,}, correlated", field(size, correlated=True), knockout


def growth(folder):
    """Reading, writing and standings at their usual size, and at ten times that."""
    header("Work, 9 rounds", "1,000 entrants", "9,999", "Ratio")
    events = swiss(1000, 9), swiss(9999, 9)

    def report(work, action, small, large):
        times = [seconds(action, one, budget=1.5) for one in (small, large)]
        row(work, *map(shown, times), f"{times[1] / times[0]:.0f}")

    for name in (name for name, entry in FORMATS.items() if entry.reads and entry.writes):
        report(f"Write `{name}`", lambda event, name=name: write(Report(event), name), *events)
        files = (write(Report(event), name).data for event in events)
        report(f"Read `{name}`", lambda data: read(Source("", data)), *files)
    for method in METHODS:
        options = Options(method=method)
        report(f"`{method}` standings", lambda event, o=options: standings(event, o), *events)


def largest(folder):
    header("Command, 9,999 entrants", "Time", "Memory")

    def report(work, event, *arguments):
        command = [*PAIRWATCH, arguments[0], _saved(folder, event), *arguments[1:], "--to", "json"]
        taken, gigabytes = seconds_and_gigabytes(command)
        row(work, shown(taken), f"{gigabytes:.1f} GB")

    for stage, event in _fields(9999):
        report(f"`swiss`, {stage}", event, "pair")
    late = swiss(9999, 8)
    taken, gigabytes = seconds_and_gigabytes([*ENGINE, "--fast", _saved(folder, late), "-p"])
    row("`swiss`, round 9, as an engine", shown(taken), f"{gigabytes:.1f} GB")
    row("`swiss`, round 9, in the daemon", shown(daemon_seconds(folder / "in", late, saves=1)), "")
    report("`ladder`, round 5", swiss(9999, 4), "pair", "--system", "ladder")
    report("`knockout`, round 1", swiss(9999, 0), "pair", "--system", "knockout")
    for method in METHODS:
        report(f"`{method}` standings", swiss(9999, 9), "standings", "--method", method)
