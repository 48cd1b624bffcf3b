"""The Olympiads of 2010 and 2024 with their byes and forfeits, which the match lists lack."""

import csv
from functools import cache

from pairwatch.core.model import MATCH_SCORING, Bye, Entrant, Game, GameStatus, Tournament
from support.shared import DATA


def rows_of(name):
    return list(csv.DictReader((DATA / name).read_text(encoding="utf-8").splitlines()))


def _olympiad(ids, matches, forfeits, byes):
    games = []
    for row in matches:
        number, home, away = int(row["round"]), row["home"], row["away"]
        status = GameStatus.FORFEIT if (number, home, away) in forfeits else GameStatus.PLAYED
        points = float(row["home_points"]), float(row["away_points"])
        games.append(Game(number, ids[home], ids[away], *points, status))
    return Tournament(
        entrants=tuple(Entrant(number, name) for name, number in ids.items()),
        games=tuple(games),
        byes=tuple(Bye(number, ids[team], points=1, game_points=2) for number, team in byes),
        matches=True,
        scoring=MATCH_SCORING,
    )


@cache
def olympiad_2010():
    ids = {row["team"]: int(row["start"]) for row in rows_of("csato_table5.csv")}
    forfeits = {(1, "Israel", "Yemen"), (1, "Singapore", "Senegal")}
    byes = (1, "Sri Lanka"), (4, "U.S. Virgin Islands")
    return _olympiad(ids, rows_of("olympiad2010.csv"), forfeits, byes)


@cache
def olympiad_2024():
    """Uruguay won round 1 unplayed. Only Myanmar, absent then, fits the official figures."""
    ids = {row["team"]: int(row["start"]) for row in rows_of("olympiad2024_official.csv")}
    forfeit = {"round": 1, "home": "Uruguay", "away": "Myanmar", "home_points": 4, "away_points": 0}
    unplayed = rows_of("olympiad2024_unplayed.csv")
    byes = [(int(row["round"]), row["team"]) for row in unplayed if row["match_points"] == "1"]
    matches = [forfeit, *rows_of("olympiad2024.csv")]
    return _olympiad(ids, matches, {(1, "Uruguay", "Myanmar")}, byes)
