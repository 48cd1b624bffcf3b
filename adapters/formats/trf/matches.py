"""Read a team event's matches from its boards, or else from its team records."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import NamedTuple

from pairwatch.adapters.formats.trf.games import read_requests
from pairwatch.adapters.formats.trf.header import read_declaration
from pairwatch.adapters.formats.trf.host import detect_host
from pairwatch.adapters.formats.trf.players import Player
from pairwatch.adapters.formats.trf.records import Line, Records
from pairwatch.adapters.formats.trf.scoring import read_values, scoring_of
from pairwatch.adapters.formats.trf.teams import LineUps, Team
from pairwatch.core.model import (
    MATCH_SCORING,
    Bye,
    ByeKind,
    Entrant,
    Game,
    GameStatus,
    Regulations,
    Scoring,
    Structure,
    Tournament,
)
from pairwatch.core.wording import listed

TEAM_BYES = {"PAB": ByeKind.PAIRING, "FPB": ByeKind.FULL, "HPB": ByeKind.HALF, "ZPB": ByeKind.ZERO}
_SUMMARY = re.compile(r" *(?:(\d+|PAB|[FHZ]PB) *([WB-])? *(-?[\d.,]+)? *(F)? *)?")
_CELL_BYES = {"U": ByeKind.PAIRING, "+": ByeKind.PAIRING, "F": ByeKind.FULL, "H": ByeKind.HALF}

Slot = tuple[int, int]  # a round and a team


class Summary(NamedTuple):
    """One round of record 802."""

    line: Line
    opponent: str
    colour: str
    points: float | None
    forfeit: bool


def _summary_lines(records: Records) -> Sequence[Line]:
    """Record 802, but not Sharly Chess's, whose columns drift. Its boards tell the same."""
    lines = records.all("802")
    cells = (line.text[at : at + 13] for line in lines for at in range(27, len(line.text), 13))
    drifts = not all(re.match(r" *$|...\S( |$)", cell) for cell in cells)
    return [] if drifts and detect_host(records.source) == "sharly" else lines


def pairing_bye_values(records: Records) -> tuple[float | None, float | None]:
    """The match points and game points that record 320 gives the pairing's bye."""
    line = records.last("320")
    if line is None:
        return None, None
    return records.points(line, line.text[4:8]), records.points(line, line.text[8:13])


def with_game_points(event: Tournament, bye: Bye, of_pairing_bye: float | None) -> Bye:
    """The bye with its game points. By default the pairing's bye is a draw on every board."""
    if bye.game_points is not None:
        return bye
    boards, scoring = event.rules.boards or 0, event.players.scoring if event.players else Scoring()
    points = {
        ByeKind.PAIRING: boards * scoring.draw if of_pairing_bye is None else of_pairing_bye,
        ByeKind.FULL: boards * scoring.win,
        ByeKind.HALF: boards * scoring.draw,
    }
    return replace(bye, game_points=points.get(bye.kind) or None)


def ranks_by_game_points(coded_type: str) -> bool:
    return bool(re.search(r"(?<!_MP)_GP", coded_type.upper()))


@dataclass(frozen=True)
class TeamReader:
    records: Records
    teams: Mapping[int, Team]
    players: Mapping[int, Player]
    individual: Tournament

    def event(self) -> Tournament:
        self.records.check_count("082", len(self.teams), "teams")
        matches = self._matches()
        values = read_values(self.records, "362")
        if (declared := pairing_bye_values(self.records)[0]) is not None:
            values["PAB"] = declared
        values.setdefault("PAB", values.get("WD", MATCH_SCORING.draw))
        event = Tournament(
            entrants=tuple(self._with_rating(team.entrant) for team in self.teams.values()),
            games=tuple(sorted(set(matches.values()), key=lambda game: (game.round, game.home))),
            scoring=scoring_of(values, MATCH_SCORING),
            matches=True,
            players=self._with_boards() if self.players else None,
            chess=True,
            rules=Regulations(
                boards=self._boards,
                game_points_first=ranks_by_game_points(self.records.value("192")),
            ),
        )
        byes = self._byes(event, matches)
        if any(bye.points is not None for bye in byes):  # the boards show what the bye is worth
            values["PAB"] = event.scoring.win
            byes = tuple(replace(bye, points=None) for bye in byes)
        return replace(event, byes=byes, scoring=scoring_of(values, MATCH_SCORING))

    @cached_property
    def _line_ups(self) -> LineUps:
        return LineUps(self.records, self.teams, self.players)

    @cached_property
    def _games(self) -> Mapping[Slot, list[Game]]:
        games = defaultdict(list)
        for game in self.individual.games:
            for who in (game.home, game.away):
                games[game.round, self._line_ups.team_of(game.round, who)].append(game)
        return games

    @cached_property
    def _boards(self) -> int | None:
        seen = max((len(self._fielded(*slot)) for slot in self._games), default=None)
        return len(self._colours) or seen

    @cached_property
    def _colours(self) -> str:
        return re.sub("[^WB]", "", self.records.value("352").upper())

    @cached_property
    def _summaries(self) -> Mapping[Slot, Summary]:
        records, found = self.records, {}
        for line in _summary_lines(records):
            starts = range(27, len(line.text), 13)
            records.source.check_limits(rounds=len(starts))
            for team in records.ids(line, line.text[4:7], self.teams):
                for number, start in enumerate(starts, 1):
                    text = line.text[start : start + 13]
                    cell = _SUMMARY.fullmatch(text.upper())
                    if cell is None:
                        raise records.misplaced(line, text, f"the match of round {number}")
                    if (cell[1] or "").strip("0"):
                        points = records.points(line, cell[3] or "")
                        found[number, team] = Summary(line, cell[1], cell[2], points, bool(cell[4]))
        return found

    def _with_rating(self, team: Entrant) -> Entrant:
        """The team with the mean rating of its best line-up, unless it has a rating of its own."""
        ratings = filter(None, (self.players[who].entrant.rating for who in team.members))
        best = sorted(ratings, reverse=True)[: self._boards]
        if team.rating or not best:
            return team
        return replace(team, rating=round(sum(best) / len(best)))

    def _fielded(self, number: int, team: int) -> list[int]:
        """The players by board, including those who had no opponent."""
        cells = {who: self.players[who].cell(number) for who in self._line_ups.squad(number, team)}
        return [who for who, cell in cells.items() if cell.opponent or cell.result in "+U1W"]

    def _with_boards(self) -> Tournament:
        """The players' games with their boards, counted within each match."""
        named, seated = (
            {(slot[0], who): at for slot in self._games for at, who in enumerate(line_up(*slot), 1)}
            for line_up in (self._line_ups.named, self._fielded)
        )

        def board(game: Game) -> int | None:
            seats = (game.round, game.home), (game.round, game.away)
            # A side with an empty chair seems to sit higher than it does.
            counted = max(seated.get(seat, 0) for seat in seats)
            return named.get(seats[0]) or named.get(seats[1]) or counted or None

        games = tuple(replace(game, board=board(game)) for game in self.individual.games)
        return replace(self.individual, games=games)

    def _board_points(self, number: int, team: int) -> float:
        games = self._games.get((number, team), [])
        points = 0.0
        for game in games:
            at_home = self._line_ups.team_of(number, game.home) == team
            points += self.individual.awarded(game)[0 if at_home else 1]
        unopposed = len(self._fielded(number, team)) - len(games)
        return points + unopposed * self.individual.scoring.of_result(1, forfeit=True)

    def _matches(self) -> dict[Slot, Game]:
        matches: dict[Slot, Game] = {}
        for slot in self._games:
            if slot not in matches:
                match = self._match_of_boards(*slot)
                matches[match.round, match.home] = matches[match.round, match.away] = match
        for line, match in (*self._matches_of_summaries(matches), *self._forfeits()):
            slots = (match.round, match.home), (match.round, match.away)
            known = [matches[slot] for slot in slots if slot in matches]
            if any(game.entrants != match.entrants for game in known):
                message = f"Record {line.code} gives a team a second match in round {match.round}."
                raise self.records.error(line, message)
            if not known or known[0].status is GameStatus.OPEN:
                matches.update(dict.fromkeys(slots, match))
        return matches

    def _match_of_boards(self, number: int, team: int) -> Game:
        games = self._games[number, team]
        sides = {self._line_ups.team_of(number, who) for who in (games[0].home, games[0].away)}
        home, away = sorted(sides, key=lambda side: (-len(self._fielded(number, side)), side))
        colour = self._first_board_colour(number, home)
        if colour == "B":
            home, away = away, home
        if any(game.status is GameStatus.OPEN for game in games):
            return Game(number, home, away, status=GameStatus.OPEN, sides_known=bool(colour))
        status = GameStatus.PLAYED if any(game.played for game in games) else GameStatus.FORFEIT
        points = self._board_points(number, home), self._board_points(number, away)
        return Game(number, home, away, *points, status, sides_known=bool(colour))

    def _first_board_colour(self, number: int, team: int) -> str:
        """A team's colour on board 1, inferred from a later board if that one shows none."""
        summary = self._summaries.get((number, team))
        if summary and summary.colour in ("W", "B"):
            return summary.colour
        pattern = self._colours or "WB"
        line_up = self._line_ups.named(number, team) or self._fielded(number, team)
        for board, who in enumerate(line_up):
            colour = self.players[who].cell(number).colour if who else "-"
            if colour in "wb":
                as_first = pattern[board % len(pattern)] == pattern[0]
                return "W" if (colour == "w") == as_first else "B"
        return ""

    def _matches_of_summaries(self, known: Mapping[Slot, Game]) -> Iterator[tuple[Line, Game]]:
        for (number, team), own in self._summaries.items():
            if own.opponent in TEAM_BYES or (number, team) in known:
                continue
            other = int(own.opponent)
            reply = self._summaries.get((number, other))
            if (
                reply is None
                or other == team
                or reply.opponent.lstrip("0") != str(team)
                or (own.points is None) != (reply.points is None)
                or (own.colour == reply.colour and own.colour in ("W", "B"))
            ):
                message = f"Teams {team} and {other} disagree on their match in round {number}."
                raise self.records.error(own.line, message, "Make their 802 records agree.")
            sides_known = own.colour in ("W", "B") or reply.colour in ("W", "B")
            if (own.colour == "W" or reply.colour == "B") if sides_known else team < other:
                status = GameStatus.FORFEIT if own.forfeit or reply.forfeit else GameStatus.PLAYED
                status = GameStatus.OPEN if own.points is None else status
                points = own.points or 0.0, reply.points or 0.0
                yield own.line, Game(number, team, other, *points, status, sides_known)

    def _forfeits(self) -> Iterator[tuple[Line, Game]]:
        records = self.records
        sweep = (self._boards or 1) * self.individual.scoring.win
        for line in records.all("330"):
            result, teams = line.text[4:6], records.ids(line, line.text[10:], self.teams)
            if result not in ("+-", "-+", "--") or len(set(teams)) != 2:
                raise records.misplaced(line, line.value, "+-, -+ or -- with a round and two teams")
            number = records.round(line, line.text[6:10], required=True)
            home, away = (sweep * (sign == "+") for sign in result)
            yield line, Game(number, teams[0], teams[1], home, away, GameStatus.FORFEIT)

    def _pairing_byes(self) -> Iterator[Bye]:
        if line := self.records.last("320"):
            starts = range(13, len(line.text), 4)
            self.records.source.check_limits(rounds=len(starts))
            for number, start in enumerate(starts, 1):
                for team in self.records.ids(line, line.text[start : start + 4], self.teams):
                    yield Bye(number, team)

    def _byes(self, event: Tournament, matches: Mapping[Slot, Game]) -> tuple[Bye, ...]:
        requests = read_requests(self.records, self.teams, event.last_round + 1)
        # Sharly Chess repeats a requested bye in records 320 and 802, as if the pairing gave it.
        asked = {(bye.round, bye.entrant): bye for bye in requests}
        byes = {(bye.round, bye.entrant): bye for bye in self._pairing_byes()} | asked
        for slot, own in self._summaries.items():
            if own.opponent in TEAM_BYES and not (own.opponent == "PAB" and slot in asked):
                byes[slot] = Bye(*slot, TEAM_BYES[own.opponent], game_points=own.points)
        for slot in product(range(1, event.last_round + 1), self.teams):
            if slot not in matches and slot not in byes:
                byes[slot] = self._bye_of_cells(*slot, event.scoring.win)
        byes.update({slot: Bye(*slot) for slot in self._unmarked_byes(event, byes)})
        declared = pairing_bye_values(self.records)[1]
        unmatched = (byes[slot] for slot in sorted(byes) if slot not in matches)
        return tuple(with_game_points(event, bye, declared) for bye in unmatched)

    def _bye_of_cells(self, number: int, team: int, win: float) -> Bye:
        squad = self._line_ups.squad(number, team)
        letters = [self.players[who].cell(number).result for who in squad]
        kind = next((_CELL_BYES[mark] for mark in letters if mark in _CELL_BYES), ByeKind.ABSENT)
        if kind is not ByeKind.PAIRING or self.records.has("320"):
            return Bye(number, team, kind)
        # Its players won their boards, so the team won the round.
        self.records.note(
            f"{self.teams[team].entrant.name} has points but no opponent in round {number}, "
            "which is taken as a bye worth a won match.",
            "Give the bye and its value in record 320 if that is wrong.",
        )
        return Bye(number, team, kind, win, self._board_points(number, team))

    def _unmarked_byes(self, event: Tournament, byes: Mapping[Slot, Bye]) -> list[Slot]:
        """The absences that were really the pairing's bye, which Swiss-Manager does not mark."""
        declared = read_declaration(self.records)
        if self.records.has("320", "802") or declared.structure is not Structure.SWISS:
            return []
        absent = [slot for slot, bye in byes.items() if bye.kind is ByeKind.ABSENT]
        absent = [slot for slot in absent if slot[0] <= event.last_round]
        taken = {bye.round for bye in byes.values() if bye.kind is ByeKind.PAIRING}
        missed = Counter(team for _, team in absent)
        once = [slot for slot in absent if missed[slot[1]] == 1 and slot[0] not in taken]
        rivals = Counter(number for number, _ in once)
        guessed = sorted(slot for slot in once if rivals[slot[0]] == 1)
        for slots, meaning in (
            (guessed, "the pairing's bye, worth a drawn match unless the file shows otherwise"),
            (sorted(set(absent) - set(guessed)), "an absence"),
        ):
            if slots:
                names = (f"{event.by_id[team].name} in round {number}" for number, team in slots)
                self.records.note(
                    f"The file does not say why a team has no match: {listed(names)}. "
                    f"Each is taken as {meaning}.",
                    "Check the match points, and give the byes and their value in record 320.",
                )
        return guessed
