"""Compare pairwatch-engine with bbpPairings on events from bbpPairings' own generator.

Usage: python interop/bbp_pairings/check.py PATH/TO/bbpPairings.exe [ROUNDS]

Each round of each event is paired by both. The pairs must be the same bytes, and so must the
checklists but for their last line, which names the program.
"""

import os
import subprocess
import sys
from collections import Counter
from contextlib import redirect_stderr, suppress
from dataclasses import replace
from io import StringIO
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from pairwatch.adapters import registry
from pairwatch.adapters.contract import Report
from pairwatch.adapters.source import Source
from pairwatch.cli.engine.main import main as engine
from pairwatch.core.fide.baku import baku_points


def generated(bbp, folder, seed):
    dice = Random(seed)
    players = dice.choice([dice.randint(12, 30), dice.randint(30, 70)])
    (folder / "config").write_text(
        f"PlayersNumber={players}\nRoundsNumber={dice.randint(5, min(9, players // 2))}\n"
        "ForfeitRate=15\nRetiredRate=15\nHalfPointByeRate=8\n"
        + "PointsForWin=3.0\nPointsForDraw=1.0\n"
        * (seed % 5 == 0)
    )
    words = ["--dutch", "-g", folder / "config", "-o", folder / "whole.trf", "-s", str(seed)]
    subprocess.run([bbp, *words], check=True)
    event = registry.read(Source("whole.trf", (folder / "whole.trf").read_bytes())).event
    return replace(event, planned_rounds=event.last_round)


def reseeded(event, seed):
    """Pairing numbers that are not the start numbers, which a TRF gives by XXC rank."""
    seeds = Random(seed).sample(range(1, len(event.entrants) + 1), len(event.entrants))
    entrants = (replace(old, seed=new) for old, new in zip(event.entrants, seeds, strict=True))
    return replace(event, entrants=tuple(entrants))


def answers(run, folder, name):
    pairs, checklist = folder / f"{name}.pairs", folder / f"{name}.list"
    for path in (pairs, checklist):
        path.unlink(missing_ok=True)
    run(["--dutch", str(folder / "in.trf"), "-p", str(pairs), "-l", str(checklist)])
    return pairs.read_text(), checklist.read_text().splitlines()[:-1]


def ours(words):
    argv = patch.object(sys, "argv", ["pairwatch-engine", *words])
    with argv, redirect_stderr(StringIO()), suppress(SystemExit):
        engine()


def compare(bbp, folder, kind, wanted):
    tally = Counter()
    for seed in count(1):
        event = generated(bbp, folder, seed)
        if kind == "accelerated":
            event = event.with_constraints(accelerations=baku_points(event, event.last_round))
        elif kind == "XXC rank":
            event = reseeded(event, seed)
        for number in range(event.last_round):
            data = registry.write(Report(event.after_round(number)), "trf").data
            (folder / "in.trf").write_bytes(data)
            theirs = answers(lambda words: subprocess.run([bbp, *words], check=True), folder, "bbp")
            own = answers(ours, folder, "own")
            tally.update(rounds=1, pairs=own[0] == theirs[0], checklists=own[1] == theirs[1])
            if own != theirs:
                print(f"{kind}: seed {seed} differs in round {number + 1}")
        if tally["rounds"] >= wanted:
            break
    return tally


def main(bbp, rounds="409"):
    agreed = True
    with TemporaryDirectory() as name:
        os.environ.update(XDG_CONFIG_HOME=name, APPDATA=name, PAIRWATCH_SYSTEM="")
        for kind, share in (("unaccelerated", 1), ("accelerated", 4), ("XXC rank", 4)):
            tally = compare(Path(bbp).resolve(), Path(name), kind, int(rounds) // share)
            print(
                f"{kind}: of {tally['rounds']} rounds, {tally['pairs']} have the same pairs "
                f"and {tally['checklists']} the same checklist"
            )
            agreed &= len(set(tally.values())) == 1
    sys.exit(not agreed)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 1 else sys.exit(__doc__)
