"""The table of pairing systems, and which of them an event is under."""

from pkgutil import resolve_name
from typing import NamedTuple

from pairwatch.core.advice import Advice
from pairwatch.core.errors import Answer, InputError, NothingToPair, Question
from pairwatch.core.model import Structure, Tournament, once_per_event
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.detection import (
    eliminates_losers,
    has_stray_loser,
    losers_score_byes,
)
from pairwatch.core.pairing.round_robin.groups import ROUND_ROBIN, why_round_robin
from pairwatch.core.pairing.round_robin.schedule import schedule_of
from pairwatch.core.progress import everyone_has_met, is_finished
from pairwatch.core.results import ASKED_FOR, Pairing


class System(NamedTuple):
    """Code is named as "module:name" and imported on first use, since NumPy is slow to load."""

    structure: Structure
    function: str  # pairs the next round of a real event
    summary: str
    draw: str = ""  # a knockout's `Draw`, which pairs many simulated events at once
    rare: bool = False  # used when named, but not among the answers to a question

    def pair(self, event: Tournament, options: Options) -> Pairing:
        pairing: Pairing = resolve_name(self.function)(event, options)
        return pairing


NOT_FOR_FIDE = ", not for FIDE-rated events"
SYSTEMS = {
    "swiss": System(
        Structure.SWISS,
        "pairwatch.core.pairing.swiss:pair_swiss",
        f"Bayesian Swiss{NOT_FOR_FIDE}",
    ),
    "dutch": System(
        Structure.SWISS,
        "pairwatch.core.fide.pairing:pair_dutch",
        "the official Swiss system of rated chess",
    ),
    "burstein": System(
        Structure.SWISS,
        "pairwatch.core.fide.burstein_dubov:pair_burstein",
        "FIDE's Burstein system",
        rare=True,
    ),
    "dubov": System(
        Structure.SWISS,
        "pairwatch.core.fide.burstein_dubov:pair_dubov",
        "FIDE's Dubov system",
        rare=True,
    ),
    "ladder": System(
        Structure.SWISS,
        "pairwatch.core.pairing.swiss:pair_ladder",
        "the most informative games, with no score groups",
    ),
    ROUND_ROBIN: System(
        Structure.ROUND_ROBIN,
        "pairwatch.core.pairing.round_robin.rounds:pair_round_robin",
        "everyone meets everyone, in one league or in groups",
    ),
    "knockout": System(
        Structure.KNOCKOUT,
        "pairwatch.core.pairing.knockout:pair_knockout",
        "Glickman's knockout, paired afresh each round",
        draw="pairwatch.core.pairing.knockout.glickman:Glickman",
    ),
    "lookahead": System(
        Structure.KNOCKOUT,
        "pairwatch.core.pairing.knockout.lookahead:pair_lookahead",
        "a knockout paired so that the best most likely wins it all",
        draw="pairwatch.core.pairing.knockout.lookahead.draws:Lookahead",
    ),
    "fixed": System(
        Structure.KNOCKOUT,
        "pairwatch.core.pairing.knockout.by_draw:pair_fixed",
        "the best fixed bracket, chosen once",
        draw="pairwatch.core.pairing.knockout.lookahead.draws:Fixed",
    ),
    "standard": System(
        Structure.KNOCKOUT,
        "pairwatch.core.pairing.knockout.by_draw:pair_standard",
        "the usual seeded bracket",
        draw="pairwatch.core.pairing.knockout.draw:Standard",
    ),
    "hwang": System(
        Structure.KNOCKOUT,
        "pairwatch.core.pairing.knockout.by_draw:pair_hwang",
        "the usual bracket, seeded again each round",
        draw="pairwatch.core.pairing.knockout.draw:Hwang",
    ),
    "schwenk": System(
        Structure.KNOCKOUT,
        "pairwatch.core.pairing.knockout.by_draw:pair_schwenk",
        "the usual bracket, with seeds of one class drawn by lot",
        draw="pairwatch.core.pairing.knockout.draw:Schwenk",
    ),
    "random": System(
        Structure.KNOCKOUT,
        "pairwatch.core.pairing.knockout.by_draw:pair_random",
        "a knockout drawn by lot each round",
        draw="pairwatch.core.pairing.knockout.draw:Random",
    ),
}
WITH_BRACKET = ("standard", "schwenk", "fixed")
BY_LOT = ("schwenk", "random")


class Choice(NamedTuple):
    system: str
    why: str  # completes "because ..."


class SystemUnknown(Question):
    """Nothing in the event says how it is paired."""


def next_structure(
    event: Tournament, options: Options, full_event: Tournament | None = None
) -> Structure:
    """The kind of round that comes next."""
    if is_cut_due(event, options):
        return Structure.KNOCKOUT
    return SYSTEMS[choose_system(event, options, full_event).system].structure


def is_cut_due(event: Tournament, options: Options) -> bool:
    """Whether a knockout follows, and the rounds before it are all paired or, in groups, played."""
    if options.top_cut and why_round_robin(event, options):
        return not schedule_of(event, options).awaited
    return bool(options.top_cut) and is_finished(event)


def choose_system(
    event: Tournament, options: Options, full_event: Tournament | None = None
) -> Choice:
    """Take the system from the options, else the file, else the results, else the host's custom.

    For an event that is cut back to an earlier round, `full_event` has the later rounds as well.
    """
    if why := why_round_robin(event, options):
        return Choice(ROUND_ROBIN, why)
    stated = event.origin.stated
    if stated and stated.structure not in (Structure.SWISS, Structure.KNOCKOUT):
        raise _standings_only(stated.structure, stated.evidence)
    if asked := _asked_for(options):
        return Choice(asked, ASKED_FOR)
    if stated:
        return Choice(_fide_system(stated.fide_system) or stated.structure.value, stated.evidence)
    if options.top_cut:
        return Choice("swiss", "a top cut is to follow")
    complete = len(event.entrants) > 2 and event.last_round >= (event.planned_rounds or 0)
    if complete and everyone_has_met(event):
        raise _standings_only(Structure.ROUND_ROBIN, "everyone has met everyone")
    if shown := _shown_by_results(event):
        return shown
    if custom := event.origin.declared:
        return Choice(custom.structure.value, custom.evidence)
    if full_event:
        return choose_system(full_event, options)
    raise SystemUnknown(
        "Nothing in the files says how this event is paired.",
        [
            Answer(system.summary, "system", name)
            for name, system in SYSTEMS.items()
            if not system.rare
        ],
        otherwise=Advice("A command also takes --system."),
    )


def system_of_cut(options: Options) -> str:
    """The system of the knockout that follows a Swiss or the groups."""
    asked = options.system or "knockout"
    if asked != "knockout" and SYSTEMS[asked].structure is Structure.KNOCKOUT:
        return asked
    return "lookahead" if options.lookahead else "knockout"


def _fide_system(code: str) -> str:
    """The system for a coded type. The Dutch system refuses a code that is none of ours."""
    named = (name for name in ("burstein", "dubov") if code.startswith(f"FIDE_{name.upper()}"))
    return next(named, "dutch") if code else ""


def _asked_for(options: Options) -> str | None:
    if options.top_cut:
        # A knockout system that was asked for is meant for the cut, which comes later.
        swiss = options.system and SYSTEMS[options.system].structure is Structure.SWISS
        return options.system if swiss else None
    if options.lookahead and options.system in (None, "knockout"):
        return "lookahead"
    if options.lookahead and options.system != "lookahead":
        raise InputError(
            f"Looking ahead is a way to pair a knockout, and does not go with {options.system}.",
            'Leave out one of the two, or use "system: knockout".',
        )
    return options.system


def _standings_only(structure: Structure, evidence: str) -> NothingToPair:
    return NothingToPair(
        f"This is a {structure} event, because {evidence}.",
        "Its pairings are fixed in advance, so it gets standings only.",
    )


@once_per_event
def _shown_by_results(event: Tournament) -> Choice | None:
    eliminates = eliminates_losers(event)
    if eliminates is None:
        return None
    if eliminates and losers_score_byes(event):
        return Choice("swiss", "the results show losers taking byes")
    if eliminates:
        return Choice("knockout", "no loser has played again")
    if has_stray_loser(event):
        return Choice("knockout", "nearly every loser has left")
    return Choice("swiss", "the results show losers playing on")
