"""Who is at home, or has White, on a knockout board."""

from collections import defaultdict

from pairwatch.core.model import Side, Tournament


class Sides:
    """Chooses the host where neither a rule nor the advantage does."""

    def __init__(self, event: Tournament) -> None:
        self._event = event
        self._history: defaultdict[int, list[int]] = defaultdict(list)  # 1 at home, -1 away
        for game in sorted(event.games, key=lambda game: game.round):
            if game.played and game.sides_known:
                self._history[game.home].append(1)
                self._history[game.away].append(-1)

    def higher_hosts(self, higher: int, lower: int, board: int) -> tuple[bool, str]:
        """Whether the higher seed is at home, and words that say why."""
        first, second = self._history[higher], self._history[lower]
        if sum(first) != sum(second):
            return sum(first) < sum(second), "to even out the earlier games"
        if first and second and first[-1] != second[-1]:
            return first[-1] < second[-1], "to alternate from the last game"
        top_hosts = self._event.first_side is Side.HOME
        if self._event.chess:
            return top_hosts == (board % 2 == 1), "as colours alternate down the boards"
        return top_hosts, f"as the {'higher' if top_hosts else 'lower'} seed"
