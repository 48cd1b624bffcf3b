"""Say why each file is of no use, where a folder has no event."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pairwatch.core.errors import FileAccessError, PairwatchError
from pairwatch.daemon.inputs.grouping import shortlist
from pairwatch.daemon.inputs.scan import InputFile
from pairwatch.daemon.outputs.outbox import STATUS
from pairwatch.daemon.outputs.status import EventStatus
from pairwatch.job.files import OUTPUT_FOLDER, remove, write_atomically

NOTHING_USABLE = "No tournament file here can be used."


def reasons(unused: Sequence[InputFile]) -> list[PairwatchError]:
    return [file.problem for file in shortlist(unused) if file.problem]


class FolderStatus:
    """`out/status.txt`, which is there while a folder has files but no event."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._path = root / OUTPUT_FOLDER / STATUS
        self._written: bytes | None = None

    def update(self, unused: Sequence[InputFile], has_events: bool) -> EventStatus | None:
        """Write or remove the file. Return the status if it is news and there is no event."""
        headline = "These files are in subfolders with no event." if has_events else NOTHING_USABLE
        status = EventStatus(self._root.name, "", headline=headline, problems=reasons(unused))
        text = status.render() if unused else b""
        is_news, self._written = text != self._written, text
        if is_news or bool(text) != self._path.exists():
            with suppress(FileAccessError):  # the terminal says the same
                if text:
                    write_atomically(self._path, text, self._root)
                else:
                    remove(self._path)
        return status if is_news and unused and not has_events else None
