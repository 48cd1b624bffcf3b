"""The lot that was drawn for the colours of round 1."""

from pairwatch.core.model import Side, Tournament
from pairwatch.core.seeding import seeding


def first_side(event: Tournament) -> Side:
    """The top seed's side, which round 1 shows once it has been paired."""
    sides = {
        entrant: side
        for game in event.games
        if game.round == 1 and game.sides_known
        for entrant, side in ((game.home, Side.HOME), (game.away, Side.AWAY))
    }
    return next((sides[who] for who in seeding(event) if who in sides), event.rules.first_side)
