"""Signs that a file, the arbiter's or ours, is older than the event that it describes."""

from collections.abc import Iterator
from contextlib import suppress

from pairwatch.adapters.merge.exports import count_lost_results
from pairwatch.core.errors import Answer, PairwatchError, Question, UnknownFormat
from pairwatch.core.model import Tournament
from pairwatch.core.progress import count_results
from pairwatch.core.wording import counted
from pairwatch.daemon.inputs.grouping import Group
from pairwatch.daemon.inputs.lost_rounds import where_to_recover
from pairwatch.daemon.inputs.start_numbers import has_new_numbers
from pairwatch.daemon.state.journal import Journal
from pairwatch.daemon.state.records import Offer, Outputs
from pairwatch.daemon.state.replay import job_of
from pairwatch.daemon.state.stored_pairing import restored
from pairwatch.job.files import STATE_FOLDER, base_name, is_among
from pairwatch.job.prepare import Job


def ask_about_backup(journal: Journal, job: Job) -> None:
    """Ask about an export that the journal has seen before, and that later ones overtook."""
    state = journal.state()
    for reading in job.merged.readings:
        name, digest = reading.source.name, reading.source.digest
        settled = digest in state.inputs.values() or is_among(name, job.settings.current_export)
        if settled or not (reading.whole and state.results):
            continue
        outputs = (record for record in journal.records() if isinstance(record, Outputs))
        if not any(digest in old.made_from.inputs.values() for old in outputs):
            continue
        lost = 0
        with suppress(PairwatchError):  # the journal's copies may be gone
            lost = count_lost_results(
                job_of(journal, state.outputs.made_from).full_event, job.full_event
            )
        # A result that is corrected, and then corrected back, gives the same bytes too.
        corrected = name in state.inputs and count_results(job.full_event) >= state.outputs.results
        if lost and not corrected:
            raise Question(
                "This is an earlier export again, perhaps from a backup. It takes back "
                f"{counted(lost, 'result')}. Is that meant?",
                [Answer("yes, this file is right", "current_export", base_name(name))],
                name,
                otherwise="If it is not meant, export the event again over this file.",
            )


def lost_results(journal: Journal, job: Job) -> Iterator[str]:
    if (lost := journal.state().results - count_results(job.full_event)) > 0:
        yield (
            f"The files have {counted(lost, 'result')} fewer than they once had. If that is "
            f"not meant, export again; the earlier files are kept in {STATE_FOLDER}/copies."
        )


def replaced_results(journal: Journal, earlier: Job, job: Job) -> Iterator[str]:
    """Mention a table whose every result has given way to others, as a first leg to a second."""
    now = {reading.source.name: reading for reading in job.readings}
    for old in earlier.readings:
        new = now.get(old.source.name)
        if new and not new.whole and new.source.digest != old.source.digest:
            gone = _decided(old.event)
            kept = any(gone & _decided(reading.event) for reading in job.readings)
            if gone and not kept and _decided(new.event):
                yield (
                    f"{old.source.name} has none of the games that it had. If it was saved over "
                    f"by mistake, bring them back. {where_to_recover(journal, job)}"
                )


def _decided(event: Tournament) -> set[tuple[int, str, str]]:
    games = (game for game in event.games if not game.is_open)
    return {(g.round, event.by_id[g.home].name, event.by_id[g.away].name) for g in games}


def unused_saves(group: Group, job: Job) -> Iterator[str]:
    """Messages about newly saved files that were not used."""
    newest = group.files[-1]
    reading = newest.reading
    if reading and reading.whole and reading.event.last_round < job.event.last_round:
        same_format = (
            other for other in job.readings if other.whole and other.format == reading.format
        )
        if any(other.event.last_round > reading.event.last_round for other in same_format):
            yield (
                f"{newest.name} is the newest file, but another has more rounds and is used. Make "
                "corrections in that one. A new event needs a new name, date or subfolder."
            )
    for file in group.unused:
        broken = file.format and not isinstance(file.problem, UnknownFormat)
        if broken and file.saved >= newest.saved:
            yield f"If {file.name} is this event's, export it again: it cannot be read."


def is_outdated(journal: Journal, offer: Offer, group: Group) -> bool:
    """Say whether a new file already has the offered round, or has renumbered its entrants."""
    data = journal.copy(offer.pairing)
    read_before = journal.state().inputs
    for file in group.files:
        if (reading := file.reading) and read_before.get(file.name) != file.digest:
            numbers = reading.lists_entrants and reading.numbered
            offered = restored(data, reading.event)
            current = reading.event.last_round in (0, offer.round - 1)
            moved = numbers and current and (offered.renumbered or offered.missing)
            if (
                reading.event.last_round >= offer.round
                or moved
                or has_new_numbers(journal, reading)
            ):
                return True
    return False
