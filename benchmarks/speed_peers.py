"""pairwatch beside the other programs that do the same work."""

import sys
import warnings

import numpy as np
from clock import ENGINE, PAIRWATCH, daemon_seconds, header, row, seconds, shown
from clock import run as call
from generated import swiss

from pairwatch.api import Options, llsm_from_matrix, standings
from pairwatch.core.pairing.knockout.chances import Chances
from support.events import trf
from support.knockouts import genz


def run(folder):
    header("Work", "pairwatch", "Peer", "Peer's time", "Times faster")
    for size in (150, 500, 1000):
        _swiss_round(folder, size)
    _eigenvector()
    _least_squares()
    _knockout_table()


def _compare(work, ours, peer, theirs):
    row(work, shown(ours), peer, shown(theirs), f"{theirs / ours:,.1f}")


def _swiss_round(folder, size):
    event = swiss(size, 4, seed=1)
    source, answer = folder / f"{size}.trf", folder / "answer.txt"
    source.write_bytes(trf(event))
    gacrux = [sys.executable, "-m", "gacrux.pairingchecker", "-i", source, "-o", answer]
    gacrux = seconds(call, [*gacrux, *["-f", "TRF", "-m", "dutch", "-p", "-d", "T"]], budget=10)
    assert answer.read_text().split()[0] == str(size // 2), "gacrux did not pair the round"
    work = f"Swiss round 5, {size:,} players"
    ours = seconds(call, [*PAIRWATCH, "pair", source, "--to", "json"])
    _compare(f"{work}, command", ours, "gacrux", gacrux)
    _compare(f"{work}, engine", seconds(call, [*ENGINE, "--fast", source, "-p"]), "gacrux", gacrux)
    _compare(f"{work}, daemon", daemon_seconds(folder / str(size), event), "gacrux", gacrux)
    py4swiss = [sys.executable, "-c", "from py4swiss.main import main; main()"]
    theirs = seconds(call, [*py4swiss, "-t", source, "-p", answer])
    _compare(f"{work}, command", ours, "py4swiss", theirs)


def _weights(event, method):
    rows = standings(event, Options(method=method)).rows
    return [one.value for one in sorted(rows, key=lambda one: one.id)]


def _ratios(event):
    return {
        (game.home, game.away): 2 ** (game.home_points - game.away_points) for game in event.games
    }


def _eigenvector():
    from ahpy import Compare

    event, found = swiss(20, 5, seed=1), {}
    ratios = {(str(home), str(away)): ratio for (home, away), ratio in _ratios(event).items()}
    with warnings.catch_warnings(action="ignore"):
        theirs = seconds(
            lambda: found.update(Compare("", dict(ratios), 6, cr=False).target_weights)
        )
    assert np.allclose([found[str(one)] for one in event.by_id], _weights(event, "em"), atol=2e-3)
    _compare("EM, 20 entrants", seconds(_weights, event, "em"), "ahpy", theirs)


def _least_squares():
    from pairwise_combinatorial import llsm_incomplete

    event = swiss(1000, 9, seed=1)
    matrix = np.where(np.eye(1000), 1.0, np.nan)
    for (home, away), ratio in _ratios(event).items():
        matrix[home - 1, away - 1], matrix[away - 1, home - 1] = ratio, 1 / ratio
    ours = seconds(llsm_from_matrix, np.nan_to_num(matrix))
    theirs = seconds(llsm_incomplete, matrix)
    _compare("LLSM, 1,000 entrants", ours, "pairwise-combinatorial", theirs)


def _knockout_table():
    mean, variance = 0.75 - 0.1 * np.arange(16), np.tile([0.01, 1.0], 8)
    pairs = [(i, j) for i in range(16) for j in range(16) if i != j]
    found = {}
    theirs = seconds(lambda: found.update({p: genz(mean, np.diag(variance), 0, *p) for p in pairs}))
    table = Chances(mean, variance).advance()
    assert max(abs(table[pair] - chance) for pair, chance in found.items()) < 1e-4
    ours = seconds(lambda: Chances(mean, variance).advance())
    _compare("Knockout table, 16 entrants", ours, "the paper's method on SciPy", theirs)
