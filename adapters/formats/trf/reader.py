"""Read a TRF of any generation into a tournament."""

import re
from collections.abc import Mapping
from dataclasses import replace

from pairwatch.adapters.common.cells import parse_whole
from pairwatch.adapters.common.totals import TOLERANCE, PrintedPoints
from pairwatch.adapters.contract import Reading
from pairwatch.adapters.formats.trf.games import (
    REQUEST_CODES,
    filler_rounds,
    last_paired,
    read_byes,
    read_games,
    read_requests,
)
from pairwatch.adapters.formats.trf.header import planned_rounds, with_header
from pairwatch.adapters.formats.trf.host import detect_host
from pairwatch.adapters.formats.trf.matches import TeamReader, pairing_bye_values
from pairwatch.adapters.formats.trf.players import Player, read_players
from pairwatch.adapters.formats.trf.ranks import with_ranks
from pairwatch.adapters.formats.trf.records import Records
from pairwatch.adapters.formats.trf.scoring import (
    GAME_SCORING_CODES,
    read_values,
    with_abnormal_points,
    with_game_scoring,
)
from pairwatch.adapters.formats.trf.teams import Team, is_team_event, read_teams
from pairwatch.adapters.formats.trf.totals import reconciled
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError
from pairwatch.core.mistakes import Mistakes, collecting
from pairwatch.core.model import Bye, Entrant, Tournament
from pairwatch.core.wording import listed

FORMAT = "trf"

_PLAYER = re.compile(r"[\r\n] *001 [ \d]{3}\d [ a-zA-Z][^\r\n,;]{3} ")
_HEADER = re.compile(r"[\r\n] *(0[1-9]2|1[0-9]2|310|XX[RC]) ")
_CHECKED_ALONE = (
    *("142", "XXR", "TNR", "152", "XXC", "250", "XXA", "260", "XXP", "FOR", "299", "320", "362"),
    *GAME_SCORING_CODES,
    *REQUEST_CODES,
)


def recognises(source: Source) -> bool:
    """Whether the text has a player record or the start of a TRF header."""
    if source.is_archive:
        return False
    start = "\n" + source.text[:100_000].replace("\xa0", " ")
    if start.lstrip().startswith(("<", "{")):
        return False
    codes = set(_HEADER.findall(start))
    is_header = (
        start.lstrip().startswith("012 ")
        or len(codes & {"012", "042", "062", "082", "310", "XXR"}) > 1
    )
    return is_header or bool(_PLAYER.search(start))


def read(source: Source) -> Reading:
    records = Records(source)
    if not records.has("001", "310"):
        raise source.error(
            "The file has a TRF header but no players, so the export is unfinished.",
            "Export it again.",
        )
    try:
        return _reading(records)
    except InputError as first:
        with collecting() as mistakes:
            mistakes.add(first)
            _add_header_mistakes(records, mistakes)
        raise


def _add_header_mistakes(records: Records, mistakes: Mistakes) -> None:
    """Try each header line by itself, so that every wrong one is reported."""
    numbers = {parse_whole(line.text[4:8].strip()) or 0 for line in records.all("001", "310")}
    numbers |= set(range(1, len(records.all("013")) + 1))
    event = Tournament(entrants=tuple(Entrant(number, "") for number in numbers if number > 0))
    for line in records.all(*_CHECKED_ALONE):
        alone = records.only(line)
        with mistakes:
            with_abnormal_points(alone, with_header(alone, event))
            read_values(alone, *GAME_SCORING_CODES, "362")
            read_requests(alone, event.by_id, 1)
            pairing_bye_values(alone)
    with mistakes:
        planned_rounds(records, event)
    if records.has("001"):
        with mistakes:
            records.check_count("062", len(records.all("001")), "players")


def _reading(records: Records) -> Reading:
    source = records.source
    players = read_players(records)
    teams = read_teams(records, players)
    entrants = _entrants(records, players)
    event = Tournament(entrants=entrants, games=read_games(records, players), chess=True)
    entries: Mapping[int, Player | Team]
    if is_team_event(records, teams, players, event.games):
        event, entries = _team_event(records, event, players, teams), teams
    else:
        event, entries = _individual_event(records, event, players, teams), players
    event = with_ranks(records, with_header(records, event), entries)
    lines = {number: entry.line.number for number, entry in entries.items()}
    return Reading(
        event,
        source,
        FORMAT,
        host=detect_host(source),
        lines=lines,
        notices=tuple(records.notices),
        assumes_bye_value=_assumes_bye_value(records, event, teams),
    )


def _entrants(records: Records, players: Mapping[int, Player]) -> tuple[Entrant, ...]:
    """The entrants by start number. Under "XXC rank" they are seeded by the order of the lines."""
    by_line = any("rank" in line.value.lower() for line in records.all("XXC"))
    if by_line and list(players) != sorted(players):
        lines = enumerate(players.values(), 1)
        return tuple(replace(player.entrant, seed=seed) for seed, player in lines)
    return tuple(players[who].entrant for who in sorted(players))


def _assumes_bye_value(records: Records, event: Tournament, teams: Mapping[int, Team]) -> bool:
    """Whether a team had the pairing's bye, and neither a record nor its total gives the worth."""
    if not event.matches or pairing_bye_values(records)[0] is not None:
        return False
    unvalued = any(not teams[bye.entrant].match_points for bye in event.allocated_byes)
    return unvalued and "PAB" not in read_values(records, "362")


def _individual_event(
    records: Records, event: Tournament, players: Mapping[int, Player], teams: Mapping[int, Team]
) -> Tournament:
    clubs = {who: team.entrant.name for team in teams.values() for who in team.entrant.members}
    last = last_paired(players, event.last_round)
    entrants = (
        replace(old, club=clubs[old.id]) if old.id in clubs else old for old in event.entrants
    )
    requests = read_requests(records, players, last + 1)
    byes = read_byes(players, last, requests, filler_rounds(records, players, last))
    event = replace(event, entrants=tuple(entrants), byes=byes)
    if any(players[bye.entrant].cell(bye.round).result == "+" for bye in event.allocated_byes):
        records.note(
            "A win without an opponent (0000 - +) is taken as the pairing's bye.",
            "Write F in its place where the full point was asked for.",
        )
    event = with_abnormal_points(records, with_game_scoring(records, event))

    def is_blank(bye: Bye) -> bool:
        player = players[bye.entrant]
        cut = player.line.number == records.unended_line and bye.round > len(player.cells)
        return player.cell(bye.round).result == " " and not cut

    fields = {who: (player.points, player.line) for who, player in players.items()}
    blank = filter(is_blank, event.byes)
    return reconciled(records, event, fields, blank, records.has(*GAME_SCORING_CODES))


def _team_event(
    records: Records, games: Tournament, players: Mapping[int, Player], teams: Mapping[int, Team]
) -> Tournament:
    filler = filler_rounds(records, players, games.last_round)
    individual = replace(games, byes=read_byes(players, games.last_round, [], filler))
    plain = TeamReader(records, teams, players, with_game_scoring(records, individual)).event()
    event = with_abnormal_points(records, plain)
    if any(game.is_open for game in event.games):
        return event  # programs put provisional totals in record 310 while a round runs
    _note_players_points(records, plain, players)
    _check_game_points(records, event, teams)
    fields = {number: (team.match_points, team.line) for number, team in teams.items()}
    return reconciled(records, event, fields, event.byes, records.has("362"))


def _note_players_points(
    records: Records, event: Tournament, players: Mapping[int, Player]
) -> None:
    """A player's total decides no match, but a wrong one may point to a wrong board."""
    # Programs differ on whether a team's bye counts for its players.
    rested = {who for bye in event.allocated_byes for who in event.by_id[bye.entrant].members}
    fields = {who: it.points for who, it in players.items() if it.points and who not in rested}
    if wrong := [players[who] for who in PrintedPoints(fields).misfits(event.players or event)]:
        records.note(
            f"The points field differs from the results of {listed(map(str, wrong))}. "
            "The matches are scored from the results.",
            "Check those players' boards.",
            wrong[0].line,
        )


def _check_game_points(records: Records, event: Tournament, teams: Mapping[int, Team]) -> None:
    """Report a total that is neither up to date nor one round behind. Refuse it if it ranks."""
    fields = {number: team.game_points for number, team in teams.items() if team.game_points}
    now, before = (
        [who for who in fields if abs(fields[who] - stage.game_points[who]) > TOLERANCE]
        for stage in (event, event.after_round(event.last_round - 1))
    )
    if now and before:
        team = teams[now[0]]
        error = records.error(
            team.line,
            f"{team.entrant.name} has {team.game_points:g} game points in record 310, but its "
            f"results add up to {event.game_points[now[0]]:g}.",
            "Export the file again, or give the bonus or penalty in record 299.",
        )
        if event.rules.game_points_first:
            raise error
        records.notices.append(error.notice)
