"""Results as rows of named values, and as a pandas DataFrame for those who have pandas."""

from collections.abc import Mapping
from dataclasses import asdict, fields
from importlib import import_module
from typing import Any

from pairwatch.api.conversion import typed
from pairwatch.core.analysis import swiss
from pairwatch.core.analysis.comparison import Comparison
from pairwatch.core.analysis.knockout import simulation
from pairwatch.core.analysis.knockout.odds import Odds
from pairwatch.core.errors import InputError
from pairwatch.core.model import Tournament
from pairwatch.core.results import Board, Pairing, Standings

Record = dict[str, Any]
Result = Standings | Pairing | Tournament | Odds | Comparison | simulation.Study | swiss.Study


def to_records(result: Result) -> list[Record]:
    """One flat dict for each entrant, board, game or system of a result."""
    if type(result) not in _RECORDS:
        raise InputError(
            f"A {type(result).__name__} has no rows.",
            "Give an event, or what standings, pair, odds, simulate or compare returned.",
        )
    records: list[Record] = _RECORDS[type(result)](result)
    return records


def to_frame(result: Result) -> Any:
    """The rows of `to_records` as a pandas DataFrame."""
    records = to_records(result)
    try:
        return import_module("pandas").DataFrame(records)
    except ModuleNotFoundError:
        raise InputError("pandas is not installed.", "Install it, or use to_records.") from None


def _of_standings(table: Standings) -> list[Record]:
    return [
        {
            **_flat(asdict(row), "ranks", "weights", "tiebreaks", *_INTERVALS),
            **{f"{method}_rank": rank for method, rank in row.ranks.items()},
            **{f"{method}_weight": weight for method, weight in row.weights.items()},
            **dict(zip(table.tiebreaks, row.tiebreaks, strict=False)),
            **{
                f"{name.removesuffix('interval')}{end}": bound
                for name in _INTERVALS
                for end, bound in zip(("low", "high"), getattr(row, name) or (), strict=False)
            },
        }
        for row in table.rows
    ]


def _of_pairing(pairing: Pairing) -> list[Record]:
    boards = [
        {"round": pairing.round, "board": number, **asdict(board)}
        for number, board in enumerate(pairing.boards, 1)
    ]
    blank = dict.fromkeys(("round", "board", *(item.name for item in fields(Board))))
    byes = [
        blank | {"round": pairing.round, "home": id_, "reason": pairing.bye_reasons.get(id_)}
        for id_ in pairing.byes
    ]
    return boards + byes


def _of_event(given: Tournament) -> list[Record]:
    event = typed(given, Tournament, "event")
    names = {entrant.id: entrant.name for entrant in event.entrants}
    return [
        {
            "round": game.round,
            "home": names.get(game.home),
            "away": names.get(game.away),
            "home_points": None if game.is_open else game.home_points,
            "away_points": None if game.is_open else game.away_points,
            "status": game.status.value,
        }
        for game in event.games
    ]


def _of_odds(odds: Odds) -> list[Record]:
    stages = [f"last_{size}" if size > 1 else "wins" for size in odds.fields]
    return [
        {
            **_flat(asdict(row), "reaches", "standard_reaches"),
            **dict(zip(stages, row.reaches, strict=True)),
            "standard_wins": row.standard_reaches[-1],
        }
        for row in odds.rows
    ]


def _of_comparison(found: Comparison) -> list[Record]:
    return [
        {"id": row.id, "name": row.name, **dict(zip(found.rankings, row.ranks, strict=True))}
        for row in found.rows
    ]


def _of_knockout_study(study: simulation.Study) -> list[Record]:
    return [
        {
            "system": system,
            **{f"true_rank_{rank}": share for rank, share in enumerate(study.shares(system), 1)},
            "standard_error": study.standard_errors(system)[0],
        }
        for system in study.systems
    ]


def _of_swiss_study(study: swiss.Study) -> list[Record]:
    return [
        {
            "system": system,
            "ranking": ranking,
            **{
                name + suffix: value
                for name, estimate in {**figures, **summary.rounds}.items()
                if estimate
                for suffix, value in (("", estimate.value), ("_error", estimate.error))
            },
        }
        for system, summary in study.systems.items()
        for ranking, figures in summary.tables.items()
    ]


def _flat(record: Mapping[str, Any], *nested: str) -> Record:
    return {key: value for key, value in record.items() if key not in nested}


_INTERVALS = ("value_interval", "rank_interval")
_RECORDS: dict[type, Any] = {
    Standings: _of_standings,
    Pairing: _of_pairing,
    Tournament: _of_event,
    Odds: _of_odds,
    Comparison: _of_comparison,
    simulation.Study: _of_knockout_study,
    swiss.Study: _of_swiss_study,
}
