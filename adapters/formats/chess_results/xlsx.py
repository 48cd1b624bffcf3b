"""The site's "Export to Excel"."""

from pairwatch.adapters.common import workbook
from pairwatch.adapters.contract import Reading, Report, Written
from pairwatch.adapters.formats.chess_results.header import is_view
from pairwatch.adapters.formats.chess_results.page import Page, within_limits
from pairwatch.adapters.source import Source
from pairwatch.core.errors import PairwatchError

FORMAT = "chess-results-xlsx"


def recognises(source: Source) -> bool:
    try:
        return workbook.is_workbook(source) and any(
            map(is_view, workbook.read_sheets(source).values())
        )
    except PairwatchError:
        return False  # the reader of plain workbooks reports it


def page_of(source: Source) -> Page:
    sheets = {name: lines for name, lines in workbook.read_sheets(source).items() if is_view(lines)}
    if len(sheets) > 1:
        message = f"The workbook has several chess-results views: {', '.join(sheets)}."
        raise source.error(message, "Save each sheet as a file of its own.")
    return Page(source, FORMAT, within_limits(source, next(iter(sheets.values()), [])))


def read(source: Source) -> Reading:
    from pairwatch.adapters.formats.chess_results.reader import read_page

    return read_page(page_of(source))


def write(report: Report) -> Written:
    from pairwatch.adapters.formats.chess_results.layout import lay_out

    document = lay_out(report)
    sheet = workbook.Sheet("Sheet1", document.lines, bold=(1, len(document.above)))
    return Written(workbook.write_sheets([sheet]), document.losses)
