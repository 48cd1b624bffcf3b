"""An event as the console shows it: where it stands, what to do next, and its boards."""

import json
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property

from pairwatch.adapters.hosts import host_of
from pairwatch.adapters.page.contents import Announcement
from pairwatch.adapters.page.pairings import BoardRow, current_round, round_of
from pairwatch.core.advice import Widget, in_console, widgets_of
from pairwatch.core.errors import PairwatchError, Question
from pairwatch.core.model import Structure
from pairwatch.core.pairing.review import paired_entrants
from pairwatch.core.pairing.systems import SYSTEMS
from pairwatch.core.progress import count_missing, latest_result, open_games, present_by_round
from pairwatch.core.wording import side_names
from pairwatch.daemon.inputs.renames import UnclaimedEntries
from pairwatch.daemon.outputs.status import SMALLEST_REPAIR, EventStatus, RoundStage
from pairwatch.job.account import Basis
from pairwatch.job.files import digest_of

_FIDE_SYSTEMS = ("dutch", "burstein", "dubov")


class Next(StrEnum):
    """The one thing to do."""

    ANSWER = auto()
    REPAIR = auto()
    MEND = auto()
    NO_SHOWS = auto()
    PUBLISH = auto()
    IMPORT = auto()
    RESULTS = auto()
    EXPORT = auto()
    STANDINGS = auto()


@dataclass(frozen=True)
class EventView:
    status: EventStatus

    @cached_property
    def announcement(self) -> Announcement | None:
        shown = self.status.shown or self.status.unplayable
        return shown.announcement if shown else None

    @property
    def round(self) -> int:
        if self.announcement:
            return self.announcement.pairing.round
        job = self.status.job
        latest = job and current_round(job.event)
        return latest.pairing.round if latest else 0

    @property
    def stage(self) -> RoundStage | None:
        shown = self.status.shown or self.status.unplayable
        return shown.stage if shown else None

    @cached_property
    def has_host(self) -> bool:
        job = self.status.job
        return bool(job and host_of(job.readings).is_a_program)

    @property
    def questions(self) -> list[Question]:
        return [problem for problem in self.status.problems if isinstance(problem, Question)]

    @property
    def problems(self) -> list[PairwatchError]:
        asked = (Question, UnclaimedEntries)
        return [problem for problem in self.status.problems if not isinstance(problem, asked)]

    @property
    def unclaimed(self) -> UnclaimedEntries | None:
        found = (
            problem for problem in self.status.problems if isinstance(problem, UnclaimedEntries)
        )
        return next(found, None)

    @property
    def steps(self) -> list[str]:
        status = self.status
        others = (step for step in status.steps if step not in status.imports.values())
        return list(filter(None, map(in_console, others)))

    @cached_property
    def next(self) -> Next:
        status = self.status
        if self.questions or self.unclaimed:
            return Next.ANSWER
        if status.repair:
            return Next.REPAIR
        if status.problems or status.alarms or not status.job:
            return Next.MEND
        if status.no_shows:
            return Next.NO_SHOWS
        if self.has_host and status.imports:
            return Next.IMPORT
        if self.stage is RoundStage.DRAFT:
            return Next.PUBLISH
        if status.nothing_to_pair and not status.awaited:
            return Next.STANDINGS
        if not (self.round or status.job.event.games):
            return Next.MEND
        return Next.EXPORT if self.has_host else Next.RESULTS

    @property
    def state(self) -> str:
        """Where the event stands, in one sentence."""
        number, status = self.round, self.status
        if self.next is Next.ANSWER:
            return "pairwatch has a question."
        if status.unplayable or self.next is Next.REPAIR:
            return f"Round {number} cannot be played as published."
        if self.next in (Next.MEND, Next.STANDINGS) or not status.job:
            return in_console(status.headline)
        if self.stage is RoundStage.DRAFT:
            return f"Round {number} is paired, as a draft."
        if self.stage is RoundStage.LOCKED:
            return f"Round {number} is published."
        event = status.job.event
        listed = sum(game.round == number for game in open_games(event))
        # Those who are out of a knockout have no game, and owe no result.
        missing = listed if self.is_knockout else count_missing(event, number)
        if not missing:
            return in_console(status.headline)
        return f"Round {number} is in play, with {missing} result{'s' * (missing > 1)} to come."

    @cached_property
    def boards_digest(self) -> str:
        """A digest of the round's stage and boards, and of any repair that is on offer."""
        shown, job = self.announcement, self.status.job
        if not (shown and job):
            return digest_of(json.dumps([self.status.headline, self.status.alarms]).encode())
        names = {entrant.id: entrant.name for entrant in (*job.event.entrants, *shown.gone)}
        pairings = [
            [
                [(names[b.home], names[b.away]) for b in pairing.boards],
                [names[id_] for id_ in pairing.byes],
            ]
            for pairing in filter(None, (shown.pairing, self.status.repair))
        ]
        return digest_of(json.dumps([self.round, self.stage, pairings]).encode())

    @property
    def fingerprint(self) -> str:
        """The round as shown. A form sends it back, so that a stale one is known."""
        return f"{self.boards_digest}-{self.announcement and self.announcement.draft}"

    @property
    def can_publish(self) -> bool:
        return self.stage is RoundStage.DRAFT and bool(self.status.imports)

    @property
    def can_redo(self) -> bool:
        """A draft is always fresh, and a round with a result stands."""
        job = self.status.job
        stands = self.stage in (RoundStage.LOCKED, RoundStage.PLAYING)
        if job and stands and not self.must_start_again:
            ahead = any(game.round > self.round for game in open_games(job.event))
            return latest_result(job.event) < self.round and not ahead
        return False

    @property
    def can_unpublish(self) -> bool:
        shown = self.status.shown
        published = bool(shown and shown.stage is RoundStage.LOCKED and shown.importable)
        return published and not self.status.can_undo

    @cached_property
    def latecomers(self) -> list[str]:
        """Those who have come since a Swiss round was published, and are meant to play in it."""
        job, shown = self.status.job, self.status.shown
        if not (job and shown and self.swiss and self.stage is RoundStage.LOCKED):
            return []
        placed = {*paired_entrants(shown.pairing), *present_by_round(job.event)[self.round]}
        return [
            entrant.name
            for entrant in job.event.entrants
            if entrant.id not in placed and (entrant.withdrawn_from or self.round + 1) > self.round
        ]

    @cached_property
    def widgets(self) -> set[Widget]:
        """What the remedies for what is wrong send the arbiter to."""
        status = self.status
        return widgets_of((*status.alarms, *self.problems, *status.awaited, *status.steps))

    @property
    def must_start_again(self) -> bool:
        """Whether the daemon has stopped over lost rounds, and offers to pair without them."""
        return Widget.PAIR_AGAIN in widgets_of((*self.status.alarms, *self.problems))

    @property
    def repair_lines(self) -> list[str]:
        return self.status.changes.get(SMALLEST_REPAIR, [])

    @property
    def changes(self) -> dict[str, list[str]]:
        """The lists of changed boards, apart from the repair that is on offer."""
        every = self.status.changes.items()
        return {heading: lines for heading, lines in every if heading != SMALLEST_REPAIR}

    @cached_property
    def first_settings(self) -> list[str]:
        """What to ask of an event that is kept in the console, while round 1 is a draft."""
        job = self.status.job
        if not (job and self.next is Next.PUBLISH and self.round == 1):
            return []
        event, settings = job.event, job.settings
        lacking = {
            "rounds": self.swiss not in ("", "ladder") and not event.planned_rounds,
            "sport": not (event.chess or settings.sport),
            "scoring": not (event.chess or settings.scoring or self.is_knockout),
            "top_cut": self.groups and not settings.options.top_cut,
        }
        if any(lacking.values()):  # these may well stay empty, so they are not asked alone
            is_league = self._structure is Structure.ROUND_ROBIN and not self.groups
            lacking["groups"] = is_league
            lacking["top_cut"] = lacking["top_cut"] or (is_league and not settings.options.top_cut)
            lacking["boards"] = bool(event.players) and "boards" not in settings.given
        return [key for key, is_lacking in lacking.items() if is_lacking]

    @property
    def guessed_spelling(self) -> str:
        """An accented name from a file whose encoding was assumed."""
        encodings = filter(None, (file.encoding for file in self.status.account.files))
        return next((e.sample for e in encodings if e.sample and e.basis is Basis.ASSUMPTION), "")

    @property
    def _system(self) -> str:
        return self.announcement.pairing.system if self.announcement else ""

    @property
    def _structure(self) -> Structure | None:
        return SYSTEMS[self._system].structure if self._system in SYSTEMS else None

    @property
    def swiss(self) -> str:
        """The Swiss system of the round that is on offer, if it is one."""
        return self._system if self._structure is Structure.SWISS else ""

    @property
    def is_knockout(self) -> bool:
        return self._structure is Structure.KNOCKOUT

    @cached_property
    def groups(self) -> dict[int, str]:
        """Each entrant's group, if the round is played in groups."""
        job = self.status.job
        if not (job and self._structure is Structure.ROUND_ROBIN):
            return {}
        return {entrant.id: entrant.group for entrant in job.event.entrants if entrant.group}

    @property
    def is_fide(self) -> bool:
        return self.swiss in _FIDE_SYSTEMS

    @property
    def sides(self) -> dict[str, str]:
        return side_names(self.status.job.event) if self.status.job else {}

    @cached_property
    def boards(self) -> list[BoardRow]:
        job = self.status.job
        shown = self.announcement or (job and current_round(job.event))
        if not (job and shown):
            return []
        last = self.round
        staying = (e.id for e in job.event.entrants if (e.withdrawn_from or last + 1) > last)
        sitting_out = {bye.entrant for bye in shown.pairing.sitting_out}.intersection(staying)
        return list(round_of(job.event, shown, sitting_out).tables)

    def is_changed(self, board: BoardRow) -> bool:
        """Whether a board or bye of the draft was not in the draft before it."""
        if self._earlier is None or not (board.away or board.reason):
            return False
        return (board.home.entrant.id, board.away and board.away.entrant.id) not in self._earlier

    @cached_property
    def _earlier(self) -> set[tuple[int, int | None]] | None:
        if not (earlier := self.status.earlier_draft):
            return None
        return {*((b.home, b.away) for b in earlier.boards), *((id_, None) for id_ in earlier.byes)}
