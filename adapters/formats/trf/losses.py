"""Name what a TRF cannot hold of an event."""

from collections.abc import Iterator

from pairwatch.adapters.common.losses import lost_winners, not_held
from pairwatch.adapters.formats.trf.header_lines import coded_type
from pairwatch.adapters.formats.trf.matches import ranks_by_game_points
from pairwatch.adapters.formats.trf.player_lines import rating_field
from pairwatch.adapters.formats.trf.style import Style, code
from pairwatch.core.model import (
    ByeKind,
    Entrant,
    Tournament,
)
from pairwatch.core.wording import counted, listed

_NO_BOARDS = "TRF has no board numbers."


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
    if any(not ban.hard for ban in event.constraints.bans):
        yield "TRF cannot hold pairs that are only to be avoided where possible."
    if (event.rules.games_per_tie or 1) > 1 or event.rules.third_place:
        yield "TRF cannot say how many games a tie has, or that third place is played for."
    yield from not_held("TRF", lost_winners(event))
    if event.constraints.forced_sides:
        yield "TRF cannot hold a forced colour or side."
    if event.rules.game_points_first and not ranks_by_game_points(coded_type(event, style)):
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
