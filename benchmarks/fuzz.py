"""Fuzz one parser, guided by coverage. Needs `pip install atheris`, and Linux or macOS.

    python benchmarks/fuzz.py trf 600

A finding is an exception other than a named error, or an input that is slow. The run carries on
past each, and keeps the shortest input for each place. `--replay` tries those inputs again.
"""

import argparse
import os
import pkgutil
import random
import re
import resource
import signal
import subprocess
import sys
import tempfile
import time
import traceback
import warnings
from collections import deque
from hashlib import sha1
from importlib import import_module
from pathlib import Path

SLOW = 3.0  # CPU seconds for one input, so that a busy machine makes no findings


class Slow(BaseException):
    """No `except Exception` in a reader can swallow this."""


class Accepted:
    """The inputs that the parser took. libFuzzer favours refused ones, which stop early."""

    def __init__(self):
        self.first, self.latest, self.count = [], deque(maxlen=200), 0
        self.mutating = False

    def add(self, data):
        (self.latest if self.mutating else self.first).append(data)
        self.count += 1
        if self.count % 100 == 0:
            print("100 more accepted", file=sys.stderr, flush=True)

    def or_else(self, data, dice):
        """An input to change next. Changing the latest ones piles up oddities."""
        self.mutating = True
        pool = dice.choice((self.first, self.latest, ()))
        return min(dice.choices(pool, k=2), key=len) if pool else data


def attempt(parser, data, on_read=lambda _: None, thorough=False):
    """The fault that an input causes, if any."""
    from fuzzing.targets import exercise

    try:
        signal.setitimer(signal.ITIMER_PROF, SLOW, SLOW)
        exercise(parser, data, on_read, thorough)
    except (Exception, Slow) as fault:
        return fault
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return None


def interrupt(*_):
    raise Slow(f"over {SLOW} s")


def place_of(fault):
    """The last line of the product that a fault passed through."""
    while fault.__cause__:
        fault = fault.__cause__
    frames = traceback.extract_tb(fault.__traceback__)
    own = [one for one in frames if re.search(r"/(adapters|daemon|core|fuzzing)/", one.filename)]
    own = [one for one in own if "site-packages" not in one.filename] or frames
    path = Path(own[-1].filename)
    return f"{type(fault).__name__}-{path.parent.name}-{path.stem}-{own[-1].lineno}"


def keep(fault, data, findings):
    path = findings / place_of(fault)
    if not path.exists() or len(data) < path.stat().st_size:
        path.write_bytes(data)
        path.with_suffix(".log").write_text("".join(traceback.format_exception(fault)), "utf-8")


def instrument(atheris, package):
    """Trace the parser's own package and what all readers share, but not the mathematics."""
    root, names = Path(__file__).parents[1], ["pairwatch.job.controls.apply"]
    for folder in (package, "adapters/common", "adapters/common/brackets", "adapters/merge"):
        prefix = f"pairwatch.{folder.replace('/', '.')}."
        names += (module.name for module in pkgutil.iter_modules([str(root / folder)], prefix))
    with atheris.instrument_imports(include=names):
        for name in names:
            import_module(name)


def work(parser, seconds, folder, package):
    """The process that libFuzzer takes over. It does not return."""
    import atheris

    instrument(atheris, package)
    from fuzzing.mutators import Mutator
    from fuzzing.seeds import LONGEST, dictionary

    words = dictionary(parser)
    escaped = (
        "".join(f"\\x{byte:02x}" for byte in word.encode(errors="replace")) for word in words
    )
    (folder / "dictionary").write_text("".join(f'"{word}"\n' for word in escaped))

    def raw(data):
        return atheris.Mutate(data, min(len(data) + 200, LONGEST))

    accepted = Accepted()

    def mutate(data, most, seed):
        dice = random.Random(seed)
        return Mutator(dice, words, raw).mutate(accepted.or_else(data, dice))[:most]

    def test(data):
        if fault := attempt(parser, data, accepted.add):
            keep(fault, data, folder / "findings")

    options = {
        "max_total_time": seconds,
        "max_len": LONGEST,
        "dict": folder / "dictionary",
        "artifact_prefix": f"{folder}/findings/",
        "timeout": 120,  # by the clock, for a hang inside a library
        "report_slow_units": 120,
        "mutate_depth": 3,  # few files survive more changes at once
        "entropic_scale_per_exec_time": 1,  # more tries for quick inputs
        "print_final_stats": 1,
    }
    flags = [f"-{name}={value}" for name, value in options.items()]
    atheris.Setup([sys.argv[0], *flags, str(folder / "corpus")], test, custom_mutator=mutate)
    atheris.Fuzz()


def run(parser, seconds, folder):
    """Start the worker, and again whenever an input kills it."""
    from fuzzing.seeds import home_of, seeds
    from fuzzing.targets import ROOT

    if not any((folder / "corpus").iterdir()):
        for data in seeds(parser):
            (folder / "corpus" / sha1(data).hexdigest()).write_bytes(data)
    home = home_of(parser).resolve()
    package = home.relative_to(ROOT).as_posix() if home.is_dir() else "adapters/formats/table"
    log, end = folder / "libfuzzer.log", time.monotonic() + seconds
    with log.open("wb") as out:
        while (left := round(end - time.monotonic())) > 0:
            command = [sys.executable, __file__, parser, str(left), "--folder", str(folder.parent)]
            before = set((folder / "findings").iterdir())
            code = subprocess.run([*command, "--worker", package], stderr=out).returncode
            if code and before == set((folder / "findings").iterdir()):
                sys.exit(f"The worker failed. See {log}.")
    text = log.read_text(errors="replace")
    executions = sum(map(int, re.findall(r"number_of_executed_units: (\d+)", text)))
    edges = [int(count) for count in re.findall(r"(?:INITED|DONE) +cov: (\d+)", text)] or [0]
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    found = inputs_in(folder)
    print(
        f"{parser}: {seconds} s, {usage.ru_utime + usage.ru_stime:.0f} s of CPU, "
        f"{executions} executions, about {100 * text.count('100 more accepted')} accepted, "
        f"{edges[0]} edges at first and {edges[-1]} at last, "
        f"{len(found)} findings",
        *found,
        sep="\n  ",
    )
    return len(found)


def inputs_in(folder):
    return sorted(path for path in (folder / "findings").iterdir() if path.suffix != ".log")


def replay(parser, folder):
    """Try each finding again, and forget those that are mended."""
    for path in inputs_in(folder):
        data = path.read_bytes()
        if fault := attempt(parser, data) or attempt(parser, data, thorough=True):
            print(f"{path}: {place_of(fault)}: {str(fault)[:200]}")
        else:
            path.unlink()
            path.with_suffix(".log").unlink(missing_ok=True)
    return len(inputs_in(folder))


def main():
    options = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    options.add_argument("parser", help="a format that is read, rankings or settings")
    options.add_argument("seconds", type=int, nargs="?", default=600)
    options.add_argument(
        "--folder", type=Path, default=Path(tempfile.gettempdir(), "pairwatch-fuzz")
    )
    options.add_argument("--replay", action="store_true")
    options.add_argument("--worker", help=argparse.SUPPRESS)
    given = options.parse_args()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    warnings.simplefilter("error", RuntimeWarning)  # NumPy's word for an overflow or a NaN
    signal.signal(signal.SIGPROF, interrupt)
    folder = given.folder / given.parser
    if given.worker:
        work(given.parser, given.seconds, folder, given.worker)
    from fuzzing.targets import PARSERS

    if given.parser not in PARSERS:
        options.error(f"choose from {', '.join(PARSERS)}")
    for name in ("corpus", "findings"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    if given.replay:
        return replay(given.parser, folder)
    return run(given.parser, given.seconds, folder)


if __name__ == "__main__":
    sys.exit(min(main(), 1))
