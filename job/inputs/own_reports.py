"""Remember the reports that commands write into a watched folder, so that none is read back.

A TRF or a crosstable would count as the host's export, and outrank the files that it came from.
"""

from pathlib import Path

from pairwatch.adapters.contract import Report
from pairwatch.job.files import STATE_FOLDER, base_name, digest_of, write_atomically
from pairwatch.job.watched_folder import watched_root

_MARKS = f"{STATE_FOLDER}/reports"


def mark_of(name: str, digest: str) -> str:
    """A report that is renamed or edited loses its mark, and is then an input like any other."""
    return digest_of(f"{base_name(name)} {digest}".encode(errors="replace"))


def marks_in(root: Path) -> set[str]:
    return {path.name for path in root.glob(f"{_MARKS}/*")}


def remember(path: Path, data: bytes, report: Report) -> None:
    """Call this before the file is written, or a daemon may read it first."""
    if report.pairing or not report.event.games or not (root := watched_root(path.parent)):
        return  # a sheet or an entry list is there to be read
    sources = [reading.source for reading in report.readings]
    is_from_here = any(Path(source.name).resolve().is_relative_to(root) for source in sources)
    if is_from_here and all(source.data != data for source in sources):
        write_atomically(root / _MARKS / mark_of(path.name, digest_of(data)), b"", root)
