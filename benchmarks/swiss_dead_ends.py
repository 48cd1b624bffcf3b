"""Play small fields for every number of rounds up to a round robin, and count those that finish."""

import argparse
from collections import Counter
from time import process_time
from unittest.mock import patch

from swiss_trials import Setting

from pairwatch.core.analysis.swiss import trial
from pairwatch.core.options import Options
from pairwatch.core.pairing.next_round import pair


def play(system, players, events, seed):
    """The counts of events and rounds, and the slowest round in seconds of CPU."""
    counts, times = Counter(), []

    def timed(event, options):
        start = process_time()
        pairing = pair(event, options)
        times.append(process_time() - start)
        counts.update(rounds=1, changed=any("a later round" in note for note in pairing.notes))
        return pairing

    for rounds in range(2, players + players % 2):
        setting = Setting(players, rounds, events)
        for number in range(events):
            with patch.object(trial, "pair", timed):
                played = setting.trial(100 * seed + rounds, number).played(Options(system=system))
            counts.update(events=1, finished=played.last_round == rounds)
    return counts, max(times)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=range(4, 17))
    parser.add_argument("--events", type=int, default=5, help="for each field, length and system")
    parser.add_argument("--seed", type=int, default=2028)
    given = parser.parse_args()
    total = Counter()
    for system in "swiss", "ladder":
        for players in given.players:
            counts, slowest = play(system, players, given.events, given.seed)
            total += counts
            print(
                f"{system}, {players} players: {dict(counts)}, slowest {slowest:.3f} s", flush=True
            )
    print(f"In all: {dict(total)}")
