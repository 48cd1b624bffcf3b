"""What an output was made from, recorded so that it can be made again."""

from dataclasses import replace

from pairwatch.adapters import registry
from pairwatch.adapters.source import Source
from pairwatch.core.pairing.board_order import keep_board_numbers
from pairwatch.core.results import Pairing
from pairwatch.daemon.state.journal import Journal
from pairwatch.daemon.state.records import Draft, Lock, Provenance
from pairwatch.job.prepare import Job, prepare
from pairwatch.job.settings.file import Configuration
from pairwatch.job.version import product_version


def keep_inputs(journal: Journal, title: str, job: Job, configuration: Configuration) -> Provenance:
    """Keep copies of the job's files and settings, and return what refers to them."""
    sources = (reading.source for reading in (*job.readings, *job.background))
    return Provenance(
        product=product_version(),
        title=title,
        inputs={source.name: journal.keep(source.data) for source in sources},
        settings={source.name: journal.keep(source.data) for source in configuration.files},
        options=dict(configuration.options or {}),
        unused_controls=list(job.unused_controls),
    )


def job_of(journal: Journal, made_from: Provenance) -> Job:
    """The job as it was, from the journal's copies alone."""
    files = [Source(name, journal.copy(digest)) for name, digest in made_from.settings.items()]
    settings = Configuration(files, made_from.options).settings(made_from.title)
    readings = [
        registry.read(Source(name, journal.copy(digest), settings.encoding))
        for name, digest in made_from.inputs.items()
    ]
    unused = made_from.unused_controls
    used = (control for index, control in enumerate(settings.controls) if index not in unused)
    return prepare(readings, replace(settings, controls=tuple(used), after_round=None))


def paired_again(job: Job, record: Draft | Lock, stored: Pairing) -> Pairing:
    """Compute a record's pairing afresh. A repair keeps the board numbers of `stored`."""
    pins = record.pins if isinstance(record, Lock) else None
    pairing = job.after_round(record.round - 1).pair(pins)
    return keep_board_numbers(pairing, stored) if pins else pairing


def computed_pairings(journal: Journal) -> list[Draft | Lock]:
    """The drafts, redos and repairs. Other locks only copy a draft or the host's file."""
    return [
        record
        for record in journal.records()
        if isinstance(record, Draft) or (isinstance(record, Lock) and record.is_replacement)
    ]


def kind_of(record: Draft | Lock) -> str:
    return f"draft {record.number}" if isinstance(record, Draft) else record.cause.value
