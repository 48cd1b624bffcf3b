"""Pair an event's next round, if it has one and is ready for it."""

from dataclasses import replace

from pairwatch.core.advice import Advice, Widget
from pairwatch.core.errors import InputError, NothingToPair, NotReady
from pairwatch.core.model import Structure, Tournament
from pairwatch.core.options import DEFAULTS, Options
from pairwatch.core.pairing.knockout.state import progress_of, without_needless_games
from pairwatch.core.pairing.knockout.ties import waiting_sentence
from pairwatch.core.pairing.pins import around_pins
from pairwatch.core.pairing.round_count import dead_end_warnings, require_enough_opponents
from pairwatch.core.pairing.round_robin.event import as_round_robin
from pairwatch.core.pairing.round_robin.groups import why_round_robin
from pairwatch.core.pairing.small_field import pair_small_field, require_somebody
from pairwatch.core.pairing.systems import SYSTEMS, Choice, SystemUnknown, choose_system, is_cut_due
from pairwatch.core.progress import is_finished, missing_results, open_boards
from pairwatch.core.results import Pairing


def pair(event: Tournament, options: Options = DEFAULTS, choice: Choice | None = None) -> Pairing:
    """Return the next round.

    Raises `NotReady` while results are missing, `NothingToPair` for a finished event,
    and `NoLegalPairing` when the hard rules cannot all be kept.
    """
    declared = event.origin.declared
    swiss_export = declared and declared.structure is Structure.SWISS and not declared.from_settings
    if len(event.entrants) < (1 if swiss_export else 2):
        raise InputError("The event has fewer than two entrants.", "Add the entry list.")
    if event.origin.gaps:
        raise NotReady("\n".join(map(str, event.origin.gaps)))
    if why_round_robin(event, options):
        event, choice = as_round_robin(event, options), None
    if is_cut_due(event, options) or (options.top_cut and not event.planned_rounds):
        from pairwatch.core.pairing.knockout.top_cut import pair_top_cut

        return pair_top_cut(event, options)
    try:
        choice = choice or choose_system(event, options)
    except SystemUnknown:
        _require_results(event)  # the results may yet show the system
        raise
    system = SYSTEMS[choice.system]
    if system.structure is Structure.KNOCKOUT:
        _require_first_results(event, options)
        if not event.games:  # later, everyone may have left because the knockout is over
            require_somebody(event)
        pairing = system.pair(event, options)
    elif system.structure is Structure.ROUND_ROBIN:
        pairing = system.pair(event, options)
    else:
        _require_results(event)
        _require_another_round(event)
        pairing = _pair_swiss_round(event, options, choice.system)
    return replace(pairing, why_system=choice.why)


def _pair_swiss_round(event: Tournament, options: Options, system: str) -> Pairing:
    if small := pair_small_field(event, system):
        return small
    require_enough_opponents(event)
    pairing = around_pins(SYSTEMS[system].pair, system, event, options)
    warnings = [] if system in ("swiss", "ladder") else dead_end_warnings(event)
    return replace(pairing, notes=(*pairing.notes, *warnings))


def _require_results(event: Tournament) -> None:
    if boards := open_boards(event):
        raise NotReady("\n".join(boards), "Enter the results, and the next round is paired.")


def _require_first_results(event: Tournament, options: Options) -> None:
    """Wait for a knockout's open games. The system itself says where a longer tie stands."""
    if not any(game.is_open for game in event.games):
        return
    waiting = [state for state in progress_of(event, options).ties if not state.losers]
    if all(state.games == 1 for state in waiting):
        _require_results(without_needless_games(event, options))
    elif any(state.for_third for state in waiting):
        raise NotReady("\n".join(waiting_sentence(event, state) for state in waiting))


def _require_another_round(event: Tournament) -> None:
    if is_finished(event):
        ending = None if event.planned_rounds else event.origin.ending
        because = f", because {ending.evidence}" if ending else ""
        raise NothingToPair(
            f"The event is finished: round {event.last_round} was its last{because}.",
            Advice('It gets standings only. For more rounds, raise "rounds:" in pairwatch.yaml.'),
        )
    if missing := missing_results(event):
        raise NotReady(
            "\n".join(missing),
            Advice(
                'Add their results, or declare each absent: with a row whose opponent is "absent", '
                'or under "byes", "withdrawn" or "late_entries" in pairwatch.yaml.',
                "Add their results, or enter a bye, withdrawal or late entry under Entrants.",
                Widget.ENTRANTS,
            ),
        )
