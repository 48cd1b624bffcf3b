"""FIDE's Dubov (C.04.4.1) and Burstein (C.04.4.2) systems, as py4swiss computes them."""

from dataclasses import replace
from importlib.util import find_spec

from pairwatch.core.advice import SET_ROUNDS, use_system
from pairwatch.core.errors import InputError
from pairwatch.core.fide.pairing import blocked, pair_dutch, prepared
from pairwatch.core.model import Tournament
from pairwatch.core.options import Options
from pairwatch.core.results import Board, Pairing
from pairwatch.core.wording import points_text

_MOST_SEEDING_ROUNDS = 4
_WITHIN_GROUP = {
    "burstein": "ranks a score group by Buchholz and Sonneborn-Berger, and pairs its first with "
    "its last",
    "dubov": "lets those due White who have had the weakest opponents meet the highest seeds",
}


def pair_burstein(event: Tournament, options: Options) -> Pairing:
    """The first half of the rounds, four at most, are seeding rounds under the Dutch system."""
    rounds = _require_supported(event, "Burstein")
    seeding_rounds = min(rounds // 2, _MOST_SEEDING_ROUNDS)
    if event.last_round >= seeding_rounds:
        return _pair(event, options, "burstein")
    event, notes = prepared(event, options, "burstein")
    # The declared system has been dealt with, and must not be taken to contradict the Dutch.
    declared = event.origin.declared and replace(event.origin.declared, fide_system="")
    dutch = pair_dutch(event.with_origin(declared=declared), options)
    seeding = f"Burstein's system pairs up to round {seeding_rounds} by the Dutch system."
    return replace(dutch, system="burstein", notes=(seeding, *notes))


def pair_dubov(event: Tournament, options: Options) -> Pairing:
    _require_supported(event, "Dubov")
    return _pair(event, options, "dubov")


def _require_supported(event: Tournament, name: str) -> int:
    """Refuse from round 1 what would stop a later round. Returns the number of rounds."""
    if not find_spec("py4swiss"):
        raise InputError(
            f"The {name} system needs py4swiss, which is not installed.",
            'Install pairwatch with its "fide-systems" extra, or run: pip install py4swiss',
        )
    if event.matches:
        raise InputError(f"The {name} system is for individuals.", use_system("For teams", "dutch"))
    if not event.planned_rounds:
        raise InputError(
            f"The {name} system depends on the number of rounds.",
            SET_ROUNDS,
        )
    if not all(game.sides_known for game in event.games if game.played):
        raise InputError(
            f"The {name} system needs the colours of every game, and some are not on record.",
            use_system("Add them, or", "dutch"),
        )
    return event.planned_rounds


def _pair(event: Tournament, options: Options, system: str) -> Pairing:
    from pairwatch.core.fide.py4swiss_engines import run_py4swiss

    number = event.last_round + 1
    event, notes = prepared(event, options, system)
    pairs = run_py4swiss(event, system)
    if pairs is None:
        raise blocked(event, "py4swiss")
    scores = dict(event.scores)
    for boost in event.constraints.accelerations:
        if boost.round == number and boost.entrant in scores:
            scores[boost.entrant] += boost.points

    def on(who: int) -> str:
        accelerated = " with acceleration" * (scores[who] != event.scores[who])
        return f"{event.by_id[who].name} (on {points_text(scores[who])}{accelerated})"

    def reason(home: int, away: int) -> str:
        if scores[home] != scores[away]:
            return (
                f"{on(home)} meets {on(away)}, since the rules do not let the higher score group"
                " pair off by itself."
            )
        return (
            f"{on(home)} and {on(away)} are in one score group. {system.title()}'s system "
            f"{_WITHIN_GROUP[system]}, as far as rematches, bans and colours allow."
        )

    byes = {
        who: f"{on(who)} has the lowest score that can take the bye and leave a legal pairing."
        for who, opponent in pairs
        if opponent is None
    }
    return Pairing(
        round=number,
        system=system,
        boards=tuple(Board(w, b, reason(w, b)) for w, b in pairs if b is not None),
        byes=tuple(byes),
        bye_reasons=byes,
        sitting_out=event.sitting_out(number),
        notes=tuple(notes),
    )
