"""FIDE's Dutch system (C.04.3) and team Swiss (C.04.6), in their editions of February 2026."""

import re
from collections.abc import Iterator

from pairwatch.core.advice import SET_ROUNDS, use_system
from pairwatch.core.errors import InputError, PairwatchError, TooLarge, Unexpected
from pairwatch.core.fide.baku import baku_points
from pairwatch.core.fide.engines import Competitor, EngineBoard, run_engine
from pairwatch.core.fide.reasons import board_reason, bye_reason, halves
from pairwatch.core.model import Tournament
from pairwatch.core.options import Options
from pairwatch.core.results import Board, Pairing
from pairwatch.core.seeding import seeding

MOST_ENTRANTS = 1500  # gacrux keeps a record for every pair of entrants
_CODES = {
    system: re.compile(rf"FIDE_{system.upper()}(_2025|_2026)?(_BAKU)?")
    for system in ("dutch", "burstein", "dubov")
}
_TEAM = re.compile(r"FIDE_TEAM(?:(?:_(TYPE[AB]))?_(MP_GP|GP_MP|MP|GP))?(?:_BAKU)?")


def pair_dutch(event: Tournament, options: Options) -> Pairing:
    """Pair the next round by FIDE's own rules. Raises `InputError` for a variant it lacks."""
    number = event.last_round + 1
    sitting_out = event.sitting_out(number)
    event, notes = prepared(event, options, "dutch")
    boards = run_engine(event, seeding(event), _team_rules(event))
    if boards is None:
        raise blocked(event, "gacrux")
    games = [(board, board.away) for board in boards if board.away]
    games.sort(key=lambda game: _board_order(event, game))
    byes = {board.home.id: bye_reason(event, board.home) for board in boards if not board.away}
    half = halves(boards)
    return Pairing(
        round=number,
        system="dutch",
        boards=tuple(
            Board(board.home.id, away.id, board_reason(event, board, away, half))
            for board, away in games
        ),
        byes=tuple(byes),
        bye_reasons=byes,
        sitting_out=sitting_out,
        notes=tuple(notes),
    )


def prepared(event: Tournament, options: Options, system: str) -> tuple[Tournament, list[str]]:
    """The event with any declared acceleration, and notes on what FIDE's systems make of it."""
    _check_size(event)
    notes = [*_variant_notes(event, options, system), *_control_notes(event)]
    order = seeding(event)
    if order != sorted(order) and not event.by_id[order[0]].seed:
        notes.append("The entry list is not in rating order, so it is seeded by rating first.")
    return _with_declared_acceleration(event), notes


def _check_size(event: Tournament) -> None:
    if len(event.entrants) > MOST_ENTRANTS:
        raise TooLarge(
            f"FIDE's system is limited to {MOST_ENTRANTS:,} entrants here, and the event has"
            f" {len(event.entrants):,}.",
            use_system("Split it into sections, or", "swiss"),
        )


def _variant_notes(event: Tournament, options: Options, system: str) -> Iterator[str]:
    """Another system than the declared one is used only if the arbiter asked for this one."""
    declared = event.origin.fide_system
    ours = (
        f"FIDE's {'team Swiss' if event.matches else f'{system.title()} system'} of February 2026"
    )
    if not declared or (_TEAM if event.matches else _CODES[system]).fullmatch(declared):
        return
    if options.system != system:
        raise InputError(
            f"The file declares {declared}, which pairwatch cannot pair. It has {ours}.",
            use_system("Pair in your own program or, if the regulations allow it,", "dutch"),
        )
    yield f"The file declares {declared}, but this round is paired by {ours}, as was asked."


def _control_notes(event: Tournament) -> Iterator[str]:
    number = event.last_round + 1
    if event.constraints.banned(number, hard=False):
        yield "FIDE's system has no soft bans, so they are ignored. Make a ban hard to enforce it."
    if any(number in order.rounds for order in event.constraints.forced_sides):
        yield "FIDE's system settles every colour itself, so forced sides are ignored."
    if not all(game.sides_known for game in event.games if game.played):
        yield "Some games have no colours on record, so they are left out of the colour history."
    if event.planned_rounds is None and event.last_round:
        final = "one of the last two" if event.matches else "the last"
        yield (
            f"The number of rounds is not given, so this is not taken to be {final}, where"
            ' FIDE\'s rules differ. Set "rounds" in the settings.'
        )


def _with_declared_acceleration(event: Tournament) -> Tournament:
    baku = event.origin.fide_system.endswith("_BAKU")
    by_game_points = event.matches and event.rules.game_points_first
    if by_game_points and (baku or event.constraints.accelerations):
        raise InputError(
            "FIDE's rules allow no acceleration in a team event that game points decide.",
            "Remove the acceleration, or rank by match points.",
        )
    if event.constraints.accelerations or not baku:
        return event
    if not event.planned_rounds:
        raise InputError(
            "The file asks for Baku acceleration, which depends on the number of rounds.",
            SET_ROUNDS,
        )
    return event.with_constraints(accelerations=baku_points(event, event.planned_rounds))


def _team_rules(event: Tournament) -> tuple[str, str]:
    """The kind of colour preference and the scores in use, in gacrux's words."""
    named = _TEAM.fullmatch(event.origin.fide_system)
    colours, scores = named.groups() if named else (None, None)
    primary, both = ("gp", "gp+mp") if event.rules.game_points_first else ("mp", "mp+gp")
    if not scores:
        return "typea", both
    return (colours or "nocolor").lower(), both if "_" in scores else primary


def _board_order(event: Tournament, game: tuple[EngineBoard, Competitor]) -> tuple[float, ...]:
    """By the scores without any acceleration, as bbpPairings has it."""
    higher, lower = sorted(
        (-event.scores[seat.id], seat.number) for seat in (game[0].home, game[1])
    )
    return higher[0], lower[0], higher[1]


def blocked(event: Tournament, engine: str) -> PairwatchError:
    """Why an engine found no pairing."""
    # These load the numerics, which a round that can be paired never needs.
    from pairwatch.core.matching import best_matching, obstacle
    from pairwatch.core.pairing.swiss.blocked import explain_block
    from pairwatch.core.pairing.swiss.criteria import Criteria
    from pairwatch.core.pairing.swiss.rules import records_for

    event = event.with_constraints(forced_sides=())
    criteria = Criteria(event, records_for(event))
    allowed = criteria.allowed(waive_colours=True)
    if best_matching(allowed, [criteria.start_numbers()]) is None:
        return explain_block(event, criteria.records, obstacle(allowed))
    return Unexpected(
        f"{engine}, which computes the pairings, found none, although the basic rules allow one.",
        use_system("Pair this round in your own program, or", "swiss"),
    )
