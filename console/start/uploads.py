"""Check a file that was sent to the console, and choose its place and name in the folder."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path, PurePosixPath

from pairwatch.adapters import registry
from pairwatch.adapters.contract import Reading
from pairwatch.adapters.source import Source
from pairwatch.console.start.names import safe_name, taken_names
from pairwatch.core.errors import InputError, only_named_errors
from pairwatch.core.wording import listed
from pairwatch.daemon.inputs import same_event
from pairwatch.daemon.inputs.candidates import is_skipped_file, refusal_by_name
from pairwatch.daemon.outputs.status import EventStatus
from pairwatch.job.files import accessing, age_key, base_name, path_key
from pairwatch.job.inputs.uploads import original_name, upload_name

_OWN_NAMES = ("pairwatch", "console-")  # how those of settings and of typed results begin


def read_upload(sent_name: str, data: bytes) -> Reading:
    """Refuse what the daemon could not use: a broken file in the folder would stop its event."""
    name = safe_name(base_name(sent_name))
    if name.casefold().startswith(_OWN_NAMES):
        remedy = "Change the settings on the event's pages. If it is an export, rename it."
        raise InputError("This name is kept for pairwatch's own files.", remedy, name)
    if is_skipped_file(name):
        raise InputError("Files of this kind are not read.", "Export a TRF or a table.", name)
    if refusal := refusal_by_name(name):
        raise refusal
    with only_named_errors(name):
        reading = registry.read_provisionally(Source(name, data))
    if reading.is_typed:
        remedy = "To move an event, copy its whole folder."
        raise InputError("This is a console's own file of typed results.", remedy, name)
    return reading


def likeliest_place(reading: Reading, events: Sequence[EventStatus]) -> PurePosixPath:
    """The folder for an upload: that of the event with its people, or else the top one."""

    def is_shared(event: EventStatus) -> bool:
        readings = [file.reading for file in event.read if file.reading]
        return same_event.shared_names(reading, readings) >= 0.5

    events = list(filter(is_shared, events))
    if len(places := {status.place for status in events}) > 1:
        message = f"It could belong to any of these: {listed(event.title for event in events)}."
        raise InputError(message, "Drop it on that event's own page.", reading.source.name)
    return next(iter(places), PurePosixPath())


def free_name(folder: Path, source: Source) -> str | None:
    """A name that replaces nothing. None if the newest file of that name has these very bytes."""
    taken, original = taken_names(folder), original_name(source.name)
    earlier = [path for key, path in taken.items() if original_name(key) == original]
    with accessing(source.name, "read"):
        files = filter(Path.is_file, earlier)
        newest = max(files, key=lambda path: age_key(path.stat().st_mtime), default=None)
        same_size = newest and newest.stat().st_size == len(source.data)
        if newest and same_size and newest.read_bytes() == source.data:
            return None
    names = (upload_name(source.name, number) for number in count(1))
    return next(name for name in names if path_key(name).name not in taken)
