"""Write teams and their matches. Record 802 holds a match even where no board is known."""

from collections.abc import Mapping

from pairwatch.adapters.common.fixed_width import rating_field
from pairwatch.adapters.formats.trf.header_lines import Groups
from pairwatch.adapters.formats.trf.matches import TEAM_BYES
from pairwatch.adapters.formats.trf.player_lines import all_byes
from pairwatch.adapters.formats.trf.style import Style, exact, total
from pairwatch.core.model import ByeKind, Entrant, GameStatus, Tournament

_BYE_WORDS = {kind: word for word, kind in TEAM_BYES.items()} | {ByeKind.ABSENT: "ZPB"}


def team_totals(event: Tournament, team: int) -> str:
    return f"{total(event.points[team], 6)} {total(event.game_points[team], 6)}"


def team_line(event: Tournament, team: Entrant, rank: int, style: Style) -> str:
    members = "".join(f" {who:4}" for who in team.members) if event.players else ""
    return (
        f"310 {team.id:3} {style.padded(team.name, 32)} {'':5} {rating_field(team):>6} "
        f"{team_totals(event, team.id)} {rank:3} {members}"
    ).rstrip()


def match_groups(
    event: Tournament, bye_points: float | None, nicknames: Mapping[int, str]
) -> Groups:
    summaries = [
        f"802 {team:3} {nicknames.get(team, ''):5} {team_totals(event, team)}{row}".rstrip()
        for team, row in _rows(event).items()
        if row
    ]
    return {
        ("320",): [_pairing_byes(event, bye_points)],
        ("330",): _forfeits(event),
        ("802",): summaries,
    }


def _pairing_byes(event: Tournament, game_points: float | None) -> str:
    teams = {bye.round: bye.entrant for bye in event.allocated_byes}
    rounds = range(1, max(teams, default=0) + 1)
    return (
        f"320 {exact(event.scoring.of_bye(ByeKind.PAIRING))} "
        f"{'' if game_points is None else exact(game_points):4}"
        + "".join(f" {teams.get(number, '000'):>3}" for number in rounds)
    ).rstrip()


def _forfeits(event: Tournament) -> list[str]:
    signs = {(1.0, 0.0): "+-", (0.0, 1.0): "-+", (0.0, 0.0): "--"}
    return [
        f"330 {signs[event.outcomes(game)]} {game.round:3} {game.home:3} {game.away:3}"
        for game in event.games
        if game.status is GameStatus.FORFEIT and event.outcomes(game) in signs
    ]


def _rows(event: Tournament) -> dict[int, str]:
    cells: dict[int, dict[int, str]] = {team: {} for team in sorted(event.by_id)}
    for bye in all_byes(event):
        if bye.round <= event.last_round:
            points = exact(bye.game_points or 0.0)
            cells[bye.entrant][bye.round] = f" {_BYE_WORDS[bye.kind]}   {points}"
    for game in event.games:
        for team, colour in ((game.home, "w"), (game.away, "b")):
            points = "" if game.status is GameStatus.OPEN else exact(game.points_of(team))
            cells[team][game.round] = (
                f" {game.opponent(team):3} {colour if game.sides_known else '-'} {points}"
                + "f" * (game.status is GameStatus.FORFEIT)
            )
    rounds = range(1, event.last_round + 1)
    return {
        team: "".join(row.get(number, "").ljust(13) for number in rounds)
        for team, row in cells.items()
    }
