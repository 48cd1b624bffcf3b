"""Formats that are known but not read, each with what to do instead."""

import re
from typing import NamedTuple

from pairwatch.adapters.source import Source
from pairwatch.core.errors import UnknownFormat

_HEAD = 65_536  # bytes in which a sign is looked for
_TABLE = 'a table with the header "round,home,away,result"'
_TYPE_IN = f"Put its results in {_TABLE}."
_AS_XLSX = "Open it and save it as .xlsx or .csv."


class Unread(NamedTuple):
    what: str
    remedy: str
    suffixes: str = ""  # a pattern, for endings that only this program uses
    sign: bytes = b""  # a pattern that the start of such a file matches


UNREAD = (
    Unread(
        "Swiss-Manager's own tournament file",
        "In Swiss-Manager, export the players and the pairings with Extras > Daten Import/Export, "
        "or a TRF with Extras > FIDE-Daten-Export TRF16.",
        "tu[nmrt]x?",
    ),
    Unread(
        "Vega's own tournament file",
        "Use the crosstable.txt and SortedPairs.txt that Vega keeps beside it, or export a TRF.",
        "vegz?|vegx",
    ),
    Unread("Sharly Chess's own event file", "Export the tournament as a TRF.", "sce"),
    Unread("a Papi file", "Import it into Sharly Chess, and export a TRF from there.", "papi"),
    Unread("SWAR's own tournament file", "Export a TRF.", "swar"),
    Unread(
        "Swiss Perfect's own tournament file",
        "Export the cross table as text, with a cell for each round.",
        "trn|sco",
    ),
    Unread(
        "SwissSys's own tournament file",
        "Export a TRF, or save the wall chart as text.",
        r"s\d\d?[acprt]|sjson",
    ),
    Unread("a Tio bracket", _TYPE_IN, "tio", rb"<AppData\b.*<EventList\b"),
    Unread("a Pokémon TOM file", _TYPE_IN, sign=rb"<tournament\b[^<>]*\bstage=.*<pods\b"),
    Unread("a Pokémon TOM or Vega .tdf file", f"Export a TRF, or use {_TABLE}.", "tdf"),
    Unread(
        "an OpenGotha tournament",
        _TYPE_IN,
        sign=rb"<Tournament\b[^<>]*\b(?:dataVersion|gothaVersion)=|<Game\b[^<>]*\bblackPlayer=",
    ),
    Unread(
        "a response from start.gg",
        _TYPE_IN,
        sign=rb'\A\W*"(?:data|entities|event|tournament|sets|phaseGroup|nodes)".*'
        rb'"(?:(?:sets|entrants|standings|seeds)"\s*:\s*\{.{0,400}"nodes|entrant1Id|fullRoundText'
        rb'|displayScore|phaseGroups?)"',
    ),
    Unread("a ChessBase database", "Export the event's games as PGN.", "cbh|cbv|2cbh"),
    Unread(
        "an old Excel workbook", _AS_XLSX, "xls", rb"\A\xd0\xcf\x11\xe0.*W\0o\0r\0k\0b\0o\0o\0k"
    ),
    Unread(
        "an OpenDocument spreadsheet", _AS_XLSX, "f?ods", rb"\APK.{28,60}opendocument\.spreadsheet"
    ),
    Unread("a Numbers spreadsheet", "Export it as .xlsx or .csv.", "numbers"),
    Unread(
        "a PDF",
        "Use the file that it was printed from, or export a TRF or a table from that program.",
        "pdf",
        rb"\A%PDF-",
    ),
)


def by_name(name: str) -> UnknownFormat | None:
    """Why a file is not read, if the ending of its name tells. The file need not be opened."""
    _, dot, suffix = name.lower().rpartition(".")
    found = (entry for entry in UNREAD if dot and suffix and re.fullmatch(entry.suffixes, suffix))
    return next((_refusal(entry, name) for entry in found), None)


def by_content(source: Source) -> UnknownFormat | None:
    head = source.data[:_HEAD]
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        head = head[2:].replace(b"\0", b"")
    found = (entry for entry in UNREAD if entry.sign and re.search(entry.sign, head, re.S))
    return next((_refusal(entry, source.name) for entry in found), None)


def _refusal(entry: Unread, name: str) -> UnknownFormat:
    return UnknownFormat(
        f"This is {entry.what}, which pairwatch does not read.", entry.remedy, name
    )
