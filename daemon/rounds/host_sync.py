"""Lock the latest round as the host's file has it. That always wins over what we offered."""

from collections.abc import Iterable
from dataclasses import replace

from pairwatch.core.errors import InputError
from pairwatch.core.identity import RESPELT, match_entrants
from pairwatch.core.model import Game, Tournament
from pairwatch.core.pairing.board_order import in_board_order, keep_board_numbers
from pairwatch.core.pairing.review import as_paired, paired_entrants
from pairwatch.core.progress import open_games, present_by_round, unaccounted
from pairwatch.core.results import Board, Pairing
from pairwatch.daemon.rounds.actions import Append, new_lock
from pairwatch.daemon.rounds.diff import is_part_of, same_boards, same_order
from pairwatch.daemon.state.records import Cause, Lock
from pairwatch.daemon.state.snapshot import Snapshot


def follow_host(snapshot: Snapshot) -> Append | None:
    """The latest round's new lock, if any. A finished round that we never saw open needs none."""
    event = snapshot.job.event
    number = event.last_round
    hosts = as_paired(event, number, "host")
    lock = snapshot.state.locked(number)
    record = lock or snapshot.state.draft(number)
    if record is None:
        in_play = any(game.round == number for game in open_games(event))
        if not in_play or (event.origin.entrants_listed and number in unaccounted(event)):
            return None
        if not _numbers_its_boards(event):
            boards = in_board_order(event.after_round(number - 1), hosts.boards)
            hosts = replace(hosts, boards=boards)
        return new_lock(snapshot, hosts, Cause.HOST)
    if lock and awaits_import(snapshot, lock):
        return None
    readable = snapshot.has_copy(record)
    offered = snapshot.restored(record).pairing if readable else hosts
    _refuse_misspellings(event, offered)
    merged = _merged(event, hosts, offered)
    if readable and lock and lock.mirrors_host and same_order(merged, offered):
        return None
    return new_lock(snapshot, merged, Cause.HOST, record.basis)


def awaits_import(snapshot: Snapshot, lock: Lock) -> bool:
    """Say whether the arbiter replaced the host's round, and the host's file is unchanged."""
    if lock.overrides is None or lock.overrides != snapshot.host_digest(lock.round):
        return False
    hosts = as_paired(snapshot.job.event, lock.round)
    return not same_boards(hosts, snapshot.restored(lock).pairing)


def _refuse_misspellings(event: Tournament, offered: Pairing) -> None:
    """Refuse a new name in place of one that was paired, in an event with no entry list."""
    if event.origin.entrants_listed:
        return
    number, present = offered.round, present_by_round(event)
    expected = set(paired_entrants(offered))
    known = expected.union(*(present[earlier] for earlier in range(number)))
    absent = expected - present[number] - event.ids_sitting_out(number)
    newcomers = present[number] - known
    arrived, gone = ([event.by_id[entrant] for entrant in ids] for ids in (newcomers, absent))
    meant = match_entrants(arrived, gone, [RESPELT]).ids
    # If the other boards are ours, "Bill" in the place of "William" is suspect too.
    announced = _opponents(offered.boards)
    played = _opponents(event.games_in(number))
    if all(announced.get(pair[0]) == pair[1] for pair in played.items() if known >= set(pair)):
        meant |= {new: announced[played[new]] for new in newcomers if played.get(new) in announced}
    for newcomer, entrant in sorted(meant.items()):
        if entrant in absent:
            new, old = event.by_id[newcomer].name, event.by_id[entrant].name
            raise InputError(
                f'Round {number} has "{new}", who is new, and lacks "{old}", who was paired.',
                f"Correct the spelling. If they are two people, give {old} a row whose opponent "
                'is "absent".',
            )


def _opponents(boards: Iterable[Board | Game]) -> dict[int, int]:
    pairs = {board.home: board.away for board in boards}
    return pairs | {away: home for home, away in pairs.items()}


def _merged(event: Tournament, hosts: Pairing, offered: Pairing) -> Pairing:
    """The host's round, with our reasons and board numbers where it has kept our boards."""
    ours = {(board.home, board.away): board for board in offered.boards}
    sideless = (game for game in event.games_in(hosts.round) if not game.sides_known)
    for game in sideless:
        if board := ours.get((game.away, game.home)):
            ours[game.home, game.away] = board
    boards = [ours.get((board.home, board.away), board) for board in hosts.boards]
    byes = list(hosts.byes)
    followed = is_part_of(hosts, offered)
    if followed:
        # A table of results may hold only some of the boards so far.
        present = present_by_round(event)[hosts.round]
        boards += (board for board in offered.boards if not board.entrants & present)
        byes += (entrant for entrant in offered.byes if entrant not in present)
    reasons = {entrant: why for entrant, why in offered.bye_reasons.items() if entrant in byes}
    merged = replace(
        offered if followed else hosts, boards=tuple(boards), byes=tuple(byes), bye_reasons=reasons
    )
    complete = len(boards) == len(hosts.boards)
    return (
        merged if complete and _numbers_its_boards(event) else keep_board_numbers(merged, offered)
    )


def _numbers_its_boards(event: Tournament) -> bool:
    return all(game.board for game in event.games_in(event.last_round))
