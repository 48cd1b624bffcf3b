"""Run the same job as the commands, for a host that thinks it is calling its pairing engine."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pairwatch.adapters import registry
from pairwatch.adapters.common.printable import printable
from pairwatch.adapters.contract import Reading
from pairwatch.cli.delivery import save
from pairwatch.cli.engine.arguments import USAGE, Call
from pairwatch.cli.engine.choices import load_choices
from pairwatch.cli.engine.reports import differences
from pairwatch.cli.engine.system import settings_for, with_system
from pairwatch.cli.replacing import require_replaceable
from pairwatch.cli.terminal import emit, say, working
from pairwatch.core.errors import InputError, NoLegalPairing
from pairwatch.core.fide.baku import baku_points
from pairwatch.core.model import Structure, Tournament
from pairwatch.core.pairing.round_count import most_rounds
from pairwatch.core.results import Pairing
from pairwatch.core.seeding import seeding
from pairwatch.job.files import load_source, remove
from pairwatch.job.prepare import Job, prepare
from pairwatch.job.settings.keys import Settings
from pairwatch.job.version import product_version

NO_PAIRING = "No valid pairing exists"  # Lichess looks for these words


@working("pairwatch-engine is working")
def answer(call: Call) -> None:
    if call.shows_version:
        emit(_text([f"pairwatch-engine {product_version()}", *[USAGE] * call.shows_usage]))
    if call.input is None:
        return
    _remove_old_outputs(call, call.input)
    choices = load_choices()
    folder = call.output.parent if call.from_vega and call.output else call.input.parent
    settings = settings_for(folder, choices)
    reading = registry.read(load_source(call.input, str(call.input), settings.encoding))
    settings = with_system(settings, call, reading.event)
    if not reading.numbered:  # the pairs, the checks and the checklist must share their numbers
        order = enumerate(seeding(reading.event), 1)
        reading = reading.with_start_numbers({entrant: seed for seed, entrant in order})
    if call.baku:
        reading = _accelerated(reading, settings)
    if call.checks:
        _check(call, reading, settings)
    else:
        _pair(call, reading, settings, choices.watch)


def _remove_old_outputs(call: Call, source: Path) -> None:
    """Remove an earlier output first, since hosts take its existence for success."""
    targets = [path for path in (call.output, call.checklist) if path]
    if len({path.resolve() for path in targets}) < len(targets):
        raise InputError("The pairs and the checklist have the same name.", "Give each its own.")
    for path in targets:
        require_replaceable(path, b"", [source])
    if call.output and call.output.is_file():
        remove(call.output)


def _accelerated(reading: Reading, settings: Settings) -> Reading:
    event = reading.event
    rounds = settings.rounds or event.planned_rounds
    if not rounds:
        raise reading.source.error("Baku acceleration needs the number of rounds.", "Add XXR.")
    bonuses = event.constraints.accelerations or baku_points(event, rounds)
    return replace(reading, event=event.with_constraints(accelerations=bonuses))


def _startable(job: Job) -> Job:
    """The job with no more rounds planned than its field can play, so that round 1 is paired."""
    planned, most = job.event.planned_rounds or 0, most_rounds(job.event)
    if job.event.last_round or not 0 < most < planned or job.structure() is not Structure.SWISS:
        return job
    say(f"{planned} rounds are planned, but this field can play only {most} without a rematch.")
    event = replace(job.event, planned_rounds=most)
    return replace(job, event=event, full_event=event)


def _pair(call: Call, reading: Reading, settings: Settings, watched: str) -> None:
    job, from_sharly = prepare([reading], settings), reading.host == "sharly"
    try:
        pairing = _startable(job).pair()
    except NoLegalPairing as blocked:
        if call.checklist:
            _save_checklist(call.checklist, _checklist(job.event, None))
        if call.output and from_sharly:  # it takes no file for a fault, and an empty one for this
            save(call.output, b"", [])
        raise NoLegalPairing(f"{NO_PAIRING}.", str(blocked)) from None
    pairs = registry.write(job.report(pairing), "engine").data
    if call.checklist:
        _save_checklist(call.checklist, _checklist(job.event, pairing))
    if call.output:
        save(call.output, pairs, [])
    else:
        emit(pairs)
    for remark in (*job.notices, *pairing.notes):
        say(remark)
    if pairing.system != "dutch":
        say(pairing.headline)
    # Sharly Chess asks for a checklist only to explain a round, and then throws the pairs away.
    if watched and not (from_sharly and call.checklist):
        from pairwatch.cli.engine.watched_copy import leave_copy

        leave_copy(job, pairing, Path(watched))


def _check(call: Call, reading: Reading, settings: Settings) -> None:
    """Pair each round again. As with the other engines, a difference is no failure."""
    last = reading.event.last_round
    if (call.round or 0) > last:
        raise reading.source.error(f"There is no round {call.round}.", f"The latest is {last}.")
    # Like bbpPairings, take a file that plans no number of rounds to be complete.
    planned = settings.rounds or reading.event.planned_rounds or last
    lists = []
    for number in [call.round] if call.round else range(1, last + 1):
        emit(_text([printable(f"{Path(reading.source.name).stem}: Round #{number}")]))
        job = prepare([reading], settings.updated({"after_round": number - 1, "rounds": planned}))
        try:
            pairing = _startable(job).pair()
        except NoLegalPairing:
            emit(_text([f"    {NO_PAIRING} for this round.", ""]))
            continue
        emit(_text(differences(job, pairing)))
        lists += [f"Round #{number}", *_checklist(job.event, pairing)] if call.checklist else []
    if call.checklist:
        _save_checklist(call.checklist, lists)


def _checklist(event: Tournament, pairing: Pairing | None) -> list[str]:
    from pairwatch.cli.engine.checklist import checklist  # loads the numerics

    return checklist(event, pairing)


def _save_checklist(path: Path, lines: Sequence[str]) -> None:
    save(path, _text([*lines, f"pairwatch-engine {product_version()}"]), [])


def _text(lines: Sequence[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()
