"""The tie-breaks of sports other than chess: goals, head-to-head and the opponents' points."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from pairwatch.core.model import Game, Tournament

MEANINGS = {
    "GD": "goal difference, or that of whatever the scores count",
    "GF": "goals scored, or whatever the scores count",
    "AG": "goals scored away from home",
    "W": "wins",
    "H2H": "head-to-head: the place among the tied by their own games, or 0 if that parts none",
    "OPP": "the opponents' points",
}


def outcome_counts(event: Tournament) -> Counter[tuple[int, float]]:
    """How often each entrant had each outcome of 1, ½ or 0."""
    return Counter(
        pair
        for game in event.games
        if not game.is_open
        for pair in zip((game.home, game.away), event.outcomes(game), strict=True)
    )


def usual_codes(event: Tournament, round_robin: bool) -> tuple[str, ...]:
    if event.matches or not any(game.played for game in event.games):
        return "GD", "GF"
    return ("H2H", "W") if round_robin else ("OPP", "H2H")


def league_column(event: Tournament, code: str, ranks: Mapping[int, int]) -> dict[int, float]:
    """Every entrant's value. `ranks` says who is still tied. Only for H2H is the lowest best."""
    if code == "H2H":
        return _head_to_head(event, ranks)
    column = dict.fromkeys(event.by_id, 0.0)
    for id_, _, value in league_terms(event, code):
        column[id_] += value
    return {id_: round(value, 6) for id_, value in column.items()}


def league_terms(event: Tournament, code: str) -> Iterator[tuple[int, Game, float]]:
    """What each game adds to each side's tie-break."""
    for game in _counted(event) if code != "H2H" else ():
        for id_, outcome in zip((game.home, game.away), event.outcomes(game), strict=True):
            own, other = game.points_of(id_), game.opponent(id_)
            if code == "GD":
                yield id_, game, own - game.points_of(other)
            elif code == "W":
                yield id_, game, float(outcome == 1)
            elif code == "OPP":
                yield id_, game, event.scores[other]
            elif code == "GF" or id_ == game.away:
                yield id_, game, own


def _counted(event: Tournament) -> Iterator[Game]:
    """The games with a result, less those that were struck out."""
    return (game for game in event.games if not game.is_open and game.awarded != (0, 0))


def _head_to_head(event: Tournament, ranks: Mapping[int, int]) -> dict[int, float]:
    tied, games = defaultdict(list), defaultdict(list)
    for id_, rank in ranks.items():
        tied[rank].append(id_)
    for game in _counted(event):
        if ranks[game.home] == ranks[game.away]:
            games[ranks[game.home]].append(game)
    column: dict[int, float] = {}
    for rank, ids in tied.items():
        place, levels = 1, _levels(event, ids, games[rank])
        for level in levels:
            column |= dict.fromkeys(level, place if len(levels) > 1 else 0)
            place += len(level)
    return column


def _levels(event: Tournament, ids: list[int], games: Sequence[Game]) -> list[list[int]]:
    """By points, goal difference and goals in their own games, and again among any still level.

    It parts nobody until all have met.
    """
    records = {id_: [0.0, 0.0, 0.0] for id_ in ids}
    games = [game for game in games if game.home in records and game.away in records]
    if len({game.entrants for game in games}) < len(ids) * (len(ids) - 1) / 2:
        return [ids]
    for game in games:
        for id_, points in zip((game.home, game.away), event.awarded(game), strict=True):
            records[id_][0] += points
            records[id_][1] += game.points_of(id_) - game.points_of(game.opponent(id_))
            records[id_][2] += game.points_of(id_)
    order = sorted(ids, key=records.__getitem__, reverse=True)
    levels = [list(level) for _, level in groupby(order, key=records.__getitem__)]
    if len(levels) == 1:
        return levels
    return [part for level in levels for part in _levels(event, level, games)]
