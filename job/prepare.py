"""The job that the daemon and the one-shot commands share: from files to the next round."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from pairwatch.adapters.contract import Heading, Merged, Reading, Report, without
from pairwatch.adapters.merge.entry_lists import without_non_players
from pairwatch.adapters.merge.events import merge_files
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError, NothingToPair, Notice
from pairwatch.core.fide.baku import with_baku_renewed
from pairwatch.core.model import Declaration, Game, Pin, Structure, Tournament
from pairwatch.core.pairing.next_round import pair
from pairwatch.core.pairing.round_robin.groups import why_round_robin
from pairwatch.core.pairing.systems import SYSTEMS, Choice, choose_system, next_structure
from pairwatch.core.results import ASKED_FOR, Pairing, Standings
from pairwatch.core.validate import require_whole
from pairwatch.core.wording import game_name, score_text
from pairwatch.job.account import Account, FileAccount
from pairwatch.job.account.facts import event_facts
from pairwatch.job.account.files import corrections, file_accounts, file_notices, name_matches
from pairwatch.job.controls.apply import Neighbours, apply_controls, with_late_entries
from pairwatch.job.controls.entry_requests import listed_requests
from pairwatch.job.files import is_among
from pairwatch.job.inputs.outdated_exports import outdated_exports
from pairwatch.job.inputs.questions import answered, require_whole_list, without_standings
from pairwatch.job.inputs.uploads import without_earlier_uploads
from pairwatch.job.priors import apply_priors, split_priors
from pairwatch.job.ratings import on_one_scale, with_rating_scale
from pairwatch.job.regulations import (
    idle_settings,
    with_acceleration,
    with_particulars,
    with_round_robin,
    with_sides,
)
from pairwatch.job.scoring import apply_scoring, assumed_scoring, with_requested_game_points
from pairwatch.job.settings.keys import Settings
from pairwatch.job.ties import settle_ties


@dataclass(frozen=True)
class Job:
    event: Tournament
    full_event: Tournament  # the event with all its rounds, whatever `after_round` says
    readings: tuple[Reading, ...]
    settings: Settings
    notices: tuple[Notice, ...]
    provisional: Mapping[Game, Game]  # postponed games, and how they count for pairing
    unused_controls: tuple[int, ...]
    prior_readings: tuple[Reading, ...]  # the files that give only priors
    merged: Merged
    files: tuple[FileAccount, ...]
    other_sources: tuple[Source, ...] = ()  # the files that say who is in the other sections
    hold: InputError | None = None  # why it must not be paired

    @property
    def section(self) -> str:
        """The section's name, if the files hold several events."""
        return next((reading.section for reading in self.readings if reading.section), "")

    @cached_property
    def account(self) -> Account:
        """What each file was taken for, and what was read, set or assumed of the event."""
        facts = event_facts(self.full_event, self.merged.readings, self.settings)
        return Account(self.files, name_matches(self.merged), facts, corrections(self.merged))

    @cached_property
    def to_pair(self) -> Tournament:
        """The event with provisional results for its postponed games."""
        if not self.provisional:
            return self.event
        games = (self.provisional.get(game, game) for game in self.event.games)
        return replace(self.event, games=tuple(games))

    @property
    def sources(self) -> list[Source]:
        """Every file that was read, with those for the priors."""
        own = (reading.source for reading in (*self.readings, *self.prior_readings))
        return [*own, *self.other_sources]

    @property
    def paths(self) -> list[Path]:
        return [Path(source.name) for source in self.sources]

    def choice(self) -> Choice:
        return choose_system(self.to_pair, self.settings.options, self.full_event)

    def structure(self) -> Structure:
        """The kind of round that comes next."""
        return next_structure(self.to_pair, self.settings.options, self.full_event)

    def after_round(self, number: int) -> "Job":
        if number == self.event.last_round:
            return self
        return replace(self, event=self.event.after_round(number))

    def pair(self, pins: tuple[Pin, ...] | None = None) -> Pairing:
        """Pair the next round. Any `pins` take the place of the event's own."""
        if not self.settings.pairing:
            raise NothingToPair("Pairing is off in the settings, so there are standings only.")
        if self.hold:
            raise self.hold
        require_whole_list(self.full_event, self.merged.readings, self.settings)
        event = self.to_pair if pins is None else self.to_pair.with_constraints(pins=pins)
        rewound = self.event is not self.full_event
        return pair(event, self.settings.options, self.choice() if rewound else None)

    def check_standings(self) -> None:
        """Raise whatever would stop the standings, without working them out."""
        from pairwatch.core.standings.table import check_options

        require_whole(self.event)
        check_options(self.event, self.settings.options)

    def standings(self) -> Standings:
        from pairwatch.core.standings.table import standings

        require_whole(self.event)
        return standings(self.event, self.settings.options, self.full_event)

    def prizes(self) -> list[dict[str, Any]]:
        """The prize list, with a row for each prize as in the JSON of `pairwatch prizes`."""
        from pairwatch.job.prizes import prize_listing

        return [dict(row) for row in prize_listing(self, self.standings()).rows]

    def boards(self) -> list[dict[str, Any]]:
        """A team event's players, board by board, as in the JSON of `pairwatch boards`."""
        from pairwatch.job.boards import board_listing

        require_whole(self.event)
        return [dict(row) for row in board_listing(self).rows]

    def declaring_its_system(self) -> "Job":
        """Write the settings' system into the event, unless a complete export has its own."""
        system, event = self.settings.options.system, self.event
        if system is None or any(reading.whole for reading in self.readings):
            return self
        if why_round_robin(event, self.settings.options):
            return self
        code = "FIDE_TEAM" if event.matches else f"FIDE_{system.upper()}"
        fide = code if system in ("dutch", "burstein", "dubov") else ""
        structure = Structure.SWISS if self.settings.options.top_cut else SYSTEMS[system].structure
        declared = Declaration(structure, ASKED_FOR, fide, from_settings=True)
        return replace(self, event=event.with_origin(declared=declared))

    def report(self, pairing: Pairing | None = None, standings: Standings | None = None) -> Report:
        if not (isinstance(pairing, Pairing | None) and isinstance(standings, Standings | None)):
            raise InputError(
                "The arguments of report are not a Pairing and Standings.",
                "Give job.pair(), job.standings() or None, in that order.",
            )
        event = self.after_round(pairing.round - 1).event if pairing else self.event
        settings = self.settings
        heading = Heading(
            settings.place, settings.end_date, settings.arbiter, settings.time_control
        )
        return Report(
            event, self.readings, pairing, standings, self.prior_readings, settings.options, heading
        )


def prepare(
    readings: Sequence[Reading], settings: Settings, neighbours: Neighbours = lambda _: ()
) -> Job:
    """Make one event of the files, oldest first, under the arbiter's settings."""
    readings, unread = without_standings(readings, settings)
    readings, priors = split_priors(answered(readings, settings), settings)
    outdated, set_aside = outdated_exports(readings, settings.current_export)
    current = without(readings, outdated)
    entered, left_out = without_non_players(
        without_earlier_uploads(current), lambda name: is_among(name, settings.entry_list)
    )
    has_legs = settings.options.games_per_tie not in (None, 1)
    merged = merge_files(with_late_entries(on_one_scale(entered, settings), settings), has_legs)
    if (cut := merged.event.rules.top_cut) and not settings.options.top_cut:
        settings = replace(settings, options=replace(settings.options, top_cut=cut))
    requests = listed_requests(merged.event, settings)
    files = file_accounts(readings, priors, merged, settings, requests.columns)
    notices = (*settings.notices, *file_notices(files), *set_aside, *left_out, *merged.notices)
    event, assumed = apply_scoring(with_particulars(merged.event, settings), settings)
    event = replace(
        event,
        name=event.name or readings[0].section,
        planned_rounds=settings.rounds or event.planned_rounds,
        rules=settings.options.rules_for(event),
    )
    event = with_sides(event, settings)
    controlled = apply_controls(event, settings.updated({}, requests.controls), neighbours)
    notices += (*requests.notices, *controlled.notices, *assumed_scoring(event, readings, settings))
    event = with_requested_game_points(controlled.event, readings)
    event = with_rating_scale(event, merged.readings, settings)
    event, unaccelerated = with_acceleration(with_baku_renewed(event, merged.event), settings)
    event, fit_notices = apply_priors(with_round_robin(event, settings), priors, settings)
    event, on_ties = settle_ties(event, merged, settings.options)
    notices += (*unread, *assumed, *unaccelerated, *fit_notices, *on_ties)
    notices += tuple(idle_settings(event, settings))
    notices += tuple(_postponement(event, game) for game in controlled.provisional.values())
    job = Job(
        event=event,
        full_event=event,
        readings=(*outdated, *current),
        settings=settings,
        notices=notices,
        provisional=controlled.provisional,
        unused_controls=controlled.unused,
        prior_readings=tuple(priors),
        merged=merged,
        files=files,
    )
    if settings.after_round is None:
        return job
    if settings.after_round > event.last_round:
        raise InputError(
            f"The event has no round {settings.after_round} yet.",
            f"Its latest round is {event.last_round}.",
        )
    return job.after_round(settings.after_round)


def _postponement(event: Tournament, game: Game) -> Notice:
    return Notice(
        f"{game_name(event, game)} of round {game.round} is postponed. It counts as "
        f"{score_text(game)} for pairing, and not at all in the standings."
    )
