"""The operations on a watched folder. Commands import this module of the daemon and no other."""

from pathlib import Path

from pairwatch.core.errors import InputError, did_you_mean
from pairwatch.daemon.folder import Busy, Folder
from pairwatch.daemon.journal_lookup import locking_journal, refuse_lost_data, remembered
from pairwatch.daemon.outputs.outbox import folder_name
from pairwatch.daemon.outputs.report import report_page
from pairwatch.daemon.outputs.status import EventStatus
from pairwatch.daemon.rounds.diff import same_order
from pairwatch.daemon.selection import Selection, needed_next
from pairwatch.daemon.state.file_locks import only_daemon
from pairwatch.daemon.state.journal import journals
from pairwatch.daemon.state.replay import Computed, computed_pairings
from pairwatch.daemon.state.snapshot import locked_pairing
from pairwatch.daemon.watcher import Watcher
from pairwatch.job.files import OUTPUT_FOLDER

__all__ = [
    "OUTPUT_FOLDER",
    "EventStatus",
    "Folder",
    "Selection",
    "Watcher",
    "locked_pairing",
    "locking_journal",
    "refuse_lost_data",
    "remembered",
    "report_page",
    "same_order",
]


def update_once(folder: Folder, busy: Busy) -> list[EventStatus]:
    with only_daemon(folder.root):
        folder.debouncer.to_import = needed_next()
        folder.events()
        statuses = list(folder.refresh(busy))
        folder.draw_pages()
    return statuses


def history(root: Path, event: str | None) -> list[Computed]:
    """Every pairing that was computed in a folder, or for one of its events, oldest first."""
    every = journals(root)
    found = [
        Computed(journal, record)
        for journal in every
        if event is None or journal.event == folder_name(event, ())
        for record in computed_pairings(journal)
    ]
    if not found:
        remedy = did_you_mean(event or "", (journal.event for journal in every))
        whose = f' for "{event}"' if event else ""
        raise InputError(f"The journal has no record of a pairing{whose}.", remedy, str(root))
    return sorted(found, key=lambda computed: computed.record.time)
