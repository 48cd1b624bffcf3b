"""The JSON that the npm package brackets-manager exports and imports."""

from pairwatch.adapters.common.brackets.detection import has_json_key
from pairwatch.adapters.contract import Reading, Report, Written
from pairwatch.adapters.source import Source


def recognises(source: Source) -> bool:
    return has_json_key(source, "participant", r"\[") and has_json_key(source, "stage", r"\[")


def read(source: Source) -> Reading:
    from pairwatch.adapters.formats.brackets_manager.reader import Export

    assembled = Export(source).assembled
    return Reading(assembled.event, source, "brackets-manager", notices=tuple(assembled.notices))


def write(report: Report) -> Written:
    from pairwatch.adapters.formats.brackets_manager.writer import write_export

    return write_export(report)
