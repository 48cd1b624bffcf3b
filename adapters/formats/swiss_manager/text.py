"""Swiss-Manager's player file (Spielerdaten) and pairing file (Spielerauslosung)."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, zip_longest
from typing import NamedTuple

from pairwatch.adapters.common import grid
from pairwatch.adapters.common.cells import format_number, guard, parse_whole, unguard
from pairwatch.adapters.common.dates import birth_parts
from pairwatch.adapters.common.fixed_width import sex_of
from pairwatch.adapters.common.losses import BYES, RESULTS
from pairwatch.adapters.common.pairs import require_start_numbers
from pairwatch.adapters.common.single_games import as_single_games
from pairwatch.adapters.contract import Reading, Report, Written
from pairwatch.adapters.formats.swiss_manager.readings import (
    EXPORT_AGAIN,
    Fields,
    board_list,
    for_player_file,
    player_list,
    with_columns,
)
from pairwatch.adapters.source import Source
from pairwatch.core.errors import UnknownFormat
from pairwatch.core.model import Bye, ByeKind, Entrant, Game, GameStatus, Tournament
from pairwatch.core.results import Pairing
from pairwatch.core.validate import SINGLE_RESULTS
from pairwatch.core.wording import counted, listed, points_text

FORMAT = "swiss-manager"

_PAIRING_HEADER = "Runde;Brett;IdentW;IdentS;NrW;NrS;ErgW;ErgS;Kontumaz;Erg;Mnr;ErgEloW;ErgEloS"
_PLAYER_HEADER = (
    "Nr;Name;Titel;Identnr;EloNat;EloInt;Geburt;Fed;Sex;Typ;Gr;KlubNr;Klub;FideIdent;Quelle;"
    "Pkt;Wtg1;Rang;Nachname;Vorname;Atitel"
)
_PAIRING_LABELS = {"runde", "nrw", "nrs", "ergw", "ergs"}
_PLAYER_LABELS = {"identnr", "elonat", "eloint", "fideident", "klubnr", "atitel"}
_DETAILS = "Klub Fed FideIdent Titel Sex Geburt"
_PLAYER_USED = f"Nr Name Nachname Vorname EloInt EloNat Pkt {_DETAILS}"
_PAIRING_USED = "Runde Brett NrW NrS ErgW ErgS Kontumaz Erg Mnr"
_PAIRING_ROW = re.compile(r"(\d*;){5}-?\d+;([\d,.]+;){2}\w?;[\d,.]+:[\d,.]+")
_HEAD = 8192  # characters in which the header is looked for
_BYE, _NOT_PAIRED = -1, -2  # in place of Black's start number
_UNPAIRED = {0.0: ByeKind.ABSENT, 0.5: ByeKind.HALF, 1.0: ByeKind.FULL}


class _Header(NamedTuple):
    line: grid.Line
    separator: str
    labels: list[str]  # the German ones, in lower case


def recognises(source: Source) -> bool:
    return _header(source) is not None


def read(source: Source) -> Reading:
    header = _header(source)
    if header is None:
        raise UnknownFormat("This is no Swiss-Manager text file.", EXPORT_AGAIN, source.name)
    rows = _rows(source, header)
    headings = zip(header.line.cells, header.labels, strict=False)
    if _PAIRING_LABELS.issubset(header.labels):
        last = grid.last_line(source, header.separator).cell(header.labels.index("runde"))
        source.check_limits(rounds=parse_whole(last) or 0)
        return with_columns(board_list(source, FORMAT, rows, _board), headings, _PAIRING_USED)
    return with_columns(player_list(source, FORMAT, rows, _player), headings, _PLAYER_USED)


def _header(source: Source) -> _Header | None:
    for separator in filter(source.text[:_HEAD].__contains__, grid.SEPARATORS):
        lines = grid.head(source, separator, _HEAD, 20)
        for line, below in zip_longest(lines, lines[1:]):
            if labels := _labels(line.cells, below.cells if below else ()):
                return _Header(line, separator, labels)
    return None


def _labels(cells: Sequence[str], below: Sequence[str]) -> list[str]:
    """A header's labels. One in another language is known by the order of its columns."""
    if len(cells) < 3 or (len(cells) < 10 and "nr" not in "".join(cells).lower().replace(".", "")):
        return []  # most other tables end here, which matters in a folder of thousands
    labels = [re.sub(r"[\W_]", "", cell.lower()) for cell in cells]
    known = set(labels)
    if known >= _PAIRING_LABELS or ("nr" in known and len(known & _PLAYER_LABELS) > 1):
        return labels
    pairing, player = _PAIRING_HEADER.lower().split(";"), _PLAYER_HEADER.lower().split(";")[:16]
    is_words = all(label[:1].isalpha() for label in labels)
    if is_words and len(labels) == len(pairing) and _PAIRING_ROW.match(";".join(below)):
        return pairing
    alike = sum(ours == theirs for ours, theirs in zip(player, labels, strict=False))
    return player if is_words and len(labels) > 18 and alike > 2 else []


def _rows(source: Source, header: _Header) -> Iterator[Fields]:
    top, labels = header.line, header.labels
    # Editors drop the empty fields at the end, but a row without its result or points is cut.
    needed = max(
        at for at, label in enumerate(labels) if label in ("nr", "pkt", "ergs", "kontumaz")
    )
    for line in grid.split(source, header.separator):
        if line.number <= top.number or line.cells == top.cells:
            continue
        fault = ""
        if line.width <= needed or len(line.cells) > top.width:
            fault = f"The row has {counted(line.width, 'field')}, but the header has {top.width}."
        values = dict(zip(labels, map(unguard, line.cells), strict=False))
        yield Fields(source, line.number, values, fault)


def _player(row: Fields) -> tuple[Entrant, float | None]:
    name = row.text("Name") or ", ".join(filter(None, map(row.text, ("Nachname", "Vorname"))))
    entrant = row.player("Nr", name, ("EloInt", "EloNat"), _DETAILS)
    return entrant, row.points("Pkt") if row.values.get("pkt") else None


def _board(row: Fields) -> Game | Bye:
    if row.whole("Mnr", "a match number", least=0):
        raise row.source.error(
            "The row has a match number, so this is a team event, and the file names no teams.",
            "Export it with Extras > FIDE-Daten-Export TRF16 instead.",
            row.line,
        )
    number, white = row.round("Runde"), row.whole("NrW", "a start number")
    black = row.whole("NrS", "a start number", least=_NOT_PAIRED)
    points = row.points("ErgW"), row.points("ErgS")
    if black == _BYE:
        # It reads 0:0 until the round is complete, and the program applies its own value.
        return Bye(number, white, points=0.5 if points[0] == 0.5 else None)
    if black == _NOT_PAIRED and points[0] in _UNPAIRED:
        return Bye(number, white, _UNPAIRED[points[0]])
    if black <= 0 or points not in SINGLE_RESULTS:
        message = f"{white} - {black} with {points[0]:g}:{points[1]:g} is not a game's result."
        raise row.source.error(message, EXPORT_AGAIN, row.line)
    forfeit = "K" in row.text("Kontumaz").upper() or row.text("Erg").upper().endswith("K")
    status = (
        GameStatus.FORFEIT if forfeit else GameStatus.PLAYED if any(points) else GameStatus.OPEN
    )
    board = row.whole("Brett", "a board number", least=0) or None
    return Game(number, white, black, *points, status, board=board)


def write(report: Report) -> Written:
    """The new round; else the players, with standings or before any game; else every round."""
    if report.pairing:
        return _new_round(report, report.pairing)
    if report.standings or not report.event.games:
        event, lost = for_player_file(report.event)
        ranks = {row.id: row.rank for row in report.standings.rows} if report.standings else {}
        places = [ranks.get(entrant.id) for entrant in report.event.entrants]
        rows = [_player_row(event, *pair) for pair in zip(event.entrants, places, strict=True)]
        return _file(_PLAYER_HEADER, rows, lost)
    holds = f"{RESULTS} {BYES} entrants entrants.id"
    event, lost = as_single_games(report.event, "The pairing file", holds)
    if any(bye.kind is not ByeKind.PAIRING for bye in event.byes):
        lost.append("Requested byes and absences are left out, and so are their points.")
    return _file(_PAIRING_HEADER, list(_board_rows(event)), lost)


def _new_round(report: Report, pairing: Pairing) -> Written:
    require_start_numbers(report)
    event, lost = report.event, []
    if event.matches:
        lost.append("Swiss-Manager's file for teams is not known, so teams are written as players.")
    if not any(reading.numbered and reading.lists_entrants for reading in report.readings):
        lost.append("The file has start numbers only. Check that Swiss-Manager has the same ones.")
    if len(pairing.byes) > 1:
        lost.append("The round has several byes, and importing more than one is untried.")
    if pairing.sitting_out:
        names = listed(event.by_id[bye.entrant].name for bye in pairing.sitting_out)
        lost.append(f"The file cannot say who sits out. Set that in Swiss-Manager for {names}.")
    round_alone = pairing.added_to(replace(event, games=(), byes=()))
    return _file(_PAIRING_HEADER, list(_board_rows(round_alone)), lost)


def _board_rows(event: Tournament) -> Iterator[list[str]]:
    games = sorted(event.games, key=lambda game: game.board or 0)
    running = {game.round for game in games if game.status is GameStatus.OPEN}
    # The bye is a row like any other: without it Swiss-Manager leaves the bye unscored.
    for bye in event.allocated_byes:
        points = float(bye.round not in running)
        games.append(Game(bye.round, bye.entrant, _BYE, points, points))
    games.sort(key=lambda game: game.round)
    for number, boards in groupby(games, key=lambda game: game.round):
        for board, game in enumerate(boards, 1):
            white, black = (
                format_number(points, ",") for points in (game.home_points, game.away_points)
            )
            mark = "K" * (game.status is GameStatus.FORFEIT)
            fields = (number, board, 0, 0, game.home, game.away, white, black, mark)
            yield [*map(str, fields), f"{white}:{black}{mark}", "0", "", ""]


def _player_row(event: Tournament, entrant: Entrant, rank: int | None) -> list[str]:
    surname, _, given = entrant.name.partition(",")
    year, month, day = birth_parts(entrant.birth)
    cells: Mapping[str, object] = {
        "Nr": entrant.id,
        "Name": entrant.name or f"Player {entrant.id}",
        "Titel": entrant.title,
        "EloInt": max(round(entrant.rating or 0), 0),
        "Geburt": f"{day:02}.{month:02}.{year}" if day else year or "",
        "Fed": entrant.federation,
        "Sex": "W" * (sex_of(entrant.sex) == "w"),
        "Klub": entrant.club,
        "FideIdent": entrant.fide_id or 0,
        "Pkt": points_text(event.points[entrant.id]),
        "Rang": rank or "",
        "Nachname": surname,
        "Vorname": given,
    }
    return [guard(str(cells.get(label, ""))) for label in _PLAYER_HEADER.split(";")]


def _file(header: str, rows: list[list[str]], lost: list[str]) -> Written:
    return Written(grid.join([header.split(";"), *rows], grid.Dialect(";")), tuple(lost))
