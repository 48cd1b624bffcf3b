"""The JSON of Challonge's API, version 1."""

from pairwatch.adapters.common.brackets.detection import has_json_key
from pairwatch.adapters.contract import Reading, Report, Written
from pairwatch.adapters.source import Source


def recognises(source: Source) -> bool:
    if has_json_key(source, "tournament_type"):
        return has_json_key(source, "tournament|participants", r"[{\[]")
    if has_json_key(source, "match", r"\{"):
        return has_json_key(source, "player1_id")
    return has_json_key(source, "participant", r"\{") and has_json_key(source, "seed")


def read(source: Source) -> Reading:
    from pairwatch.adapters.formats.challonge.reader import read_response

    return read_response(source, "challonge-json")


def write(report: Report) -> Written:
    from pairwatch.adapters.formats.challonge.writer import write_response

    return write_response(report, "challonge-json")
