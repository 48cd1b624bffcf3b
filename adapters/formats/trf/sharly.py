"""A TRF within the rules of Sharly Chess's importer."""

import re
from dataclasses import replace

from pairwatch.adapters.common.dates import birth_parts
from pairwatch.adapters.contract import Report, Written
from pairwatch.adapters.formats import trf
from pairwatch.adapters.formats.trf.line_ups import line_up_lines, with_rosters_seated
from pairwatch.adapters.formats.trf.matches import ranks_by_game_points
from pairwatch.adapters.formats.trf.records import Records
from pairwatch.adapters.source import Source
from pairwatch.core.model import Declaration, Entrant, Structure, Tournament

_STYLE = trf.Style(letter_titles=True, custom_type=False, line_ups=True)
_DUTCH = re.compile(r"FIDE_DUTCH(_2025|_2026)?(_BAKU)?")
_AS_NEW = (
    "Sharly Chess takes this into a started event only as a new tournament. That has no clubs, "
    "payments, prize groups or acceleration of record 250, and its players are entered a second "
    "time."
)


def write(report: Report) -> Written:
    """Sharly Chess's own export with the changes made, or else a new file."""
    exports = [reading for reading in report.readings if reading.format == "trf"]
    lost = [_AS_NEW] if report.event.last_round else []
    if report.pairing and report.event.players:
        stated = Records(exports[-1].source).value("352").upper() if exports else ""
        boards = report.event.rules.boards or max(len(t.members) for t in report.event.entrants)
        colours = re.sub("[^WB]", "", stated) or ("WB" * boards)[:boards]
        event = with_rosters_seated(report.event, report.pairing, colours)
        report = replace(report, event=event)
        lost.append("The new round has each team's first players. Correct the line-ups there.")
    if exports and all(
        export.host == "sharly" and _is_plain_utf8(export.source.data) for export in exports
    ):
        written = trf.write(report, _STYLE)
    else:
        written = _anew(report)
    if report.event.matches and not Records(Source("", written.data)).has("001"):
        lost.append("Sharly Chess makes its matches from the boards, so these will not arrive.")
    elif report.event.matches:
        written = replace(written, data=_with_line_ups(written.data, report))
    return Written(written.data, (*written.losses, *lost))


def _anew(report: Report) -> Written:
    event = _acceptable(report.event)
    written = trf.write_anew(replace(report, event=event), _STYLE)
    lost = list(written.losses)
    if (code := event.origin.fide_system) != report.event.origin.fide_system:
        lost.append(
            f"Record 192 says {code}, since Sharly Chess needs a type that it knows."
            if code
            else "Record 192 is left out, since Sharly Chess refuses a type it does not know."
        )
    if (event.entrants, event.players) != (report.event.entrants, report.event.players):
        lost.append("Federations, ids and parts of birth dates that it would refuse are left out.")
    if b"\n299 " in written.data:
        lost.append("Versions of Sharly Chess differ on record 299. Check bonuses and penalties.")
    return Written(written.data, tuple(lost))


def _with_line_ups(data: bytes, report: Report) -> bytes:
    event = report.pairing.added_to(report.event) if report.pairing else report.event
    listed = {int(line.text[4:7]) for line in Records(Source("", data)).all("300")}
    end = b"\r\n" if b"\r\n" in data else b"\n"
    lines = b"".join(line.encode() + end for line in line_up_lines(event, listed))
    return data.rstrip(b"\r\n\x1a") + end + lines if lines else data


def _is_plain_utf8(data: bytes) -> bool:
    return "\ufffd" not in (text := data.decode(errors="replace")) and text[:1] != "\ufeff"


def _known_code(event: Tournament) -> str:
    """Record 192 as the importer takes it. A team file without one makes it fail."""
    code, declared, by_games = (
        event.origin.fide_system,
        event.origin.declared,
        event.rules.game_points_first,
    )
    if not event.matches:
        return code.replace("_2025_BAKU", "_BAKU") if _DUTCH.fullmatch(code) else ""
    if code.startswith("FIDE_TEAM_") and ranks_by_game_points(code) == by_games:
        return code
    if declared and declared.structure is Structure.ROUND_ROBIN and not by_games:
        return f"FIDE_TEAM_{'DOUBLE' * (event.rules.cycles == 2)}ROUNDROBIN"
    return "FIDE_TEAM_TYPEA_GP_MP" if by_games else "FIDE_TEAM_TYPEA_MP_GP"


def _acceptable(event: Tournament) -> Tournament:
    if (code := _known_code(event)) != event.origin.fide_system:
        declared = event.origin.declared or Declaration(Structure.SWISS, "Sharly Chess needs it")
        event = event.with_origin(declared=replace(declared, fide_system=code))
    entrants = tuple(map(_acceptable_player, event.entrants))
    return replace(event, entrants=entrants, players=event.players and _acceptable(event.players))


def _acceptable_player(entrant: Entrant) -> Entrant:
    year, month, day = birth_parts(entrant.birth)
    return replace(
        entrant,
        federation=entrant.federation if re.fullmatch("[A-Z]{3}", entrant.federation) else "",
        fide_id=entrant.fide_id if entrant.fide_id.isdecimal() else "",
        birth=str(year) if month and not day else entrant.birth,
    )
