"""Apply the settings that describe the event: its sport, colours, acceleration and length."""

from dataclasses import replace

from pairwatch.core.advice import SET_ROUNDS
from pairwatch.core.errors import Answer, InputError, Notice, Question
from pairwatch.core.fide.baku import baku_points
from pairwatch.core.model import Side, Structure, Tournament
from pairwatch.core.pairing.round_robin.event import as_round_robin
from pairwatch.core.pairing.round_robin.groups import why_round_robin
from pairwatch.core.pairing.systems import SYSTEMS, WITH_BRACKET
from pairwatch.core.wording import CHESS
from pairwatch.job.settings.keys import Settings


def chess_setting(settings: Settings) -> str:
    """The line of the settings that only a chess event would have, or ""."""
    if settings.options.system == "dutch":
        return "system: dutch"
    if settings.first_colour in ("white", "black"):
        return f"first_colour: {settings.first_colour}"
    return "acceleration: baku" if settings.acceleration == "baku" else ""


def with_sides(event: Tournament, settings: Settings) -> Tournament:
    """The event with its sides named as colours or not, and the top seed's in round 1."""
    if settings.sport:
        event = replace(event, chess=bool(CHESS.search(settings.sport)))
    elif chess_setting(settings) and not event.matches:
        event = replace(event, chess=True)
    if settings.first_colour:
        first = Side.HOME if settings.first_colour in ("white", "home") else Side.AWAY
        event = event.with_rules(first_side=first)
    return event


def with_acceleration(
    event: Tournament, settings: Settings
) -> tuple[Tournament, tuple[Notice, ...]]:
    """The event with Baku's points, or with none, in place of any that its files give."""
    if settings.acceleration is None:
        return event, ()
    declared, system = event.origin.declared, settings.options.system
    baku = settings.acceleration == "baku"
    stated = event.origin.stated.structure if event.origin.stated else Structure.SWISS
    structure = SYSTEMS[system].structure if system else stated
    if baku and structure is not Structure.SWISS and not settings.options.top_cut:
        return event, (Notice('Only a Swiss is accelerated, so "acceleration" has no effect.'),)
    if baku and not event.planned_rounds:
        raise InputError(
            "Baku acceleration depends on the number of rounds, which is not given.",
            SET_ROUNDS,
        )
    if declared and declared.fide_system:
        named = declared.fide_system.removesuffix("_BAKU") + "_BAKU" * baku
        event = event.with_origin(declared=replace(declared, fide_system=named))
    points = baku_points(event, event.planned_rounds or 0) if baku else ()
    return event.with_constraints(accelerations=points), ()


def with_particulars(event: Tournament, settings: Settings) -> Tournament:
    """The event with the name, the date and the number of boards that are set."""
    if settings.boards and event.matches:
        event = event.with_rules(boards=settings.boards)
    if settings.start_date:
        event = event.with_origin(start_date=settings.start_date)
    return replace(event, name=settings.name) if settings.name else event


def idle_settings(event: Tournament, settings: Settings) -> list[Notice]:
    """Name the settings that the system has no use for. Groups before a knockout need its size."""
    options = settings.options
    structure = SYSTEMS[options.system].structure if options.system else None
    in_rounds = bool(why_round_robin(event, options))
    groups = 0 if in_rounds or options.groups == 1 else options.groups
    if groups and structure is Structure.KNOCKOUT and not event.games:
        answers = [
            Answer(f"{each} from each group", "top_cut", str(each * groups)) for each in (2, 1)
        ]
        raise Question(
            "How many go through from the groups to the knockout?",
            answers,
            otherwise='If there are no groups, remove the setting "groups".',
        )
    idle = {
        "groups": groups,
        "cycles": not in_rounds and options.cycles,
        "bracket": options.system not in WITH_BRACKET and options.bracket,
    }
    return [Notice(f'"{key}" has no effect under this system.') for key in idle if idle[key]]


def with_round_robin(event: Tournament, settings: Settings) -> Tournament:
    """The event as a round robin, if it is one. Refuses a setting `rounds` that is too small."""
    event = as_round_robin(event, settings.options)
    needed = event.planned_rounds or 0
    if settings.rounds and needed > max(settings.rounds, event.last_round):
        raise InputError(
            f"The round robin takes {needed} rounds, but the settings plan {settings.rounds}.",
            'Leave "rounds" out, since the number of entrants settles it.',
        )
    return event
