"""The teams of records 310 and 013, and whether they are what the event pairs."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from pairwatch.adapters.common.fixed_width import plain_name
from pairwatch.adapters.formats.trf.players import Player
from pairwatch.adapters.formats.trf.records import Line, Records, name_shifts
from pairwatch.core.mistakes import read_all
from pairwatch.core.model import Entrant, Game

TEAM_TOTALS = 54  # where the match points start, with the game points after them
TEAM_RANK = 68

_TEAM_WORDS = re.compile("TEAM|SCHEVENINGEN|SCHILLER|MANNSCHAFT|[EÉ]QUIP|SQUADR")
_AFTER_NAME = {
    "310": re.compile(r" .{5}( [- \d.,]{5}\d| {7}){3}( [ \d]{2}\d| {4}) ( [ \d]{3}\d)* *"),
    "013": re.compile(r" ?([ \d]{3}\d )* *"),
}


class Team(NamedTuple):
    entrant: Entrant
    line: Line
    shift: int = 0
    match_points: float | None = None
    game_points: float | None = None


class LineUps:
    """Who plays for which team: the rosters, unless record 300 says otherwise for a round."""

    def __init__(
        self, records: Records, teams: Mapping[int, Team], players: Mapping[int, Player]
    ) -> None:
        self._teams = teams
        self._roster = {who: own for own, team in teams.items() for who in team.entrant.members}
        self._named: dict[tuple[int, int], list[int]] = {}
        self._guests: dict[tuple[int, int], int] = {}
        for line in records.all("300"):
            number = records.round(line, line.text[4:7], required=True)
            for team in records.ids(line, line.text[7:11], teams):
                for who in records.ids(line, line.text[15:], players):
                    self._guests[number, who] = team
                boards = line.text[15:].replace(",", " ").split()
                self._named[number, team] = [int(word) for word in boards]

    def team_of(self, number: int, player: int) -> int:
        return self._guests.get((number, player)) or self._roster.get(player, 0)

    def named(self, number: int, team: int) -> list[int]:
        """The players by board, with 0 for an empty one, if record 300 gives them."""
        return self._named.get((number, team), [])

    def squad(self, number: int, team: int) -> list[int]:
        everyone = dict.fromkeys([*self.named(number, team), *self._teams[team].entrant.members])
        return [who for who in everyone if self.team_of(number, who) == team]


def read_teams(records: Records, players: Mapping[int, Player]) -> dict[int, Team]:
    new, old = records.all("310"), [line for line in records.all("013") if line.value]
    records.source.check_limits(entrants=len(new or old))
    teams = read_all(lambda line: _team(records, line, players), new) or read_all(
        lambda row: _old_team(records, row[1], players, row[0]), enumerate(old, 1)
    )
    records.check_unique((team.entrant.id, team.line) for team in teams)
    return {team.entrant.id: team for team in sorted(teams, key=lambda team: team.entrant.id)}


def _shift(line: Line, start: int) -> int:
    """Where the name's 32 columns end, which depends on whether bytes were counted."""
    for shift in name_shifts(line.text, start, 32):
        end = start + 32 + shift
        swallowed = re.search(r"\s\s\d+\s*$", line.text[start:end])
        if not swallowed and _AFTER_NAME[line.code].fullmatch(line.text[end:] + " " * 33):
            return shift
    return 0


def _team(records: Records, line: Line, players: Mapping[int, Player]) -> Team:
    shift = _shift(line, 8)
    text = " " * 40 + line.text[40 + shift :]
    number = records.whole(line, line.text[4:8], "a team number")
    entrant = Entrant(
        number,
        plain_name(line.text[8 : 40 + shift]) or f"Team {number}",
        rating=records.points(line, text[46:53]) or None,
        members=tuple(records.ids(line, text[72:], players)),
    )
    totals = records.points(line, text[53:60]), records.points(line, text[60:67])
    return Team(entrant, line, shift, *totals)


def _old_team(records: Records, line: Line, players: Mapping[int, Player], number: int) -> Team:
    end = 36 + _shift(line, 4)
    name = plain_name(line.text[4:end]) or f"Team {number}"
    members = tuple(records.ids(line, line.text[end:], players))
    return Team(Entrant(number, name, members=members), line)


def is_team_event(
    records: Records,
    teams: Mapping[int, Team],
    players: Mapping[int, Player],
    games: tuple[Game, ...],
) -> bool:
    """Whether the games form matches. An individual event may also list clubs as teams."""
    coded, described = records.value("192").upper(), records.value("092").upper()
    declared = bool(_TEAM_WORDS.search(coded or described))
    declared &= bool(coded) or "INDIVID" not in described
    if not players:
        return True
    if len(teams) < 2 or (coded and not declared):
        if declared:
            records.note(
                "The file calls itself a team event but lists no teams to pair, so the players "
                "are taken as the entrants.",
                "Export it with its team records (310 or 013).",
            )
        return False
    line_ups = LineUps(records, teams, players)
    opponents: dict[tuple[int, int], int] = {}
    for game in games:
        home, away = (line_ups.team_of(game.round, who) for who in (game.home, game.away))
        first = opponents.setdefault((game.round, home), away)
        second = opponents.setdefault((game.round, away), home)
        if not home or not away or home == away or (first, second) != (away, home):
            if not declared:
                return False
            raise records.error(
                players[game.home].line,
                f"The game of {players[game.home]} and {players[game.away]} in round "
                f"{game.round} is not part of a match between two teams.",
                "Check that both are listed with the right team in record 310 or 013.",
            )
    several_boards = 2 * len(games) > len(opponents)
    if "INDIVID" in described:  # a few games can line up with the clubs by chance
        return declared or (several_boards and len(opponents) >= 8)
    return declared or several_boards or records.has("310")
