"""Notice an export that the journal has seen before, and that later ones have overtaken."""

from contextlib import suppress

from pairwatch.adapters.merge.exports import count_lost_results
from pairwatch.core.errors import Answer, PairwatchError, Question
from pairwatch.core.progress import count_results
from pairwatch.core.wording import counted
from pairwatch.daemon.state.journal import Journal
from pairwatch.daemon.state.records import Outputs
from pairwatch.daemon.state.replay import job_of
from pairwatch.job.files import base_name, is_among
from pairwatch.job.prepare import Job


def ask_about_backup(journal: Journal, job: Job) -> None:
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
            lost = count_lost_results(job_of(journal, state.outputs.made_from).so_far, job.so_far)
        # A result that is corrected, and then corrected back, gives the same bytes too.
        corrected = name in state.inputs and count_results(job.so_far) >= state.outputs.results
        if lost and not corrected:
            raise Question(
                "This is an earlier export again, perhaps from a backup. It takes back "
                f"{counted(lost, 'result')}. Is that meant?",
                [Answer("yes, this file is right", "current_export", base_name(name))],
                name,
                otherwise="If it is not meant, export the event again over this file.",
            )
