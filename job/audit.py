"""Go through an event round by round, and find what is missing or against the rules."""

from dataclasses import dataclass, field

from pairwatch.adapters.merge.infer_scoring import matches_past_boards
from pairwatch.core.errors import InputError, NothingToPair, NotReady
from pairwatch.core.model import Structure
from pairwatch.core.pairing.review import broken_rules
from pairwatch.core.pairing.round_robin.schedule import schedule_of
from pairwatch.core.pairing.systems import SystemUnknown
from pairwatch.core.progress import lacks_result, missing_results
from pairwatch.core.results import Pairing
from pairwatch.core.wording import game_name, score_text
from pairwatch.job.prepare import Job


@dataclass
class Audit:
    broken: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def audit(job: Job, locked: Pairing | None = None) -> Audit:
    """Check every round. `locked` is a next round that is published, but not yet in the files."""
    findings = Audit(_beyond_the_field(job), list(map(str, job.event.origin.gaps)))
    try:
        first = job.after_round(0).structure()
    except NothingToPair as reason:
        findings.notes.append(reason.notice.message)
        return findings
    except SystemUnknown as unknown:
        findings.notes.append(f"{unknown} It is checked as a Swiss.")
        first = None
    if first is Structure.KNOCKOUT:
        findings.broken += _knockout_faults(job)
    elif first is Structure.ROUND_ROBIN:
        schedule = schedule_of(job.event, job.settings.options)
        rowless = (due.game for due in schedule.fixtures if due.awaited and not due.listed)
        late = (game for game in rowless if game.round <= schedule.reached)
        findings.missing += (lacks_result(job.event, game) for game in late)
        findings.broken += _impossible_matches(job)
    elif not job.settings.options.top_cut:
        findings.missing += missing_results(job.event)
        findings.broken += _impossible_matches(job)
    event = locked.added_to(job.to_pair) if locked else job.to_pair
    for number in range(1, event.last_round + 1):
        structure = job.after_round(number - 1).structure() if first else Structure.SWISS
        broken = broken_rules(event, number, structure, job.settings.options)
        findings.broken += (f"Round {number}: {rule}" for rule in broken)
    return findings


def _beyond_the_field(job: Job) -> list[str]:
    """A sentence on each setting that needs more entrants than the event has."""
    options, size = job.settings.options, len(job.event.entrants)
    needs = {"top_cut": options.top_cut or 0, "groups": 2 * (options.groups or 0)}
    return [
        f'"{key}: {getattr(options, key)}" needs {needed} entrants, and the event has {size}. '
        "Lower it, or complete the entry list."
        for key, needed in needs.items()
        if needed > size and key in job.settings.given
    ]


def _impossible_matches(job: Job) -> list[str]:
    """A sentence on each match with more points than boards, unless `results` is set."""
    event = job.event
    over = [] if job.settings.results else matches_past_boards(event)
    return [
        f"Round {game.round}: {game_name(event, game)} is scored {score_text(game)}, which is "
        "more points than the other matches have boards."
        for game in over
    ]


def _knockout_faults(job: Job) -> list[str]:
    from pairwatch.core.pairing.knockout.field import next_field

    try:
        next_field(job.to_pair, job.settings.options)
    except InputError as fault:
        return [fault.notice.message]
    except (NotReady, NothingToPair):
        pass
    return []
