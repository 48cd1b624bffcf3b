"""Feed a real daemon 2,000 drops over 20 events, then watch it idle."""

import tempfile
import time
from pathlib import Path

import harness  # noqa: F401
import psutil

from support.day import corrected
from support.events import field, output, played, trf
from support.running import daemon, eventually

EVENTS, WAVES, IDLE_SECONDS = 20, 100, 60


def exports(seed):
    """A hundred exports of one event: ten rounds, each with nine corrections."""
    event = field(30, f"Section {seed}", seed, rounds=11)
    for wave in range(WAVES):
        event = corrected(event, -(wave % 10)) if wave % 10 else played(event, 1)
        yield event


def is_answered(folder, seed, event):
    rows = output(folder, "standings.json", f"section-{seed}")["rows"]
    paired = output(folder, "pairings.json", f"section-{seed}")["round"] == event.last_round + 1
    return paired and {row["id"]: row["points"] for row in rows} == event.points


def main():
    with tempfile.TemporaryDirectory() as name, daemon(name) as started:
        folder, process = Path(name), psutil.Process(started.pid)
        for wave, events in enumerate(zip(*map(exports, range(EVENTS)), strict=True), 1):
            for seed, event in enumerate(events):
                (folder / f"section-{seed}.trf").write_bytes(trf(event))
            for seed, event in enumerate(events):
                eventually(lambda seed=seed, event=event: is_answered(folder, seed, event))
            if wave % 10 == 0:
                megabytes = process.memory_info().rss / 1e6
                print(f"{wave * EVENTS:5} drops answered, {megabytes:.0f} MB", flush=True)
        time.sleep(20)  # the pages are drawn last
        print(f"Idle: {process.cpu_percent(IDLE_SECONDS):.2f}% of one core")


if __name__ == "__main__":
    main()
