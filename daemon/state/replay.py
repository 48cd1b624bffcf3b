"""What an output was made from, recorded so that it can be made again."""

from contextlib import suppress
from dataclasses import dataclass, replace

from pairwatch.adapters import registry
from pairwatch.adapters.source import Source
from pairwatch.core.errors import PairwatchError, only_named_errors
from pairwatch.core.pairing.board_order import keep_board_numbers
from pairwatch.core.results import Pairing
from pairwatch.daemon.state.journal import Journal
from pairwatch.daemon.state.records import Draft, Lock, Provenance
from pairwatch.daemon.state.stored_pairing import restored
from pairwatch.job.inputs.sections import sections_of
from pairwatch.job.prepare import Job, prepare
from pairwatch.job.settings.file import Configuration
from pairwatch.job.settings.keys import Settings
from pairwatch.job.version import product_version


def keep_inputs(journal: Journal, title: str, job: Job, configuration: Configuration) -> Provenance:
    """Keep copies of the job's files and settings, and return what refers to them."""
    return Provenance(
        product=product_version(),
        title=title,
        inputs={source.name: journal.keep(source.data, source.digest) for source in job.sources},
        settings={
            source.name: journal.keep(source.data, source.digest) for source in configuration.files
        },
        options=dict(configuration.options or {}),
        unused_controls=list(job.unused_controls),
        code_page=Settings.encoding,
        console_name=configuration.renamed.get(title, ""),
    )


def job_of(journal: Journal, made_from: Provenance) -> Job:
    """The job as it was, from the journal's copies alone."""
    files = [
        Source(name, journal.copy(digest), made_from.code_page)
        for name, digest in made_from.settings.items()
    ]
    renamed = {made_from.title: made_from.console_name} if made_from.console_name else {}
    configuration = Configuration(files, made_from.options, renamed)
    settings = configuration.settings(made_from.title, Settings(encoding=made_from.code_page))
    readings = [
        registry.read_provisionally(Source(name, journal.copy(digest), settings.encoding))
        for name, digest in made_from.inputs.items()
    ]
    if sections := sections_of(readings, configuration):
        own = [section for section in sections if section.name == made_from.title]
        # Without one of that title, the journal's event had them all.
        readings = own[0].readings if own else readings
        settings = replace(settings, sections=bool(own))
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


@dataclass(frozen=True)
class Computed:
    """A pairing in a journal that can be computed again."""

    journal: Journal
    record: Draft | Lock

    @property
    def kind(self) -> str:
        record = self.record
        return f"draft {record.number}" if isinstance(record, Draft) else record.cause.value

    def replay(self) -> tuple[Job, Pairing, Pairing]:
        """The job as it was, the pairing that it gives today, and the one that was issued."""
        job = job_of(self.journal, self.record.made_from).after_round(self.record.round - 1)
        issued = restored(self.journal.copy(self.record.pairing), job.event).pairing
        return job, paired_again(job, self.record, issued), issued


def recorded_job(journal: Journal) -> Job | None:
    """The job from which the daemon last wrote its files, if the journal still gives it."""
    with suppress(PairwatchError), only_named_errors():
        made_from = journal.state().outputs.made_from
        return job_of(journal, made_from) if made_from.inputs else None
    return None
