"""`status.txt`: where an event stands, in the order that the arbiter needs to know it."""

from dataclasses import dataclass, field
from datetime import datetime

from pairwatch.adapters.plain_text import printable
from pairwatch.core.errors import PairwatchError
from pairwatch.core.wording import counted
from pairwatch.daemon.scan import Found


@dataclass
class Status:
    title: str
    folder: str  # the event's, under `out/`
    headline: str = ""
    problems: list[PairwatchError] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)
    awaited: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    read: list[Found] = field(default_factory=list)
    passed_over: list[Found] = field(default_factory=list)

    def render(self) -> bytes:
        sections = {
            "What is wrong": [line for one in self.problems for line in str(one).split("\n")],
            "What to do": self.steps,
            "What is awaited": self.awaited,
            "Notes": self.notes,
            "What was read": [_described(found) for found in self.read if found.reading],
            "Other files, not used": [str(found.problem) for found in self.passed_over],
        }
        lines = [self.title, self.headline]
        for heading, items in sections.items():
            if items:
                lines += ["", heading, *(f"  {item}" for item in items)]
        return "".join(f"{printable(line)}\n" for line in lines).encode()


def _described(found: Found) -> str:
    assert found.reading and found.format
    event = found.reading.event
    return (
        f"{found.name} ({found.format.title}), saved "
        f"{datetime.fromtimestamp(max(found.saved, 0)):%Y-%m-%d %H:%M:%S}: "
        f"{counted(len(event.entrants), 'entrant')}, {counted(len(event.games), 'game')}."
    )
