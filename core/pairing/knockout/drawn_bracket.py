"""The bracket in which a knockout began, when today's entry list would give another.

A first round shows who met, and its rows may show each board's place. An order here is the
boards by their place in the line, each with its higher seed first.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import pairwise

import numpy as np

from pairwatch.core.arrays import Ints
from pairwatch.core.errors import PairwatchError
from pairwatch.core.model import ByeKind, name_key
from pairwatch.core.pairing.knockout.bracket import Pairs, facing, pairs_of, top_to_bottom
from pairwatch.core.pairing.knockout.seeded import SeededKnockout

_Keys = list[int] | list[str]

_MOST_RIVALS = 6
_BYES_IN_KNOWN_ORDER = 3  # Schwenk's lots can exchange two holders of byes only from seed 4 on


def stated_bracket(knockout: SeededKnockout) -> Ints | None:
    """The line of the setting `bracket`, if that has one place for each of the field."""
    bye, stated = knockout.model.bye, knockout.options.bracket
    seeds = [knockout.seed_of.get(id_, bye) for id_ in stated]
    if sorted(seed for seed in seeds if seed != bye) != list(range(bye)):
        return None
    return line_of_printed(seeds) if len(seeds).bit_count() == 1 else None


def line_of_printed(seeds: list[int]) -> Ints:
    return np.array(seeds)[np.argsort(top_to_bottom(len(seeds)))]


def keeps_to(knockout: SeededKnockout, tree: Ints) -> bool:
    """Whether the first round was this bracket's, as far as the arbiter's rules allowed."""
    played, wanted = set(_first_round(knockout)), pairs_of(tree, knockout.model.bye)
    rules = knockout.event.constraints
    if played and played != set(wanted) and (rules.pins or rules.bans or rules.forced_sides):
        with suppress(PairwatchError):
            wanted = knockout.first_pairer().closest_to(wanted)
    return not played or played == set(wanted)


def brackets_shown(knockout: SeededKnockout, tree: Ints, by_lot: bool) -> list[Ints]:
    """The brackets that a first round which is not `tree`'s may have come from.

    There is none if it was a draw of the arbiter's own.
    """
    bye, games = knockout.model.bye, _first_round(knockout)
    resting = set(range(bye)).difference(*games)
    if 2 * (len(games) + len(resting)) != len(tree):
        return []
    listed = _listed_byes(knockout, resting)
    are_listed = len(listed) == len(resting)
    byes = [(seed, bye) for seed in (listed if are_listed else sorted(resting))]
    if by_lot:
        # Boards that a rule has changed are listed by seed, and not by place.
        rules = knockout.event.constraints
        in_place = (are_listed or len(byes) <= _BYES_IN_KNOWN_ORDER) and not rules.bans
        sheet = _line([*byes, *games])
        classes = (seed.bit_length() for seed in sheet.tolist() if seed != bye)
        return [sheet] if in_place and not _moves(classes) else _likeliest(knockout, [sheet, tree])
    byes_known = are_listed or resting == set(range(len(resting)))
    orders = _of_seeds(byes, games, byes_known)[:_MOST_RIVALS]
    return _likeliest(knockout, list(map(_line, orders)))


def with_byes_as_listed(knockout: SeededKnockout, tree: Ints, by_lot: bool) -> list[Ints]:
    """The tree, and the sheet's bracket too if that differs only in the order of its byes.

    Those who had byes may have changed places without changing a game.
    """
    bye, games = knockout.model.bye, _first_round(knockout)
    resting = tree[: len(tree) - bye].tolist()
    listed = _listed_byes(knockout, set(resting)) if games == pairs_of(tree, bye) else []
    if len(listed) != len(resting) or len(listed) < 2:
        return [tree]
    sheet = _line([*((seed, bye) for seed in listed), *games])
    from_top = [seed for seed in tree[top_to_bottom(len(tree))].tolist() if seed in resting]
    people = [knockout.event.by_id[knockout.ids[seed]] for seed in sheet.tolist() if seed != bye]
    # Byes that are typed by hand may be sorted. If the whole line is, that was the seeding.
    keys: list[_Keys] = [[who.id for who in people], [name_key(who.name) for who in people]]
    by_hand = any(_is_sorted(own[: len(listed)]) for own in keys) and not any(map(_is_sorted, keys))
    is_near = by_lot or _moves(listed) <= max(1, len(listed) // 3)
    if by_hand or not is_near or listed in (resting, from_top, sorted(listed)):
        return [tree]
    return _likeliest(knockout, [tree, sheet])


def _is_sorted(values: _Keys) -> bool:
    return values == sorted(values)


def _listed_byes(knockout: SeededKnockout, resting: set[int]) -> list[int]:
    """Those of `resting` whose bye in the first round has a row, in the order of the rows."""
    first = knockout.states[0].tie.round
    rows = (row for row in knockout.event.byes if (row.round, row.kind) == (first, ByeKind.PAIRING))
    return [seed for row in rows if (seed := knockout.seed_of[row.entrant]) in resting]


def _of_seeds(byes: Pairs, games: Pairs, byes_known: bool) -> list[Pairs]:
    """The orders that need the fewest ratings to have changed, and best fit the rows."""
    places = [at for at in top_to_bottom(len(byes) + len(games)) if at >= len(byes)]
    from_top = [game for _, game in sorted(zip(places, games, strict=True))]
    as_listed = [[*byes, *games], [*byes, *from_top]]  # as on our sheet, or as a bracket is printed
    by_one = list(_after_one_move(sorted([*byes, *games])))
    if byes_known and (agreed := [order for order in as_listed if order in by_one]):
        return agreed[:1]
    if alike := [order for order in by_one if order[len(byes) :] in (games, from_top)]:
        return alike
    listed = min(as_listed, key=_out_of_order)
    is_near = _out_of_order(listed) <= max(2, (len(byes) + 2 * len(games)) // 4)
    if by_one:
        return [listed, *by_one] if is_near else by_one
    by_seed = [*sorted(byes), *sorted(games)]
    if _out_of_order(listed) <= _out_of_order(by_seed):
        return [listed]
    return [listed, by_seed] if is_near else []


def _after_one_move(boards: Pairs) -> Iterator[Pairs]:
    """The orders that were the standard one before a single entrant's seed changed."""
    clash = next(((one, other) for one, other in pairwise(boards) if one[1] < other[1]), ())
    bye = max(lower for _, lower in boards)
    for board in clash:
        rest = [other for other in boards if other != board]
        if any(one[1] < other[1] for one, other in pairwise(rest)):
            continue
        if board[1] == bye and (byes := sum(lower == bye for _, lower in rest)):
            places = set(range(byes + 1))
        else:  # the one who has not moved shows the board's place
            places = {sum(higher < seed < lower for higher, lower in rest) for seed in board}
        yield from ([*rest[:place], board, *rest[place:]] for place in sorted(places))


def _likeliest(knockout: SeededKnockout, trees: list[Ints]) -> list[Ints]:
    """Those from which the later rounds depart least."""
    counts = [_departures(knockout, tree) for tree in trees]
    return [tree for tree, count in zip(trees, counts, strict=True) if count == min(counts)]


def _departures(knockout: SeededKnockout, tree: Ints) -> int:
    places, count = np.argsort(tree, kind="stable").tolist(), 0
    for state in knockout.states:
        first, second = (knockout.seed_of[id_] for id_ in state.tie.pair)
        if state.tie.round > knockout.states[0].tie.round and not state.for_third:
            count += (places[first] + places[second] + 1).bit_count() != 1
        places[first] = places[second] = min(places[first], places[second])
    return count


def _first_round(knockout: SeededKnockout) -> Pairs:
    """Its boards in the order of the rows."""
    ties = [state.tie for state in knockout.states]
    seeds = (knockout.seeds(tie.pair).tolist() for tie in ties if tie.round == ties[0].round)
    return [(min(pair), max(pair)) for pair in seeds]


def _line(order: Pairs) -> Ints:
    return facing(*np.array(order).T)


def _out_of_order(order: Pairs) -> int:
    return _moves(_line(order).tolist())


def _moves(values: Iterable[int]) -> int:
    """The fewest of the values that must move for them to be in order."""
    ends: list[int] = []  # of the sorted subsequences, by their length
    count = 0
    for value in values:
        place = bisect_right(ends, value)
        count += place < len(ends)
        ends[place : place + 1] = [value]
    return count
