"""Lock the latest round as the host's file has it. That always wins over what we issued."""

from dataclasses import replace

from pairwatch.core.model import Tournament
from pairwatch.core.pairing.board_order import in_board_order, in_their_places
from pairwatch.core.pairing.review import as_paired
from pairwatch.core.progress import open_games, present_by_round, unaccounted
from pairwatch.core.results import Pairing
from pairwatch.daemon.rounds.diff import is_part_of, same_boards, same_order
from pairwatch.daemon.state.event_state import Entry
from pairwatch.daemon.state.locks import HOST, Ledger


def follow_host(ledger: Ledger) -> Entry | None:
    """Return the latest round's lock. A finished round that we never saw open needs none."""
    event = ledger.job.event
    number = event.last_round
    hosts = as_paired(event, number, HOST)
    ours = ledger.standing(number) or ledger.draft(number)
    if ours is None:
        in_play = any(game.round == number for game in open_games(event))
        if not in_play or (event.origin.entrants_listed and number in unaccounted(event)):
            return None
        if not _numbers_its_boards(event):
            hosts = replace(
                hosts, boards=in_board_order(event.after_round(number - 1), hosts.boards)
            )
        return ledger.record("lock", hosts, cause=HOST)
    if awaits_import(ledger, ours):
        return ours
    issued = ledger.issued(ours).pairing
    merged = _merged(event, hosts, issued)
    if ours.get("cause") == HOST and "over" not in ours and same_order(merged, issued):
        return ours
    return ledger.record("lock", merged, cause=HOST, basis=ours["basis"])


def awaits_import(ledger: Ledger, entry: Entry) -> bool:
    """Say whether the arbiter replaced the host's round, and the host's file is unchanged."""
    number = entry["round"]
    return (
        "over" in entry
        and entry["over"] == ledger.hosts_digest(number)
        and not same_boards(as_paired(ledger.job.event, number), ledger.issued(entry).pairing)
    )


def _merged(event: Tournament, hosts: Pairing, issued: Pairing) -> Pairing:
    """The host's round, with our reasons and board numbers where it has kept our boards."""
    ours = {(board.home, board.away): board for board in issued.boards}
    sideless = (one for one in event.games if one.round == hosts.round and not one.sides_known)
    for game in sideless:
        if board := ours.get((game.away, game.home)):
            ours[game.home, game.away] = board
    boards = [ours.get((board.home, board.away), board) for board in hosts.boards]
    byes = list(hosts.byes)
    followed = is_part_of(hosts, issued)
    if followed:
        # A table of results may hold only some of the boards so far.
        present = present_by_round(event)[hosts.round]
        boards += (one for one in issued.boards if not {one.home, one.away} & present)
        byes += (one for one in issued.byes if one not in present)
    reasons = {one: why for one, why in issued.bye_reasons.items() if one in byes}
    merged = replace(
        issued if followed else hosts, boards=tuple(boards), byes=tuple(byes), bye_reasons=reasons
    )
    complete = len(boards) == len(hosts.boards)
    return merged if complete and _numbers_its_boards(event) else in_their_places(merged, issued)


def _numbers_its_boards(event: Tournament) -> bool:
    return all(game.board for game in event.games if game.round == event.last_round)
