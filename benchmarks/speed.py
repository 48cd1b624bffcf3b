"""Time each feature through each interface, with the peers in the same run.

    python benchmarks/speed.py [peers] [interfaces] [growth] [largest]

With no argument it does them all. It needs the `test` and `bench` extras.
"""

import sys
import tempfile
from pathlib import Path

import harness  # noqa: F401
import speed_interfaces
import speed_peers

PARTS = {
    "peers": speed_peers.run,
    "interfaces": speed_interfaces.run,
    "growth": speed_interfaces.growth,
    "largest": speed_interfaces.largest,
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        with tempfile.TemporaryDirectory() as name:
            print(f"\n## {part}\n")
            PARTS[part](Path(name))
