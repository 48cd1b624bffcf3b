"""The JSON of Challonge's API, versions 1 and 2.1."""

from pairwatch.adapters.common.brackets.detection import has_json_key
from pairwatch.adapters.contract import Reading, Report, Written
from pairwatch.adapters.source import Source


def recognises(source: Source) -> bool:
    if has_json_key(source, "data", r"[{\[]") and has_json_key(source, "attributes", r"\{"):
        kinds = '(?i:"(?:tournaments?|participants?|match|matches)")'
        marks = "tournament_?[tT]ype|seed|score_in_sets|scoreInSets|identifier|winner_id"
        return has_json_key(source, "type", kinds) and has_json_key(source, marks)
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
