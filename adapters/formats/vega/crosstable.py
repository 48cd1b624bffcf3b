"""Vega's crosstable.txt: every player, with a cell for each round that has a result."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from pairwatch.adapters.common import totals
from pairwatch.adapters.common.cells import parse_number, quoted, tidy
from pairwatch.adapters.common.crosstable import GameCell, join_cells
from pairwatch.adapters.common.fixed_width import code, one_line, plain_name, rating_field
from pairwatch.adapters.common.losses import BYES, NAMES, RESULTS
from pairwatch.adapters.common.single_games import as_single_games
from pairwatch.adapters.contract import Reading, Written
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError, Notice
from pairwatch.core.mistakes import collecting, read_all
from pairwatch.core.model import (
    Bye,
    ByeKind,
    Declaration,
    Entrant,
    Game,
    GameStatus,
    Origin,
    Structure,
    Tournament,
)
from pairwatch.core.wording import points_text

FORMAT = "vega"
HEADER = re.compile(r"\s*(N|ID)\s+NAME\s+R\w+\s+T\w*\s+Fed\s+\w+\s*\|([\s\d]*)", re.IGNORECASE)
USUAL = Declaration(Structure.SWISS, "Vega writes this table for a Swiss", assumed=True)
SAVE_AGAIN = "Let Vega write the file again, by entering any result once more."

_GAME = re.compile(r"([-+=?*]?)([WBFN])(\d{1,5})")
_POINTS = {"+": 1.0, "=": 0.5, "-": 0.0}
_BYES = {
    "+PAB": ByeKind.PAIRING,
    "=HPB": ByeKind.HALF,
    "--": ByeKind.ABSENT,
    "+FPB": ByeKind.FULL,
    "-ZPB": ByeKind.ZERO,
}
_OTHER_BYES = {
    **dict.fromkeys(("+BYE", "=PAB", "-PAB", "PAB"), ByeKind.PAIRING),
    "=BYE": ByeKind.HALF,
    "-BYE": ByeKind.ZERO,
}
_TITLE = re.compile(r"W(GM|IM|FM|CM)|.{1,2}")


class _Row(NamedTuple):
    line: int
    entrant: Entrant
    points: float
    cells: list[str]


def read(source: Source, lines: Sequence[str], header: int) -> Reading:
    rounds = len(lines[header].partition("|")[2].split())
    source.check_limits(rounds=rounds, entrants=sum("|" in line for line in lines[header + 1 :]))
    rows: dict[int, _Row] = {}
    with collecting() as mistakes:
        for number, line in enumerate(lines[header + 1 :], header + 2):
            with mistakes:
                if line.strip()[:1].isdecimal():
                    row = _row(source, number, line, rounds)
                    if (twin := rows.setdefault(row.entrant.id, row)) is not row:
                        message = f"Start number {row.entrant.id} is also used on line {twin.line}."
                        raise source.error(message, SAVE_AGAIN, number)
    if not rows:
        raise source.error("The table has a header but no players.", SAVE_AGAIN)
    by_row = read_all(lambda row: list(_seats(source, rows, row, rounds)), rows.values())
    seats = [seat for own in by_row for seat in own]
    event = Tournament(
        entrants=tuple(rows[who].entrant for who in sorted(rows)),
        games=tuple(sorted((seat for seat in seats if isinstance(seat, Game)), key=_in_order)),
        byes=tuple(seat for seat in seats if isinstance(seat, Bye)),
        chess=True,
        origin=Origin(declared=USUAL),
    )
    event, notices = _scored(source, event, rows)
    places = {who: row.line for who, row in rows.items()}
    headings = tuple(lines[header].replace("|", " ").split())
    return Reading(event, source, FORMAT, lines=places, notices=notices, used_columns=headings)


def _in_order(game: Game) -> tuple[int, int]:
    return game.round, game.home


def _row(source: Source, number: int, line: str, rounds: int) -> _Row:
    """Read from the right, since a name may hold spaces and digits, and the title may be blank."""
    head, _, tail = line.rpartition("|")
    words, cells = head.split(), tail.upper().replace("½", "=").split()
    points = parse_number(words.pop()) if words else None
    codes: list[str] = []
    while words and len(codes) < 2 and not words[-1].isdecimal():
        codes.insert(0, words.pop().upper())
    numbered = len(words) > 2 and all(re.fullmatch(r"\d{1,5}", words[at]) for at in (0, -1))
    if points is None or not numbered or len(cells) != rounds:
        message = f"This is not a number, a name, a rating, points, a bar and {rounds} results."
        raise source.error(message, SAVE_AGAIN, number)
    title = codes.pop(0) if len(codes) > 1 or (codes and _TITLE.fullmatch(codes[0])) else ""
    name = tidy(plain_name(" ".join(words[1:-1])))
    entrant = Entrant(
        int(words[0]),
        name.removesuffix("(W)").strip() or name,
        rating=int(words[-1]) or None,
        federation="".join(codes).strip("-"),
        title=title.strip("-"),
        withdrawn_from=rounds + 1 if name.endswith("(W)") else None,
    )
    return _Row(number, entrant, points, cells)


def _seats(
    source: Source, rows: Mapping[int, _Row], row: _Row, rounds: int
) -> Iterator[Game | Bye]:
    """A player's byes, and their games against higher start numbers."""
    own = row.entrant.id
    for number, cell in enumerate(row.cells, 1):
        if kind := _BYES.get(cell) or _OTHER_BYES.get(cell):
            yield Bye(number, own, kind)
            continue
        ours = _GAME.fullmatch(cell)
        if ours is None or int(ours[3]) not in rows or int(ours[3]) == own:
            message = f"Round {number} reads {quoted(cell)}: no bye, and no game against a player."
            raise source.error(message, SAVE_AGAIN, row.line)
        other = rows[int(ours[3])]
        theirs = _GAME.fullmatch(other.cells[number - 1])
        game = _game(number, ours, theirs) if theirs and int(theirs[3]) == own else None
        if game is None:
            raise source.error(
                f"In round {number} {row.entrant.name} has {cell}, but {other.entrant.name} has "
                f"{other.cells[number - 1]} on line {other.line}.",
                SAVE_AGAIN,
                row.line,
            )
        if own < other.entrant.id:
            # How Vega shows a running game is not known. 0-0 is far likelier that than a result.
            running = number == rounds and game.played and not game.home_points + game.away_points
            yield replace(game, status=GameStatus.OPEN) if running else game


def _game(number: int, ours: re.Match[str], theirs: re.Match[str]) -> Game | None:
    """The game in two cells, or nothing if they disagree. A forfeit has lost its colours."""
    if ours[2] + theirs[2] not in ("WB", "BW", "FF", "NN"):
        return None
    return join_cells(number, _cell(*ours.groups()), _cell(*theirs.groups()), white="W")


def _cell(sign: str, mark: str, opponent: str) -> GameCell:
    colour = mark.strip("FN")
    status = GameStatus.PLAYED if colour else GameStatus.FORFEIT
    if sign not in _POINTS:
        return GameCell(int(opponent), colour, 0.0, GameStatus.OPEN)
    return GameCell(int(opponent), colour, _POINTS[sign], status)


def _scored(
    source: Source, event: Tournament, rows: Mapping[int, _Row]
) -> tuple[Tournament, tuple[Notice, ...]]:
    """The event under the scoring that gives the table's own points."""
    printed = totals.PrintedPoints({who: row.points for who, row in rows.items()}, _leeway)
    if scored := printed.first_fit(totals.rescorings(event)):
        notice = Notice(totals.describe_rescoring(scored.scoring), file=source.name)
        return scored, (notice,) * (scored is not event)
    row = rows[printed.misfits(event)[0]]
    raise InputError(
        f"{row.entrant.name} has {points_text(row.points)} under Pts, but the results add up to "
        f"{points_text(event.points[row.entrant.id])}, so the score cannot be known.",
        "For a special scoring or a penalty, use Vega's TRF in place of this file.",
        source.name,
        row.line,
    )


def _leeway(event: Tournament) -> Iterator[totals.Amount]:
    """The amounts by which Vega's points may differ: the latest round, while a game is open."""
    if any(game.is_open for game in event.games):
        yield from totals.less_last_round(event)
        byes = (bye for bye in event.byes if bye.round == event.last_round)
        yield from ((bye.entrant, "running", -event.bye_points(bye)) for bye in byes)


def write(whole: Tournament) -> Written:
    holds = f"{NAMES} {RESULTS} {BYES} name entrants.rating entrants.title entrants.federation"
    event, lost = as_single_games(whole, "The table", holds)
    rounds = range(1, event.last_round + 1)
    cells = {who: dict.fromkeys(rounds, "--") for who in event.by_id}
    spellings = {kind: cell for cell, kind in _BYES.items()}
    for bye in event.byes:
        cells[bye.entrant][bye.round] = spellings[bye.kind]
    signs = {points: sign for sign, points in _POINTS.items()}
    for game in event.games:
        for who, colour in ((game.home, "W"), (game.away, "B")):
            sign = "" if game.status is GameStatus.OPEN else signs[game.points_of(who)]
            mark = "F" if game.status is GameStatus.FORFEIT else colour
            cells[who][game.round] = f"{sign}{mark}{game.opponent(who)}"
    header = "  N NAME                 Rtg   T  Fed  Pts |" + "".join(f"{n:4}  " for n in rounds)
    lines = [one_line(event.name), "", f" Cross Table at round {len(rounds)}", "", header]
    lines.append("-" * len(header))
    for player in event.entrants:
        name = one_line(player.name) or f"Player {player.id}"
        title, federation = (_code(text) for text in (player.title, player.federation))
        lines.append(
            f"{player.id:3} {name:20} {rating_field(player) or 0:>4} {title:>3} {federation:3} "
            f"{event.points[player.id]:4.1f} | "
            + "".join(f"{c:5} " for c in cells[player.id].values())
        )
    if any(game.status is GameStatus.FORFEIT for game in event.games):
        lost.append("A forfeit has no colours in this table.")
    if any((player.rating or 0) != int(rating_field(player) or 0) for player in event.entrants):
        lost.append("Ratings are whole numbers from 1 to 9999.")
    return Written("".join(f"{line}\r\n" for line in lines).encode(), tuple(lost))


def _code(text: str) -> str:
    return code(text, 3) if text.isalnum() and not text.isdecimal() else ""
