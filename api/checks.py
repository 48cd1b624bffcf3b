"""What must hold of the events and options that a program passes in."""

from collections.abc import Iterator
from dataclasses import fields, replace

from pairwatch.api.conversion import typed
from pairwatch.core.errors import InputError, NothingToPair, PairwatchError
from pairwatch.core.model import MAX_ROUNDS, RatingScale, Structure, Tournament
from pairwatch.core.options import DEFAULTS, Options
from pairwatch.core.pairing.review import paired_entrants
from pairwatch.core.pairing.systems import SystemUnknown, next_structure
from pairwatch.core.results import Pairing, Standings
from pairwatch.core.validate import SINGLE_RESULTS, check_event
from pairwatch.job.settings.file import as_options
from pairwatch.job.settings.keys import KEYS
from pairwatch.job.settings.values import parsed


def checked_options(given: object) -> Options:
    """Options whose every value the settings file would take too."""
    options: Options = typed(given, Options, "options")
    changes = {}
    for key in (item.name for item in fields(Options) if item.name in KEYS):
        value = getattr(options, key)
        no_draws = key == "draw_threshold" and value == 0  # the paper's own model
        if value != getattr(DEFAULTS, key) and not no_draws:
            changes[key] = setting(key, value)
    return replace(options, **changes)  # type: ignore[arg-type]


def setting(key: str, value: object) -> object:
    """A value as the setting of this name would hold it."""
    return parsed(KEYS[key].parse, key, as_options({key: value})[key])


def checked(given_event: object, given_options: object) -> tuple[Tournament, Options]:
    event, options = _checked_event(given_event), checked_options(given_options)
    _check_byes(event, options)
    return event, options


def _checked_event(given: object) -> Tournament:
    event: Tournament = typed(given, Tournament, "event")
    for index, game in enumerate(event.games):
        score = game.home_points, game.away_points
        if not event.matches and score not in SINGLE_RESULTS:
            raise InputError(
                f"event.games[{index}] is scored {score[0]:g} to {score[1]:g}, "
                "which is not the result of one game.",
                "Score a game 1, 0.5 or 0, or give the event matches=True.",
            )
        if game.winner not in (None, game.home, game.away):
            raise InputError(f"The winner of event.games[{index}] did not play in it.")
    if len(event.by_id) < len(event.entrants):
        ids = [entrant.id for entrant in event.entrants]
        twice = next(id_ for place, id_ in enumerate(ids) if event.position[id_] != place)
        raise InputError(f"Two entrants have the id {twice}.", "Give each their own.")
    require_known(event, set(_ids_named(event)), "The event")
    try:
        check_event(event, "", {})
    except PairwatchError as error:  # its advice is for files
        raise type(error)(error.notice.message.replace("The file", "The event")) from None
    _check_rules(event)
    if event.priors.covariance:
        from pairwatch.core.strength.priors import checked_covariance

        checked_covariance(event.priors.covariance, [entrant.name for entrant in event.entrants])
    return event


def require_known(event: Tournament, ids: set[int], holder: str) -> None:
    if unknown := ids - event.by_id.keys():
        raise InputError(
            f"{holder} refers to the id {min(unknown)}, which no entrant has.",
            "Correct the id, or add the entrant.",
        )


def ids_in(result: Pairing | Standings | None) -> set[int]:
    if isinstance(result, Pairing):
        return {*paired_entrants(result), *(bye.entrant for bye in result.sitting_out)}
    return {row.id for row in result.rows} if result else set()


def _ids_named(event: Tournament) -> Iterator[int]:
    rules = event.constraints
    for game in event.games:
        yield from (game.home, game.away)
    for ban in rules.bans:
        yield from ban.entrants
    for pin in rules.pins:
        yield from (id_ for id_ in (pin.home, pin.away) if id_ is not None)
    for items in (event.byes, event.adjustments, rules.accelerations, rules.forced_sides):
        yield from (item.entrant for item in items)


def _check_byes(event: Tournament, options: Options) -> None:
    """Refuse a bye beside a game in a round that is a Swiss, or not known to be anything else."""
    playing = {(game.round, id_) for game in event.games for id_ in (game.home, game.away)}
    for index, bye in enumerate(event.byes):
        if (bye.round, bye.entrant) in playing and _may_be_swiss(event, options, bye.round):
            raise InputError(
                f"event.byes[{index}] gives {event.by_id[bye.entrant].name} a bye in round "
                f"{bye.round}, in which they also have a game.",
                "Remove the bye or the game.",
            )


def _may_be_swiss(event: Tournament, options: Options, number: int) -> bool:
    try:
        return next_structure(event.after_round(number - 1), options, event) is Structure.SWISS
    except SystemUnknown:
        return True
    except NothingToPair:  # its pairings are fixed in advance
        return False


def _check_rules(event: Tournament) -> None:
    if event.planned_rounds is not None and not 1 <= event.planned_rounds <= MAX_ROUNDS:
        raise InputError(
            f"event.planned_rounds is {event.planned_rounds}.",
            f"Give a number from 1 to {MAX_ROUNDS}, or None.",
        )
    if early := next((pin for pin in event.constraints.pins if pin.round < 1), None):
        raise InputError(f"A pin is for round {early.round}.", "Count the rounds from 1.")
    for entrant in () if event.priors.scale is RatingScale.TRUESKILL else event.entrants:
        if (entrant.rating or 0) < 0:
            raise InputError(
                f"The rating of {entrant.name}, {entrant.rating:g}, is below 0.",
                "Correct it, or give None if it is not known.",
            )
    scoring = event.scoring
    if not scoring.win >= scoring.draw >= scoring.loss or scoring.win == scoring.loss:
        raise InputError(
            f"event.scoring gives {scoring.win:g} for a win, {scoring.draw:g} for a draw and "
            f"{scoring.loss:g} for a loss.",
            "Give the most for a win and the least for a loss.",
        )
