"""One round as the results page shows it: its ties, and a line for each game of them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from pairwatch.adapters.common.cells import tidy, unguard
from pairwatch.adapters.common.entrant_cells import written_names
from pairwatch.adapters.common.results import Result, format_result
from pairwatch.adapters.common.score_details import format_score
from pairwatch.adapters.formats.table.teams import line_up_rows
from pairwatch.adapters.merge.line_ups import BoardResults, BoardRow
from pairwatch.console.results.entries import RowKey
from pairwatch.console.store.steps import Entries
from pairwatch.core.errors import Notice
from pairwatch.core.identity import present_names
from pairwatch.core.model import Bye, Game, GameStatus, name_key
from pairwatch.core.pairing.knockout.ties import TieState, waiting_sentence
from pairwatch.core.results import Board, Pairing
from pairwatch.core.wording import points_text
from pairwatch.daemon.outputs.status import CurrentRound, RoundStage
from pairwatch.job.account.files import corrections
from pairwatch.job.files import digest_of
from pairwatch.job.prepare import Job
from pairwatch.job.ties import tie_states

KEYS = {"1": "1-0", "0": "0-1", "=": "½-½", "5": "½-½", "+": "+/-", "-": "-/+", "x": "-/-"}
_AS_SHOWN = {"1/2-1/2": "½-½", "1F-0F": "+/-", "0F-1F": "-/+", "0F-0F": "-/-"}

Pair = frozenset[int]


@dataclass(frozen=True)
class Line:
    """A game of a tie, or a board of a team match."""

    key: RowKey
    label: str
    sides: tuple[str, str]  # in a team match the players, with "" for an empty chair
    result: str
    typed: bool  # the result stands in the console's table
    note: str = ""
    further: bool = False  # past the tie's planned games, and in no file until it has a result
    needed: bool = True  # false for the rest of a series that is decided
    squads: tuple[tuple[str, ...], ...] = ()  # who may take each of the two chairs

    @cached_property
    def id(self) -> str:
        return digest_of(self.key.entry("row").encode())[:12]


@dataclass(frozen=True)
class SheetTie:
    board: int
    sides: tuple[str, str]
    lines: list[Line]
    in_files: bool
    standing: str = ""  # how it stands, where one result does not tell


@dataclass
class Sheet:
    job: Job
    shown: CurrentRound | None
    entries: Entries
    round: int

    @cached_property
    def names(self) -> Mapping[int, str]:
        return written_names(self.job.event)

    @cached_property
    def spellings(self) -> Mapping[int, str]:
        """The names for the table, which keeps its spelling of one that was since corrected."""
        return dict(self.names) | {
            ids[entrant.id]: entrant.name
            for reading, ids in self.job.merged.used
            for entrant in reading.event.entrants
            if reading.is_typed and entrant.id in ids
        }

    @cached_property
    def pairing(self) -> Pairing | None:
        """The round as it was announced, if it is the current one."""
        shown = self.shown
        return shown.pairing if shown and shown.pairing.round == self.round else None

    @cached_property
    def by_board(self) -> bool:
        """Whether a team event is kept by board, and not as match scores alone."""
        event = self.job.event
        by_board = any(isinstance(reading, BoardResults) for reading in self.job.readings)
        return bool(event.players) and (by_board or not event.games)

    @property
    def one_key(self) -> bool:
        return self.by_board or (self.job.event.chess and not self.job.event.matches)

    @property
    def digest(self) -> str:
        """A digest of the boards, their sides and their order."""
        return digest_of(repr([(tie.board, tie.sides) for tie in self.ties]).encode())[:16]

    @property
    def lines(self) -> list[Line]:
        return [line for tie in self.ties for line in tie.lines if line.needed]

    @property
    def notices(self) -> list[Notice]:
        """What was assumed in reading the console's table."""
        own = {reading.source.name for reading in self.job.readings if reading.is_typed}
        return [notice for notice in self.job.notices if notice.file in own]

    @cached_property
    def byes(self) -> list[Bye]:
        if pairing := self.pairing:
            return [*(Bye(self.round, who) for who in pairing.byes), *pairing.sitting_out]
        return [bye for bye in self.job.event.byes if bye.round == self.round]

    @cached_property
    def ties(self) -> list[SheetTie]:
        held: dict[Pair, list[Game]] = defaultdict(list)
        # After a repair, the files still have the round as it was.
        if not (self.pairing and self.shown and self.shown.stage is not RoundStage.PLAYING):
            for game in self.job.merged.event.games:
                if game.round == self.round:
                    held[game.entrants].append(game)
        planned: dict[Pair, list[Game]] = defaultdict(list)
        if self.pairing:
            for game in self.pairing.with_legs(replace(self.job.event, games=())).games:
                planned[game.entrants].append(game)
        ties = []
        for place, (pair, games) in enumerate((planned | held).items(), 1):
            first = games[0]
            lines = list(self._board_lines(first) if self.by_board else self._game_lines(games))
            board = planned.get(pair, games)[0].board or place
            sides = self.names[first.home], self.names[first.away]
            ties.append(SheetTie(board, sides, lines, pair in held, self._standing(games)))
        return sorted(ties, key=lambda tie: tie.board)

    @cached_property
    def _states(self) -> dict[Pair, TieState]:
        states = tie_states(self.job.event, self.job.settings.options)
        return {
            game.entrants: state
            for state in states
            if (game := state.tie.games[-1]).round == self.round
        }

    def _game_lines(self, games: list[Game]) -> Iterator[Line]:
        state = self._states.get(games[0].entrants)
        planned = state.games if state else len(games)
        if state and not any(game.is_open for game in games) and self._goes_on(state):
            last = games[-1]
            games = [*games, Game(self.round, last.away, last.home, status=GameStatus.OPEN)]
        hosted = Counter[int]()
        for number, game in enumerate(games, 1):
            hosted[game.home] += 1
            sides = self.names[game.home], self.names[game.away]
            key = self._key(game, hosted[game.home])
            typed, counted = self.entries.get(key.entry("result"), ""), _text(game)
            note = self._overruled.get((game.home, game.away, counted), "")
            if typed and counted and typed != counted:
                note = f"Read as {counted}. {note}".strip()
            word = "Leg" if planned == 2 and not self.job.event.chess else "Game"
            label = "Decider" if number > planned else f"{word} {number}" * (planned > 1)
            spare = game.is_open and state and game in self._spare(state, games)
            further = number > planned
            yield Line(key, label, sides, typed or counted, bool(typed), note, further, not spare)

    def _key(self, game: Game, place: int) -> RowKey:
        home, away = self.spellings[game.home], self.spellings[game.away]
        return RowKey(self.round, home, away, place, self.by_board)

    def _goes_on(self, state: TieState) -> bool:
        """Whether a tie may have another game. In chess, deciders come in twos."""
        half_of_two = self.job.event.chess and state.games == 2 and len(state.tie.games) % 2 == 1
        latest = self.round == self.job.event.last_round
        return not state.as_one_score and (not state.losers or (half_of_two and latest))

    def _spare(self, state: TieState, games: list[Game]) -> list[Game]:
        return games[: state.games] if state.losers or state.as_one_score else []

    @cached_property
    def _overruled(self) -> dict[tuple[int, int, str], str]:
        return {
            (game.home, game.away, _text(game)): _instead(correction.written, correction.file)
            for correction in corrections(self.job.merged)
            if (game := correction.counted).round == self.round
        }

    @cached_property
    def _filed_boards(self) -> dict[Pair, dict[int, tuple[BoardRow, str]]]:
        """The boards that the arbiter's own tables hold, each with the file's name."""
        found: dict[Pair, dict[int, tuple[BoardRow, str]]] = defaultdict(dict)
        for reading, ids in self.job.merged.used:
            if isinstance(reading, BoardResults) and not reading.is_typed:
                for row in reading.rows:
                    if row.round == self.round and ids.keys() >= set(row.teams):
                        match = found[frozenset(ids[team] for team in row.teams)]
                        if row.board not in match or row.result.status is not GameStatus.OPEN:
                            match[row.board] = row, reading.source.name
        return found

    @cached_property
    def _corrected_players(self) -> Mapping[str, str]:
        people = self.job.event.players
        return present_names(people.entrants if people else ())

    def _board_lines(self, match: Game) -> Iterator[Line]:
        event, filed = self.job.event, self._filed_boards[match.entrants]
        assert event.players
        people, teams = event.players.by_id, (match.home, match.away)
        squads = [tuple(tidy(people[p].name) for p in event.by_id[t].members) for t in teams]
        alone = Pairing(self.round, "", (Board(*teams, ""),))
        usual = {int(row[3]): row[4:6] for row in line_up_rows(event, alone)[1:]}
        for board in sorted(filed or usual):
            key = self._key(match, board)
            row, file = filed.get(board, (None, ""))
            seats = self.entries.get(key.entry("players"))
            seats = seats or (row.players if row else map(unguard, usual[board]))
            white, black = (self._corrected_players.get(name_key(name), name) for name in seats)
            written = _result_text(row.result) if row else ""
            typed = self.entries.get(key.entry("result"), "")
            note = _instead(written, file) if typed and written not in ("", typed) else ""
            by_custom = white not in squads[0] and black not in squads[1] and board % 2 == 0
            swapped = white in squads[1] or black in squads[0] or by_custom
            own = tuple(squads[::-1] if swapped else squads)
            result = typed or written
            yield Line(key, f"Board {board}", (white, black), result, bool(typed), note, squads=own)

    def filed_result(self, line: Line) -> str:
        """A team board's result in the arbiter's own table, or ""."""
        teams = frozenset(who for who, name in self.spellings.items() if name in line.key[1:3])
        row, _ = self._filed_boards[teams].get(line.key.place, (None, ""))
        return _result_text(row.result) if row and line.key.of_teams else ""

    def _standing(self, games: list[Game]) -> str:
        event, state = self.job.event, self._states.get(games[0].entrants)
        if not state or not state.tie.results:
            decided = self.by_board and not games[0].is_open
            return _score((games[0].home_points, games[0].away_points)) if decided else ""
        if not state.losers:
            return waiting_sentence(event, state)
        winners = [event.by_id[who].name for who in state.tie.pair if who not in state.losers]
        if not winners:
            return "Both are out."
        legs = state.games == 2 and not event.chess
        total = f"{'Aggregate' if legs else 'Games'} " * (len(state.tie.results) > 1)
        score = _score(state.tie.aggregate if legs else state.wins)
        return f"{total}{score}. " * bool(total) + f"Winner: {winners[0]}."


def _text(game: Game) -> str:
    text = format_score(game)
    return _AS_SHOWN.get(text, text)


def _result_text(result: Result) -> str:
    text = format_result(result)
    return _AS_SHOWN.get(text, text)


def _score(points: tuple[float, float]) -> str:
    return "-".join(map(points_text, points))


def _instead(written: str, file: str) -> str:
    return f"Counts in place of {_AS_SHOWN.get(written, written)} in {file}."
