"""The facts about an event, each with its source: a file, a setting or an assumption."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from pairwatch.adapters.common.scoring import usual_scoring
from pairwatch.adapters.contract import Reading
from pairwatch.core.errors import NothingToPair, PairwatchError
from pairwatch.core.model import RatingScale, Structure, Tournament
from pairwatch.core.pairing.systems import NOT_FOR_FIDE, SYSTEMS, choose_system
from pairwatch.core.ratings import SCALE_NAMES
from pairwatch.core.seeding import stated_strength
from pairwatch.core.tie_plan import plan_in_words
from pairwatch.core.wording import counted, points_text, side_name
from pairwatch.job.account import Basis, Fact
from pairwatch.job.ratings import holds_only_elo
from pairwatch.job.regulations import chess_setting
from pairwatch.job.settings.keys import Settings


def event_facts(
    event: Tournament, readings: Sequence[Reading], settings: Settings
) -> tuple[Fact, ...]:
    structure, knockout = _structure(event, settings)
    facts = [structure, *_scoring(event, readings, settings)]
    facts += [_rating_scale(event, readings, settings), *_seeds(event, settings, knockout)]
    facts += _sides(event, readings, settings)
    if knockout or settings.options.top_cut:
        facts.append(_tie_length(event, settings))
    return tuple(
        replace(fact, basis=Basis.CONSOLE)
        if fact.basis is Basis.SETTING and fact.setting in settings.from_console
        else fact
        for fact in (*facts, *_deciding_order(event, settings))
    )


def _basis(settings: Settings, keys: str, in_file: object) -> Basis:
    if settings.given.intersection(keys.split()):
        return Basis.SETTING
    return Basis.FILE if in_file else Basis.ASSUMPTION


def _structure(event: Tournament, settings: Settings) -> tuple[Fact, bool]:
    """The fact, and whether the event is a knockout."""
    stated = event.origin.stated
    try:
        choice = choose_system(event, settings.options)
    except NothingToPair:
        value = f"{stated.structure}, because {stated.evidence}" if stated else "round robin"
        return Fact("Structure", value, Basis.FILE if stated else Basis.ASSUMPTION), False
    except PairwatchError:
        return Fact("Structure", "not known yet", Basis.ASSUMPTION, "system"), False
    system, basis = (
        SYSTEMS[choice.system],
        _basis(settings, "system lookahead groups cycles", stated),
    )
    summary = system.summary if event.chess else system.summary.removesuffix(NOT_FOR_FIDE)
    value = f"{choice.system} ({summary})"
    if basis is not Basis.SETTING:
        value += f", because {choice.why}"
    if system.structure is Structure.ROUND_ROBIN:
        if (groups := len({entrant.group for entrant in event.entrants})) > 1:
            value += f", in {groups} groups"
        value += f", with {counted(event.rules.cycles or 1, 'cycle')}"
    if cut := settings.options.top_cut:
        value += f", then a knockout of {cut}"
    return Fact("Structure", value, basis, "system"), system.structure is Structure.KNOCKOUT


def _scoring(event: Tournament, readings: Sequence[Reading], settings: Settings) -> Iterator[Fact]:
    scoring, usual = event.scoring, usual_scoring(event.matches)
    with_games = [reading for reading in readings if reading.event.games]
    if with_games:
        stated = not all(reading.guesses_matches for reading in with_games)
        value = "match scores" if event.matches else "single games"
        if (
            event.matches
            and event.rules.boards
            and (event.chess or event.players or settings.boards)
        ):
            value += f", on {counted(event.rules.boards, 'board')}"
        yield Fact("Results", value, _basis(settings, "results", stated), "results")
    points = scoring.win, scoring.draw, scoring.loss
    # An export prints totals, against which its reader has checked the scoring.
    checked = any(reading.whole and reading.event.chess for reading in with_games)
    in_file = checked or points != (usual.win, usual.draw, usual.loss)
    value = "{} for a win, {} for a draw, {} for a loss".format(*map(points_text, points))
    yield Fact("Scoring", value, _basis(settings, "scoring", in_file), "scoring")
    if byes := event.allocated_byes:
        worth = " or ".join(map(points_text, sorted({event.bye_points(bye) for bye in byes})))
        in_file = (checked or any(bye.points is not None for bye in byes)) and not any(
            reading.assumes_bye_value for reading in readings
        )
        yield Fact("A bye", f"worth {worth}", _basis(settings, "bye_points", in_file), "bye_points")


def _rating_scale(event: Tournament, readings: Sequence[Reading], settings: Settings) -> Fact:
    rated = sum(entrant.rating is not None for entrant in event.entrants)
    if not rated:
        in_units = any(entrant.mu is not None for entrant in event.entrants)
        return Fact("Rating scale", "the model's units" if in_units else "no ratings", Basis.FILE)
    stated = any(reading.event.priors.scale for reading in readings) or holds_only_elo(readings)
    scale = SCALE_NAMES[event.priors.scale or RatingScale.ELO]
    value = f"{scale}, with {rated} of {len(event.entrants)} rated"
    return Fact("Rating scale", value, _basis(settings, "rating_scale", stated), "rating_scale")


def _seeds(event: Tournament, settings: Settings, knockout: bool) -> Iterator[Fact]:
    if seeded := sum(bool(entrant.seed) for entrant in event.entrants):
        value = f"{seeded} of {len(event.entrants)} seeded"
        if all(stated_strength(entrant) is None for entrant in event.entrants):
            value += ", and strength is taken to fall with the seed"
        elif knockout and settings.options.system in (None, "knockout", "lookahead", "fixed"):
            value += ", but this draw follows the ratings (the standard system follows the seeds)"
        yield Fact("Seeds", value, Basis.FILE)


def _sides(event: Tournament, readings: Sequence[Reading], settings: Settings) -> Iterator[Fact]:
    """The facts on sides, first colour and acceleration.

    The sides of an export go without saying.
    """
    if settings.sport or not any(reading.whole for reading in readings):
        in_file = any(reading.event.chess or reading.event.games for reading in readings)
        basis = _basis(settings, "sport", in_file)
        value = "White and Black, as in chess" if event.chess else "home and away"
        if event.chess and not settings.sport and not any(part.event.chess for part in readings):
            value, basis = f'{value}, because of "{chess_setting(settings)}"', Basis.ASSUMPTION
        yield Fact("Sides", value, basis, "sport")
    if settings.first_colour:
        value = f"{side_name(event, event.rules.first_side)} in round 1"
        yield Fact("The top seed has", value, Basis.SETTING, "first_colour")
    if points := event.constraints.accelerations:
        group = counted(len({bonus.entrant for bonus in points}), "entrant")
        value = f"extra pairing points for {group}, to round {max(bonus.round for bonus in points)}"
        yield Fact("Acceleration", value, _basis(settings, "acceleration", True), "acceleration")


def _tie_length(event: Tournament, settings: Settings) -> Fact:
    from pairwatch.core.pairing.knockout.length import TieLengths

    basis = _basis(settings, "games_per_tie", event.rules.plans_ties)
    played = replace(event, games=()) if settings.options.top_cut else event
    length = TieLengths(played, settings.options).default
    return Fact(
        "Tie length", plan_in_words(length, event.rules.games_by_round), basis, "games_per_tie"
    )


def _deciding_order(event: Tournament, settings: Settings) -> Iterator[Fact]:
    from pairwatch.core.standings.official import deciding_order

    with suppress(PairwatchError):  # the standings say what is wrong
        words, basis = deciding_order(event, settings.options)
        key = "tiebreaks" if words.startswith("points") else "method"
        yield Fact("Deciding order", words, Basis(basis), key)
