"""Read a table of results from a grid."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import count

from pairwatch.adapters.common import scoring
from pairwatch.adapters.common.cells import BadCell, parse_number, parse_whole, quoted, tidy
from pairwatch.adapters.common.entrant_cells import is_total, label_key, parse_name, parse_prior
from pairwatch.adapters.common.grid import Line
from pairwatch.adapters.common.numbering import in_id_order, renumbered, renumbered_game
from pairwatch.adapters.common.results import (
    OPEN,
    bye_kind,
    is_withdrawal,
    parse_points,
    parse_result,
)
from pairwatch.adapters.common.rounds import is_stage, parse_round, rounds_by_date
from pairwatch.adapters.common.stages import GROUP_STAGE, Pair, stage_numbers, stage_size
from pairwatch.adapters.contract import Reading
from pairwatch.adapters.formats.table.chart_cells import parse_colour
from pairwatch.adapters.formats.table.columns import Header
from pairwatch.adapters.formats.table.labels import SIDES, STATUS_LABELS
from pairwatch.adapters.formats.table.scores import read_score, with_status
from pairwatch.adapters.source import Source
from pairwatch.core.errors import Notice
from pairwatch.core.mistakes import Mistakes, collecting
from pairwatch.core.model import (
    Bye,
    ByeKind,
    Entrant,
    Game,
    GameStatus,
    Scoring,
    Tournament,
    name_key,
)
from pairwatch.core.validate import MAX_POINTS

Row = Mapping[str, str]
NamedRow = tuple[int, Row, tuple[int, int]]  # a line's number, its cells and both sides' ids
_YES = {"1", "1.0", "1,0", "yes", "y", "true", "x"}
# Best first, since a name may hold a dash or end in "V".
_VERSUS = [
    re.compile(f" +(?:{sign}) +") for sign in (r"v\.?|(?i:vs\.?|gegen|contre)", "[–—:]", "-", "V")
]
_TO_BE_DRAWN = re.compile(
    r"tb[acd]|\?+|(?:winners?|losers?|runners?.up|sieger|verlierer|vainqueur|perdant|1st|2nd)"
    r"(?: of)? (?:group|gruppe|pool|match|game|spiel|tie|semi|quarter|halb|demi|[sqhv]f|\w?\d).*",
    re.I,
)
_MATCH_COUNT = re.compile(r" \(\d+\)$")  # footballcsv numbers each team's matches: "Au (12)"
_LAST = {f"r{size}": size for size in (16, 32, 64, 128)}  # as tennis draws name their rounds
_FOOTBALL = Scoring(win=3.0, draw=1.0)
_REQUESTS: Mapping[float | None, ByeKind] = {0.5: ByeKind.HALF, 0.0: ByeKind.ZERO}


def read_results(header: Header, grid: Iterable[Line], source: Source, format: str) -> Reading:
    _check_columns(header, source)
    table = _Table(header, source)
    with collecting() as mistakes:
        for number, (line, row, ids) in table.numbered_rows(grid, mistakes):
            try:
                table.add(line, row, ids, number or parse_round(row.get("round", "")))
            except BadCell as bad:
                mistakes.add(source.error(bad.message, bad.remedy, line))
    return table.reading(format)


def _check_columns(header: Header, source: Source) -> None:
    roles = header.columns.keys()
    remedy = (
        "Head the columns round, white, black, result; "
        "or round, home, away, home_points, away_points."
    )
    if len(roles & SIDES) < 2 and "match" not in roles:
        missing = "one of the two sides"
    elif not roles & {"round", "date"}:
        missing = "the round"
        remedy = 'Add a column headed round, or put a line such as "Round 1" above the header.'
    elif not header.is_scored:
        missing = "the result"
    else:
        return
    message = f"This table of results has no column for {missing}."
    raise source.error(message, remedy, header.line.number)


@lru_cache(maxsize=256)
def _stage_of(text: str) -> int | None:
    """None for a round that has a number, as "Group stage 2" has."""
    try:
        parse_round(text)
    except BadCell:
        return stage_size(text)
    return None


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


def _both_sides(match: str) -> list[str]:
    names = next((sign.split(match) for sign in _VERSUS if sign.search(match)), [match])
    if len(names) > 2:
        raise BadCell(f"{quoted(match)} may be divided in two ways.", 'Put "v" between the sides.')
    return names


def _is_still_to_be_drawn(row: Row, known: Container[str]) -> bool:
    """Whether a line without a result has no names, or "Winner SF1" or "TBD" for one."""
    for role in ("result", "home_points", "winner", "leg1", "set1"):
        if role in row and row[role].strip("-–:v. "):
            return False
    names = [row.get(side, "") for side in SIDES]
    return not any(names) or any(
        _TO_BE_DRAWN.fullmatch(name) and name not in known for name in names
    )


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


class _Table:
    """The entrants, games and byes of the lines read so far."""

    def __init__(self, header: Header, source: Source) -> None:
        self.header, self.source = header, source
        self.entrants: dict[int, Entrant] = {}
        self.ids: dict[str, int] = {}  # by `name_key`
        self.cells: dict[str, int] = {}  # the id that a cell's text names, or 0 for a bye
        self.lines: dict[int, int] = {}
        self.numbers: set[tuple[int, int]] = set()  # ids with the start numbers given for them
        self.games: list[tuple[int, Game]] = []
        self.byes: list[tuple[int, Bye, float | None]] = []
        self.opponents: dict[tuple[int, int], tuple[int, int]] = {}  # opponent and line
        self.notices: list[Notice] = []
        self.named_winners: list[tuple[int, Game]] = []
        self.seen: dict[tuple[int, Pair], tuple[int, Game]] = {}  # by round, each with its line
        self.status_at = [  # a note on a tie of two legs may be about either
            at
            for at, heading in enumerate(header.line.cells)
            if STATUS_LABELS.fullmatch(label_key(heading)) and "leg1" not in header.columns
        ]
        self.remarks: dict[int, Line] = {}  # the lines that have something there
        self.status_used: dict[str, None] = {}  # the headings of those that changed a result
        self.single_final = False  # in a table with a column for each leg
        self.legs: dict[int, int] = {}  # by line
        self.stages: dict[int, int] = {}  # the size of the bracket in each named round

    def _note(self, message: str, remedy: str, line: int | None = None) -> None:
        self.notices.append(Notice(message, remedy, self.source.name, line))

    def _entrant_id(self, text: str, line: int) -> int:
        if text not in self.cells:
            if bye_kind(text):
                return self.cells.setdefault(text, 0)
            name = parse_name(text)
            number = self.cells[text] = self.ids.setdefault(name_key(name), len(self.ids) + 1)
            self.entrants.setdefault(number, Entrant(number, name))
            self.lines.setdefault(number, line)
            self.source.check_limits(entrants=number)
        return self.cells[text]

    def _named_rows(self, grid: Iterable[Line], mistakes: Mistakes) -> Iterable[NamedRow]:
        counted = self.header.keys >= {"date", "team1", "ft", "team2"}
        for whole_line in self.header.body(grid, self.source, mistakes):
            line, row = whole_line.number, self.header.by_role(whole_line)
            if any(map(whole_line.cell, self.status_at)):
                self.remarks[line] = whole_line
            if counted and all(_MATCH_COUNT.search(row.get(side, "")) for side in SIDES):
                row |= {side: _MATCH_COUNT.sub("", row[side]) for side in SIDES}
            if row.keys() <= {"round", "board", "date"}:
                continue  # a heading, a remark, or a line still to be filled in
            try:
                if "match" in row:
                    row.update(zip(SIDES, _both_sides(tidy(row["match"])), strict=False))
                if "away" not in row and bye_kind(row.get("result", "")):
                    row["away"] = row["result"]
                if _is_still_to_be_drawn(row, self.cells):
                    continue
                if "away" not in row and any(map(is_total, whole_line.cells)):
                    continue
                home = self._entrant_id(row.get("home", ""), line)
                yield line, row, (home, self._entrant_id(row.get("away", ""), line))
            except BadCell as bad:
                mistakes.add(self.source.error(bad.message, bad.remedy, line))

    def numbered_rows(
        self, grid: Iterable[Line], mistakes: Mistakes
    ) -> Iterable[tuple[int, NamedRow]]:
        """The rows with the rounds that the dates give, or with 0 where the table has its own."""
        named_rows, columns = self._named_rows(grid, mistakes), self.header.columns
        if "round" in columns and "date" in columns and self.header.of_goals:
            named_rows = list(named_rows)
            numbered = not any(is_stage(row.get("round", "")) for _, row, _ in named_rows)
        else:
            numbered = "round" in columns
        if numbered:
            return self._with_stages(named_rows)
        lack = "does not number all its rounds" if "round" in columns else "has no round column"
        self._note(
            f"The table {lack}, so rounds were numbered in date order, "
            "with nobody playing twice in a round.",
            "Add a round column to number them yourself.",
        )
        rows, appearances = [], Counter[int]()
        for named in named_rows:
            rows.append(named)
            for who in filter(None, named[2]):
                appearances[who] += 1
                self.source.check_limits(rounds=appearances[who])
        day_first = bool(self.header.keys & {"fthg", "hg", "matchnumber"})  # as those sites write
        dated = [(line, row.get("date", ""), {*ids} - {0} or {0}) for line, row, ids in rows]
        return zip(rounds_by_date(dated, self.source, day_first), rows, strict=True)

    def _with_stages(self, rows: Iterable[NamedRow]) -> Iterable[tuple[int, NamedRow]]:
        """The numbered rows, and then the named rounds, which take the numbers that are free."""
        stages: dict[int, list[NamedRow]] = {}
        for named in rows:
            text = named[1].get("round", "")
            size = _LAST.get(text.casefold()) or _stage_of(text)
            if size is None:
                yield 0, named
            else:
                stages.setdefault(size, []).append(named)
        numbers = {number for number, _ in self.opponents}
        for size in _LAST.values():
            # R16 is round 16 after a round 15, or among rounds that all have numbers.
            if size - 1 in numbers or (numbers and stages.keys() <= {*_LAST.values()}):
                own = stages.get(size, [])
                stages[size] = [row for row in own if _stage_of(row[1]["round"])]
                yield from ((0, row) for row in own if not _stage_of(row[1]["round"]))
        for named in stages.pop(GROUP_STAGE, ()):
            free = (n for n in count(1) if not any((n, who) in self.opponents for who in named[2]))
            yield next(free), named
        stages = {size: own for size, own in stages.items() if own}
        pairs: dict[int, list[Pair]] = {
            size: [frozenset(ids) for _, _, ids in own] for size, own in stages.items()
        }
        others = ((g.round, frozenset((g.home, g.away)), g.is_open) for _, g in self.games)
        for size, number in stage_numbers(pairs, others).items() if stages else ():
            self.stages[number] = size
            yield from ((number, named) for named in stages[size])

    def add(self, line: int, row: Row, ids: tuple[int, int], number: int) -> None:
        self.source.check_limits(rounds=number)
        home, away = ids
        if home == away:
            who = self.entrants[home].name if home else "A bye"
            raise BadCell(f"{who} is on both sides.", "Correct one of the names.")
        for side, entrant, opponent in (("home", home, away), ("away", away, home)):
            if entrant:
                self._check_round(entrant, opponent, number, line)
                self._read_details(entrant, row, side)
        if home and away:
            if "leg1" in self.header.columns:
                self._add_legs(row, ids, number, line)
            elif self.header.by_player:
                self._add_one_side(row, ids, number, line)
            else:
                self.games.append((line, self._game(row, home, away, number, line)))
        else:
            self._add_bye(self.entrants[home or away], row, number, line, at_home=bool(home))

    def _add_one_side(self, row: Row, ids: tuple[int, int], number: int, line: int) -> None:
        """A table of players and their opponents may have each game twice, once for each."""
        game = self._game(row, *ids, number, line)
        if colour := parse_colour(row.get("colour", "")):
            game = replace(game if colour == "w" else _turned(game), sides_known=True)
        first, known = self.seen.setdefault((number, frozenset(ids)), (line, game))
        if first == line:
            self.games.append((line, game))
        elif known not in (game, _turned(game)) or (colour and known != game):
            raise BadCell(f"Line {first} tells this game differently.", "Correct one of the two.")

    def _add_legs(self, row: Row, ids: tuple[int, int], number: int, line: int) -> None:
        """Both legs' scores have the first side's goals first. It is away in the second leg."""
        sides = {role: row[role] for role in SIDES}
        if self.stages.get(number) == 2 and "leg2" not in row:  # a final of one match
            score = row.get("leg1") or row.get("aggregate", "")
            self.games.append((line, self._game({**row, "result": score}, *ids, number, line)))
            self.single_final = True
            return
        first = self._game(sides | {"result": row.get("leg1", "")}, *ids, number, line)
        second = self._game({**row, "result": row.get("leg2", "")}, *ids, number, line)
        total = first.home_points + second.home_points, first.away_points + second.away_points
        stated = re.search(r"(\d+) ?[-–:] ?(\d+)", row.get("aggregate", ""))
        if stated and first.played and second.played and total != (*map(int, stated.groups()),):
            raise BadCell(
                f"The legs add up to {total[0]:g}-{total[1]:g}, not to {quoted(stated[0])}.",
                f"Write the goals of {row['home']} first in both legs.",
            )
        if self.named_winners and self.named_winners[-1][0] == line:
            self.named_winners[-1] = line, _turned(self.named_winners[-1][1])
        self.games += [(line, first), (line, _turned(second))]

    def _add_bye(self, entrant: Entrant, row: Row, number: int, line: int, at_home: bool) -> None:
        side, other = SIDES if at_home else reversed(SIDES)
        if is_withdrawal(row[other]):
            first = min(number, entrant.withdrawn_from or number)
            self.entrants[entrant.id] = replace(entrant, withdrawn_from=first)
        elif kind := bye_kind(row[other]):
            bye = Bye(number, entrant.id, kind, _awarded(row, side))
            self.byes.append((line, bye, _bye_score(row, side)))

    def _check_round(self, entrant: int, opponent: int, number: int, line: int) -> None:
        """Only the games of one tie may share an entrant and a round."""
        other, first = self.opponents.setdefault((number, entrant), (opponent, line))
        if first != line and (other != opponent or not opponent):
            against = f", against {self.entrants[other].name}" if other else ""
            raise BadCell(
                f"{self.entrants[entrant].name} is already in round {number}, on line {first}"
                f"{against}.",
                "Correct the name or the round on one of the two lines.",
            )

    def _read_details(self, number: int, row: Row, side: str) -> None:
        """Ratings may change from line to line: the first is the one before the event."""
        if text := row.get(f"{side}_rating"):
            entrant = self.entrants[number]
            if entrant.rating is None and (rating := parse_prior("rating", text)):
                self.entrants[number] = replace(entrant, rating=rating)
        if text := row.get(f"{side}_no"):
            self.numbers.add((number, parse_whole(text) or 0))

    def _game(self, row: Row, home: int, away: int, number: int, line: int) -> Game:
        if "neutral" in self.header.columns:
            sides_known = row.get("neutral", "").casefold() not in _YES
        else:
            sides_known = self.header.sides != "order"
        first, second = _awarded(row, "home"), _awarded(row, "away")
        if (first is None) != (second is None):
            raise BadCell("Only one side has awarded points.", "Fill in both, or neither.")
        (result, detail, through, assumed), named = read_score(row, self.header)
        for at in self.status_at if line in self.remarks else ():
            if (noted := with_status(result, self.remarks[line].cell(at))) != result:
                result, self.status_used[tidy(self.header.line.cell(at))] = noted, None
        if assumed:
            name = self.entrants[away if result.home > result.away else home].name
            self._note(
                f"{name}, who was behind, is taken to be the one who retired.",
                'If it was the other, put their name before "ret.".',
                line,
            )
        if "leg" in row:
            self.legs[line] = parse_whole(row["leg"].strip("stndrhleg. ")) or 0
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

    def _scored_byes(self, rules: Tournament) -> Iterable[Bye]:
        """A plain bye in a round without games cannot come from a pairing: it was asked for."""
        paired = {game.round for _, game in self.games}
        for line, bye, score in self.byes:
            if bye.kind is ByeKind.PAIRING and bye.round not in paired:
                if score in _REQUESTS:
                    bye = replace(bye, kind=_REQUESTS[score])
                else:
                    self._note(
                        f"This bye counts only once round {bye.round} has games.",
                        "To leave someone out of a pairing, write half-point bye, "
                        "zero-point bye, full-point bye or absent.",
                        line,
                    )
            yield scoring.scored_bye(rules, bye, score)

    def _put_legs_in_order(self) -> None:
        """Sort each tie's games by the leg column, within the lines that they take up."""
        places: dict[tuple[int, int], list[int]] = {}
        for at, (_, game) in enumerate(self.games if self.legs else ()):
            places.setdefault((game.round, min(game.home, game.away)), []).append(at)
        for own in places.values():
            rows = sorted((self.games[at] for at in own), key=lambda row: self.legs.get(row[0], 0))
            for at, row in zip(own, rows, strict=True):
                self.games[at] = row

    def _start_numbers(self) -> dict[int, int]:
        """Each id's start number, if the table gives everyone one of their own."""
        numbers = dict(self.numbers)
        distinct = {number for number in numbers.values() if number > 0}
        return numbers if len(self.numbers) == len(distinct) == len(self.entrants) else {}

    def reading(self, format: str) -> Reading:
        self._put_legs_in_order()
        games = [game for _, game in self.games]
        rules = Tournament(chess=self.header.sides == "colour" or "colour" in self.header.columns)
        answer = self.source.answer("results")
        try:
            rules = scoring.with_inferred_scoring(
                rules, games, self.header.of_goals or None, answer
            )
        except scoring.StrayScore as stray:
            line = self.games[games.index(stray.game)][0]
            notice = Notice(stray.message, stray.remedy, self.source.name, line)
            raise scoring.games_or_matches(notice, answer) from None
        if self.header.of_football:
            rules = replace(rules, scoring=_FOOTBALL).with_rules(boards=None)
        if "leg1" in self.header.columns:
            final = (("final", 1),) * self.single_final
            rules = rules.with_rules(games_per_tie=2, games_by_round=final, boards=None)
        games = [scoring.scored_game(rules, game) for game in games]
        byes, lines, new = list(self._scored_byes(rules)), self.lines, self._start_numbers()
        event = replace(
            rules,
            entrants=tuple(self.entrants.values()),
            games=tuple(sorted(games, key=lambda game: game.round)),
            byes=tuple(sorted(byes, key=lambda bye: bye.round)),
            origin=replace(rules.origin, entrants_listed=False, numbered=bool(new)),
        )
        if new:
            event = in_id_order(renumbered(event, new))
            lines = {new[number]: line for number, line in lines.items()}
            self.named_winners = [
                (line, renumbered_game(game, new)) for line, game in self.named_winners
            ]
        return Reading(
            event,
            self.source,
            format,
            whole=False,
            lines=lines,
            notices=tuple(self.notices),
            named_winners=tuple(self.named_winners),
            stages=self.stages,
            used_columns=tuple(self.status_used),
            guesses_matches=not self.header.of_goals,
        )
