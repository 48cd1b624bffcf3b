"""Notice that rounds or the entry list have gone, as when a new round was saved over them."""

from contextlib import suppress
from pathlib import PurePosixPath

from pairwatch.core.advice import joined, or_pair_again
from pairwatch.core.errors import InputError, PairwatchError
from pairwatch.core.progress import count_results
from pairwatch.core.wording import listed
from pairwatch.daemon.state.journal import DataLost, Journal
from pairwatch.daemon.state.replay import job_of, recorded_job
from pairwatch.job.files import OUTPUT_FOLDER, STATE_FOLDER, write_atomically
from pairwatch.job.prepare import Job

_EARLIER_FILES = "earlier files"


def lost_rounds(journal: Journal, job: Job) -> list[int]:
    """The rounds before the files' latest that had results, and now have no game at all."""
    state, event = journal.state(), job.full_event
    present = {game.round for game in event.games}
    empty = [
        number
        for number in range(1, min(event.last_round, state.reached + 1))
        if number not in present
    ]
    if not empty:
        return []
    with suppress(PairwatchError):
        if state.inputs:
            then = job_of(journal, state.outputs.made_from).full_event
            had = {game.round for game in then.games if not game.is_open}
            return [number for number in empty if number in had]
    return empty if count_results(event.after_round(state.reached)) < state.results else []


def refuse_lost_rounds(journal: Journal, job: Job) -> None:
    if not (lost := lost_rounds(journal, job)):
        return
    rounds = f"round{'s' * (len(lost) > 1)} {', '.join(map(str, lost))}"
    raise DataLost(
        f"The files no longer hold {rounds}. A file was probably saved over, or removed.",
        joined(
            where_to_recover(journal, job), or_pair_again("If you meant to drop those results,")
        ),
    )


def is_old_export(journal: Journal, job: Job) -> bool:
    state = journal.state()
    return (
        job.full_event.last_round < state.reached and count_results(job.full_event) < state.results
    )


def refuse_old_export(journal: Journal, job: Job) -> None:
    if is_old_export(journal, job):
        last = job.full_event.last_round
        raise InputError(
            f"The files {f'end at round {last}' if last else 'have no round'}, but results of "
            f"round {journal.state().reached} were read before. This is an old export, or a file "
            "is gone.",
            joined(
                f"Export again. {where_to_recover(journal, job)}",
                or_pair_again("If you did take those rounds back,"),
                "A new event needs a new name or folder.",
            ),
        )


def lost_entry_list(journal: Journal, job: Job) -> str | None:
    """The name of the file that was the only entry list, and now holds games instead."""
    if job.full_event.origin.entrants_listed:
        return None
    now = {journal.root / source.name: source.digest for source in job.sources}
    inputs = journal.state().inputs.items()
    changed = {name for name, digest in inputs if now.get(journal.root / name, digest) != digest}
    then = recorded_job(journal) if changed else None
    lists = (old.source.name for old in then.readings if old.lists_entrants) if then else ()
    return next((name for name in lists if name in changed), None)


def refuse_lost_entry_list(journal: Journal, job: Job) -> None:
    if name := lost_entry_list(journal, job):
        raise DataLost(
            f"{name} was the entry list, and now holds only games. It was probably saved over.",
            f"Rename it. {where_to_recover(journal, job)}",
        )


def where_to_recover(journal: Journal, job: Job) -> str:
    """Put out the last good files that have since changed, and say how to bring them back."""
    if not (places := _put_out_earlier_files(journal, job)):
        return "The journal has no copy of them, so export or enter those results again."
    return (
        f"The journal kept what was there: {listed(places)}. Copy that beside your other files "
        "under a new name, so that it does not replace a newer round."
    )


def _put_out_earlier_files(journal: Journal, job: Job) -> list[str]:
    """Put the last good version of each changed file under `out/`, and say where it is."""
    now, places = {source.digest for source in job.sources}, []
    for name, digest in journal.state().inputs.items():
        with suppress(PairwatchError):
            if digest not in now:
                data = journal.copy(digest)
                places.append(f"{STATE_FOLDER}/copies/{digest} (was {name})")
                place = PurePosixPath(
                    OUTPUT_FOLDER, journal.event, _EARLIER_FILES, PurePosixPath(name).name
                )
                write_atomically(journal.root / place, data, journal.root)
                places[-1] = f'"{place}" (from {STATE_FOLDER}/copies)'
    return places
