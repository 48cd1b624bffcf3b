"""Name what a TRF cannot hold of an event."""

from collections.abc import Iterator
from dataclasses import replace

from pairwatch.adapters.common.fixed_width import code, rating_field
from pairwatch.adapters.common.losses import (
    BYES,
    DETAILS,
    NAMES,
    NOT_CHESS,
    POINTS,
    RESULTS,
    not_held,
)
from pairwatch.adapters.formats.trf.header_lines import coded_type
from pairwatch.adapters.formats.trf.matches import ranks_by_game_points
from pairwatch.adapters.formats.trf.style import Style
from pairwatch.core.model import ByeKind, Entrant, Tournament
from pairwatch.core.wording import counted, listed

_HOLDS = f"""{NAMES} {DETAILS} {RESULTS} {BYES} {POINTS} name entrants.rating entrants.birth
    entrants.members entrants.withdrawn_from games.sides_known games.rated adjustments scoring
    players chess planned_rounds rules.boards rules.tiebreaks rules.first_side constraints.bans
    constraints.accelerations origin.declared origin.start_date"""


def losses(
    event: Tournament, style: Style, known: Tournament, of_players: bool = False
) -> Iterator[str]:
    """What the file will lack or invent. What `known` holds is in the file already."""
    entrants = [entrant for entrant in event.entrants if known.by_id.get(entrant.id) != entrant]
    yield from _entrant_losses(entrants, style, 32 if event.matches else 33)
    if event.players:
        yield from losses(
            _without_teams_as_clubs(event, event.players),
            style,
            known.players or Tournament(),
            of_players=True,
        )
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
    limits = {
        "games.board": not (known.entrants or of_players),  # the line-ups give the players' boards
        "entrants.seed": event.matches or any(entrant.seed_to for entrant in event.entrants),
        "rules.game_points_first": not ranks_by_game_points(coded_type(event, style)),
        "pairs that are only to be avoided where possible": any(
            not ban.hard for ban in event.constraints.bans
        ),
        NOT_CHESS: not (event.chess or known.entrants) and any(game.played for game in event.games),
    }
    yield from not_held("TRF", event, _HOLDS, limits)
    if not known.entrants:
        if any(bye.kind is ByeKind.ABSENT for bye in event.byes):
            yield "An absence is written as a zero-point bye."
        if event.players and event.players.games and not style.line_ups:
            yield "Line-ups are not written, so other programs take the boards in roster order."


def _without_teams_as_clubs(event: Tournament, players: Tournament) -> Tournament:
    """A player's team is in the team's record, so a club of the same name is not lost."""
    teams = {who: team.name for team in event.entrants for who in team.members}
    entrants = (
        replace(old, club="") if old.club == teams.get(old.id) else old for old in players.entrants
    )
    return replace(players, entrants=tuple(entrants))


def _entrant_losses(entrants: list[Entrant], style: Style, width: int) -> Iterator[str]:
    def codes_fit(entrant: Entrant) -> bool:
        title = 3 * bool(style.title(entrant.title))
        fields = (entrant.title, title), (entrant.federation, 3), (entrant.fide_id, 11)
        return all(code(text, room * (width == 33)) == text for text, room in fields)

    for sentence, affected in {
        f"Names are cut to {width} columns of plain text": [
            entrant for entrant in entrants if style.cut(entrant.name, width) != entrant.name
        ],
        "Ratings are whole numbers from 1 to 9999": [
            entrant
            for entrant in entrants
            if (entrant.rating or 0) != int(rating_field(entrant) or 0)
        ],
        "A title, federation or id that does not fit is left out": [
            entrant for entrant in entrants if not codes_fit(entrant)
        ],
        "A withdrawal is written as an absence from the next round only": [
            entrant for entrant in entrants if entrant.withdrawn_from is not None
        ],
    }.items():
        if affected:
            yield f"{sentence}: {listed((style.cut(entrant.name, 80) for entrant in affected), 3)}."
