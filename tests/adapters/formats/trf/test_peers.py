"""Other pairing programs read our TRF, and pair from it as we do from the event."""

import subprocess
import sys
from dataclasses import replace

import pytest

from pairwatch.core.fide.baku import baku_points
from pairwatch.core.model import Ban, Bye, ByeKind, GameStatus
from pairwatch.core.options import Options
from pairwatch.core.pairing.next_round import pair
from support.events import field, paired, trf, with_results

COMMANDS = {
    "gacrux": ("-mgacrux.pairingchecker", "-i in.trf -b utf-8 -f TRF -m dutch -p -o out.txt -d T"),
    "py4swiss": ("-cfrom py4swiss.main import main; main()", "-t in.trf -p out.txt"),
}


def eventful(seed):
    """Three rounds with a forfeit and byes, accented names, and a bye asked for in the fourth."""
    event = field(12 + seed, seed=seed)
    entrants = tuple(replace(one, name=f"Zoë {one.id}") for one in event.entrants)
    byes = Bye(2, 3, ByeKind.HALF), Bye(3, 7, ByeKind.ZERO), Bye(4, 5, ByeKind.HALF)
    event = replace(event, entrants=entrants, byes=byes)
    for _ in range(3):
        event = with_results(paired(event, "dutch"), seed)
    forfeit = replace(event.games[-1], home_points=1, away_points=0, status=GameStatus.FORFEIT)
    return replace(event, games=(*event.games[:-1], forfeit))


def steered():
    """A first round that both the acceleration and the ban change."""
    event = field(12)
    return event.with_constraints(
        accelerations=baku_points(event, 7), bans=(Ban(frozenset({1, 4})),)
    )


@pytest.mark.parametrize("make", [lambda: eventful(0), lambda: eventful(1), steered])
@pytest.mark.parametrize("peer", COMMANDS)
def test_a_peer_pairs_from_our_file(peer, make, tmp_path):
    pytest.importorskip(peer)
    event = make()
    (tmp_path / "in.trf").write_bytes(trf(event))
    program, options = COMMANDS[peer]
    subprocess.run([sys.executable, "-Xutf8", program, *options.split()], cwd=tmp_path, check=True)
    lines = (tmp_path / "out.txt").read_text().splitlines()[1:]
    ours = pair(event, Options(system="dutch"))
    expected = {(board.home, board.away) for board in ours.boards} | {(who, 0) for who in ours.byes}
    assert {tuple(map(int, line.split())) for line in lines if line} == expected
