"""Small pieces of the sentences that arbiters read."""

import re
from collections.abc import Iterable

from pairwatch.core.model import ByeKind, Game, Side, Tournament

BYE_NAMES = {
    ByeKind.PAIRING: "bye",
    ByeKind.FULL: "full-point bye",
    ByeKind.HALF: "half-point bye",
    ByeKind.ZERO: "zero-point bye",
    ByeKind.ABSENT: "absent",
}

CHESS = re.compile(r"chess|schach|[eé]checs|ajedrez|xadrez|scacchi|schaak|szach|шахмат", re.I)


def points_text(points: float) -> str:
    """Write points as on a wall chart: 4, 4½, ½."""
    whole, rest = divmod(points, 1)
    return f"{int(whole) or ''}½" if rest == 0.5 and points > 0 else f"{points:g}"


def score_text(game: Game) -> str:
    return f"{points_text(game.home_points)}-{points_text(game.away_points)}"


def game_name(event: Tournament, game: Game) -> str:
    return f"{event.by_id[game.home].name} - {event.by_id[game.away].name}"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(names: Iterable[str], most: int = 8) -> str:
    """Join names with semicolons, since they often hold commas, and cut a long list short."""
    every = list(names)
    rest = f" and {len(every) - most} more" if len(every) > most else ""
    return "; ".join(every[:most]) + rest


def side_name(event: Tournament, side: Side) -> str:
    """What follows "has": White, or the home side."""
    return side_names(event)[side] if event.chess else f"the {side} side"


def side_names(event: Tournament) -> dict[str, str]:
    """The headings of the two sides, by "home" and "away"."""
    return {"home": "White", "away": "Black"} if event.chess else {"home": "Home", "away": "Away"}
