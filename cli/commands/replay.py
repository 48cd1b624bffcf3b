"""`pairwatch replay`."""

from typing import Annotated

from typer import Exit, Option

from pairwatch.cli import options as opt
from pairwatch.cli.terminal import say
from pairwatch.core.errors import InputError

_COLUMNS = ("entry", "event", "round", "kind", "time")


def replay(
    folder: opt.FolderPath,
    entry: Annotated[int | None, Option(metavar="N", help="Work this one out again.")] = None,
    event: opt.Event = None,
    to: opt.To = None,
    output: opt.Output = None,
) -> None:
    """List every pairing in the journal, or work one out again from the journal's copies."""
    from pairwatch.adapters.common.text import aligned
    from pairwatch.cli.delivery import write_report
    from pairwatch.cli.views.output import show
    from pairwatch.daemon.watched import history, same_order
    from pairwatch.job.settings.file import settings_of

    found = history(folder, event)
    if entry is None:
        rows = [
            (place, row.journal.event, row.record.round, row.kind, row.record.time)
            for place, row in enumerate(found, 1)
        ]
        lines = aligned(
            [[key.capitalize() for key in _COLUMNS], *(list(map(str, row)) for row in rows)],
            "><><<",
        )
        entries = [dict(zip(_COLUMNS, row, strict=True)) for row in rows]
        show(lines, {"entries": entries}, to, output, [folder])
        return
    if not 1 <= entry <= len(found):
        raise InputError(f"There is no entry {entry}.", f"Give one from 1 to {len(found)}.")
    chosen = found[entry - 1]
    job, pairing, stored = chosen.replay()
    settings = settings_of({"to": to, "output": output})
    write_report(job.report(pairing), settings)
    if not same_order(pairing, stored):
        say(f"This DIFFERS from what pairwatch {chosen.record.made_from.product} issued.")
        raise Exit(1)
    say("This is the pairing that was issued.")
