"""Kill the daemon's work at random points, and compare what follows with an undisturbed run."""

import json
import multiprocessing
import os
import signal
import sys
from io import IOBase
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from pairwatch.adapters import registry
from pairwatch.adapters.source import Source
from pairwatch.daemon.folder import Folder
from pairwatch.daemon.rounds.commands import Command
from pairwatch.daemon.state.file_locks import only_daemon
from support.day import Day, corrected, imported
from support.events import field, trf, with_results

_FILE_OPERATIONS = {"open", "write", "flush", "fsync", "replace", "rename", "unlink", "mkdir"}


def script(root, size, rounds):
    """Play a day undisturbed. Return each step's export, or None to publish, with its outcome."""
    day, event, steps = Day(root), field(size, rounds=rounds + 1), []
    with TemporaryDirectory() as other:  # so that each forked child has its imports done
        _apply(Path(other), trf(event))
        _work(Path(other), trf(event))

    def step(data):
        _apply(root, data)
        operations, _ = _work_in_child(root, data, None)
        steps.append((data, operations, _outcome(day)))

    for _ in range(rounds):
        step(trf(event))
        if event.games:
            step(trf(event := corrected(event, len(event.games) - size // 2)))
        step(None)
        step(trf(event := imported(event, day.pairing)))
        event = with_results(event)
    return steps


def disturbed(root, steps, seed):
    """Play the same day with a kill in each step, and return how many landed during the work."""
    day, dice, landed = Day(root), Random(seed), 0
    for data, operations, expected in steps:
        _apply(root, data)
        before = (root / "open.trf").read_bytes()
        _, killed = _work_in_child(root, data, dice.randint(1, operations))
        landed += killed
        _require_whole_files(root)
        assert (root / "open.trf").read_bytes() == before
        _work(root, data)
        assert _outcome(day) == expected
        assert not list(root.glob("out/*/*.pairwatch-partial"))
    return landed


def _apply(root, data):
    if data:
        root.mkdir(exist_ok=True)
        (root / "open.trf").write_bytes(data)
        os.utime(root / "open.trf", (1_700_000_000, 1_700_000_000))


def _work_in_child(root, data, fatal):
    """Kill it at its file operation number `fatal`. Return their count, and whether it died."""
    forking = multiprocessing.get_context("fork")
    count = forking.RawValue("i")

    def note(frame, event, function):
        if event == "c_return" and function.__name__ in _FILE_OPERATIONS and _is_io(function):
            count.value += 1
            if count.value == fatal:
                os.kill(os.getpid(), signal.SIGKILL)

    child = forking.Process(target=lambda: (sys.setprofile(note), _work(root, data)))
    child.start()
    child.join()
    assert child.exitcode in (0, -signal.SIGKILL)
    return count.value, child.exitcode != 0


def _is_io(function):
    return function.__module__ in ("posix", "io", "_io") or isinstance(function.__self__, IOBase)


def _work(root, data):
    folder = Folder(root, quiet=0)
    with only_daemon(folder.root):
        if data is None:
            folder.run_command(folder.events()[0], Command.PUBLISH, {})
        list(folder.refresh())


def _outcome(day):
    return day.pairing, day.points, [(path.name, path.read_bytes()) for path in day.imports]


def _require_whole_files(root):
    assert len(list(root.glob("out/*/pairings-*"))) <= 1
    for path in root.glob("out/*/[!.]*"):
        data = path.read_bytes()
        if path.suffix == ".json":
            json.loads(data)
        elif path.suffix == ".trf":
            registry.read(Source(path.name, data))
        else:
            assert data.endswith((b"\n", b"</html>")), path
