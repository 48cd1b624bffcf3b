"""Lay out an event, a round or standings as rows of cells."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest

from pairwatch.adapters.common.cells import format_number, guard
from pairwatch.adapters.common.entrant_cells import written_names
from pairwatch.adapters.common.results import WITHDRAWN, Result, format_points
from pairwatch.adapters.common.score_details import format_score
from pairwatch.adapters.common.scoring import look_single, usual_scoring
from pairwatch.adapters.common.seeds import format_seed
from pairwatch.adapters.contract import Report
from pairwatch.adapters.formats.table.entries import PRIOR_FIELDS, TEXT_FIELDS
from pairwatch.adapters.formats.table.groups import group_column
from pairwatch.adapters.formats.table.header import Header
from pairwatch.adapters.formats.table.labels import SIDES
from pairwatch.adapters.formats.table.teams import line_up_rows, with_team_columns
from pairwatch.core.model import NO_DETAIL, Bye, Entrant, Game, GameStatus, Tournament
from pairwatch.core.pairing.round_robin.groups import ROUND_ROBIN, is_grouped
from pairwatch.core.results import Pairing, Row, Standings
from pairwatch.core.seeding import ELO_PER_UNIT
from pairwatch.core.validate import PRIOR_RANGES
from pairwatch.core.wording import BYE_NAMES

Rows = list[list[str]]
Record = dict[str, str]  # a line's cells by role
Columns = list[tuple[str, str]]  # each column's role and label

_BESIDE = ("official_rank", "llsm_rank", "em_rank", "llsm_weight", "em_weight")


def lay_out(report: Report, model: Header | None, decimal_mark: str) -> Rows:
    """The table that a report asks for. `model` is the header of the arbiter's own results."""
    if report.pairing and _has_line_ups(report, model):
        return line_up_rows(report.event, report.pairing)
    if model and "home_team" in with_team_columns(model).columns:
        model = None  # the columns of boards do not fit match scores
    if report.pairing:
        return _pairing_rows(report.event, report.pairing, model, decimal_mark)
    if report.standings:
        return _standings_rows(report.standings, decimal_mark)
    if report.event.games:
        return _event_rows(report.event, model, decimal_mark)
    return entry_rows(report.event, decimal_mark)


def _has_line_ups(report: Report, model: Header | None) -> bool:
    """Whether the arbiter keeps a team event in tables, and not as match scores alone."""
    tables = [file for file in report.readings if file.is_table]
    by_board = model is None or "home_team" in with_team_columns(model).columns
    return by_board and bool(report.event.players) and any(file.event.players for file in tables)


def _rows(columns: Columns, records: Iterable[Record]) -> Rows:
    body = ([record.get(role, "") for role, _ in columns] for record in records)
    return [[guard(label) for _, label in columns], *body]


def _filled_rows(records: Sequence[Record], always: Sequence[str]) -> Rows:
    """The records under their roles, without the columns that are empty and not `always` shown."""
    roles = records[0] if records else always
    used = (role for role in roles if role in always or any(record[role] for record in records))
    return _rows([(role, role) for role in used], records)


def entry_rows(event: Tournament, mark: str) -> Rows:
    names = written_names(event)
    labels = {field: field for field in PRIOR_FIELDS}
    labels["rating"] += f" ({event.priors.scale})" if event.priors.scale else ""
    others = dict.fromkeys(heading for entrant in event.entrants for heading, _ in entrant.columns)
    records = [
        {"id": str(entrant.id), "name": guard(names[entrant.id])}
        | {"seed": format_seed(entrant.seed, entrant.seed_to)}
        | {labels[field]: format_number(getattr(entrant, field), mark) for field in PRIOR_FIELDS}
        | {field: guard(getattr(entrant, field)) for field in (*TEXT_FIELDS, "group")}
        for entrant in map(_with_readable_prior, event.entrants)
    ]
    others = {heading: None for heading in others if heading not in records[0]}
    for record, entrant in zip(records, event.entrants, strict=True):
        cells = dict(entrant.columns)
        record |= {heading: guard(cells.get(heading, "")) for heading in others}
    return _filled_rows(records, ["id", "name"])


def _with_readable_prior(entrant: Entrant) -> Entrant:
    """An entry list takes a variance only beside a mu, so any other becomes the equal rd."""
    if entrant.variance is None or entrant.mu is not None:
        return entrant
    rd = min(entrant.variance**0.5 * ELO_PER_UNIT, PRIOR_RANGES["rd"][1])
    return replace(entrant, rd=rd, variance=None)


def _standings_rows(standings: Standings, mark: str) -> Rows:
    by_group = sorted(standings.rows, key=lambda row: (len(row.group), row.group))
    rows = by_group if standings.in_group_stage else standings.rows
    records = [_standings_record(row, standings.tiebreaks, mark) for row in rows]
    return _filled_rows(records, ["rank", "id", "name", "points", "value", *_BESIDE])


def _standings_record(row: Row, tiebreaks: Sequence[str], mark: str) -> Record:
    def figure(value: float | None) -> str:
        return format_number(None if value is None else float(f"{value:.10g}"), mark)

    low, high = row.value_interval or (None, None)
    best, worst = row.rank_interval or (None, None)
    return {
        "group": guard(row.group),
        "group_rank": figure(row.group_rank),
        "rank": str(row.rank),
        "id": str(row.id),
        "name": guard(row.name),
        "points": figure(row.points),
        "game_points": figure(row.game_points),
        "played": str(row.played),
        "value": figure(row.value),
        **dict(zip_longest(tiebreaks, map(figure, row.tiebreaks), fillvalue="")),
        **{f"{name}_rank": figure(rank) for name, rank in row.ranks.items()},
        **{f"{name}_weight": figure(weight) for name, weight in row.weights.items()},
        "few_games": "yes" if row.few_games else "",
        "value_low": figure(low),
        "value_high": figure(high),
        "rank_best": figure(best),
        "rank_worst": figure(worst),
        "chance_best": figure(row.chance_best),
        "won": figure(row.won),
        "drawn": figure(row.drawn),
        "lost": figure(row.lost),
        "performance": figure(row.performance),
    }


def _columns(event: Tournament, model: Header | None, needed: Iterable[str]) -> Columns:
    """The arbiter's own columns or the usual ones, then any others that are needed."""
    colours = model.sides == "colour" if model else event.chess
    columns: Columns = []
    if model:
        roles = {at: role for role, at in model.columns.items()}
        columns = [(roles.get(at, ""), label) for at, label in enumerate(model.line.cells)]
    present = {role for role, _ in columns}
    if {"home_points", "away_points"} <= present or "result" in present:
        score = []
    elif colours and not event.matches:
        score = [] if "home_points" in present else ["result"]
    else:
        score = ["home_points", "away_points"]
    unit = "_goals" if event.matches and look_single(event.games) else "_points"
    for role in dict.fromkeys(("round", *SIDES, *score, *needed)):
        if role not in present:
            label = role.replace("home", "white").replace("away", "black") if colours else role
            columns.append((role, label.replace("_points", unit)))
    return columns


def _pairing_rows(event: Tournament, pairing: Pairing, model: Header | None, mark: str) -> Rows:
    paired = pairing.with_legs(replace(event, games=(), byes=()))
    # Under player_a and player_b, only a neutral column says that the first side is at home.
    needed = ["neutral"] if model and model.sides == "order" else []
    columns = _columns(event, model, needed)
    if event.chess and not event.matches and not model:
        columns.insert(1, ("board", "board"))
    records = _Records(paired, mark).of_rounds()
    if pairing.system == ROUND_ROBIN:
        _add_groups(event, model, columns, records)
    return _rows(columns, records)


def _add_groups(
    event: Tournament, model: Header | None, columns: Columns, records: Iterable[Record]
) -> None:
    if not any(entrant.group for entrant in event.entrants):
        return
    at = group_column(model) if model else None
    if at is None:
        columns.insert(len(columns) if model else 1, ("group", "group"))
    else:
        columns[at] = ("group", columns[at][1])
    for record in records:
        home = event.by_id[int(record["home_no"])]
        away = event.by_id[int(record.get("away_no", home.id))]
        record["group"] = guard(home.group) if home.group == away.group else ""


def _event_rows(event: Tournament, model: Header | None, mark: str) -> Rows:
    writer = _Records(event, mark)
    records = [*writer.of_rounds(), *writer.of_withdrawals()]
    needed = []
    numbers = dict.fromkeys(row.get(f"{side}_no") for row in records for side in SIDES)
    if any(number != str(place) for place, number in enumerate(filter(None, numbers), 1)):
        needed += ["home_no", "away_no"]
    for detail in ("rating", "awarded"):
        pair = [f"{side}_{detail}" for side in SIDES]
        if any(record.get(role) for record in records for role in pair):
            needed += pair
    needed += [role for role in ("board", "winner") if any(row.get(role) for row in records)]
    if any(game.detail != NO_DETAIL for game in event.games):
        needed.append("result")
    if model and "home_points" in model.columns and any(map(_needs_both_scores, event.games)):
        needed.append("away_points")
    implied = not model or model.sides != "order"
    if any(game.sides_known != implied for game in event.games):
        needed.append("neutral")
    columns = _columns(event, model, needed)
    if is_grouped(event):
        _add_groups(event, model, columns, records)
    return _rows(columns, records)


def _needs_both_scores(game: Game) -> bool:
    return game.status is not GameStatus.OPEN and game.home_points + game.away_points != 1


class _Records:
    """Every cell that a line of results could have."""

    def __init__(self, event: Tournament, mark: str) -> None:
        self.event, self.mark = event, mark
        self.usual = replace(event, scoring=usual_scoring(event.matches))
        names = written_names(event)
        self.sides: Mapping[tuple[str, int], Record] = {
            (side, entrant.id): {
                side: guard(names[entrant.id]),
                f"{side}_no": str(entrant.id),
                f"{side}_rating": format_number(entrant.rating, mark),
            }
            for entrant in event.entrants
            for side in SIDES
        }

    def of_rounds(self) -> list[Record]:
        records = [*map(self._game, self.event.games), *map(self._bye, self.event.byes)]
        return sorted(records, key=lambda record: int(record["round"]))

    def of_withdrawals(self) -> list[Record]:
        return [
            {"round": str(entrant.withdrawn_from), "away": WITHDRAWN}
            | self.sides["home", entrant.id]
            for entrant in self.event.entrants
            if entrant.withdrawn_from
        ]

    def _game(self, game: Game) -> Record:
        result = Result(game.home_points, game.away_points, game.status)
        record = {
            "round": str(game.round),
            "board": str(game.board or ""),
            "winner": self.sides["home", game.winner]["home"] if game.winner else "",
            "neutral": "no" if game.sides_known else "yes",
            "result": format_score(game, self.mark),
            "home_points": format_points(result.home, game.status, self.mark),
            "away_points": format_points(result.away, game.status, self.mark),
            **self.sides["home", game.home],
            **self.sides["away", game.away],
        }
        awarded = self.event.awarded(game)
        if game.awarded or awarded != self.usual.awarded(game):
            for side, points in zip(SIDES, awarded, strict=True):
                record[f"{side}_awarded"] = format_number(points, self.mark)
        return record

    def _bye(self, bye: Bye) -> Record:
        record = {"round": str(bye.round), "away": BYE_NAMES[bye.kind]}
        points = self.event.bye_points(bye)
        unusual = points != self.usual.scoring.of_bye(bye.kind)
        score = bye.game_points if self.event.matches else None
        if unusual and (self.event.matches or points < 0):
            record["home_awarded"] = format_number(points, self.mark)
        elif unusual:
            score = points
        record["result"] = record["home_points"] = format_number(score, self.mark)
        return record | self.sides["home", bye.entrant]
