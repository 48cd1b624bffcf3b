"""What the forms share: an event's settings as they stand, and saving a step."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from flask import flash

from pairwatch.console.current import session
from pairwatch.console.store.steps import Step
from pairwatch.core.errors import InputError
from pairwatch.daemon.outputs.status import EventStatus
from pairwatch.job.load import configuration_in
from pairwatch.job.settings.file import Configuration
from pairwatch.job.settings.renames import read_names


@dataclass(frozen=True)
class Difference:
    topic: str
    now: str
    wanted: str


class MustAsk(InputError):
    """A form would replace what it did not show. Sent again with `fields`, it does."""

    def __init__(self, differences: list[Difference], fields: dict[str, str]) -> None:
        super().__init__("Something else was entered for this.", "Nothing was saved yet.")
        self.differences, self.fields = differences, fields


def configuration_of(status: EventStatus) -> Configuration:
    root = session().store.root
    names = read_names(root).get(status.folder)
    renamed = {status.title: names.section} if names else {}
    return replace(configuration_in(root / status.place), renamed=renamed)


def save(work: Callable[[], Step | None]) -> None:
    """Take a step between two passes of the daemon, and confirm it on the next page."""
    taken: list[Step] = []

    def take() -> list[Path]:
        taken.extend(filter(None, [work()]))
        return [Path(step.file) for step in taken if step.file]

    session().change(take)
    flash(taken[0].sentence if taken else "Nothing had to be changed.")
