"""Round robins and groups through each interface, at a usual size and at ten times that."""

from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from clock import PAIRWATCH, header, row, run, seconds, shown

from pairwatch.api import Entrant, Options, Report, Status, Tournament, pair, standings, write
from pairwatch.core.model import MATCH_SCORING
from pairwatch.core.pairing.round_robin.rounds import whole_schedule

# The entrants, the rounds played and the settings.
EVENTS = {
    "League, half played": [(size, size // 2, {"system": "round-robin"}) for size in (10, 100)],
    "Groups of 4, at the cut": [
        (size, 3, {"groups": size // 4, "top_cut": size // 2}) for size in (16, 160)
    ],
}


def _played(size, rounds, options):
    dice = Random(size)
    entrants = tuple(Entrant(id_, f"Club {id_}", 2200 - 4 * id_) for id_ in range(1, size + 1))
    empty = Tournament("League", entrants, matches=True, scoring=MATCH_SCORING)
    event = whole_schedule(empty, options)[0].after_round(rounds)
    games = (
        replace(
            game, home_points=dice.randrange(5), away_points=dice.randrange(4), status=Status.PLAYED
        )
        for game in event.games
    )
    return replace(event, games=tuple(games))


def _time(title, size, rounds, settings, folder):
    options = Options(**settings)
    event = _played(size, rounds, options)
    (folder / "entries.csv").write_bytes(write(Report(replace(event, games=())), "csv").data)
    (folder / "results.csv").write_bytes(write(Report(event), "csv").data)
    (folder / "pairwatch.yaml").write_text("".join(f"{k}: {v}\n" for k, v in settings.items()))
    library = [seconds(work, event, options, budget=0.3) for work in (pair, standings)]
    commands = [["pair"], ["pair", "--schedule"], ["standings"], ["watch", "--once"]]
    timed = [seconds(run, [*PAIRWATCH, *command, folder], budget=0.5) for command in commands]
    row(title, size, *map(shown, [*library, *timed]))


if __name__ == "__main__":
    header(
        "Event",
        "Entrants",
        "`pair()`",
        "`standings()`",
        "`pair`",
        "`--schedule`",
        "`standings`",
        "`watch --once`",
    )
    for title, sizes in EVENTS.items():
        for size, rounds, settings in sizes:
            with TemporaryDirectory() as folder:
                _time(title, size, rounds, settings, Path(folder))
