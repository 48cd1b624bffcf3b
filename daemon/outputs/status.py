"""Where an event stands, and `status.txt`, which tells it in the order the arbiter needs."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from pathlib import PurePosixPath

from pairwatch.adapters.common.text import text_file
from pairwatch.adapters.page.contents import Announcement
from pairwatch.core.errors import PairwatchError, Question
from pairwatch.core.model import Entrant
from pairwatch.core.pairing.no_shows import NoShow, no_show_warning, no_shows
from pairwatch.core.results import Pairing, Standings
from pairwatch.daemon.inputs.scan import InputFile
from pairwatch.job.account import Account
from pairwatch.job.account.files import file_accounts
from pairwatch.job.account.text import account_sections, under_headings
from pairwatch.job.prepare import Job

SMALLEST_REPAIR = "The smallest repair"  # a heading of `changes`


class RoundStage(StrEnum):
    DRAFT = "draft"  # provisional, and following every change
    LOCKED = "locked"  # announced, and not yet in the host's file
    PLAYING = "playing"  # in the host's file


@dataclass(frozen=True)
class CurrentRound:
    """The round that players should be looking at."""

    pairing: Pairing
    stage: RoundStage
    draft: int | None = None
    importable: bool = True
    marked: frozenset[int] = frozenset()  # the entrants whose boards the arbiter must see to
    gone: tuple[Entrant, ...] = ()  # on a board, but no longer in the files

    @property
    def announcement(self) -> Announcement:
        draft, playing = self.stage is RoundStage.DRAFT, self.stage is RoundStage.PLAYING
        return Announcement(self.pairing, draft, self.draft, playing, self.marked, self.gone)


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
    # What lies behind some of those lines, for the console to show in its own way.
    imports: dict[str, str] = field(default_factory=dict)  # each import file, and its step
    earlier_draft: Pairing | None = None
    repair: Pairing | None = None  # as proposed
    nothing_to_pair: bool = False
    can_undo: bool = False  # a redo or repair has replaced the round's pairing

    def add(self, other: "StatusText") -> None:
        self.headline = other.headline
        self.alarms += other.alarms
        self.problems += other.problems
        self.steps += other.steps
        self.changes |= other.changes
        self.awaited += other.awaited
        self.notes += other.notes
        self.earlier_draft, self.repair = other.earlier_draft, other.repair
        self.nothing_to_pair = other.nothing_to_pair


@dataclass
class EventStatus(StatusText):
    title: str
    folder: str  # the event's, under `out/`
    read: list[InputFile] = field(default_factory=list)
    unused: list[InputFile] = field(default_factory=list)
    is_backup: bool = False
    # While a problem stops the job, these three are the last good ones, if there were any.
    job: Job | None = None
    shown: CurrentRound | None = None
    standings: Standings | None = None
    unplayable: CurrentRound | None = None  # a locked round that is only for the wall

    @property
    def place(self) -> PurePosixPath:
        """The subfolder that the event's files are in."""
        return PurePosixPath(self.read[0].name).parent if self.read else PurePosixPath()

    @property
    def exit_code(self) -> int:
        return max((problem.exit_code for problem in self.problems), default=int(bool(self.alarms)))

    @property
    def no_shows(self) -> tuple[NoShow, ...]:
        """Those in the draft who forfeited the round before it."""
        if not (self.job and self.shown and self.shown.stage is RoundStage.DRAFT):
            return ()
        return no_shows(self.job.event, self.shown.pairing)

    @property
    def no_show_lines(self) -> list[str]:
        return no_show_warning(self.no_shows)

    def render(self) -> bytes:
        questions = [problem for problem in self.problems if isinstance(problem, Question)]
        wrong = [problem for problem in self.problems if not isinstance(problem, Question)]
        sections = {
            "!!! ACT NOW !!!": self.alarms,
            "Questions": _lines(questions),
            "What is wrong": _lines(wrong),
            "! Check before you publish": self.no_show_lines,
            "What to do": self.steps,
            **self.changes,
            "What is awaited": self.awaited,
            "Notes": list(dict.fromkeys(self.notes)),
            **self._account_sections(),
            "Other files, not used": [str(file.problem) for file in self.unused],
        }
        return text_file([self.title, self.headline, *under_headings(sections)])

    def _account_sections(self) -> dict[str, list[str]]:
        saved = {
            file.name: f"{datetime.fromtimestamp(max(file.saved, 0)):%Y-%m-%d %H:%M:%S}"
            for file in self.read
        }
        return account_sections(self.account, saved)

    @property
    def account(self) -> Account:
        digests = {file.name: file.digest for file in self.read}
        if self.job and digests == {source.name: source.digest for source in self.job.sources}:
            return self.job.account
        # The last good job does not describe these files.
        readings = [file.reading for file in self.read if file.reading]
        return Account(file_accounts(readings))


def _lines(problems: Sequence[PairwatchError]) -> list[str]:
    return [line for problem in problems for line in str(problem).split("\n")]
