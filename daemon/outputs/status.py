"""Where an event stands, and `status.txt`, which tells it in the order the arbiter needs."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from pairwatch.adapters.formats.text import text_file
from pairwatch.core.errors import NothingToPair, NotReady, PairwatchError
from pairwatch.core.pairing.systems import SystemUnknown
from pairwatch.core.results import Pairing, Standings
from pairwatch.core.wording import counted
from pairwatch.daemon.inputs.scan import Found
from pairwatch.job.prepare import Job


class Stage(StrEnum):
    DRAFT = "draft"  # provisional, and following every change
    LOCKED = "locked"  # announced, and not yet in the host's file
    PLAYING = "playing"  # in the host's file


@dataclass(frozen=True)
class Shown:
    """The round that players should be looking at."""

    pairing: Pairing
    stage: Stage
    draft: int | None = None
    importable: bool = True


@dataclass(kw_only=True)
class StatusText:
    """What the arbiter is told, by section of `status.txt`."""

    headline: str = ""
    alarms: list[str] = field(default_factory=list)  # what must be dealt with before play
    problems: list[PairwatchError] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)
    changes: dict[str, list[str]] = field(default_factory=dict)  # boards, under their headings
    awaited: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add(self, other: "StatusText") -> None:
        self.headline = other.headline
        self.alarms += other.alarms
        self.problems += other.problems
        self.steps += other.steps
        self.changes |= other.changes
        self.awaited += other.awaited
        self.notes += other.notes


@dataclass
class EventStatus(StatusText):
    title: str
    folder: str  # the event's, under `out/`
    read: list[Found] = field(default_factory=list)
    passed_over: list[Found] = field(default_factory=list)
    # While a problem stops the job, these three are the last good ones, if there were any.
    job: Job | None = None
    shown: Shown | None = None
    standings: Standings | None = None

    @property
    def exit_code(self) -> int:
        return max((problem.exit_code for problem in self.problems), default=int(bool(self.alarms)))

    def render(self) -> bytes:
        sections = {
            "!!! ACT NOW !!!": self.alarms,
            "What is wrong": [line for one in self.problems for line in str(one).split("\n")],
            "What to do": self.steps,
            **self.changes,
            "What is awaited": self.awaited,
            "Notes": list(dict.fromkeys(self.notes)),
            "What was read": [_described(found) for found in self.read if found.reading],
            "Other files, not used": [str(found.problem) for found in self.passed_over],
        }
        lines = [self.title, self.headline]
        for heading, items in sections.items():
            if items:
                lines += ["", heading, *(f"  {item}" for item in items)]
        return text_file(lines)


def snapshot(status: EventStatus, job: Job, locked: Callable[[], Pairing | None]) -> EventStatus:
    """Fill in a job's standings and its next round: the locked one, or else a draft."""
    status.job, status.standings = job, job.standings()
    status.notes += map(str, job.notices)
    try:
        lock = locked()
        pairing = lock or job.pair()
    except NotReady as waiting:
        status.headline = "The next round cannot be paired yet."
        status.awaited.append(waiting.notice.message)
    except (NothingToPair, SystemUnknown) as reason:
        status.headline = str(reason)
    except PairwatchError as problem:
        status.problems.append(problem)
    else:
        status.headline = pairing.headline
        status.notes += pairing.notes
        status.shown = Shown(pairing, Stage.LOCKED if lock else Stage.DRAFT)
    return status


def _described(found: Found) -> str:
    assert found.reading and found.format
    event = found.reading.event
    return (
        f"{found.name} ({found.format.title}), saved "
        f"{datetime.fromtimestamp(max(found.saved, 0)):%Y-%m-%d %H:%M:%S}: "
        f"{counted(len(event.entrants), 'entrant')}, {counted(len(event.games), 'game')}."
    )
