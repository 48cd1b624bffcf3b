"""Bring a tournament within what TRF can hold, and name what is lost on the way."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import accumulate
from typing import TypeVar

from pairwatch.adapters.trf.header_lines import coded_type
from pairwatch.adapters.trf.matches import ranks_by_game_points
from pairwatch.adapters.trf.player_lines import rating_field
from pairwatch.adapters.trf.style import Style, code
from pairwatch.core.errors import TooLarge
from pairwatch.core.model import (
    MAX_ROUNDS,
    Acceleration,
    Adjustment,
    Bye,
    ByeKind,
    Entrant,
    Tournament,
)
from pairwatch.core.wording import counted, listed

Own = TypeVar("Own", Bye, Adjustment, Acceleration)

_NO_BOARDS = "TRF has no board numbers."


def new_numbers(event: Tournament) -> dict[int, int]:
    """Start numbers for an event whose own do not fit their columns, else nothing."""
    most, what = (999, "teams") if event.matches else (9999, "players")
    if len(event.entrants) > most:
        raise TooLarge(f"A TRF holds at most {most:,} {what}.", "Choose another format.")
    if all(1 <= who <= most for who in event.by_id):
        return {}
    return {who: place + 1 for who, place in event.position.items()}


def renumbered(event: Tournament, new: Mapping[int, int]) -> Tournament:
    """The event under other ids. An entrant who is given none must have no game, and is dropped."""

    def moved(items: Iterable[Own]) -> tuple[Own, ...]:
        return tuple(replace(one, entrant=new[one.entrant]) for one in items if one.entrant in new)

    return replace(
        event,
        entrants=tuple(replace(one, id=new[one.id]) for one in event.entrants if one.id in new),
        games=tuple(
            replace(game, home=new[game.home], away=new[game.away]) for game in event.games
        ),
        byes=moved(event.byes),
        adjustments=moved(event.adjustments),
        accelerations=moved(event.accelerations),
        bans=tuple(
            replace(ban, entrants=frozenset(new[who] for who in ban.entrants if who in new))
            for ban in event.bans
        ),
    )


def one_game_a_round(event: Tournament) -> Tournament:
    """Give each game of a series a round of its own. Returns the event itself if it has none."""
    taken: Counter[tuple[int, int]] = Counter()
    extra = [0] * (event.last_round + 1)
    legs = []
    for game in event.games:
        leg = max(taken[game.round, game.home], taken[game.round, game.away])
        taken[game.round, game.home] = taken[game.round, game.away] = leg + 1
        extra[game.round] = max(extra[game.round], leg)
        legs.append(leg)
    if not any(legs):
        return event
    earlier = [0, *accumulate(extra)]

    def start(number: int) -> int:
        return number + earlier[min(number, len(extra))]

    if start(len(extra)) - 1 > MAX_ROUNDS:
        message = f"With a round for each game, the TRF would have over {MAX_ROUNDS} rounds."
        raise TooLarge(message, "Choose another format.")
    games = zip(event.games, legs, strict=True)
    return replace(
        event,
        games=tuple(replace(game, round=start(game.round) + leg) for game, leg in games),
        byes=tuple(replace(bye, round=start(bye.round)) for bye in event.byes),
        adjustments=tuple(replace(item, round=start(item.round)) for item in event.adjustments),
        accelerations=tuple(replace(up, round=start(up.round)) for up in event.accelerations),
        bans=tuple(
            replace(
                ban,
                rounds=range(start(ban.rounds.start), min(start(ban.rounds.stop), MAX_ROUNDS + 1)),
            )
            for ban in event.bans
        ),
        planned_rounds=None,
    )


def losses(event: Tournament, style: Style, known: Tournament) -> Iterator[str]:
    """What the file will lack or invent. What `known` holds is in the file already."""
    entrants = [entrant for entrant in event.entrants if known.by_id.get(entrant.id) != entrant]
    yield from _entrant_losses(entrants, style, 32 if event.matches else 33)
    if event.players:
        of_players = losses(event.players, style, known.players or Tournament())
        yield from (loss for loss in of_players if loss != _NO_BOARDS)  # the line-ups say it
    unsided = {game for game in event.games if not game.sides_known} - set(known.games)
    if unsided and not event.matches:
        yield (
            f"The colours of {counted(len(unsided), 'game')} are not known. "
            "The first-named player is given White."
        )
    if event.matches and event.games and not event.players:
        yield (
            "Match scores have no boards, so they are only in record 802, which other programs "
            "may ignore."
        )
    if any(not ban.hard for ban in event.bans):
        yield "TRF cannot hold pairs that are only to be avoided where possible."
    if (event.games_per_tie or 1) > 1 or event.third_place:
        yield "TRF cannot say how many games a tie has, or that third place is played for."
    if event.forced_sides:
        yield "TRF cannot hold a forced colour or side."
    if event.game_points_first and not ranks_by_game_points(coded_type(event, style)):
        yield "The file does not say that game points rank the event."
    if not known.entrants:
        if any(bye.kind is ByeKind.ABSENT for bye in event.byes):
            yield "An absence is written as a zero-point bye."
        if event.players and event.players.games:
            yield "Line-ups are not written, so other programs take the boards in roster order."
        if any(game.board for game in event.games):
            yield _NO_BOARDS


def _entrant_losses(entrants: list[Entrant], style: Style, width: int) -> Iterator[str]:
    def codes_fit(one: Entrant) -> bool:
        fields = (
            (one.title, 3 * bool(style.title(one.title))),
            (one.federation, 3),
            (one.fide_id, 11),
        )
        return all(code(text, room * (width == 33)) == text for text, room in fields)

    for sentence, affected in {
        f"Names are cut to {width} columns of plain text": [
            one for one in entrants if style.cut(one.name, width) != one.name
        ],
        "TRF has no place for a prior or a rating deviation": [
            one for one in entrants if (one.mu, one.variance, one.rd) != (None, None, None)
        ],
        "Ratings are whole numbers from 1 to 9999": [
            one for one in entrants if (one.rating or 0) != int(rating_field(one) or 0)
        ],
        "A title, federation or id that does not fit is left out": [
            one for one in entrants if not codes_fit(one)
        ],
        "Clubs are left out": [one for one in entrants if one.club],
        "A withdrawal is written as an absence from the next round only": [
            one for one in entrants if one.withdrawn_from is not None
        ],
    }.items():
        if affected:
            yield f"{sentence}: {listed((style.cut(one.name, 80) for one in affected), 3)}."
