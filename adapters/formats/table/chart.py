"""Read a wall chart: a row for each entrant, with a cell for each round."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, pairwise

from pairwatch.adapters.common import scoring, totals
from pairwatch.adapters.common.cells import BadCell, parse_number, parse_whole, quoted
from pairwatch.adapters.common.crosstable import berger_round
from pairwatch.adapters.common.entrant_cells import NO_VALUE, is_total, label_key
from pairwatch.adapters.common.grid import Line
from pairwatch.adapters.common.results import bye_kind
from pairwatch.adapters.contract import Reading
from pairwatch.adapters.formats.table import chart_cells
from pairwatch.adapters.formats.table.chart_cells import Entry
from pairwatch.adapters.formats.table.chart_games import Seat, join_entries
from pairwatch.adapters.formats.table.chart_header import DIAGONAL, RANK_LABELS
from pairwatch.adapters.formats.table.columns import Header
from pairwatch.adapters.formats.table.entries import check_distinct, parse_entrant
from pairwatch.adapters.formats.table.labels import NUMBER_LABELS
from pairwatch.adapters.formats.table.mistakes import noted
from pairwatch.adapters.source import Source
from pairwatch.core.errors import Notice, UnknownFormat
from pairwatch.core.mistakes import Mistakes, collecting
from pairwatch.core.model import (
    Bye,
    ByeKind,
    Declaration,
    Entrant,
    Game,
    GameStatus,
    Origin,
    PrintedRank,
    Structure,
    Tournament,
    name_key,
)
from pairwatch.core.wording import points_text

_US_RATING = re.compile(r"\bO?[RQB]: *(\w+)")  # "10000003 / R: 1600P12->1595P13"; quick, blitz
_LEADER = re.compile(r"(?: \(\d{1,4}\))?(?<!\.)\.{3,}+$")  # "Arnvik, Ada (1)......"
_ONE_OR_TWO = re.compile(r"[10½=+-](?: ?[10½=+-])?")
_AGAINST = re.compile(r"(.{1,12}?) (?:vs?\.?|against|to|with) (\D.*)", re.I)
_GRID = Declaration(Structure.ROUND_ROBIN, "the table is a grid of everyone against everyone")
_USUAL = Declaration(Structure.SWISS, "a wall chart is usually that of a Swiss", assumed=True)


@dataclass
class _Row:
    line: Line
    cells: dict[str, str]  # by role
    under: Line = field(default=Line(0, ()))  # the second line, where an entrant has two


def read_chart(header: Header, grid: Iterable[Line], source: Source, format: str) -> Reading:
    return _Chart(header, grid, source).reading(format)


class _Chart:
    def __init__(self, header: Header, grid: Iterable[Line], source: Source) -> None:
        self.header, self.source = header, source
        self.notices: list[Notice] = []
        self.places = [at for parts in header.rounds.values() for at in parts.values()]
        with collecting() as mistakes:
            self.rows = self._rows(grid, mistakes)
        self.numberings = list(self._numberings())
        self.ids = self.numberings[0]  # row by row
        self._cycle = len(self.ids) - 1 + len(self.ids) % 2  # the rounds in which all meet once
        self._translate_cells()
        self.is_grid = self._is_grid()
        scores = [parts["points"] for parts in header.rounds.values() if "points" in parts]
        self.running_scores = any(
            (parse_number(row.line.cell(at)) or 0) > 1 for row in self.rows for at in scores
        )
        self.texts: dict[Seat, str] = {}

    def _note(self, message: str, remedy: str = "", line: int | None = None) -> None:
        self.notices.append(Notice(message, remedy, self.source.name, line))

    def _rows(self, grid: Iterable[Line], mistakes: Mistakes) -> list[_Row]:
        rows: list[_Row] = []
        rating_under = "rtng" in label_key(self.header.line.cell(self.header.columns.get("name")))
        for line in self.header.body(grid, self.source, mistakes):
            cells = self.header.by_role(line)
            if "name" in cells:
                cells["name"] = _LEADER.sub("", cells["name"])
            name = cells.get("name") or cells.get("surname", "")
            playing = any(map(line.cell, self.places))
            if rows and self._continues(rows[-1], line, name):
                rows[-1].under = line
                if rating := _US_RATING.search(name):
                    rows[-1].cells.setdefault("rating", rating[1])
                elif name and rating_under:
                    rows[-1].cells.setdefault("rating", name.split()[0])  # "Name/Rtng/ID"
            elif _US_RATING.match(name) and not playing:
                continue  # the second rating of a dual-rated event
            elif is_total(name or line.cells[0]) and not self._has_games(line):
                continue
            elif playing or (name and len(cells) > 1 and not bye_kind(name)):
                rows.append(_Row(line, cells))
                self.source.check_limits(entrants=len(rows))
            elif name and "id" not in self.header.columns and not bye_kind(name):
                rows.append(_Row(line, cells))
            elif name:
                message = f"{quoted(name)} was not taken for an entrant."
                self._note(message, "If it is one, give it a number.", line.number)
        if not (rows or mistakes):
            message = "The wall chart has a header but no entrants."
            raise self.source.error(message, "Add a line for each.", self.header.line.number)
        return rows

    def _cells(self) -> list[str]:
        return [cell for row in self.rows for cell in map(row.line.cell, self.places) if cell]

    def _translate_cells(self) -> None:
        """Put French colours into English, and a number for the name in "W v Berg"."""
        rows = zip(self.ids, self.rows, strict=True)
        ids = {name_key(row.cells.get("name", "")): who for who, row in rows}
        french = any(map(chart_cells.FRENCH_BLACK.match, self._cells()))

        def translated(cell: str) -> str:
            if (found := _AGAINST.fullmatch(cell)) and name_key(found[2]) in ids:
                return f"{found[1]} ({ids[name_key(found[2])]})"
            return chart_cells.from_french(cell) if french else cell

        places = set(self.places)
        for row in self.rows:
            cells = enumerate(row.line.cells)
            row.line = row.line._replace(
                cells=[translated(c) if at in places else c for at, c in cells]
            )

    def _has_games(self, line: Line) -> bool:
        """Whether the rounds have more than the numbers that a line of sums has."""
        cells = filter(None, map(line.cell, self.places))
        return any(chart_cells.names_game(cell) and parse_number(cell) is None for cell in cells)

    def _continues(self, row: _Row, line: Line, name: str) -> bool:
        """Whether a line has no entrant of its own, but the colours or scores of the one above."""
        if row.under.cells or line.number != row.line.number + 1:
            return False
        if _US_RATING.search(name) or "->" in name:
            return True
        number = line.cell(self.header.columns.get("id"))
        nameless = not name or name[0].isdecimal() or name.split()[0].casefold() in NO_VALUE
        cells = [cell for cell in map(line.cell, self.places) if cell]
        games = any(map(chart_cells.names_game, cells))
        return nameless and parse_whole(number) is None and bool(cells) and not games

    def _numberings(self) -> Iterator[list[int]]:
        """What an opponent's number may refer to: a column of numbers, or the row's place."""
        keys = [label_key(label) for label in self.header.line.cells]
        columns = [keys.index(label) for label in NUMBER_LABELS if label in keys]
        for at in columns + [0] * (not keys[0]):
            numbers = [parse_whole(row.line.cell(at)) or 0 for row in self.rows]
            if min(numbers) > 0 and max(numbers) < 100_000:
                if len(set(numbers)) == len(numbers):
                    yield numbers
                elif at == self.header.columns.get("id") and keys[at] not in RANK_LABELS:
                    self._refuse_repeated(numbers)
        yield list(range(1, len(self.rows) + 1))

    def _refuse_repeated(self, numbers: Sequence[int]) -> None:
        first: dict[int, int] = {}
        for number, row in zip(numbers, self.rows, strict=True):
            if (line := first.setdefault(number, row.line.number)) != row.line.number:
                raise self.source.error(
                    f"The number {number} is also on line {line}.",
                    "Give each entrant a number of their own, and each section a file of its own.",
                    row.line.number,
                )

    def _is_grid(self) -> bool:
        """Whether the numbered columns are the opponents of a round robin, and not rounds."""
        columns = self.header.rounds
        if sorted(columns) != sorted(self.ids) or any("cell" not in at for at in columns.values()):
            return False
        labels = (self.header.line.cells[parts["cell"]] for parts in columns.values())
        diagonal = (
            row.line.cell(columns[who]["cell"])
            for who, row in zip(self.ids, self.rows, strict=True)
        )
        cells = self._cells()
        scores = [cell for cell in cells if chart_cells.match_score(cell)]
        if any(cell.strip(DIAGONAL) for cell in diagonal):
            return False
        if not self._two_cycles and any(map(chart_cells.names_game, {*cells} - {*scores})):
            return self._columns_are_opponents()
        results = any(parse_number(c) in (1, 0.5, 0) or c.upper() in ("W", "D") for c in cells)
        return all(map(parse_whole, labels)) and (bool(scores) or results or self._two_cycles)

    @cached_property
    def _two_cycles(self) -> bool:
        """Whether cells hold two games each, as 1 0 or ½1. By itself, 10 or 1½ is one score."""
        cells = [cell for cell in self._cells() if cell.strip(DIAGONAL)]
        plainly_two = any(cell[1:] and (" " in cell or cell[0] in "0½=") for cell in cells)
        return plainly_two and all(map(_ONE_OR_TWO.fullmatch, cells))

    def _columns_are_opponents(self) -> bool:
        """Whether each game stands under its opponent's number, as all W3 under 3."""
        return all(
            chart_cells.parse_entry(cell).opponent == column
            for column, parts in self.header.rounds.items()
            for row in self.rows
            if chart_cells.names_game(cell := row.line.cell(parts["cell"]))
        )

    @cached_property
    def _home_and_away(self) -> dict[tuple[int, int], tuple[float, ...]]:
        """A league grid's scores, where each cell is the home match of its row and no mirror."""
        scores = {
            (who, opponent): score
            for who, row in zip(self.ids, self.rows, strict=True)
            for opponent, parts in (self.header.rounds.items() if self.is_grid else ())
            if len(score := chart_cells.match_score(row.line.cell(parts["cell"]))) == 2
        }
        mirrored = sum(scores.get(pair[::-1]) == score[::-1] for pair, score in scores.items())
        return scores if 2 * mirrored < len(scores) else {}

    def _berger_round(self, entrant: int, opponent: int) -> int:
        places = sorted(self.ids)
        size = len(places) + len(places) % 2
        return berger_round(places.index(entrant) + 1, places.index(opponent) + 1, size)

    def _league_games(self) -> list[Game]:
        scores, cycle = self._home_and_away, self._cycle
        games = (
            Game(
                self._berger_round(home, away) + cycle * (home > away and (away, home) in scores),
                home,
                away,
                score[0],
                score[1],
            )
            for (home, away), score in scores.items()
        )
        return sorted(games, key=lambda game: game.round)

    def _pairs_by_number(self) -> bool:
        """Whether round 1 has only opponents' numbers, which answer each other."""
        at = self.header.rounds.get(1, {}).get("cell")
        cells = zip(self.ids, (parse_whole(row.line.cell(at)) for row in self.rows), strict=True)
        pairs = {(who, opponent) for who, opponent in cells if opponent}
        return bool(pairs) and all(own != other and (other, own) in pairs for own, other in pairs)

    def _check_columns(self) -> None:
        rounds, line = self.header.rounds, self.header.line.number
        cells = self._cells()
        apart = any("opponent" in parts or len(parts) > 1 for parts in rounds.values())
        games = any(map(chart_cells.names_game, cells)) or self._pairs_by_number()
        if not (apart or self.is_grid or games):
            self.header.require_entrants(self.source)
            if not all(map(chart_cells.names_bye, cells)):
                raise UnknownFormat(
                    "The columns of the rounds name no opponents, so the games cannot be known.",
                    "Write each game as W12, D5 or L3. For an entry list, delete those columns.",
                    self.source.name,
                    line,
                )
        self.source.check_limits(rounds=max(rounds))
        twice = any(part.startswith("repeated") for parts in rounds.values() for part in parts)
        if twice or (sorted(rounds) != list(range(1, len(rounds) + 1)) and not self.is_grid):
            message = "The columns of the rounds are not numbered 1, 2, 3 and so on."
            raise self.source.error(message, "Head one column for each round.", line)

    def _entry(self, row: _Row, number: int, names: Mapping[str, int]) -> Entry | None:
        parts = {part: row.line.cell(at) for part, at in self.header.rounds[number].items()}
        if not any(text for part, text in parts.items() if part != "points"):
            return None
        opponent = parts.get("opponent", parts.get("cell", ""))
        opponent = str(names.get(name_key(opponent), opponent)) if names else opponent
        if parts.keys() & {"opponent", "colour", "result", "points"}:
            result = parts.get("result", parts.get("cell") if "opponent" in parts else None)
            if result is None:
                result = "" if chart_cells.names_result(opponent) else self._points(row, number)
            return chart_cells.parse_parts(opponent, parts.get("colour", ""), result)
        whole = " ".join(filter(None, (opponent, parts.get("second"), parts.get("third"))))
        entry = chart_cells.parse_entry(whole)
        below = row.under.cell(self.header.rounds[number].get("cell"))
        if entry.bye or not below:
            return entry
        if (score := parse_number(below)) is None:
            return entry._replace(colour=chart_cells.parse_colour(below) or entry.colour)
        before = row.under.cell(self.header.rounds.get(number - 1, {}).get("cell"))
        gain = score - (parse_number(before) or 0)  # the second line has the running score
        return chart_cells.parse_parts(whole, "", f"{gain:g}")

    def _points(self, row: _Row, number: int) -> str:
        """What a round's column of points gives, be they the round's own or a running score."""
        before, now = (
            row.line.cell(self.header.rounds.get(at, {}).get("points"))
            for at in (number - 1, number)
        )
        score = parse_number(now)
        if score is None or not self.running_scores:
            return now
        return f"{score - (parse_number(before) or 0):g}"

    def _grid_entries(self, row: _Row, entrant: int, opponent: int) -> dict[int, Entry | None]:
        text = row.line.cell(self.header.rounds[opponent]["cell"])
        number = self._berger_round(entrant, opponent)
        blank = text.strip("*. ") in (("", "-", "–", "-:-") if self._home_and_away else ("", "-:-"))
        if opponent == entrant or blank or (entrant, opponent) in self._home_and_away:
            return {}
        if self._two_cycles:
            return {
                number + at * self._cycle: chart_cells.parse_parts(str(opponent), "", mark)
                for at, mark in enumerate(text.replace(" ", ""))
            }
        if chart_cells.names_game(text) and not chart_cells.match_score(text):
            return {number: self._entry(row, opponent, {})}
        return {number: chart_cells.parse_parts(str(opponent), "", text)}

    def _read_rows(self) -> tuple[list[Entrant], dict[Seat, Entry]]:
        entrants: list[Entrant] = []
        entries: dict[Seat, Entry] = {}
        by_name = any("opponent" in parts for parts in self.header.rounds.values())
        names = {
            name_key(row.cells["name"]): who
            for who, row in zip(self.ids, self.rows, strict=True)
            if by_name and "name" in row.cells
        }
        with collecting() as mistakes:
            for who, row in zip(self.ids, self.rows, strict=True):
                with noted(mistakes, self.source, row.line.number):
                    entrants.append(replace(parse_entrant(row.cells), id=who))
                for column, parts in self.header.rounds.items():
                    with noted(mistakes, self.source, row.line.number):
                        if self.is_grid:
                            found = self._grid_entries(row, who, column)
                        else:
                            found = {column: self._entry(row, column, names)}
                        text = " ".join(map(row.line.cell, parts.values()))
                        for number, entry in found.items():
                            if entry:
                                entries[number, who], self.texts[number, who] = entry, text
        return entrants, entries

    def _games(self, entries: Mapping[Seat, Entry], named: Mapping[int, Entrant]) -> list[Game]:
        """The games, under the numbering of opponents in which the cells agree best."""
        attempts = []
        for numbers in self.numberings:
            ids = dict(zip(numbers, self.ids, strict=True))
            renamed = {
                seat: entry if entry.bye else entry._replace(opponent=ids.get(entry.opponent, 0))
                for seat, entry in entries.items()
            }
            attempts.append((*join_entries(renamed), renamed))
            if not attempts[-1][1]:
                break
        games, disputed, renamed = min(attempts, key=lambda attempt: len(attempt[1]))
        # Only the totals tell 0-0 or ½-0 from a slip.
        totalled = {
            who for who, row in zip(self.ids, self.rows, strict=True) if "score" in row.cells
        }
        short = () if any(map(scoring.is_match_score, games)) else filter(_is_short, games)
        disputed += [(game.round, game.home) for game in short if {game.home, game.away} - totalled]
        with collecting() as mistakes:
            for number, who in disputed:
                with noted(mistakes, self.source, self.lines[who]):
                    raise self._dispute(
                        number, named[who], named.get(renamed[number, who].opponent)
                    )
        return games

    def _dispute(self, number: int, entrant: Entrant, opponent: Entrant | None) -> BadCell:
        when = "" if self.is_grid else f"In round {number} "
        own = f"{when}{entrant.name} has {quoted(self.texts[number, entrant.id])}"
        if opponent is None or opponent is entrant:
            return BadCell(f"{own}, but no other entrant has that number.", "Correct it.")
        theirs = self.texts.get((number, opponent.id))
        return BadCell(
            f"{own}, but {opponent.name} has {quoted(theirs) if theirs else 'nothing'} "
            f"on line {self.lines[opponent.id]}.",
            "Correct one of the two cells.",
        )

    def _byes(self, entries: Mapping[Seat, Entry], last: int) -> Iterator[Bye]:
        """A blank is an absence, except in the latest round, where it may not be typed yet."""
        for number in range(1, (last if self.is_grid else len(self.header.rounds)) + 1):
            for who in self.ids:
                entry = entries.get((number, who))
                if entry is None:
                    if number < last and not self.is_grid:
                        yield Bye(number, who, ByeKind.ABSENT)
                elif entry.bye and number <= last:
                    yield Bye(number, who, entry.bye)
                elif entry.bye and self.texts[number, who].strip("-–—:.0 ") and not entry.withdrawn:
                    asked = ByeKind.FULL if entry.bye is ByeKind.PAIRING else entry.bye
                    yield Bye(number, who, asked)

    def _printed_points(self) -> dict[int, float]:
        printed = {}
        with collecting() as mistakes:
            for who, row in zip(self.ids, self.rows, strict=True):
                text = row.cells.get("score", "")
                with noted(mistakes, self.source, row.line.number):
                    if (points := parse_number(text.partition(" /")[0])) is not None:
                        printed[who] = points
                    elif text.casefold() not in NO_VALUE:
                        raise BadCell(f"The total {quoted(text)} is not a number.", "Correct it.")
        return printed

    def _scored(self, event: Tournament) -> Tournament:
        """The event under the scoring that gives the chart's own totals."""
        printed = totals.PrintedPoints(self._printed_points(), _leeway)
        scored = printed.first_fit(chain([event], _with_draws(event), totals.rescorings(event)))
        if event.matches and not scored and printed.points.items() <= event.game_points.items():
            self._note("The totals are game points, so these rank before match points.")
            return event.with_rules(game_points_first=True)
        if scored and scored.scoring != event.scoring:
            self._note(totals.describe_rescoring(scored.scoring))
        elif scored and scored.games != event.games:
            self._note("Cells with only an opponent's number are draws, as the totals show.")
        with collecting() as mistakes:
            for who in () if scored else printed.misfits(event):
                with noted(mistakes, self.source, self.lines[who]):
                    raise BadCell(
                        f"{event.by_id[who].name} has a total of {printed.points[who]:g}, but the "
                        f"rounds add up to {points_text(event.points[who])}.",
                        "Correct the total or the round.",
                    )
        for game in () if event.matches else filter(_is_short, event.games):
            home, away = event.by_id[game.home].name, event.by_id[game.away].name
            score = f"{points_text(game.home_points)}-{points_text(game.away_points)}"
            message = f"{home} - {away} in round {game.round} is scored {score}."
            self._note(message, "Correct it if it is a slip.", self.lines[game.home])
        return scored or event

    def _has_start_numbers(self, event: Tournament) -> bool:
        """Numbers that fall with the points, and not with the ratings, are places."""
        if len(self.numberings) == 1:
            return False
        by_points = all(event.points[a] >= event.points[b] for a, b in pairwise(sorted(self.ids)))
        ratings = [entrant.rating for entrant in event.entrants if entrant.rating]
        return not (event.games and by_points) or ratings == sorted(ratings, reverse=True)

    def _ranks(self, event: Tournament) -> Iterator[PrintedRank]:
        """The chart's own places. A shared one is written as "2-3" or "2=", and then left blank."""
        labels = enumerate(self.header.line.cells)
        column = next((at for at, label in labels if label_key(label) in RANK_LABELS), None)
        rank = 0
        for who, row in zip(self.ids, self.rows, strict=True):
            if found := re.search(r"\d{1,5}", row.line.cell(column)):
                rank = int(found[0])
            if rank:
                yield PrintedRank(who, rank, event.points[who])

    def _with_match_scores(self, event: Tournament) -> Tournament:
        if not any(map(scoring.is_match_score, event.games)):
            return event
        answer = self.source.answer("results")
        try:
            event = scoring.with_inferred_scoring(event, event.games, answer=answer)
        except scoring.StrayScore as stray:
            line = self.lines[stray.game.home]
            notice = Notice(stray.message, stray.remedy, self.source.name, line)
            raise scoring.games_or_matches(notice, answer) from None
        twice = any(pair[::-1] in self._home_and_away for pair in self._home_and_away)
        event = event.with_rules(cycles=2) if twice else event
        return replace(event, games=tuple(scoring.scored_game(event, game) for game in event.games))

    def reading(self, format: str) -> Reading:
        self._check_columns()
        self.lines = {who: row.line.number for who, row in zip(self.ids, self.rows, strict=True)}
        entrants, entries = self._read_rows()
        check_distinct(entrants, list(self.lines.values()), self.source)
        named = {entrant.id: entrant for entrant in entrants}
        games = self._league_games() + self._games(entries, named)
        last = max((game.round for game in games), default=0)
        latest = {who: number for (number, who), entry in sorted(entries.items()) if entry.opponent}
        for (number, who), entry in sorted(entries.items(), reverse=True):
            if entry.withdrawn and number > latest.get(who, 0):
                named[who] = replace(named[who], withdrawn_from=number)
        event = Tournament(
            entrants=tuple(named[who] for who in sorted(named)),
            games=tuple(games),
            byes=tuple(self._byes(entries, last)),
            chess=_is_chess(entrants, games) and not self._home_and_away,
            origin=Origin(declared=_GRID if self.is_grid else _USUAL),
        )
        event = event.with_rules(cycles=2) if self.is_grid and self._two_cycles else event
        event = self._scored(self._with_match_scores(event))
        return Reading(
            event.with_origin(
                numbered=self._has_start_numbers(event), printed_ranks=tuple(self._ranks(event))
            ),
            self.source,
            format,
            whole=bool(games),
            lines=self.lines,
            notices=tuple(self.notices),
            rounds_known=not self.is_grid,
        )


def _is_chess(entrants: Sequence[Entrant], games: Sequence[Game]) -> bool:
    """Colours or FIDE ids show it, as do rated players who can draw."""
    rated = any(entrant.rating for entrant in entrants)
    drawn = any(game.home_points == 0.5 for game in games)
    coloured = any(game.sides_known for game in games)
    return coloured or (rated and drawn) or any(entrant.fide_id for entrant in entrants)


def _is_short(game: Game) -> bool:
    return game.status is GameStatus.PLAYED and game.home_points + game.away_points < 1


def _with_draws(event: Tournament) -> Iterator[Tournament]:
    """A spreadsheet saves =12 as 12. So open games may be draws, perhaps but for the latest."""
    for last in (event.last_round - 1, event.last_round):
        games = (
            Game(game.round, game.home, game.away, 0.5, 0.5, sides_known=False)
            if game.is_open and not game.sides_known and game.round <= last
            else game
            for game in event.games
        )
        yield replace(event, games=tuple(games))


def _leeway(event: Tournament) -> Iterator[totals.Amount]:
    """A total may count byes still to come, and may leave out a round that is running."""
    running = any(game.is_open for game in event.games)
    if running:
        yield from totals.less_last_round(event)
    for bye in event.byes:
        if bye.round > event.last_round:
            yield bye.entrant, "ahead", event.bye_points(bye)
        elif running and bye.round == event.last_round:
            yield bye.entrant, "running", -event.bye_points(bye)
