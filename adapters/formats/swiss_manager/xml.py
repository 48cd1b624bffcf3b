"""Swiss-Manager's players and results XML: flat lists with all data in attributes."""

import re
from collections.abc import Iterator, Mapping, Sequence

from pairwatch.adapters.common.cells import quoted
from pairwatch.adapters.common.dates import birth_parts
from pairwatch.adapters.common.fixed_width import sex_of
from pairwatch.adapters.common.losses import RESULTS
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
from pairwatch.core.errors import InputError, UnknownFormat
from pairwatch.core.model import Bye, Entrant, Game, GameStatus

FORMAT = "swiss-manager-xml"

_MARK = re.compile(
    r"<(?:Player|Result|Team)\s[^<]{0,2000}?\b(?:PlayerSno|PlayerUniqueId|PlayerWhite\w+|"
    r"TeamUniqueId)\s*=|<TeamComposition\s|<Results\s*/>",
    re.IGNORECASE,
)
_BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)")
_RESULTS = {
    "1-0": (1.0, 0.0, GameStatus.PLAYED),
    "1/2": (0.5, 0.5, GameStatus.PLAYED),
    "0-1": (0.0, 1.0, GameStatus.PLAYED),
    "1-0F": (1.0, 0.0, GameStatus.FORFEIT),
    "0-1F": (0.0, 1.0, GameStatus.FORFEIT),
    "0-0F": (0.0, 0.0, GameStatus.FORFEIT),
    "": (0.0, 0.0, GameStatus.OPEN),
}
_DETAILS = "Club Federation FIDEId Title Gender Birthday"
_DRAWS = ("1/2-1/2", "½-½", "½")


def recognises(source: Source) -> bool:
    start = source.text[:8192].lstrip()
    return start.startswith("<") and bool(_MARK.search(start))


def read(source: Source) -> Reading:
    from pairwatch.adapters.common.xml import parse

    source.check_limits(entrants=source.text.count("<Player "))
    source.check_round_numbers(r' Round="(\d{3,9})"')
    # Swiss-Manager has been seen to leave the & of a club's name unescaped.
    root = parse(source, _BARE_AMPERSAND.sub("&amp;", source.text))

    def rows(tag: str) -> Iterator[Fields]:
        for element in root.iter("*"):
            if element.tag.lower() == tag:
                values = {str(key).lower(): str(value) for key, value in element.items()}
                yield Fields(source, element.sourceline or 1, values)  # type: ignore[arg-type]

    attributes = {str(key): str(key).lower() for element in root for key in element.attrib}.items()
    if root.tag.lower() == "results":
        boards = board_list(source, FORMAT, rows("result"), _board)
        return with_columns(boards, attributes, "Round PlayerWhiteSNo PlayerBlackSNo Res")
    if any(rows("player")):
        players = player_list(source, FORMAT, rows("player"), lambda row: (_player(row), None))
        used = f"PlayerSno Lastname Firstname Rating NatRating {_DETAILS}"
        return with_columns(players, attributes, used)
    raise UnknownFormat(
        "This Swiss-Manager XML file holds neither players nor results.",
        "Export the players, or for a team event a TRF.",
        source.name,
    )


def _player(row: Fields) -> Entrant:
    if "playersno" not in row.values:
        raise row.source.error(
            "The player has no start number (PlayerSno), and PlayerUniqueId is not one.",
            "Export the players from Swiss-Manager once the list is sorted.",
            row.line,
        )
    name = ", ".join(filter(None, map(row.text, ("Lastname", "Firstname"))))
    return row.player("PlayerSno", name, ("Rating", "NatRating"), _DETAILS)


def _board(row: Fields) -> Game | Bye:
    number, white = row.round("Round"), row.whole("PlayerWhiteSNo", "a start number")
    if row.text("PlayerBlackSNo") == "-1":
        return Bye(number, white)
    text = row.values.get("res", "")
    spelling = "".join(text.split()).upper().replace(":", "-")
    result = _RESULTS.get("1/2" if spelling in _DRAWS else spelling)
    if result is None:
        message = f"Res is {quoted(text)}, which is none of {', '.join(filter(None, _RESULTS))}."
        raise row.source.error(message, EXPORT_AGAIN, row.line)
    return Game(number, white, row.whole("PlayerBlackSNo", "a start number"), *result)


def write(report: Report) -> Written:
    """The results, or the players of an event that has none."""
    if report.pairing or report.standings:
        raise InputError(
            "Swiss-Manager's XML holds players or results, and no new round or standings.",
            "Use the format swiss-manager.",
        )
    if not report.event.games:
        event, lost = for_player_file(report.event)
        return _file("Player", list(map(_player_attributes, event.entrants)), lost)
    holds = f"{RESULTS} entrants entrants.id"
    event, lost = as_single_games(report.event, "The results file", holds)
    spellings = {result: text for text, result in _RESULTS.items() if text}
    results = [
        {"Round": game.round, "PlayerWhiteSNo": game.home, "PlayerBlackSNo": game.away, "Res": text}
        for game in event.games
        if (text := spellings.get((game.home_points, game.away_points, game.status)))
    ]
    if len(results) < len(event.games):
        lost.append("Games without a result, or with one such as ½-0, are left out.")
    return _file("Result", results, lost)


def _player_attributes(entrant: Entrant) -> dict[str, object]:
    surname, _, given = (entrant.name or f"Player {entrant.id}").partition(", ")
    year, month, day = birth_parts(entrant.birth)
    return {
        "PlayerUniqueId": entrant.id,
        "PlayerSno": entrant.id,
        "Lastname": surname,
        "Firstname": given,
        "Federation": entrant.federation,
        "Rating": max(round(entrant.rating or 0), 0),
        "Birthday": f"{year:04}{month:02}{day:02}" if year else "",
        "Title": entrant.title,
        "FIDEId": entrant.fide_id,
        "Gender": sex_of(entrant.sex),
        "Club": entrant.club,
    }


def _file(tag: str, rows: Sequence[Mapping[str, object]], lost: list[str]) -> Written:
    from lxml import etree

    from pairwatch.adapters.common.xml import writable

    root = etree.Element(f"{tag}s")
    for row in rows:
        etree.SubElement(root, tag, {key: writable(str(value)) for key, value in row.items()})
    data = etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
    return Written(data, tuple(lost))
