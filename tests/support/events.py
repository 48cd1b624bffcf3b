"""Invented events, and the files that a host would export for them."""

import json
from dataclasses import replace
from random import Random

from pairwatch.adapters import registry
from pairwatch.adapters.contract import Report
from pairwatch.core.model import Entrant, GameStatus, Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.next_round import pair


def field(size, name="Spring Open", seed=0, rounds=7):
    dice = Random(seed)
    ratings = sorted((dice.randint(1400, 2400) for _ in range(size)), reverse=True)
    entrants = (
        Entrant(number, f"Player {seed}-{number:04}", rating)
        for number, rating in enumerate(ratings, 1)
    )
    return Tournament(name, tuple(entrants), chess=True, planned_rounds=rounds)


def with_results(event, seed=0, results=(1.0, 1.0, 0.5, 0.0, 0.0)):
    """Give every open game a result."""
    dice = Random(seed + event.last_round)

    def finished(game):
        points = dice.choice(results)
        return replace(game, home_points=points, away_points=1 - points, status=GameStatus.PLAYED)

    games = (finished(game) if game.status is GameStatus.OPEN else game for game in event.games)
    return replace(event, games=tuple(games))


def paired(event, system="swiss"):
    """A tiny field may have more rounds than opponents, so its first is paired as an only one."""
    tiny = not event.last_round and len(event.entrants) <= (event.planned_rounds or 0)
    asked = replace(event, planned_rounds=1) if tiny else event
    return pair(asked, Options(system=system)).added_to(event)


def played(event, rounds, seed=0):
    for _ in range(rounds):
        event = with_results(paired(event), seed)
    return event


def trf(event):
    return registry.write(Report(event), "trf").data


def output(folder, name, event="spring-open"):
    path = folder / "out" / event / name
    return json.loads(path.read_bytes()) if name.endswith(".json") else path.read_text("utf-8")


def pairs(pairing):
    return [(board["home"], board["away"]) for board in pairing["boards"]]
