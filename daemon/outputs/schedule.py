"""A round robin's whole schedule under `out/`: to print, for scripts and for a spreadsheet."""

from pairwatch.core.errors import InputError
from pairwatch.job.prepare import Job
from pairwatch.job.schedule import written_schedule

_FILES = {"schedule.txt": "text", "schedule.json": "json", "schedule.csv": "csv"}


def schedule_files(job: Job) -> dict[str, bytes]:
    try:
        written = written_schedule(job, *_FILES.values())
    except InputError:
        return {}  # other events have none
    return {name: file.data for name, file in zip(_FILES, written, strict=True)}
