"""Our own bracket XML: a knockout that is paired afresh each round, in a file to edit by hand."""

import re

from pairwatch.adapters.common.brackets.detection import xml_root
from pairwatch.adapters.contract import Reading, Report, Written
from pairwatch.adapters.source import Source


def recognises(source: Source) -> bool:
    return xml_root(source) == "bracket" and bool(re.search("<entrant", source.text, re.I))


def read(source: Source) -> Reading:
    from pairwatch.adapters.formats.bracket_xml.reader import read_bracket

    return read_bracket(source)


def write(report: Report) -> Written:
    from pairwatch.adapters.formats.bracket_xml.writer import write_bracket

    return write_bracket(report)
