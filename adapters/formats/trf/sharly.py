"""A TRF within the rules of Sharly Chess's importer."""

import re
from dataclasses import replace

from pairwatch.adapters.common.dates import birth_parts
from pairwatch.adapters.contract import Report, Written
from pairwatch.adapters.formats import trf
from pairwatch.core.model import Entrant, Tournament

_STYLE = trf.Style(letter_titles=True, custom_type=False)
_KNOWN_TYPE = re.compile(r"(FIDE_DUTCH(_2025|_2026)?(_BAKU)?|FIDE_TEAM(_TYPE[AB])?(_[MG]P){1,2})?")


def write(report: Report) -> Written:
    """Sharly Chess's own export with the changes made, or else a new file."""
    exports = [reading for reading in report.readings if reading.format == "trf"]
    if exports and all(
        export.host == "sharly" and _is_plain_utf8(export.source.data) for export in exports
    ):
        return trf.write(report, _STYLE)
    event = _acceptable(report.event)
    written = trf.write_anew(replace(report, event=event), _STYLE)
    lost = list(written.losses)
    if event.origin.declared != report.event.origin.declared:
        lost.append("Record 192 is left out, since Sharly Chess refuses a type it does not know.")
    if (event.entrants, event.players) != (report.event.entrants, report.event.players):
        lost.append("Federations, ids and parts of birth dates that it would refuse are left out.")
    if b"\n299 " in written.data:
        lost.append("Versions of Sharly Chess differ on record 299. Check bonuses and penalties.")
    return Written(written.data, tuple(lost))


def _is_plain_utf8(data: bytes) -> bool:
    return "\ufffd" not in (text := data.decode(errors="replace")) and text[:1] != "\ufeff"


def _acceptable(event: Tournament) -> Tournament:
    declared = event.origin.declared
    if declared and not _KNOWN_TYPE.fullmatch(declared.fide_system):
        declared = replace(declared, fide_system="")
    entrants = tuple(map(_acceptable_player, event.entrants))
    players = event.players and _acceptable(event.players)
    origin = replace(event.origin, declared=declared)
    return replace(event, entrants=entrants, players=players, origin=origin)


def _acceptable_player(entrant: Entrant) -> Entrant:
    year, month, day = birth_parts(entrant.birth)
    return replace(
        entrant,
        federation=entrant.federation if re.fullmatch("[A-Z]{3}", entrant.federation) else "",
        fide_id=entrant.fide_id if entrant.fide_id.isdecimal() else "",
        birth=str(year) if month and not day else entrant.birth,
    )
