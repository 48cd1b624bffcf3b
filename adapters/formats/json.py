"""JSON for scripts: a pairing, else standings, else the event itself."""

import json
from collections.abc import Sequence
from dataclasses import asdict

from pairwatch.adapters.common.losses import BYES, NAMES, POINTS, PRIORS, RESULTS, not_held
from pairwatch.adapters.contract import Report, Written
from pairwatch.core.model import Bye, ByeKind, Entrant, Game, Tournament
from pairwatch.core.pairing.no_shows import no_shows
from pairwatch.core.results import Pairing

VERSION = 1

Json = dict[str, object]

_HOLDS = f"""{NAMES} {PRIORS} {RESULTS} {BYES} {POINTS} name entrants.club entrants.federation
    entrants.fide_id entrants.title entrants.group games.sides_known games.winner
    games.detail planned_rounds
    entrants.seed entrants.seed_to priors.scale"""


def write(report: Report) -> Written:
    losses: tuple[str, ...] = ()
    if report.pairing:
        body = _pairing(report.event, report.pairing)
    elif report.standings:
        body = asdict(report.standings)
    else:
        body, losses = _event(report.event), not_held("JSON", report.event, _HOLDS)
    return Written(dump({"event": report.event.name, **body}), losses)


def dump(body: Json) -> bytes:
    # ASCII escapes keep the file right for scripts that open it in a Windows code page.
    return json.dumps({"version": VERSION, **body}, indent=1, allow_nan=False).encode() + b"\n"


def write_schedule(event: Tournament, rounds: Sequence[Pairing]) -> bytes:
    listed = [
        {"round": pairing.round, "boards": _boards(event, pairing), "byes": pairing.byes}
        for pairing in rounds
    ]
    return dump({"event": event.name, "rounds": listed, "notes": rounds[0].notes})


def _boards(event: Tournament, pairing: Pairing) -> list[Json]:
    return [
        {
            "board": number,
            "home": board.home,
            "away": board.away,
            "home_name": event.by_id[board.home].name,
            "away_name": event.by_id[board.away].name,
            "reason": board.reason,
            **({"games": board.games} if board.games > 1 else {}),
        }
        for number, board in enumerate(pairing.boards, 1)
    ]


def _pairing(event: Tournament, pairing: Pairing) -> Json:
    return {
        "round": pairing.round,
        "system": pairing.system,
        "why_system": pairing.why_system,
        "boards": _boards(event, pairing),
        "byes": pairing.byes,
        "bye_reasons": dict(pairing.bye_reasons),
        "sitting_out": [{"id": bye.entrant, "kind": bye.kind} for bye in pairing.sitting_out],
        "no_shows": [asdict(who) for who in no_shows(event, pairing)],
        "utility": pairing.utility,
        "seed": pairing.seed,
        "tree": pairing.tree,
        "notes": pairing.notes,
    }


def _event(event: Tournament) -> Json:
    scored = [bye for bye in event.byes if _is_scored(event, bye)]
    games: list[Game | Bye] = [*event.games, *scored]
    games.sort(key=lambda game: game.round)
    return {
        "planned_rounds": event.planned_rounds,
        "matches": event.matches,
        **({"rating_scale": event.priors.scale} if event.priors.scale else {}),
        "entrants": [_entrant(event, entrant) for entrant in event.entrants],
        "games": [
            _game(event, game) if isinstance(game, Game) else _bye(event, game) for game in games
        ],
        "sitting_out": [
            {"round": bye.round, "id": bye.entrant, "kind": bye.kind}
            for bye in event.byes
            if not _is_scored(event, bye)
        ],
    }


def _is_scored(event: Tournament, bye: Bye) -> bool:
    absent = bye.kind is ByeKind.ABSENT and not event.bye_points(bye)
    return bye.round <= event.last_round and not absent


def _entrant(event: Tournament, entrant: Entrant) -> Json:
    details = ("rating", "rd", "mu", "variance", "club", "federation", "fide_id", "title", "group")
    keys = (*details, "seed", "seed_to")
    known = {key: value for key in keys if (value := getattr(entrant, key)) not in (None, "")}
    return {"id": entrant.id, "name": entrant.name, "points": event.points[entrant.id], **known}


def _game(event: Tournament, game: Game) -> Json:
    home, away = (game.home_points, game.away_points) if event.matches else event.awarded(game)
    return {
        "round": game.round,
        "home": game.home,
        "away": game.away,
        "home_points": home,
        "away_points": away,
        "played": game.played,
        "status": game.status,
        "sides_known": game.sides_known,
        **({} if game.winner is None else {"winner": game.winner}),
        **{name: value for name, value in game.detail._asdict().items() if value},
    }


def _bye(event: Tournament, bye: Bye) -> Json:
    return {
        "round": bye.round,
        "home": bye.entrant,
        "away": None,
        "home_points": (bye.game_points or 0.0) if event.matches else event.bye_points(bye),
        "away_points": 0.0,
        "played": False,
        "status": "bye",
        "kind": bye.kind,
    }
