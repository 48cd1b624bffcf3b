"""Add up boards into matches, with each player in the team that the squads give."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pairwatch.adapters.common.results import Result, match_status
from pairwatch.adapters.contract import Reading
from pairwatch.core.errors import Notice, did_you_mean
from pairwatch.core.identity import present_names
from pairwatch.core.model import Bye, Entrant, Game, GameStatus, Tournament, name_key

BY_CUSTOM = "The home team is taken to have White on the odd boards."


class BoardRow(NamedTuple):
    line: int
    round: int
    teams: tuple[int, int]  # the home team and the away team
    board: int
    players: tuple[str, str]  # White and Black; "" for an empty chair
    result: Result
    home_is_white: bool
    stated: bool  # the row says whose each player is, so it does not rest on custom
    winner: int | None = None  # the team that the row says goes through


@dataclass(frozen=True)
class BoardResults(Reading):
    rows: tuple[BoardRow, ...] = ()


@dataclass(frozen=True)
class Squads(Reading):
    team_lines: Mapping[int, Sequence[int]] = field(default_factory=dict)  # all of each team's
    player_lines: Mapping[int, int] = field(default_factory=dict)


def is_squads(reading: Reading) -> bool:
    """Whether the file only lists the teams' players.

    A web page's list does not count, since it has their points from other rounds.
    """
    event = reading.event
    listed = bool(event.players) and reading.lists_entrants
    return listed and not (reading.whole or reading.published or event.games)


def with_boards(
    event: Tournament, rows: Iterable[BoardRow], squads: Mapping[str, str]
) -> Tournament:
    """The teams with their matches and players. `squads` has each player's team, by `name_key`."""
    matches: dict[tuple[int, tuple[int, int]], list[BoardRow]] = defaultdict(list)
    for row in rows:
        if event.by_id.keys() >= set(row.teams):
            matches[row.round, row.teams].append(row)
    players: dict[str, Entrant] = {}
    members: dict[int, dict[int, None]] = defaultdict(dict)
    games, boards, byes = [], [], []
    for (number, teams), own in matches.items():
        keys = [name_key(event.by_id[team].name) for team in teams]
        points = dict.fromkeys(teams, 0.0)
        for row in sorted(own, key=lambda row: row.board):
            sides = teams if _home_is_white(row, keys, squads) else teams[::-1]
            seated = []
            for team, name, score in zip(sides, row.players, row.result[:2], strict=True):
                points[team] += score
                if name:
                    new = Entrant(len(players) + 1, name)
                    who = players.setdefault(name_key(name), new).id
                    members[team][who] = None
                    seated.append(who)
                    if score and not all(row.players):
                        byes.append(Bye(number, who))
            if len(seated) == 2:
                boards.append(Game(number, seated[0], seated[1], *row.result, board=row.board))
        status = match_status(row.result for row in own)
        home, away = (0.0, 0.0) if status is GameStatus.OPEN else points.values()
        # Several names may only be those of each board's winner.
        named = [row.winner for row in own if row.winner and status is not GameStatus.OPEN]
        through = len(named) == 1 or (home == away and len(set(named)) == 1)
        games.append(Game(number, *teams, home, away, status, winner=named[0] if through else None))
    people = Tournament("", tuple(players.values()), tuple(boards), tuple(byes), chess=True)
    return replace(
        event,
        entrants=tuple(replace(team, members=tuple(members[team.id])) for team in event.entrants),
        games=tuple(sorted(games, key=lambda game: game.round)),
        players=people,
    )


def _home_is_white(row: BoardRow, teams: Sequence[str], squads: Mapping[str, str]) -> bool:
    white, black = (squads.get(name_key(name)) for name in row.players)
    as_white, as_black = (
        white == teams[0] or black == teams[1],
        white == teams[1] or black == teams[0],
    )
    return row.home_is_white if row.stated or as_white == as_black else as_white


def under_squads(readings: Sequence[Reading]) -> list[Reading]:
    """Add up board results again, now that the squads say who plays for whom."""
    listed = {
        people.by_id[who]: team
        for reading in filter(is_squads, readings)
        if (people := reading.event.players)
        for team in reading.event.entrants
        for who in team.members
    }
    names = {player.name for player in listed}
    present, teams = present_names(listed), present_names(listed.values())

    def added_up(reading: BoardResults) -> Reading:
        # Results keep the names that they were entered under, even if those were since corrected.
        spelt = {
            name_key(teams.get(name_key(team.name), team.name)): name_key(team.name)
            for team in reading.event.entrants
        }
        squads = {
            name_key(who.name): spelt.get(name_key(team.name), "") for who, team in listed.items()
        }
        rows = []
        for row in reading.rows:
            white, black = (present.get(name_key(name), name) for name in row.players)
            rows.append(row._replace(players=(white, black)))
        event = with_boards(reading.event, rows, squads)
        people = (event.players or Tournament()).by_id
        guests = (
            Notice(
                f"{name} plays for {team.name}, but is not in its squad.",
                "" if name in names else did_you_mean(name, sorted(names)) or "Add them there.",
                reading.source.name,
            )
            for team in event.entrants
            for name in (people[who].name for who in team.members)
            if squads.get(name_key(name)) != name_key(team.name)
        )
        notices = (notice for notice in reading.notices if notice.message != BY_CUSTOM)
        return replace(reading, event=event, notices=(*notices, *guests))

    return [
        added_up(file) if listed and isinstance(file, BoardResults) else file for file in readings
    ]
