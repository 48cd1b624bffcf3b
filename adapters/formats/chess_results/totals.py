"""Check a crosstable's games against its printed points, and learn the scoring from them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product

from pairwatch.adapters.common.scoring import is_goalless, scored_game
from pairwatch.adapters.source import Source
from pairwatch.core.model import MATCH_SCORING, ByeKind, Scoring, Tournament
from pairwatch.core.wording import points_text

SCORINGS = (Scoring(), MATCH_SCORING, Scoring(3.0, 1.0), Scoring(3.0, 2.0, 1.0))


def scored_as_printed(
    event: Tournament, printed: Mapping[int, float], lines: Mapping[int, int], source: Source
) -> Tournament:
    accounts = _accounts(event)
    event = accounts[0]
    for scoring, account in product(_scorings(event), accounts):
        scored = replace(account, scoring=scoring)
        if not _misfits(scored, printed):
            return scored
    entrant = _misfits(event, printed)[0]
    raise source.error(
        f"The results of {event.by_id[entrant].name} add up to "
        f"{points_text(event.points[entrant])}, "
        f"but the table says {points_text(printed[entrant])}.",
        "Export the page again. If the difference is a bonus or a penalty, export a TRF instead.",
        lines[entrant],
    )


def _accounts(event: Tournament) -> list[Tournament]:
    """A match that ends 0:0 is a double forfeit, unless the match points show a draw."""
    if not event.matches:
        return [event]
    forfeited = tuple(scored_game(event, game) for game in event.games)
    drawn = tuple(game if is_goalless(game) else scored_game(event, game) for game in event.games)
    return [replace(event, games=games) for games in dict.fromkeys((forfeited, drawn))]


def _scorings(event: Tournament) -> Iterator[Scoring]:
    for scoring in (event.scoring, *SCORINGS):
        yield scoring
        if event.matches:  # a team's bye shows only its game points
            yield from (
                replace(scoring, byes={ByeKind.PAIRING: worth}) for worth in (scoring.draw, 0.0)
            )


def _misfits(event: Tournament, printed: Mapping[int, float]) -> list[int]:
    """During a round the totals may leave it out for all, or count byes asked for in advance."""
    ahead = dict(event.points)
    for bye in event.byes:
        if bye.round > event.last_round:
            ahead[bye.entrant] += event.bye_points(bye)
    wrong = [
        each for each, said in printed.items() if said not in (event.points[each], ahead[each])
    ]
    if wrong and event.last_round > 1:
        before = event.after_round(event.last_round - 1).points
        if all(said == before[each] for each, said in printed.items()):
            return []
    return wrong
