"""What an output was made from, recorded so that it can be made again."""

from dataclasses import replace

from pairwatch.adapters import registry
from pairwatch.adapters.source import Source
from pairwatch.core.model import Pin
from pairwatch.core.pairing.board_order import in_their_places
from pairwatch.core.results import Pairing
from pairwatch.daemon.state.event_state import Entry
from pairwatch.daemon.state.journal import Journal
from pairwatch.job.prepare import Job, prepare
from pairwatch.job.settings.file import Configuration
from pairwatch.job.version import product_version


def recorded(journal: Journal, title: str, job: Job, configuration: Configuration) -> Entry:
    """Keep copies of the job's files, and return the facts for a journal entry."""
    readings = (*job.readings, *job.background)
    return {
        "product": product_version(),
        "title": title,
        "inputs": {one.source.name: journal.keep(one.source.data) for one in readings},
        "settings": {one.name: journal.keep(one.data) for one in configuration.files},
        "options": dict(configuration.options or {}),
        "unused_controls": list(job.unused_controls),
    }


def job_of(journal: Journal, made_from: Entry) -> Job:
    """The job as it was, from the journal's copies alone."""
    files = [Source(name, journal.copy(digest)) for name, digest in made_from["settings"].items()]
    settings = Configuration(files, made_from["options"]).settings(made_from["title"])
    readings = [
        registry.read(Source(name, journal.copy(digest), settings.encoding))
        for name, digest in made_from["inputs"].items()
    ]
    unused = made_from["unused_controls"]
    used = (one for index, one in enumerate(settings.controls) if index not in unused)
    return prepare(readings, replace(settings, controls=tuple(used), after_round=None))


def paired_again(job: Job, entry: Entry, issued: Pairing) -> Pairing:
    """Work out afresh the pairing of a draft or lock entry. A repair keeps its board numbers."""
    pins = entry.get("pins")
    kept = None if pins is None else tuple(Pin(*pin) for pin in pins)
    pairing = job.after_round(entry["round"] - 1).pair(kept)
    return in_their_places(pairing, issued) if kept else pairing


def issued_by_us(journal: Journal) -> list[Entry]:
    """The entries of the pairings that were worked out here, as against locked or seen."""
    return [
        entry
        for entry in journal.entries()
        if entry["kind"] == "draft" or entry.get("cause") in ("redo", "repair")
    ]
