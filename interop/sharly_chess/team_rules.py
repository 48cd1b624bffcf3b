"""FIDE's team Swiss (C.04.6, February 2026) by trying every case, to judge engines that differ."""

from dataclasses import dataclass, field
from itertools import combinations


@dataclass
class Team:
    number: int
    score: float
    second_score: float
    colours: list[int] = field(default_factory=list)  # of matches played: 1 White, -1 Black
    met: set[int] = field(default_factory=set)
    floated: bool = False  # in the last round
    may_have_bye: bool = True


def pair_round(teams, colour_type, rounds_left):
    """The matches as (White, Black), and the bye as (team, 0). `rounds_left` counts this one."""
    left = sorted(teams, key=lambda team: (-team.score, team.number))
    wishes = {team.number: _wish(team, colour_type, rounds_left == 1) for team in left}
    pairs = set()
    if len(left) % 2:  # article 3.4
        bye = min(
            (team for team in left if team.may_have_bye and _pairable(_without(left, [team]))),
            key=lambda team: (team.score, -len(team.colours), -team.number),
        )
        pairs.add((bye.number, 0))
        left = _without(left, [bye])
    while left:
        bracket = _bracket(left, floats_count=rounds_left > 2)
        best = min(_pairings(bracket), key=lambda p: _faults(p, bracket, wishes, rounds_left > 2))
        pairs |= {_with_colours(pair, wishes) for pair in best}
        left = _without(left, bracket)
    return pairs


def _without(teams, some):
    return [team for team in teams if team not in some]


def _pairings(teams):
    if not teams:
        yield []
    for other in teams[1:]:
        if other.number not in teams[0].met:
            pair = sorted((teams[0], other), key=lambda team: team.number)
            yield from ([pair, *rest] for rest in _pairings(_without(teams, pair)))


def _pairable(teams):
    return next(_pairings(teams), None) is not None


def _legal_brackets(left):
    """The top score group with each set of the fewest upfloaters that leaves all pairable."""
    top = [team for team in left if team.score == left[0].score]
    lower = _without(left, top)
    for count in range(len(top) % 2, len(lower) + 1, 2):
        sets = (list(up) for up in combinations(lower, count))
        if legal := [up for up in sets if _pairable(top + up) and _pairable(_without(lower, up))]:
            return top, legal
    raise ValueError("No pairing is legal.")


def _bracket(left, floats_count):
    """Article 3.5, with criteria C4 to C7."""
    top, sets = _legal_brackets(left)
    lower = _without(left, top)

    def faults(up):
        rest = _without(lower, up)
        following = rest and rest[0].score == lower[0].score
        return (
            [-team.score for team in reversed(up)],
            bool(following and len(_legal_brackets(rest)[1][0]) > 1),
            floats_count * sum(team.floated for team in up),
            [team.number for team in up],
        )

    return top + min(sets, key=faults)


def _faults(pairs, bracket, wishes, floats_count):
    """Article 3.6, with criteria C8 to C10."""
    pairs = sorted(pairs, key=lambda pair: pair[0].number)
    clashes = [wishes[one.number] * wishes[other.number] for one, other in pairs]
    sides = [side for pair in pairs for side in (pair, pair[::-1])]
    return (
        sum(clash > 0 for clash in clashes),
        clashes.count(4),
        floats_count * sum(other.floated for up, other in sides if up.score < bracket[0].score),
        [pair[place].number for place in (0, 1) for pair in pairs],
    )


def _wish(team, colour_type, last_round):
    """Article 1.7: 2 is a strong or simple preference for White, and -1 a mild one for Black."""
    difference, latest = sum(team.colours), team.colours[-2:]
    for colour in (1, -1) * (colour_type != "NONE"):
        if colour * difference < -1 or (colour * difference <= 0 and latest == [-colour] * 2):
            return 2 * colour
    if colour_type != "B" or not latest:
        return 0
    return -difference or (0 if last_round else -latest[-1])


def _with_colours(pair, wishes):
    """Article 4, where the lot gave White."""
    first, other = sorted(pair, key=lambda team: (-team.score, -team.second_score, team.number))
    own, theirs = wishes[first.number], wishes[other.number]
    history = zip(reversed(first.colours), reversed(other.colours), strict=False)
    leanings = [
        own - theirs,
        sum(other.colours) - sum(first.colours),
        *(second - one for one, second in history),
        own,
        *(-colour for colour in first.colours[-1:]),
        *other.colours[-1:],
        1 if first.number % 2 else -1,
    ]
    numbers = first.number, other.number
    return numbers if next(filter(None, leanings)) > 0 else numbers[::-1]
