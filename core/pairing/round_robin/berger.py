"""FIDE's Berger tables (General Regulations for Competitions, Annex 1)."""

from collections.abc import Iterator, Sequence

REST = 0  # the place that makes an odd field even. Whoever meets it has the bye.

Pair = tuple[int, int]  # home and away
Table = list[list[Pair]]  # by round, in board order


def cycle_length(size: int) -> int:
    """The rounds in which everyone meets everyone once."""
    return size + size % 2 - 1


def berger_table(ids: Sequence[int]) -> Table:
    """One cycle for these entrants, given in the order of their numbers in the table."""
    *circle, last = [*ids, REST] if len(ids) % 2 else ids
    size, table = len(circle), []
    for index in range(size):
        top = index * (size + 1) // 2 % size
        first = (last, circle[top]) if index % 2 else (circle[top], last)
        others = (
            (circle[(top + step) % size], circle[top - step]) for step in range(1, size // 2 + 1)
        )
        table.append([first, *others])
    return table


def in_cycles(table: Table, cycles: int, reverse_last_rounds: bool = False) -> Table:
    """Repeat a cycle, with the sides exchanged each time.

    Reversing the last two rounds before a new cycle spares everyone a third same side in a row.
    """
    rounds: Table = []
    for cycle in range(cycles):
        turn = exchanged(table) if cycle % 2 else table
        if reverse_last_rounds and cycle < cycles - 1 and len(turn) > 2:
            turn = [*turn[:-2], turn[-1], turn[-2]]
        rounds += turn
    return rounds


def exchanged(table: Table) -> Table:
    return [[(away, home) for home, away in boards] for boards in table]


def numberings(ids: Sequence[int], first: list[Pair], second: list[Pair]) -> Iterator[list[int]]:
    """The numbers, as drawn by lot, under which a Berger table could start with these rounds."""
    everyone = {*ids, REST} if len(ids) % 2 else set(ids)
    first, second = (_with_rest(boards, everyone) for boards in (first, second))
    if len({id_ for pair in first for id_ in pair}) != len(everyone) or (
        2 * len(first) != len(everyone)
    ):
        return
    if 2 * len(second) != len(everyone):
        yield [*(home for home, _ in first), *(away for _, away in reversed(first))]
        return
    met_first, met_second = (
        dict((*pairs, *((b, a) for a, b in pairs))) for pairs in (first, second)
    )
    for last in [REST] if REST in everyone else [away for _, away in first] + sorted(everyone):
        # Number 1 meets the last number and then 2, who met the last but one, who then meets 3.
        low, high = [met_first[last]], [last]
        while len(low) < len(first):
            low.append(met_second.get(high[-1] if len(low) > 1 else low[0], REST))
            high.append(met_first.get(low[-1], REST))
        if {*low, *high} == everyone:
            yield [*low, *reversed(high)]


def _with_rest(boards: list[Pair], everyone: set[int]) -> list[Pair]:
    idle = everyone.difference(*boards)
    return [(max(idle), REST), *boards] if REST in idle and len(idle) == 2 else boards
