"""Ratings on any scale as Elo, in which a lead of 200 wins 76% of games."""

from collections.abc import Iterable
from math import log2, log10

from pairwatch.core.model import Entrant, RatingScale

SCALE_NAMES = {
    RatingScale.ELO: "Elo",
    RatingScale.UTR: "UTR",
    RatingScale.TRUESKILL: "TrueSkill",
    RatingScale.POINTS: "ranking points",
    RatingScale.RANK: "ranks",
}
SCALE_RANGES = {
    RatingScale.ELO: (0, 10_000),
    RatingScale.UTR: (0, 16.5),
    RatingScale.TRUESKILL: (-100, 100),
    RatingScale.POINTS: (0, 10_000_000),
    RatingScale.RANK: (1, 10_000_000),
}
_ELO_PER_POINT = {RatingScale.UTR: 200.0, RatingScale.TRUESKILL: 200 / (25 / 6)}
_ELO_PER_HALVED_RANK = 400 * log10(3 / 2)  # odds of 3 to 2


def as_elo(rating: float, scale: RatingScale | None) -> float:
    """The rating in Elo points. Only differences between two of them have a meaning."""
    if scale is None:
        return rating
    if scale is RatingScale.POINTS:
        return 400 * log10(rating)
    if scale is RatingScale.RANK:
        return -_ELO_PER_HALVED_RANK * log2(rating)
    return rating * _ELO_PER_POINT.get(scale, 1.0)


def rd_as_elo(entrant: Entrant, scale: RatingScale | None) -> float | None:
    """The entrant's own uncertainty, which is given on the scale of the ratings."""
    rating, rd = entrant.rating, entrant.rd
    if rd is None or scale not in (RatingScale.POINTS, RatingScale.RANK):
        return rd and as_elo(rd, scale)
    return abs(as_elo(rating + rd, scale) - as_elo(rating, scale)) if rating else None


def rating_text(rating: float | None, scale: RatingScale | None) -> str:
    """Elo in whole points, and any other rating with the decimals that it was given."""
    if not rating:
        return ""
    return f"{rating:.0f}" if scale in (None, RatingScale.ELO) else f"{rating:.10g}"


def team_rating(players: Iterable[Entrant]) -> int | None:
    """The mean rating of those who have one."""
    ratings = [player.rating for player in players if player.rating]
    return round(sum(ratings) / len(ratings)) if ratings else None
