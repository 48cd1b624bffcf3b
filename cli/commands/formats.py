"""`pairwatch formats`."""

from pairwatch.adapters.common.text import aligned
from pairwatch.adapters.registry import every_format
from pairwatch.cli.terminal import emit


def formats() -> None:
    """List the formats that are read and written."""
    rows = [["Name", "Read", "Written", "Suffix", "What it is"]]
    rows += [
        [entry.name, "yes" * entry.reads, "yes" * entry.writes, entry.suffix, entry.title]
        for entry in every_format()
    ]
    hint = "A file's format is found from its content. Give a name to --to to write one."
    emit("\n".join([*aligned(rows, "<<<<<"), "", hint, ""]).encode())
