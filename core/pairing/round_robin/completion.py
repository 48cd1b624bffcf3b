"""Share the games that a league still lacks among rounds, where no table fits those played."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import count
from random import Random

from pairwatch.core.pairing.round_robin.berger import Pair, Table

_STEPS_PER_GAME = 200
_AT_RANDOM = 0.01  # the share of steps that take any round, to leave a dead end


def in_rounds(pairs: Sequence[Pair]) -> Table:
    """Colour the edges of the graph of games, with a round more whenever the search gives up."""
    busiest = max(Counter(id_ for pair in pairs for id_ in pair).values(), default=0)
    attempts = (_coloured(pairs, rounds) for rounds in count(busiest))
    return sorted(next(table for table in attempts if table is not None), key=len, reverse=True)


def _coloured(pairs: Sequence[Pair], rounds: int) -> Table | None:
    """Put each game in a round where one side is free, and take out the other's game, if any."""
    dice, waiting = Random(0), list(range(len(pairs)))
    games: defaultdict[int, dict[int, int]] = defaultdict(dict)  # by entrant and round
    free = {id_: set(range(rounds)) for pair in pairs for id_ in pair}
    for _ in range(_STEPS_PER_GAME * len(pairs)):
        if not waiting:
            break
        game = waiting.pop(dice.randrange(len(waiting)))
        home, away = pairs[game]
        usual = free[home] & free[away] or free[home] | free[away]
        number = dice.choice(range(rounds) if dice.random() < _AT_RANDOM else sorted(usual))
        for id_ in (home, away):
            if (displaced := games[id_].get(number)) is not None:
                waiting.append(displaced)
                for side in pairs[displaced]:
                    del games[side][number]
                    free[side].add(number)
        for id_ in (home, away):
            games[id_][number] = game
            free[id_].remove(number)
    if waiting:
        return None
    by_round = ({own[at] for own in games.values() if at in own} for at in range(rounds))
    return [[pairs[game] for game in sorted(found)] for found in by_round]
