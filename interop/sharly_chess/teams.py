"""Compare our team Swiss and Sharly Chess's with FIDE's rules, on events played in Sharly Chess.

Usage: PYTHON interop/sharly_chess/teams.py CHECKOUT PAIRWATCH-ENGINE BBP [EVENTS]

The arguments are as for check.py. Its own engine pairs the rounds that are played.
"""

import os
import shutil
import sys
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import host
from team_rules import pair_round

SCORES = [("MATCH_POINTS", "GAME_POINTS")] * 2 + [("GAME_POINTS", "MATCH_POINTS")]


def play(seed, engines, folder):
    dice = Random(seed)
    size = dice.randint(8, 16)
    colour_type, (primary, secondary) = dice.choice(["A", "A", "B", "NONE"]), dice.choice(SCORES)
    rules = {"team_colour_type": colour_type, "primary_score": primary}
    event = host.Teams("Teams", size, 5 + size // 12, 4, secondary_score=secondary, **rules)
    counts = Counter()
    for number in range(1, event.rounds + 1):
        if number > 1 and dice.random() < 0.3:
            event.give_bye(dice.randint(1, size - 1), number, half=dice.random() < 0.5)
        if number == 4 and dice.random() < 0.3:
            event.withdraw(size, number)
        due = pair_round(event.histories(number), colour_type, event.rounds - number + 1)
        ours, theirs = (event.pairs_by(engine, number, folder) for engine in engines)
        counts.update(rounds=1, equal=ours == theirs)
        counts.update(ours_by_the_rules=ours == due, theirs_by_the_rules=theirs == due)
        if ours != due:
            print(f"Event {seed}, round {number}: ours has {ours - due}, the rules {due - ours}")
        if not theirs:
            break
        event.pair(number)
        event.enter_results(number, dice)
        if dice.random() < 0.2:
            event.forfeit_a_match(number, dice)
    return counts


def main(checkout, engines, events):
    with TemporaryDirectory() as name:
        folder = Path(name)
        os.environ.update(XDG_CONFIG_HOME=name, APPDATA=name, PAIRWATCH_SYSTEM="")
        host.load(checkout, folder / "Sharly Chess")
        host.engine().parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(engines[1], host.engine())
        counts = sum((play(seed, engines, folder) for seed in range(events)), Counter())
        os.chdir(checkout)  # Windows cannot remove the folder that a process is in
    print(dict(counts))
    sys.exit(counts["ours_by_the_rules"] < counts["rounds"])


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    programs = [Path(shutil.which(program)).absolute() for program in sys.argv[2:4]]
    main(Path(sys.argv[1]).resolve(), programs, int((*sys.argv, 40)[4]))
