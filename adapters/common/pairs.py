"""A round as a bare list of pairs."""

from pairwatch.adapters.contract import Report
from pairwatch.core.errors import InputError
from pairwatch.core.model import Tournament
from pairwatch.core.pairing.review import as_paired
from pairwatch.core.results import Pairing

Pair = tuple[int, int | None]  # White and Black, or an entrant with the pairing's bye


def pairs_of(pairing: Pairing) -> list[Pair]:
    boards = [(board.home, board.away) for board in pairing.boards]
    return [*boards, *((who, None) for who in pairing.byes)]


def pairs_in(event: Tournament, number: int) -> list[Pair]:
    return pairs_of(as_paired(event, number))


def round_to_list(report: Report) -> tuple[list[Pair], list[str]]:
    """The new round or else the latest, with what a bare list of it loses."""
    event, pairing = report.event, report.pairing
    if pairing:
        return pairs_of(pairing), []
    if report.standings or not event.games:
        what = "standings" if report.standings else "an event that is not yet paired"
        raise InputError(f"A list of pairs cannot hold {what}.", "Choose another format.")
    lost = f"Only the pairs of round {event.last_round} are listed: no results or other rounds."
    if not all(game.sides_known for game in event.games_in(event.last_round)):
        lost += " Where colours are not known, the first-named is given White."
    return pairs_in(event, event.last_round), [lost]


def require_start_numbers(report: Report) -> None:
    """Refuse to write a round by number, if the only numbers are the places on a web page."""
    pages = [reading for reading in report.readings if reading.published]
    if report.pairing and pages and not any(reading.numbered for reading in report.readings):
        raise InputError(
            "This page has no start numbers, and the file to import holds nothing else.",
            'Add the "Starting rank" list from chess-results.',
            pages[0].source.name,
        )
