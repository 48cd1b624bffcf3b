"""Check a crosstable's games against its printed points, and learn the scoring from them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from pairwatch.adapters.common.scoring import is_goalless, scored_game
from pairwatch.adapters.common.totals import Amount, PrintedPoints
from pairwatch.adapters.source import Source
from pairwatch.core.model import MATCH_SCORING, ByeKind, Scoring, Tournament
from pairwatch.core.wording import points_text

SCORINGS = (Scoring(), MATCH_SCORING, Scoring(3.0, 1.0), Scoring(3.0, 2.0, 1.0))


def scored_as_printed(
    event: Tournament, printed: Mapping[int, float], lines: Mapping[int, int], source: Source
) -> Tournament:
    accounts = _accounts(event)
    event, totals = accounts[0], PrintedPoints(printed, _byes_ahead)
    for scoring in _scorings(event):
        for scored in (replace(account, scoring=scoring) for account in accounts):
            # During a round the totals may leave it out for all.
            before = (scored.after_round(at) for at in [event.last_round - 1] if at > 0)
            if not totals.misfits(scored) or PrintedPoints(printed).first_fit(before):
                return scored
    entrant = totals.misfits(event)[0]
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


def _byes_ahead(event: Tournament) -> Iterator[Amount]:
    ahead = (bye for bye in event.byes if bye.round > event.last_round)
    return ((bye.entrant, "ahead", event.bye_points(bye)) for bye in ahead)
