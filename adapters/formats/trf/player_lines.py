"""Write record 001."""

from collections.abc import Iterable, Iterator, Mapping
from math import inf

from pairwatch.adapters.common.dates import birth_parts
from pairwatch.adapters.common.fixed_width import code, rating_field, sex_of
from pairwatch.adapters.formats.trf.players import Cell
from pairwatch.adapters.formats.trf.scoring import bye_letter
from pairwatch.adapters.formats.trf.style import Style, total
from pairwatch.core.model import Bye, ByeKind, Entrant, Game, GameStatus, Tournament

ZERO_BYE = Cell(0, "-", "Z")
_MARKS = {1.0: "1W+", 0.5: "=DD", 0.0: "0L-"}  # rated, unrated, forfeit


def all_byes(event: Tournament) -> list[Bye]:
    """The event's byes, with the withdrawn marked absent from the round to be paired."""
    coming = event.last_round + 1
    byes = {(bye.round, bye.entrant): bye for bye in event.byes}
    if coming <= (event.planned_rounds or coming):
        byes.update({(coming, bye.entrant): bye for bye in event.sitting_out(coming)})
    return list(byes.values())


def cells_of(event: Tournament, unopposed: str = "U") -> dict[int, dict[int, Cell]]:
    """Each player's cells by round. A paired round with nothing for a player is an absence.

    `unopposed` marks a point without an opponent: the pairing's bye, or an empty board in a match.
    """
    paired = range(1, event.last_round + 1)
    cells = {who: dict.fromkeys(paired, ZERO_BYE) for who in event.by_id}
    for bye in all_byes(event):
        letter = unopposed if bye.kind is ByeKind.PAIRING else bye_letter(bye.kind)
        cells[bye.entrant][bye.round] = Cell(0, "-", letter)
    for game in event.games:
        cells[game.home][game.round] = Cell(game.away, "w", _mark(game, game.home_points))
        cells[game.away][game.round] = Cell(game.home, "b", _mark(game, game.away_points))
    return cells


def _mark(game: Game, points: float) -> str:
    if game.status is GameStatus.OPEN:
        return " "
    return _MARKS[points][2 if game.status is GameStatus.FORFEIT else not game.rated]


def points_fields(event: Tournament) -> dict[int, str]:
    """The scores with next round's requested byes, which JaVaFo and gacrux want counted."""
    points = dict(event.points)
    for bye in event.sitting_out(event.last_round + 1):
        points[bye.entrant] += event.bye_points(bye)
    return {who: total(value, 4) for who, value in points.items()}


def rank_fields(event: Tournament, ranks: Mapping[int, int]) -> dict[int, int]:
    """The given ranks, and for anyone without one the place by score."""
    order = sorted(event.by_id, key=lambda who: (-event.scores[who], who))
    return {who: ranks.get(who, place) for place, who in enumerate(order, 1)}


def player_head(entrant: Entrant, style: Style) -> str:
    """Columns 1 to 80: everything before the points."""
    sex = sex_of(entrant.sex) or " "
    title = style.title(entrant.title)
    year, month, day = birth_parts(entrant.birth)
    birth = f"{year:04}/{month:02}/{day:02}" if year else ""
    return (
        f"001 {entrant.id:4} {sex}{title:>3} {style.padded(entrant.name, 33)} "
        f"{rating_field(entrant):>4} {code(entrant.federation, 3):3} "
        f"{code(entrant.fide_id, 11):>11} {birth:10} "
    )


def player_lines(
    event: Tournament,
    ids: Iterable[int],
    ranks: Mapping[int, int],
    style: Style,
    unopposed: str = "U",
) -> Iterator[str]:
    """New lines for these players, with their cells up to the round to be paired."""
    cells, points = cells_of(event, unopposed), points_fields(event)
    places, coming = rank_fields(event, ranks), event.last_round + 1
    for who in sorted(ids, key=lambda who: (event.by_id[who].seed or inf, who)):
        last = coming if coming in cells[who] else event.last_round
        row = "".join(f"  {cells[who][number]}" for number in range(1, last + 1))
        yield f"{player_head(event.by_id[who], style)}{points[who]} {places[who]:4}{row}"
