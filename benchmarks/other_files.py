"""Time and memory of `watch --once` on an event that lies among other files.

python benchmarks/other_files.py
"""

import random
import resource
import subprocess
import tempfile
import time
from pathlib import Path

import harness  # noqa: F401
import psutil
from clock import PAIRWATCH, header, row, shown

from support.shared import copy_example

FILES = 5000
RANDOM = random.Random(0)


def photo(number):
    return f"IMG_{number}.jpg", b"\xff\xd8\xff\xe0" + RANDOM.randbytes(2000)


def document(number):
    return f"letter {number}.{('pdf', 'docx', 'dat')[number % 3]}", RANDOM.randbytes(2000)


def note(number):
    lines = (f"Item {item}: we agreed to buy {number} clocks, and boards.\n" for item in range(12))
    return f"minutes {number}.txt", "".join(lines).encode()


def table(number):
    rows = (f"2026-01-{day:02},tea {number},{RANDOM.random():.2f}\n" for day in range(1, 21))
    return f"accounts {number}.csv", ("date,item,amount\n" + "".join(rows)).encode()


def table_of_names(number):
    rows = (f"Payer{RANDOM.randrange(10**6)},tea,{RANDOM.random():.2f}\n" for _ in range(20))
    return f"payments {number}.csv", ("name,item,amount\n" + "".join(rows)).encode()


def mixed(number):
    return (photo, document, note, table)[number % 4](number)


def nested(number):
    name, data = mixed(number)
    return f"archive/{number % 10}/{number % 100}/{number % 1000}/{name}", data


def files(kind):
    def add(folder):
        for name, data in map(kind, range(FILES)):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)

    return add


def videos(folder):
    """Half have an ending that says nothing, so that only their content shows what they are."""
    for number, size in enumerate([40_000_000] * 25 + [60_000_000]):
        with (folder / f"game {number}.{('mkv', 'rec')[number % 2]}").open("wb") as video:
            video.write(RANDOM.randbytes(1_000_000))
            video.truncate(size)


def measure(label, add):
    with tempfile.TemporaryDirectory() as name:
        folder = copy_example("club-swiss", Path(name) / "club")
        add(folder)
        before, start, peak = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter(), 0
        process = psutil.Popen([*PAIRWATCH, "watch", folder, "--once"], stderr=subprocess.DEVNULL)
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.01)
        wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
        assert process.returncode == 0 and (folder / "out/club/pairings.json").exists()
        cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
        lines = len((folder / "out/club/status.txt").read_bytes().splitlines())
        row(label, shown(wall), shown(cpu), f"{peak / 1e6:.0f} MB", str(lines))


if __name__ == "__main__":
    header("Beside the event", "Time", "CPU time", "Memory", "Lines of `status.txt`")
    measure("Nothing", lambda folder: None)
    measure("25 videos of 40 MB and one of 60 MB", videos)
    measure("5,000 photos", files(photo))
    measure("5,000 documents", files(document))
    measure("5,000 short texts", files(note))
    measure("5,000 CSV tables", files(table))
    measure("5,000 CSV tables with a `name` column", files(table_of_names))
    measure("5,000 of all these kinds", files(mixed))
    measure("The same in 1,111 subfolders", files(nested))
