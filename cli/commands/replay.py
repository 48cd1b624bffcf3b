"""`pairwatch replay`."""

from typing import Annotated

from typer import Exit, Option

from pairwatch.cli.options import Event, FolderPath, Output, To
from pairwatch.cli.terminal import emit, say
from pairwatch.core.errors import InputError, did_you_mean


def replay(
    folder: FolderPath,
    entry: Annotated[int | None, Option(metavar="N", help="Work this one out again.")] = None,
    event: Event = None,
    to: To = None,
    output: Output = None,
) -> None:
    """List every pairing in the journal, or work one out again from the journal's copies."""
    from pairwatch.adapters.formats.text import aligned, text_file
    from pairwatch.cli.one_shot import write_report
    from pairwatch.daemon.outputs.outbox import folder_name
    from pairwatch.daemon.rounds.diff import same_order
    from pairwatch.daemon.state.journal import journals
    from pairwatch.daemon.state.replay import computed_pairings, job_of, kind_of, paired_again
    from pairwatch.daemon.state.stored_pairing import restored
    from pairwatch.job.settings.file import Configuration, as_options

    every = journals(folder)
    chosen = [
        journal for journal in every if event is None or journal.event == folder_name(event, ())
    ]
    found = [(journal, record) for journal in chosen for record in computed_pairings(journal)]
    if not found:
        remedy = did_you_mean(event or "", (journal.event for journal in every))
        raise InputError("The journal holds no such pairing.", remedy, str(folder))
    found.sort(key=lambda pair: pair[1].time)
    if entry is None:
        rows = [
            [str(place), journal.event, str(record.round), kind_of(record), record.time]
            for place, (journal, record) in enumerate(found, 1)
        ]
        lines = aligned([["Entry", "Event", "Round", "Kind", "Time"], *rows], "><><<")
        emit(text_file(lines))
        return
    if not 1 <= entry <= len(found):
        raise InputError(f"There is no entry {entry}.", f"Give one from 1 to {len(found)}.")
    journal, record = found[entry - 1]
    job = job_of(journal, record.made_from).after_round(record.round - 1)
    stored = restored(journal.copy(record.pairing), job.event).pairing
    pairing = paired_again(job, record, stored)
    settings = Configuration((), as_options({"to": to, "output": output})).settings()
    write_report(job.report(pairing), settings)
    if not same_order(pairing, stored):
        say(f"This DIFFERS from what pairwatch {record.made_from.product} issued.")
        raise Exit(1)
    say("This is the pairing that was issued.")
