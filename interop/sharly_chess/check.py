"""Play whole events through Sharly Chess's own code, with pairwatch installed as its engine.

Usage: PYTHON interop/sharly_chess/check.py CHECKOUT PAIRWATCH [BBP]

PYTHON is one that has Sharly Chess's dependencies, and PAIRWATCH is our command. BBP, if given,
is a build of Sharly Chess's bbpPairings, with which each Dutch round is compared. The checkout is
copied first, and its server is never started.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import host

PLAYERS, TEAMS, BOARDS = 23, 11, 4


def pairwatch(*words):
    ran = subprocess.run([COMMAND, *map(str, words)], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def pairs_in(pairing):
    return {(board["home"], board["away"]) for board in pairing["boards"]}


def require_wall(wall, event, number):
    """The daemon has locked the host's round, and ranks by the host's points."""
    pairwatch("watch", wall, "--once")
    (out,) = wall.glob("out/*/")
    status = (out / "status.txt").read_text("utf-8")
    assert f"Waiting for round {number} to be complete. Its pairing is locked." in status, status
    (copy,) = wall.glob("*.trf")
    games = json.loads(pairwatch("convert", copy, "--to", "json"))["games"]
    shown = {(g["home"], g["away"]) for g in games if g["round"] == number and g["away"]}
    assert shown == event.pairs(number), (shown, event.pairs(number))
    page = (out / "index.html").read_text("utf-8")
    assert f"Round {number}" in page


def require_points(wall, event):
    (out,) = wall.glob("out/*/")
    rows = json.loads((out / "standings.json").read_bytes())["rows"]
    assert {row["id"]: row["points"] for row in rows} == event.points(), (rows, event.points())


def require_import(event, number, folder):
    """A round written as trf-sharly arrives, from the host's own export and from another's."""
    export, written = folder / "export.trf", folder / "next.trf"
    text = event.export(number - 1)
    for source in (text, text.replace("182 Sharly Chess", "182 Another")):
        export.write_text(source, "utf-8")
        expected = pairs_in(json.loads(pairwatch("pair", export, "--to", "json")))
        written.write_text(pairwatch("pair", export, "--to", "trf-sharly"), "utf-8")
        imported = event.imported(written)
        assert imported.pairs(number) == expected, (imported.pairs(number), expected)
        assert all(imported.pairs(n) == event.pairs(n) for n in range(1, number))
        points = imported.points(number - 1), event.points(number - 1)
        assert points[0] == points[1], points


def play(event, system, folder, bbp):
    wall, dice = folder / f"wall {event.name}", Random(event.name)
    compared = bool(bbp) and system == "host" and not event.teams
    pairwatch("install-engine", "--watch", wall, "--system", system)
    for number in range(1, event.rounds + 1):
        if number == 2:
            event.give_bye(4, number, half=True)
            event.give_bye(7, number, half=False)
        if number == 3:
            event.withdraw(5, number)
            require_import(event, number, folder)
        late = number == 4 and not event.teams
        for who in (2, 9) * late:
            event.give_bye(who, number, half=False)
        if compared:
            theirs, ours = (event.pairs_by(by, number, folder) for by in (bbp, host.engine()))
            assert theirs == ours, (theirs, ours)
        event.pair(number)
        event.require_history(number)
        if late:
            event.pair_latecomers((2, 9), number)
        require_wall(wall, event, number)
        event.enter_results(number, dice)
    event.require_legal(withdrawn=5, since=3)
    (wall / "final.trf").write_text(event.export(event.rounds), "utf-8")
    pairwatch("watch", wall, "--once")
    require_points(wall, event)
    print(f"{event.name}: {event.rounds} rounds played{', as by its own engine' * compared}")


def main(checkout, bbp):
    with TemporaryDirectory() as name:
        folder = Path(name)
        os.environ.update(XDG_CONFIG_HOME=name, APPDATA=name, PAIRWATCH_SYSTEM="")
        host.load(checkout, folder / "Sharly Chess")
        engine = host.engine()
        engine.parent.mkdir(parents=True, exist_ok=True)
        engine.write_bytes(b"stands for the host's own engine")
        pairwatch("install-engine", folder / "Sharly Chess")
        play(host.Individuals("Open", PLAYERS, 7), "host", folder, bbp)
        play(host.Individuals("Baku", PLAYERS, 7, "BAKU"), "host", folder, bbp)
        play(host.Individuals("Bayesian Haley", PLAYERS, 5, "HALEY"), "swiss", folder, bbp)
        play(host.Teams("Teams", TEAMS, 5, BOARDS), "host", folder, bbp)
        play(host.Teams("Bayesian teams", TEAMS, 4, BOARDS), "swiss", folder, bbp)
        host.Individuals("Blocked", 4, 3).require_told_of_no_pairing()
        pairwatch("install-engine", folder / "Sharly Chess", "--restore")
        assert [path.read_bytes() for path in engine.parent.iterdir()] == [
            b"stands for the host's own engine"
        ]
        os.chdir(checkout)  # Windows cannot remove the folder that a process is in
    print("The original engine is back.")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    COMMAND = Path(shutil.which(sys.argv[2])).absolute()
    main(Path(sys.argv[1]).resolve(), sys.argv[3:] and Path(sys.argv[3]).resolve())
