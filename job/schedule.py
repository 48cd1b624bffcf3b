"""A round robin's rounds from first to last, with the results so far, in any format."""

from dataclasses import replace

from pairwatch.adapters import registry
from pairwatch.adapters.common.printout import schedule_lines
from pairwatch.adapters.common.text import text_file
from pairwatch.adapters.contract import Written
from pairwatch.adapters.formats.json import write_schedule
from pairwatch.core.pairing.round_robin.rounds import whole_schedule
from pairwatch.job.prepare import Job


def written_schedule(job: Job, *formats: str) -> list[Written]:
    """The schedule in each format: a list of rounds in text and JSON, and else open games."""
    event, rounds = whole_schedule(job.event, job.settings.options)

    def written(name: str) -> Written:
        if name == "json":
            return Written(write_schedule(event, rounds))
        if name == "text":
            return Written(text_file([*filter(None, [event.name]), *schedule_lines(event, rounds)]))
        # A table lies beside the entry list, so it keeps that list's numbers.
        own = event.with_origin(numbered=True) if name in ("csv", "xlsx") else event
        return registry.write(replace(job.report(), event=own), name)

    return list(map(written, formats))
