"""What the daemon shows while it runs: a table on a terminal, and log lines elsewhere."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from datetime import datetime

from pairwatch.adapters.common.printable import printable
from pairwatch.cli.terminal import say
from pairwatch.daemon.watched import EventStatus

_MOST_EVENTS = 12


def tell(status: EventStatus, prefix: str = "") -> None:
    say(f"{prefix}{status.title}: {status.headline}")
    for line in (*status.alarms, *status.problems, *status.no_show_lines, *status.steps[:1]):
        say(f"  {line}".replace("\n", "\n  "))


@contextmanager
def status_display() -> Iterator[Callable[[EventStatus], None]]:
    """Give a function that shows each status as it comes."""
    latest: dict[str, tuple[str, EventStatus]] = {}
    with _table(latest) if sys.stderr.isatty() else nullcontext() as draw:

        def show(status: EventStatus) -> None:
            _, before = latest.get(status.folder, ("", None))
            if before and before.render() == status.render():
                return  # the same trouble, met again on a retry
            # An entry without a folder is about the whole watched folder, and is now over.
            latest.pop("", None)
            latest.pop(status.folder, None)
            moment = f"{datetime.now():%H:%M:%S}"
            latest[status.folder] = moment, status
            if draw:
                draw()
            else:
                tell(status, f"{moment} ")

        yield show


@contextmanager
def _table(latest: dict[str, tuple[str, EventStatus]]) -> Iterator[Callable[[], None]]:
    from rich.box import SIMPLE_HEAD
    from rich.console import Console
    from rich.live import Live
    from rich.table import Table
    from rich.text import Text

    def draw() -> None:
        table = Table("Time", "Event", "State", box=SIMPLE_HEAD, leading=1)
        # Trouble first, then the events in play, and the finished ones last.
        entries = list(reversed(latest.values()))
        entries.sort(
            key=lambda entry: (not entry[1].exit_code, not (entry[1].shown or entry[1].awaited)),
        )
        for moment, status in entries[:_MOST_EVENTS]:
            state = Text(printable(status.headline), style="bold")
            for line in [*status.alarms, *map(str, status.problems)][:3]:
                state.append(f"\n! {printable(line.splitlines()[0])}", style="bold red")
            for line in status.no_show_lines[: min(len(status.no_shows), 3)]:
                state.append(f"\n{printable(line)}", style="bold yellow")
            for line in [*status.steps[:1], *status.awaited[:3]]:
                state.append(f"\n{printable(line)}", style="not bold")
            table.add_row(moment, Text(printable(status.title)), state)
        if len(entries) > _MOST_EVENTS:
            table.caption = f"and {len(entries) - _MOST_EVENTS} more"
        live.update(table, refresh=True)

    with Live(console=Console(stderr=True), auto_refresh=False) as live:
        yield draw
