"""Time sections, teams in tables and the prize list, at a usual size and at ten times that."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from clock import header, row, run, seconds, shown

from pairwatch.api import load

COMMAND = [sys.executable, "-m", "pairwatch.cli"]
ROUNDS, BOARDS = 5, 4


def meetings(count):
    half = count // 2
    return [(r + 1, at, half + (at + r) % half) for r in range(ROUNDS) for at in range(half)]


def school(players):
    sections = [(section, at) for section in "AB" for at in range(players // 2)]
    yield "name,rating,section", [f"{s} {at},{2000 - at},{s}" for s, at in sections]
    games = [(s, *game) for s in "AB" for game in meetings(players // 2)]
    yield "round,white,black,result", [f"{r},{s} {a},{s} {b},{a * r % 2}" for s, r, a, b in games]


def league(teams):
    seats = [(team, at) for team in range(teams) for at in range(1, BOARDS + 1)]
    yield "team,board,name,rating", [f"T{t},{at},P{t} {at},{2200 - t - at}" for t, at in seats]
    games = [(*match, at) for match in meetings(teams) for at in range(1, BOARDS + 1)]
    lines = [
        f"{r},T{a},T{b},{at},P{a} {at},P{b} {at},{(a + r + at) % 3 / 2}" for r, a, b, at in games
    ]
    yield "round,home_team,away_team,board,white,black,result", lines


def call(folder, command):
    """Load the files, and call the method that has the command's name."""
    section = "A" if "--event" in command else None
    job = load(folder / "entries.csv", folder / "results.csv", event=section)
    return getattr(job, command[0])()


def main():
    header("Event", "Entrants", "Work", "Library", "Command", "`watch --once`")
    for event, usual, commands in (
        (school, 120, (["pair", "--event", "A"], ["prizes", "--event", "A"])),
        (league, 20, (["pair", "--to", "csv"], ["boards"])),
    ):
        for size in (usual, 10 * usual):
            with TemporaryDirectory() as folder:
                Path(folder, "pairwatch.yaml").write_text("system: swiss\nprizes: 100, 50, 25")
                for name, (top, lines) in zip(("entries", "results"), event(size), strict=True):
                    Path(folder, f"{name}.csv").write_text("\n".join([top, *lines]))
                daemon = seconds(run, [*COMMAND, "watch", "--once", folder], most=1)
                for command in commands:
                    taken = seconds(run, [*COMMAND, *command, folder], most=2)
                    library = seconds(call, Path(folder), command, most=3)
                    row(event.__name__, size, command[0], *map(shown, (library, taken, daemon)))


if __name__ == "__main__":
    main()
