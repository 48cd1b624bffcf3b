"""Make games and byes of the rows of a table of results."""

import re
from dataclasses import replace

from pairwatch.adapters.common.cells import BadCell, parse_number, parse_whole, quoted, tidy
from pairwatch.adapters.common.entrant_cells import label_key
from pairwatch.adapters.common.results import (
    OPEN,
    bye_kind,
    is_withdrawal,
    parse_points,
    parse_result,
)
from pairwatch.adapters.common.stages import Pair
from pairwatch.adapters.formats.table.chart.cells import parse_colour
from pairwatch.adapters.formats.table.header import Header
from pairwatch.adapters.formats.table.labels import SIDES, STATUS_LABELS
from pairwatch.adapters.formats.table.results.rows import Field, NamedRow
from pairwatch.adapters.formats.table.results.scores import Row, read_score, with_status
from pairwatch.core.errors import Notice
from pairwatch.core.model import Bye, Game, GameStatus
from pairwatch.core.validate import MAX_POINTS

_KICK_OFF = re.compile(r"(?:1\d|2[0-2]):(?:00|15|30|45)")
_YES = {"1", "1.0", "1,0", "yes", "y", "true", "x"}


class Games:
    """The games and byes of the rows read so far."""

    def __init__(self, header: Header, field: Field) -> None:
        self.header, self.field, self.source = header, field, field.source
        self.by_line: list[tuple[int, Game]] = []
        self.byes: list[tuple[int, Bye, float | None]] = []  # each with its line and its score
        self.opponents: dict[tuple[int, int], tuple[int, int]] = {}  # opponent and line
        self.notices: list[Notice] = []
        self.named_winners: list[tuple[int, Game]] = []
        self.stages: dict[int, int] = {}  # the size of the bracket in each named round
        self.status_used: dict[str, None] = {}  # the headings of notes that changed a result
        self.single_final = False  # in a table with a column for each leg
        self.has_colours = header.sides == "colour" or "colour" in header.columns
        self._status_at = [  # a note on a tie of two legs may be about either
            at
            for at, heading in enumerate(header.line.cells)
            if STATUS_LABELS.fullmatch(label_key(heading)) and "leg1" not in header.columns
        ]
        self._seen: dict[tuple[int, Pair], tuple[int, Game]] = {}  # by round, each with its line
        self._timed: dict[int, str] = {}  # the results that have a colon, by line
        self._legs: dict[int, int] = {}  # by line

    def note(self, message: str, remedy: str, line: int | None = None) -> None:
        self.notices.append(Notice(message, remedy, self.source.name, line))

    def add(self, row: NamedRow, number: int) -> None:
        self.source.check_limits(rounds=number)
        home, away = row.ids
        if home == away:
            who = self.field.entrants[home].name if home else "A bye"
            raise BadCell(f"{who} is on both sides.", "Correct one of the names.")
        for side, entrant, opponent in (("home", home, away), ("away", away, home)):
            if entrant:
                self._check_round(entrant, opponent, number, row.line.number)
                self.field.read_details(entrant, row.cells, side)
        if not (home and away):
            self._add_bye(row, number)
        elif "leg1" in self.header.columns:
            self._add_legs(row, number)
        elif self.header.by_player:
            self._add_one_side(row, number)
        else:
            self.by_line.append((row.line.number, self._game(row, number)))

    def _check_round(self, entrant: int, opponent: int, number: int, line: int) -> None:
        """Refuse an entrant who already has another opponent, or a bye, in the round."""
        other, first = self.opponents.setdefault((number, entrant), (opponent, line))
        if first != line and (other != opponent or not opponent):
            against = f", against {self.field.entrants[other].name}" if other else ""
            raise BadCell(
                f"{self.field.entrants[entrant].name} is already in round {number}, on line {first}"
                f"{against}.",
                "Correct the name or the round on one of the two lines.",
            )

    def _add_bye(self, row: NamedRow, number: int) -> None:
        entrant, (side, other) = max(row.ids), SIDES if row.ids[0] else reversed(SIDES)
        if is_withdrawal(row.cells[other]):
            self.field.withdraw(entrant, number)
        elif kind := bye_kind(row.cells[other]):
            bye = Bye(number, entrant, kind, _awarded(row.cells, side))
            self.byes.append((row.line.number, bye, _bye_score(row.cells, side)))

    def _add_one_side(self, row: NamedRow, number: int) -> None:
        """A table of players and their opponents may have each game twice, once for each."""
        line, game = row.line.number, self._game(row, number)
        if colour := parse_colour(row.cells.get("colour", "")):
            game = replace(game if colour == "w" else _turned(game), sides_known=True)
        first, known = self._seen.setdefault((number, frozenset(row.ids)), (line, game))
        if first == line:
            self.by_line.append((line, game))
        elif known not in (game, _turned(game)) or (colour and known != game):
            raise BadCell(f"Line {first} tells this game differently.", "Correct one of the two.")

    def _add_legs(self, named: NamedRow, number: int) -> None:
        """Add both legs of a row. Each score has the first side's goals first."""
        line, row = named.line.number, named.cells

        def leg(cells: Row, score: str) -> Game:
            return self._game(named._replace(cells={**cells, "result": score}), number)

        if self.stages.get(number) == 2 and "leg2" not in row:  # a final of one match
            score = row.get("leg1") or row.get("aggregate", "")
            self.by_line.append((line, leg(row, score)))
            self.single_final = True
            return
        first = leg({side: row[side] for side in SIDES}, row.get("leg1", ""))
        second = leg(row, row.get("leg2", ""))
        total = first.home_points + second.home_points, first.away_points + second.away_points
        stated = re.search(r"(\d+) ?[-–:] ?(\d+)", row.get("aggregate", ""))
        if stated and first.played and second.played and total != (*map(int, stated.groups()),):
            raise BadCell(
                f"The legs add up to {total[0]:g}-{total[1]:g}, not to {quoted(stated[0])}.",
                f"Write the goals of {row['home']} first in both legs.",
            )
        if self.named_winners and self.named_winners[-1][0] == line:
            self.named_winners[-1] = line, _turned(self.named_winners[-1][1])
        self.by_line += [(line, first), (line, _turned(second))]

    def _game(self, named_row: NamedRow, number: int) -> Game:
        whole_line, row, (home, away) = named_row
        line = whole_line.number
        if "neutral" in self.header.columns:
            sides_known = row.get("neutral", "").casefold() not in _YES
        else:
            sides_known = self.header.sides != "order"
        if row.get("colour") == "w":
            sides_known = self.has_colours = True
        first, second = _awarded(row, "home"), _awarded(row, "away")
        if (first is None) != (second is None):
            raise BadCell("Only one side has awarded points.", "Fill in both, or neither.")
        (result, detail, through, assumed), named = read_score(row, self.header)
        for at in self._status_at:
            if (note := whole_line.cell(at)) and (noted := with_status(result, note)) != result:
                result, self.status_used[tidy(self.header.line.cell(at))] = noted, None
        if assumed:
            name = self.field.entrants[away if result.home > result.away else home].name
            self.note(
                f"{name}, who was behind, is taken to be the one who retired.",
                'If it was the other, put their name before "ret.".',
                line,
            )
        if ":" in row.get("result", ""):
            self._timed[line] = row["result"]
        if "leg" in row:
            self._legs[line] = parse_whole(row["leg"].strip("stndrhleg. ")) or 0
        game = Game(
            number,
            home,
            away,
            *result,
            sides_known=sides_known,
            board=parse_whole(row["board"]) if "board" in row else None,
            awarded=None if first is None or second is None else (first, second),
            winner={1: home, -1: away}.get(through),
            detail=detail,
        )
        if named:
            self.named_winners.append((line, replace(game, winner=home if named > 0 else away)))
        return game

    def open_the_fixtures(self) -> None:
        """A fixture list has 15:00 where the score will be. Among high scores, that is one."""
        times = {line for line, text in self._timed.items() if _KICK_OFF.fullmatch(text)}
        if not times:
            return
        scores = [(line, game) for line, game in self.by_line if game.played and line not in times]
        if any(line in self._timed and max(g.home_points, g.away_points) > 9 for line, g in scores):
            return
        if scores or any(self._timed[line].endswith(":00") for line in times):
            message = f"{quoted(self._timed[min(times)])} was taken for the time of an open game."
            self.note(message, "If it is a score, write it with a dash.", min(times))
            self.by_line = [
                (
                    line,
                    replace(game, home_points=0.0, away_points=0.0, status=GameStatus.OPEN)
                    if line in times
                    else game,
                )
                for line, game in self.by_line
            ]

    def put_legs_in_order(self) -> None:
        """Sort each tie's games by the leg column, within the lines that they take up."""
        places: dict[tuple[int, int], list[int]] = {}
        for at, (_, game) in enumerate(self.by_line if self._legs else ()):
            places.setdefault((game.round, min(game.home, game.away)), []).append(at)
        for own in places.values():
            rows = sorted(
                (self.by_line[at] for at in own), key=lambda row: self._legs.get(row[0], 0)
            )
            for at, row in zip(own, rows, strict=True):
                self.by_line[at] = row


def _awarded(row: Row, side: str) -> float | None:
    text = row.get(f"{side}_awarded")
    if text is None:
        return None
    points = parse_number(text)
    if points is None or abs(points) > MAX_POINTS:
        raise BadCell(f"{quoted(text)} is not a number of points.", "Correct it or clear the cell.")
    return points


def _bye_score(row: Row, side: str) -> float | None:
    """A lone number is the bye's own, on whichever side the entrant stands."""
    if f"{side}_points" in row:
        points, status = parse_points(row[f"{side}_points"])
        return None if status is GameStatus.OPEN else points
    text = row.get("result", "")
    if bye_kind(text):
        return None
    if parse_number(text) is not None:
        return parse_points(text)[0]
    result = parse_result(text)
    return None if result is OPEN else result.home if side == "home" else result.away


def _turned(game: Game) -> Game:
    kicks = game.detail.shoot_out
    return replace(
        game,
        home=game.away,
        away=game.home,
        home_points=game.away_points,
        away_points=game.home_points,
        detail=game.detail._replace(shoot_out=kicks and (kicks[1], kicks[0])),
    )
