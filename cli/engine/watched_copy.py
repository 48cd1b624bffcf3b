"""Leave the host's TRF, with the round just paired, in the folder that the daemon watches."""

import re
from dataclasses import replace
from pathlib import Path
from threading import Thread

from pairwatch.adapters import registry
from pairwatch.adapters.common.pairs import pairs_in
from pairwatch.cli.terminal import say
from pairwatch.core.errors import PairwatchError, only_named_errors
from pairwatch.core.model import Tournament
from pairwatch.core.results import Board, Pairing
from pairwatch.job.files import digest_of, load_source, write_atomically
from pairwatch.job.prepare import Job

_PATIENCE_SECONDS = 5  # a share that has gone can keep a caller waiting for minutes


def leave_copy(job: Job, pairing: Pairing, folder: Path) -> None:
    """Copy the paired round to the watched folder. A failure is only reported."""

    def work() -> None:
        try:
            with only_named_errors():
                _write(job, pairing, folder)
        except PairwatchError as problem:
            say(f"The round is paired, but the watched folder got no copy. {problem}")

    worker = Thread(target=work, daemon=True)
    worker.start()
    worker.join(_PATIENCE_SECONDS)
    if worker.is_alive():
        say(f"The round is paired, but {folder} does not answer and got no copy.")


def _write(job: Job, pairing: Pairing, folder: Path) -> None:
    path = folder / _file_name(job.event)
    if pairing.sitting_out and path.is_file():
        pairing = _with_boards_already_set(job.event, pairing, path)
    write_atomically(path, registry.write(job.report(pairing), "trf").data, folder)


def _file_name(event: Tournament) -> str:
    """One name for each event, which next year's event of the same title does not share."""
    title = " ".join(re.findall(r"\w+", event.name))[:40].strip() or "event"
    mark = digest_of(f"{event.name} {event.origin.start_date}".encode(errors="replace"))[:6]
    return f"{title} (engine {mark}).trf"


def _with_boards_already_set(event: Tournament, pairing: Pairing, path: Path) -> Pairing:
    """Complete a round from its earlier copy, when the host is only pairing latecomers.

    Sharly Chess then presents everyone who has a board as absent. A round that is paired afresh
    has fewer such boards than new ones.
    """
    try:
        earlier = registry.read(load_source(path, str(path))).event
    except PairwatchError:
        return pairing
    out = {event.by_id[bye.entrant].name: bye.entrant for bye in pairing.sitting_out}
    ids = {entrant.id: out[entrant.name] for entrant in earlier.entrants if entrant.name in out}
    pairs = [(home, away) for home, away in pairs_in(earlier, pairing.round) if home in ids]
    boards = tuple(Board(ids[home], ids[away]) for home, away in pairs if away in ids and away)
    if not boards or len(boards) < len(pairing.boards):
        return pairing
    byes = tuple(ids[home] for home, away in pairs if away is None)
    seated = {*byes, *(who for board in boards for who in (board.home, board.away))}
    return replace(
        pairing,
        boards=(*boards, *pairing.boards),
        byes=byes or pairing.byes,  # a round has one bye, and the host drops a second
        sitting_out=tuple(bye for bye in pairing.sitting_out if bye.entrant not in seated),
    )
