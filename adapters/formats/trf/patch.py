"""Change a host's own TRF only where the event has changed."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from operator import attrgetter

from pairwatch.adapters.common.fixed_width import split_lines
from pairwatch.adapters.contract import Reading
from pairwatch.adapters.formats.trf.games import REQUEST_CODES, requests_on
from pairwatch.adapters.formats.trf.header_lines import (
    header_groups,
    listed_requests,
    request_lines,
    rule_groups,
)
from pairwatch.adapters.formats.trf.player_lines import (
    ZERO_BYE,
    all_byes,
    cells_of,
    player_head,
    player_lines,
    points_fields,
    rank_fields,
)
from pairwatch.adapters.formats.trf.players import (
    BLANK,
    CELL_WIDTH,
    FIRST_CELL,
    POINTS,
    RANK,
    Cell,
    Player,
    read_players,
)
from pairwatch.adapters.formats.trf.records import Line, Records
from pairwatch.adapters.formats.trf.scoring import bye_letter
from pairwatch.adapters.formats.trf.style import Style
from pairwatch.adapters.formats.trf.team_lines import match_groups, team_line, team_totals
from pairwatch.adapters.formats.trf.teams import TEAM_RANK, TEAM_TOTALS, Team, read_teams
from pairwatch.core.model import Bye, Tournament

_TEAM_HEAD = attrgetter("name", "rating", "members")


def _overwrite(text: str, start: int, value: str) -> str:
    return text[:start].rstrip().ljust(start) + value + text[start + len(value) :]


def _request(bye: Bye) -> tuple[int, int, str]:
    return bye.round, bye.entrant, bye_letter(bye.kind)


def _results(event: Tournament) -> tuple[object, ...]:
    """Everything that the cells and the points fields depend on."""
    return event.games, event.adjustments, event.scoring, event.by_id.keys(), all_byes(event)


class Patch:
    """The lines of a reading, each of which can be replaced, dropped or followed by new ones."""

    def __init__(self, reading: Reading, style: Style) -> None:
        self.records = Records(reading.source)
        self._old = reading.event
        self._players = read_players(self.records)
        self._teams = read_teams(self.records, self._players)
        self._texts, self._ends = split_lines(reading.source.text)
        self._replaced: dict[int, list[str]] = {}
        self._added: dict[int, list[str]] = {}
        named: list[Player | Team] = [*self._players.values(), *self._teams.values()]
        shifts = [entry.shift for entry in named if not entry.line.text.isascii()]
        in_bytes = min(shifts) < 0 if shifts else style.byte_columns
        self.style = replace(style, byte_columns=in_bytes and reading.source.encoding == "utf-8")
        self._header_end = self.records.all("001", "310", "013")[0].number - 1
        self._end = len(self._texts) - (not self._texts[-1].strip("\x1a"))

    def text(self) -> str:
        usual = self._ends[0] or "\r\n"
        pieces = [text + usual for text in self._added.get(0, [])]
        for number, (text, end) in enumerate(zip(self._texts, self._ends, strict=True), 1):
            lines = [*self._replaced.get(number, [text]), *self._added.get(number, [])]
            if lines:
                pieces.append((end or usual).join(lines) + end)
        return "".join(pieces)

    def update(
        self, event: Tournament, ranks: Mapping[int, int], settled: int, bye_points: float | None
    ) -> None:
        """Rewrite what differs from the event. Unchanged rounds to `settled` keep their text."""
        old = self._old
        for groups, before, place in (
            (header_groups(event, self.style), header_groups(old, self.style), self._header_end),
            (rule_groups(event), rule_groups(old), self._end),
        ):
            for codes, lines in groups.items():
                if lines != before[codes]:
                    self._replace_records(codes, lines, place)
        new_results = _results(old) != _results(event)
        if new_results:
            self._update_requests(event)
        if not event.matches:
            self._update_players(old, event, ranks, settled, new_results)
            self._drop_from_clubs(old.by_id.keys() - event.by_id.keys())
            return
        if event.players and old.players != event.players:
            boards = event.players.after_round(event.last_round)
            boards = replace(boards, byes=tuple(bye for bye in boards.byes if bye.round <= settled))
            self._update_players(old.players or Tournament(), boards, {}, settled, True)
        if new_results or ranks or old.entrants != event.entrants:
            self._update_teams(event, ranks, new_results)
        if new_results:
            self._update_matches(event, settled, bye_points)

    def _replace_records(self, codes: Iterable[str], lines: list[str], place: int) -> None:
        """Put lines where records of these types stood, or else after line `place`."""
        present = self.records.all(*codes)
        self._replaced.update({line.number: [] for line in present})
        self._add(present[0].number if present else place, lines)

    def _add(self, after: int, lines: Iterable[str]) -> None:
        self._added.setdefault(after, []).extend(lines)

    def _raw(self, line: Line) -> str:
        return self._texts[line.number - 1].lstrip().rstrip("\x1a")

    def _edit(self, line: Line, text: str) -> None:
        if text != self._raw(line):
            self._replaced[line.number] = [text]

    def _update_requests(self, event: Tournament) -> None:
        old, true = self._old, {_request(bye) for bye in all_byes(event)}
        kept = set()
        for line in self.records.all(*REQUEST_CODES):
            byes = requests_on(self.records, line, old.by_id, old.last_round + 1)
            asked = set(map(_request, byes))
            if asked <= true and (line.code == "240" or old.last_round == event.last_round):
                kept |= asked
            else:
                self._replaced[line.number] = []
        missing = (bye for bye in listed_requests(event) if _request(bye) not in kept)
        self._add(self._end, request_lines(missing))

    def _drop_from_clubs(self, gone: set[int]) -> None:
        for club in self._teams.values():
            if gone.intersection(club.entrant.members):
                start = (72 if club.line.code == "310" else 36) + club.shift
                text = self._raw(club.line)
                kept = re.sub(
                    r" ?.{3}\d\b", lambda it: "" if int(it[0]) in gone else it[0], text[start:]
                )
                self._edit(club.line, text[:start] + kept)

    def _update_players(
        self,
        old: Tournament,
        event: Tournament,
        ranks: Mapping[int, int],
        settled: int,
        new_results: bool,
    ) -> None:
        before, after = (cells_of(old), cells_of(event)) if new_results else ({}, {})
        points, coming = points_fields(event), event.last_round + 1
        for who, player in self._players.items():
            if who not in event.by_id:
                self._replaced[player.line.number] = []
                continue
            text, shift = self._raw(player.line), player.shift
            if new_results:
                text = self._with_cells(player, before[who], after[who], settled, coming)
                text = _overwrite(text, POINTS.start + shift, points[who])
            if who in ranks:
                text = _overwrite(text, RANK.start + shift, f"{ranks[who]:4}")
            if old.by_id[who] != event.by_id[who]:
                head = player_head(event.by_id[who], self.style)
                if head != player_head(old.by_id[who], self.style):
                    text = head + text[POINTS.start + shift :]
            self._edit(player.line, text)
        if late := event.by_id.keys() - self._players.keys():
            ends = [player.line.number for player in self._players.values()] or [self._end]
            self._add(max(ends), player_lines(event, late, ranks, self.style))

    def _with_cells(
        self,
        player: Player,
        before: Mapping[int, Cell],
        after: Mapping[int, Cell],
        settled: int,
        coming: int,
    ) -> str:
        text = self._raw(player.line)
        first = FIRST_CELL + player.shift
        emptied = False
        for number in sorted(before.keys() | after.keys()):
            cell = after.get(number, BLANK)
            if cell == before.get(number):
                own = player.cell(number)
                implied = cell == ZERO_BYE and number <= settled
                if own.opponent or own.result == cell.result or number > coming or implied:
                    continue
                if own.result != " " and (cell == ZERO_BYE or number <= settled):
                    continue  # an older spelling of the same bye
            if number > coming:
                cell = BLANK
            emptied |= cell == BLANK
            text = _overwrite(text, first + (number - 1) * CELL_WIDTH, str(cell))
        if emptied:
            text = text.rstrip()
            text += " " * ((first + 8 - len(text)) % CELL_WIDTH) * (len(text) > first)
        return text

    def _update_teams(self, event: Tournament, ranks: Mapping[int, int], new_results: bool) -> None:
        """Update each team's record 310, or add one if the file has only record 013."""
        places = rank_fields(event, ranks)
        numbered = {who: team for who, team in self._teams.items() if team.line.code == "310"}
        self._replaced.update({team.line.number: [] for team in numbered.values()})
        last_line = max(team.line.number for team in self._teams.values())
        for who, entrant in sorted(event.by_id.items()):
            line = team_line(event, entrant, places[who], self.style)
            if who not in numbered:
                self._add(last_line, [line])
                continue
            team = numbered[who]
            if _TEAM_HEAD(self._old.by_id[who]) == _TEAM_HEAD(entrant):
                line = self._raw(team.line)
                if new_results:
                    line = _overwrite(line, TEAM_TOTALS + team.shift, team_totals(event, who))
                if who in ranks:
                    line = _overwrite(line, TEAM_RANK + team.shift, f"{ranks[who]:3}")
            self._replaced[team.line.number] = [line]

    def _update_matches(self, event: Tournament, settled: int, bye_points: float | None) -> None:
        summaries = self.records.all("802")
        nicknames = {
            int(line.text[4:7].strip() or 0): line.text[7:13].strip() for line in summaries
        }
        for codes, lines in match_groups(event, bye_points, nicknames).items():
            self._replace_records(codes, lines, self._end)
        if settled < self._old.last_round:
            self._replace_records(["801"], [], self._end)
            for line in self.records.all("300"):
                if int(line.text[4:7]) > settled:
                    self._replaced[line.number] = []
