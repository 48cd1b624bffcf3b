"""Pages of chess-results: the public samples, and small invented ones."""

from dataclasses import dataclass

from pairwatch.adapters import formats
from pairwatch.adapters.chess_results.page import cell
from pairwatch.adapters.chess_results.people import listed_entrants
from pairwatch.adapters.source import Source
from pairwatch.adapters.tables.cells import parse_number
from support.shared import CORPUS

SAMPLES = sorted(CORPUS.glob("chess-results-*/*"))


def sample(stem):
    [path] = (path for path in SAMPLES if path.stem == stem)
    return Source(path.name, path.read_bytes())


@dataclass
class Printed:
    names: list  # of TB1, TB2, ... as the annotation has them; empty strings where it has none
    values: dict  # each row's TB1, TB2, ... by the entrant's id in the reading


def printed_tiebreaks(source):
    """The tie-break columns of a crosstable or a ranking, as the site printed them."""
    page = formats.detect(source).adapter.page_of(source)
    columns = page.header.numbered("tiebreak")
    rows = listed_entrants(page, by_position=not formats.read(source).numbered)
    return Printed(
        [page.annotation.get(number, "") for number, _ in columns],
        {
            entrant: [parse_number(cell(line, at)) for _, at in columns]
            for entrant, (_, line) in rows.items()
        },
    )


def pasted(text, name="page.txt"):
    """Read a page typed with | for the tabs that a browser puts between cells."""
    return formats.read(Source(name, text.replace("|", "\t").encode()))
