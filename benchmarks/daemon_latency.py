"""Time a real daemon process, from a saved export to its pairing file."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from support.events import field, output, played, trf
from support.running import daemon, eventually


def latencies(size, rounds=8):
    event = field(size, rounds=rounds + 1)
    with tempfile.TemporaryDirectory() as name, daemon(name):
        folder = Path(name)
        time.sleep(2)
        for number in range(2, rounds + 2):
            event = played(event, 1)
            data = trf(event)
            start = time.perf_counter()
            (folder / "open.trf").write_bytes(data)
            eventually(lambda n=number: output(folder, "pairings.json")["round"] == n)
            yield time.perf_counter() - start
            time.sleep(1)


if __name__ == "__main__":
    for size in (150, 1000):
        seconds = list(latencies(size))
        print(
            f"{size} players: median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s"
        )
