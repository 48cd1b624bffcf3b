"""Run the same job as the commands, for a host that thinks it is calling its pairing engine."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pairwatch.adapters import registry
from pairwatch.adapters.common.text import printable
from pairwatch.adapters.contract import Reading
from pairwatch.cli.engine.arguments import USAGE, Call, parse
from pairwatch.cli.engine.reports import checklist, differences
from pairwatch.cli.engine.system import settings_for, with_system
from pairwatch.cli.one_shot import save
from pairwatch.cli.replacing import require_replaceable
from pairwatch.cli.terminal import collect_garbage_rarely, emit, run, say, working
from pairwatch.core.errors import InputError, NoLegalPairing
from pairwatch.core.fide.baku import baku_points
from pairwatch.core.seeding import seeding
from pairwatch.job.files import load_source, remove
from pairwatch.job.prepare import prepare
from pairwatch.job.settings.keys import Settings
from pairwatch.job.version import product_version

NO_PAIRING = "No valid pairing exists"  # Lichess looks for these words


def main() -> None:
    collect_garbage_rarely()
    sys.exit(run(lambda: _answer(parse(sys.argv[1:]))))


@working("pairwatch-engine is working")
def _answer(call: Call) -> None:
    if call.shows_version:
        emit(_text([f"pairwatch-engine {product_version()}", *[USAGE] * call.shows_usage]))
    if call.input is None:
        return
    _remove_old_outputs(call, call.input)
    settings = settings_for(
        call.output.parent if call.from_vega and call.output else call.input.parent
    )
    reading = registry.read(load_source(call.input, str(call.input), settings.encoding))
    settings = with_system(settings, call, reading.event)
    if not reading.numbered:  # the pairs, the checks and the checklist must share their numbers
        order = enumerate(seeding(reading.event), 1)
        reading = reading.with_start_numbers({entrant: seed for seed, entrant in order})
    if call.baku:
        reading = _accelerated(reading, settings)
    (_check if call.checks else _pair)(call, reading, settings)


def _remove_old_outputs(call: Call, source: Path) -> None:
    """Hosts take the existence of the output for success, so an old one goes before anything."""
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


def _pair(call: Call, reading: Reading, settings: Settings) -> None:
    job = prepare([reading], settings)
    try:
        pairing = job.pair()
    except NoLegalPairing as blocked:
        raise NoLegalPairing(f"{NO_PAIRING}.", str(blocked)) from None
    pairs = registry.write(job.report(pairing), "engine").data
    if call.checklist:
        save(call.checklist, _text(checklist(job.event, pairing)), [])
    if call.output:
        save(call.output, pairs, [])
    else:
        emit(pairs)
    for remark in (*job.notices, *pairing.notes):
        say(remark)
    if pairing.system != "dutch":
        say(pairing.headline)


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
            pairing = job.pair()
        except NoLegalPairing:
            emit(_text([f"    {NO_PAIRING} for this round.", ""]))
            continue
        emit(_text(differences(job, pairing)))
        lists += checklist(job.event, pairing) if call.checklist else []
    if call.checklist:
        save(call.checklist, _text(lists), [])


def _text(lines: Sequence[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()
