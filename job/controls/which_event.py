"""Tell whether a control is meant for another event, where a folder has several."""

from collections.abc import Sequence

from pairwatch.core.errors import Notice
from pairwatch.core.identity import (
    RESEMBLES,
    Directory,
    closest_likeness,
    shares_a_word,
)
from pairwatch.core.model import (
    Tournament,
)
from pairwatch.core.progress import is_finished
from pairwatch.job.settings.controls import Control

_CLEARLY_CLOSER = 0.03


class ForAnotherEvent(Exception):
    """A control is meant for another event in the folder."""


class ForNobody(ForAnotherEvent):
    """A control's name is like none in any of the folder's events."""

    def __init__(self, control: Control, name: str) -> None:
        message = f'NOT APPLIED: no event here has a name like "{name}".'
        self.notice = Notice(message, "Correct or delete it.", control.file, control.line)


def is_meant_elsewhere(
    event: Tournament, control: Control, name: str, others: Sequence[Tournament]
) -> bool:
    """Whether a name that no event has is meant for one of the `others`, and not for this one.

    It is, if the control's other names are only there, or if it is much more like a name there.
    """
    if is_finished(event):
        return True
    fields = control.fields
    named = [*fields.get("between", ()), fields.get("white", ""), fields.get("black", "")]
    named = [other for other in named if other]
    if any(map(Directory(event).find, named)):
        return False
    if any(any(map(Directory(other).find, named)) for other in others):
        return True
    running = [other for other in others if not is_finished(other)]
    best = max((closest_likeness(name, other) for other in running), default=0)
    own = closest_likeness(name, event)
    if best >= RESEMBLES or own >= RESEMBLES or not running:
        return own < best - _CLEARLY_CLOSER
    if not any(shares_a_word(name, one) for one in (event, *running)):
        raise ForNobody(control, name)
    return not shares_a_word(name, event)
