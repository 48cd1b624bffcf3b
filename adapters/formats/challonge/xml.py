"""The XML of Challonge's API, version 1."""

import re

from pairwatch.adapters.common.brackets.detection import xml_root
from pairwatch.adapters.contract import Reading, Report, Written
from pairwatch.adapters.source import Source


def recognises(source: Source) -> bool:
    if xml_root(source) not in ("tournament", "participants", "matches"):
        return False
    if re.search(r"<(?:tournament[-_]type|player1[-_]id)[\s>/]", source.text):
        return True
    return all(f"<{tag}" in source.text for tag in ("participant>", "seed", "tournament-id"))


def read(source: Source) -> Reading:
    from pairwatch.adapters.formats.challonge.reader import read_response

    return read_response(source, "challonge-xml")


def write(report: Report) -> Written:
    from pairwatch.adapters.formats.challonge.writer import write_response

    return write_response(report, "challonge-xml")
