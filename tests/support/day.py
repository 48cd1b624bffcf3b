"""A watched folder in this process, with an arbiter's moves as methods."""

import os
from dataclasses import replace

from pairwatch.core.model import Bye, Game, GameStatus
from pairwatch.daemon.folder import Folder
from support.events import output, trf
from support.running import pairwatch


class Day:
    def __init__(self, root, event="spring-open"):
        self.root, self.event = root, event
        self.clock = 1_700_000_000
        self.restart()

    def restart(self):
        self.folder = Folder(self.root, quiet=0)

    def refresh(self):
        return list(self.folder.refresh())

    def save(self, name, data, refresh=True):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        self.clock += 10
        os.utime(path, (self.clock, self.clock))
        return self.refresh() if refresh else []

    def export(self, event, name="open.trf"):
        return self.save(name, trf(event))

    def set(self, text):
        return self.save("pairwatch.yaml", text)

    def run(self, *arguments):
        ran = pairwatch(arguments[0], self.root, *arguments[1:])
        self.refresh()
        return ran

    @property
    def status(self):
        return output(self.root, "status.txt", self.event)

    @property
    def pairing(self):
        exists = (self.root / "out" / self.event / "pairings.json").exists()
        return output(self.root, "pairings.json", self.event) if exists else None

    @property
    def boards(self):
        return [(board["home_name"], board["away_name"]) for board in self.pairing["boards"]]

    @property
    def points(self):
        rows = output(self.root, "standings.json", self.event)["rows"]
        return {row["name"]: row["points"] for row in rows}

    @property
    def imports(self):
        return sorted((self.root / "out" / self.event).glob("pairings-*"))


def imported(event, pairing):
    """The event after its host has imported a pairing given as JSON."""
    number = pairing["round"]
    games = (
        Game(number, board["home"], board["away"], status=GameStatus.OPEN, board=board["board"])
        for board in pairing["boards"]
    )
    byes = (Bye(number, entrant) for entrant in pairing["byes"])
    return replace(event, games=(*event.games, *games), byes=(*event.byes, *byes))


def corrected(event, index):
    """The event with one result changed."""
    game = event.games[index]
    home = 0.0 if game.home_points else 1.0
    games = list(event.games)
    games[index] = replace(game, home_points=home, away_points=1 - home)
    return replace(event, games=tuple(games))


def renumbered(event):
    """The event with its start numbers reversed."""
    new = {one.id: len(event.entrants) + 1 - one.id for one in event.entrants}
    return replace(
        event,
        entrants=tuple(replace(one, id=new[one.id]) for one in reversed(event.entrants)),
        games=tuple(replace(g, home=new[g.home], away=new[g.away]) for g in event.games),
        byes=tuple(replace(bye, entrant=new[bye.entrant]) for bye in event.byes),
    )
