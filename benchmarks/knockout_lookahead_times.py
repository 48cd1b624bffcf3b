"""Time the look-ahead's first round and the odds, in CPU seconds after the imports."""

import time

from knockout_fields import random_field

from pairwatch.core.analysis.knockout.odds import odds
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.lookahead import pair_lookahead


def main() -> None:
    print("Entrants  Look-ahead   Odds")
    for size in (16, 32, 128, 1024):
        event, start = random_field(size, 0), time.process_time()
        pairing = pair_lookahead(event, Options())
        paired = time.process_time()
        odds(event, Options(), "lookahead", pairing, quick=True)
        times = f"{size:8}{paired - start:12.1f}{time.process_time() - paired:7.1f}"
        print(times, *pairing.notes[:1], sep="   ", flush=True)


if __name__ == "__main__":
    main()
