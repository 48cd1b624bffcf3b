"""Try the console's settings or entry list on an event before they are saved."""

from contextlib import suppress
from dataclasses import dataclass, replace
from enum import IntEnum

from pairwatch.adapters import registry
from pairwatch.adapters.source import Source
from pairwatch.console.store.settings import SETTINGS, file_in
from pairwatch.console.store.steps import Check, Refused
from pairwatch.core.errors import NothingToPair, NotReady, PairwatchError, Question
from pairwatch.core.model import Entrant, Structure
from pairwatch.core.progress import missing_results
from pairwatch.daemon.inputs.grouping import Group
from pairwatch.daemon.outputs.status import EventStatus, RoundStage
from pairwatch.job.prepare import Job
from pairwatch.job.settings.console_file import is_console_file


class _Stage(IntEnum):
    READING = 0
    RANKING = 1
    PAIRING = 2
    DONE = 3


@dataclass(frozen=True)
class _Outcome:
    stage: _Stage  # the one that was reached
    job: Job | None
    problem: PairwatchError | None = None

    @property
    def console_mistakes(self) -> set[str]:
        notices = self.problem.notices if self.problem else ()
        return {notice.message for notice in notices if is_console_file(notice.file)}

    @property
    def missing(self) -> list[str]:
        """The rounds of a Swiss in which somebody has neither a game nor a reason for none."""
        with suppress(PairwatchError):
            if self.job and self.job.structure() is Structure.SWISS:
                return list(missing_results(self.job.event))
        return []


def trial(group: Group, pairs: bool = False) -> Check:
    """A check that refuses what would stop the event. What stops it already is let through."""

    def check(data: bytes) -> None:
        try:
            SETTINGS.read(data)
        except PairwatchError as problem:
            raise _refusal(problem) from None
        new = _run(_with_file(group, Source(file_in(group.place), data)), pairs)
        if not (new.problem or new.missing):
            return
        old = _run(group, pairs and new.stage is _Stage.PAIRING)
        is_worse = new.stage < old.stage or new.console_mistakes - old.console_mistakes
        if new.problem and is_worse and not isinstance(new.problem, Question):
            raise _refusal(new.problem)
        known = set(old.missing)
        if old.job and (gaps := [line for line in new.missing if line not in known]):
            remedy = "Rounds that were played stand. Enter a withdrawal or a return from now on."
            raise Refused(f"That would leave a gap. {gaps[0]}", remedy)

    return check


def correction_trial(
    group: Group, status: EventStatus, name: str, wanted: Entrant | None = None
) -> Check:
    """A check that refuses a correction which loses a game, a ruling or a published draw."""
    current = status.shown or status.unplayable
    is_published = bool(current and current.stage is not RoundStage.DRAFT)

    def check(data: bytes) -> None:
        old, new = _run(group, False), _run(_with_file(group, Source(name, data)), False)
        if new.problem and new.stage < old.stage:
            raise _refusal(new.problem)
        if not (old.job and new.job):
            return
        if _record(old.job) != _record(new.job):
            raise Refused("That would change who plays, or whose games are whose.")
        draw = _draw(old.job) if is_published or old.job.event.games else None
        if draw and draw != _draw(new.job):
            message = "That would change the seeding, and with it the draw that is already out."
            raise Refused(message, "Leave it as it is, or make round 1 a draft again first.")
        got = new.job.event.by_id[wanted.id] if wanted else None
        if wanted and got and (got.name, got.rating) != (wanted.name, wanted.rating):
            raise Refused("Another file or a setting overrules the list here.", "Correct it there.")

    return check


def _with_file(group: Group, source: Source) -> Group:
    """The event with other contents in the console's settings or entry list."""
    if is_console_file(source.name):
        settings = [*(f for f in group.configuration.files if f.name != source.name), source]
        return replace(group, configuration=replace(group.configuration, files=settings))
    whole = registry.read_provisionally(source)
    files = [
        replace(file, reading=whole.sections.get(file.reading.section, whole))
        if file.name == source.name and file.reading
        else file
        for file in group.files
    ]
    return replace(group, files=files)


def _draw(job: Job) -> object:
    """The bracket or the groups that follow from the seeding, in an event that keeps them."""
    with suppress(PairwatchError):
        start, has_groups = job.after_round(0), job.settings.options.groups
        if has_groups or start.structure() is Structure.KNOCKOUT:
            first = start.pair()
            pairs = {board.entrants for board in first.boards}
            return (first.tree, pairs) if has_groups or first.tree else None
    return None


def _record(job: Job) -> object:
    event = job.event
    leaving = {entrant.id: entrant.withdrawn_from for entrant in event.entrants}
    return leaving, event.games, event.byes, event.constraints.pins, event.constraints.bans


def _run(group: Group, pairs: bool) -> _Outcome:
    stage, job = _Stage.READING, None
    try:
        job = group.job()
        stage = _Stage.RANKING
        job.check_standings()
        stage = _Stage.PAIRING
        if pairs:
            with suppress(NotReady, NothingToPair):
                job.pair()
    except PairwatchError as problem:
        return _Outcome(stage, job, problem)
    return _Outcome(_Stage.DONE, job)


def _refusal(problem: PairwatchError) -> Refused:
    """The line that it names was never saved, so the place is left out."""
    notice = problem.notice
    if is_console_file(notice.file):
        return Refused(notice.message, notice.remedy)
    return Refused(notice.message, notice.remedy, notice.file, notice.line)
