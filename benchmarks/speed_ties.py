"""Time a cup of best-of-five ties with set scores, at its usual size and at sixteen times that.

python benchmarks/speed_ties.py
"""

import tempfile
import time
from pathlib import Path
from random import Random

import harness  # noqa: F401
from clock import PAIRWATCH, header, row, run, seconds, shown

from pairwatch import api
from support.running import daemon, eventually

SETTINGS = "system: standard\ngames_per_tie: {default: 5, final: 7}\n"


def results(size, seed):
    """Round 1 as its sheet comes back: a tie's sets on its first row, and four rows blank."""
    dice, lines = Random(seed), ["round,home,away,result"]
    for high in range(1, size // 2 + 1):
        pair = dice.sample([f"P{high}", f"P{size + 1 - high}"], 2)
        sets = " ".join(f"11-{dice.randrange(10)}" for _ in range(3))
        lines += [f"1,{pair[leg % 2]},{pair[1 - leg % 2]},{sets * (not leg)}" for leg in range(5)]
    return "\n".join(lines)


def in_daemon(folder, size):
    with daemon(folder):
        path = eventually(lambda: next(folder.glob("out/*/pairings.json"), None))
        time.sleep(2)
        before, start = path.read_bytes(), time.perf_counter()
        (folder / "results.csv").write_text(results(size, 1))
        eventually(lambda: path.read_bytes() != before, pause=0.003)
        return time.perf_counter() - start


def measure(folder, size):
    files = folder / "entries.csv", folder / "results.csv"
    files[0].write_text("name,seed\n" + "".join(f"P{n},{n}\n" for n in range(1, size + 1)))
    files[1].write_text(results(size, 0))
    (folder / "pairwatch.yaml").write_text(SETTINGS)
    library = seconds(lambda: api.load(*files).pair(), budget=2)
    command = seconds(run, [*PAIRWATCH, "pair", folder, "--to", "json"], budget=1.5)
    row(f"{size:,}", *map(shown, (library, command, in_daemon(folder, size))))


if __name__ == "__main__":
    header("Entrants, round 2", "Library", "Command", "Daemon")
    for size in (64, 1024):
        with tempfile.TemporaryDirectory() as name:
            measure(Path(name), size)
