"""Kill the daemon's work 500 times with SIGKILL, and restart it after each. Linux only."""

import tempfile
from itertools import count
from pathlib import Path

import harness  # noqa: F401

from support.kills import disturbed, script

KILLS = 500

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        steps, landed = script(Path(name, "calm"), size=40, rounds=5), 0
        for seed in count():
            landed += disturbed(Path(name, str(seed)), steps, seed)
            if landed >= KILLS:
                break
    print(f"{landed} kills fell during the work, of {(seed + 1) * len(steps)} sent.")
    print("No file was torn, no input changed, and every pairing equals the undisturbed one.")
