"""`pairwatch replay`."""

from typing import Annotated

from typer import Exit, Option

from pairwatch.cli import options as opt
from pairwatch.cli.terminal import emit, say
from pairwatch.core.errors import InputError


def replay(
    folder: opt.FolderPath,
    entry: Annotated[int | None, Option(metavar="N", help="Work this one out again.")] = None,
    event: opt.Event = None,
    to: opt.To = None,
    output: opt.Output = None,
) -> None:
    """List every pairing in the journal, or work one out again from the journal's copies."""
    from pairwatch.adapters.common.text import aligned, text_file
    from pairwatch.cli.one_shot import write_report
    from pairwatch.daemon.watched import history, same_order
    from pairwatch.job.settings.file import settings_of

    found = history(folder, event)
    if entry is None:
        rows = [
            [str(place), row.journal.event, str(row.record.round), row.kind, row.record.time]
            for place, row in enumerate(found, 1)
        ]
        lines = aligned([["Entry", "Event", "Round", "Kind", "Time"], *rows], "><><<")
        emit(text_file(lines))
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
