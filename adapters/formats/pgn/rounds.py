"""Give every game its round, and count a game that is written twice only once."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import PureWindowsPath

from pairwatch.adapters.common.results import bye_kind
from pairwatch.adapters.common.rounds import rounds_by_date
from pairwatch.adapters.common.stages import LAST, Pair, stage_numbers
from pairwatch.adapters.formats.pgn.boards import Board, round_in
from pairwatch.core.errors import Notice
from pairwatch.core.mistakes import collecting
from pairwatch.core.model import GameStatus

_ADD_ROUNDS = 'Give each game a tag such as [Round "3"].'
_ANY_DAY = "2000.01.01"


def in_rounds(files: Iterable[Sequence[Board]]) -> tuple[list[Board], list[Notice]]:
    """The games of one event's files, in the order of play."""
    notices: list[Notice] = []
    ordered = sorted(files, key=lambda boards: _natural(boards[0].source.name))
    boards = [board for own in ordered for board in _by_file_name(own, notices)]
    boards = _with_stages(boards)
    numbered = [board for board in boards if board.round]
    if not numbered:
        numbered = _by_order(_without_copies(boards))
        message = (
            "The games have no round numbers, so they were put in rounds by their dates, times "
            "and order, with nobody playing twice in a round."
        )
        notices.append(Notice(message, _ADD_ROUNDS, boards[0].source.name))
    else:
        _check_repeats(numbered, [board for board in boards if not board.round])
    numbered[0].source.check_limits(rounds=max(board.round for board in numbered))
    kept = _counted_once(numbered)
    return sorted(kept, key=lambda board: (board.round, board.within_round)), notices


def _natural(name: str) -> list[str]:
    """A sort key under which file 10 follows file 9."""
    return [part.zfill(9) for part in re.split(r"(\d+)", name.casefold())]


def _seated(board: Board) -> list[str]:
    return [name for name in board.names if not bye_kind(name)]


def _by_file_name(boards: Sequence[Board], notices: list[Notice]) -> Sequence[Board]:
    """A file such as round-3.pgn, in which everybody has one game, is that round."""
    file = boards[0].source.name
    number = round_in(PureWindowsPath(file).stem)
    if not number or any(board.has_round for board in boards):
        return boards
    seats = [name for board in boards for name in _seated(board)]
    if len(seats) > len(set(seats)):
        return boards
    message = f"The games have no round numbers, and are round {number} by the file's name."
    notices.append(Notice(message, file=file))
    return [replace(board, round=number) for board in boards]


def _with_stages(boards: list[Board]) -> list[Board]:
    """Named rounds take the numbers that are free. Among them, R16 is the last sixteen."""
    if not any(board.stage for board in boards):
        return boards
    numbers = {board.round for board in boards}
    last = {size for size in LAST.values() if size - 1 not in numbers}
    boards = [
        replace(old, round=0, stage=old.round) if old.round in last else old for old in boards
    ]
    stages, others = defaultdict[int, set[Pair]](set), []
    for board in boards:
        pair: Pair = frozenset(board.names)
        if board.stage:
            stages[board.stage].add(pair)
        else:
            others.append((board.round, pair, board.result.status is GameStatus.OPEN))
    rounds = stage_numbers(stages, (game for game in others if game[0]))
    return [replace(old, round=rounds[old.stage]) if old.stage else old for old in boards]


def _without_copies(boards: Sequence[Board]) -> list[Board]:
    """Of games without rounds, drop those that another file also has."""
    kept: dict[tuple[object, int], Board] = {}
    for _, own in groupby(boards, key=lambda board: id(board.source)):
        seen = Counter[object]()
        for board in own:
            key = board.names, board.date, board.time
            seen[key] += 1
            kept[key, seen[key]] = _either(kept.get((key, seen[key]), board), board)
    return list(kept.values())


def _by_order(boards: list[Board]) -> list[Board]:
    dated = all(board.date for board in boards)
    if dated and all(board.time for board in boards):
        boards.sort(key=lambda board: board.time.split()[0].zfill(8))  # without the time zone
    ids: dict[str, int] = {}
    games = [
        (
            board.line,
            board.date if dated else _ANY_DAY,
            [ids.setdefault(name, len(ids)) for name in _seated(board) or board.names],
        )
        for board in boards
    ]
    numbers = rounds_by_date(games, boards[0].source)
    return [replace(board, round=number) for board, number in zip(boards, numbers, strict=True)]


def _check_repeats(numbered: Sequence[Board], others: Sequence[Board]) -> None:
    """Refuse a game without a round, unless it is a copy of one in another file that has it."""
    known = {(board.names, board.result): board.source for board in numbered} if others else {}
    with collecting() as mistakes:
        for board in others:
            if known.get((board.names, board.result), board.source) is board.source:
                message = f"{board} has no round, although other games have one."
                mistakes.add(board.source.error(message, _ADD_ROUNDS, board.line))


def _counted_once(boards: Sequence[Board]) -> list[Board]:
    """The games without copies. Several in a round are a tie only if the colours change."""
    ties = defaultdict(list)
    for board in boards:
        ties[board.round, frozenset(board.names)].append(board)
    kept: dict[object, Board] = {}
    with collecting() as mistakes:
        for (number, _), games in ties.items():
            is_tie = len(games) > 1 and len({board.names for board in games}) > 1
            seen = Counter[object]()
            for board in games:
                key: object = number, board.names
                if is_tie:
                    place = key, board.within_round
                    seen[place, id(board.source)] += not board.within_round
                    key = place, seen[place, id(board.source)]
                with mistakes:
                    kept[key] = _either(kept.get(key, board), board)
    return list(kept.values())


def _either(first: Board, second: Board) -> Board:
    """Of two copies of a game, the one with the result."""
    if first.result == second.result or second.result.status is GameStatus.OPEN:
        return first
    if first.result.status is GameStatus.OPEN:
        return second
    where = "" if first.source is second.source else f" of {first.source.name}"
    raise second.source.error(
        f"{second} is also on line {first.line}{where}, with another result.",
        "Delete the wrong one. If they are two games, give each its own round.",
        second.line,
    )
