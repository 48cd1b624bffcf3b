"""Find the watched folder that a path lies in."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pairwatch.job.files import OUTPUT_FOLDER, STATE_FOLDER, stat_of


def located(path: Path) -> Path:
    """The absolute path, with links followed unless the link lies in a watched folder."""
    link = path.parent.resolve() / path.name
    return link if link.is_file() and watched_root(link.parent) else path.resolve()


def watched_root(path: Path) -> Path | None:
    """The watched folder that a path lies in, if any."""
    path = path.resolve()
    folders = (path, *path.parents)
    marked = next((root for root in folders if (root / STATE_FOLDER).is_dir()), None)
    return marked or next(filter(events_with_outputs, folders), None)


def roots_above(files: Iterable[Path]) -> set[Path]:
    """Every folder above these files that has been watched, however far up."""
    folders = {folder for file in files for folder in file.parents}
    return {folder for folder in folders if stat_of(folder / STATE_FOLDER)}


def events_with_outputs(root: Path) -> set[str]:
    """The folders under `out/` that a daemon wrote, which still show once its state is deleted."""
    outputs, found = root / OUTPUT_FOLDER, []
    with suppress(OSError):
        statuses = outputs.glob("*/status.txt")
        found = [path for path in statuses if any(path.parent.glob("*ings.json"))]
        found += (*outputs.glob("*/.checkpoint"), *outputs.glob("*/pairings-round-*"))
    return {path.parent.name for path in found}
