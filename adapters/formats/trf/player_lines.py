"""Write record 001."""

from collections.abc import Mapping

from pairwatch.adapters.common.dates import birth_parts
from pairwatch.adapters.common.fixed_width import code, rating_field, sex_of
from pairwatch.adapters.formats.trf.players import BLANK, Cell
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


def ranks_by_score(event: Tournament) -> dict[int, int]:
    order = sorted(event.by_id, key=lambda who: (-event.scores[who], who))
    return {who: rank for rank, who in enumerate(order, 1)}


def _birth(text: str) -> str:
    year, month, day = birth_parts(text)
    return f"{year:04}/{month:02}/{day:02}" if year else ""


def player_head(entrant: Entrant, style: Style) -> str:
    """Columns 1 to 80: everything before the points."""
    sex = sex_of(entrant.sex) or " "
    title = style.title(entrant.title)
    return (
        f"001 {entrant.id:4} {sex}{title:>3} {style.padded(entrant.name, 33)} "
        f"{rating_field(entrant):>4} {code(entrant.federation, 3):3} "
        f"{code(entrant.fide_id, 11):>11} {_birth(entrant.birth):10} "
    )


def player_line(head: str, points: str, rank: int, cells: Mapping[int, Cell], through: int) -> str:
    last = max((number for number in cells if number <= through), default=0)
    row = (cells.get(number, BLANK) for number in range(1, last + 1))
    return f"{head}{points} {rank:4}" + "".join(f"  {cell}" for cell in row)
