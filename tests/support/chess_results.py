"""Pages of chess-results: the public samples, and small invented ones."""

from dataclasses import dataclass
from datetime import date
from io import BytesIO
from random import Random

from xlsxwriter import Workbook

from pairwatch.adapters import registry
from pairwatch.adapters.common.cells import parse_number
from pairwatch.adapters.formats.chess_results.people import listed_entrants
from pairwatch.adapters.source import Source
from pairwatch.core.model import (
    MATCH_SCORING,
    Bye,
    ByeKind,
    Entrant,
    Game,
    GameStatus,
    Origin,
    Scoring,
    Tournament,
)
from support.shared import corpus_files

SAMPLES = corpus_files("chess-results-*/*")
NAMES = [
    "Berg, Anna", "Çelik, Can", "Дубов, Ян", "李, 明", "=1+1", "+Plus", "-Minus", "@At",
    "<script>alert(1)</script>", "O'Neil; \"Ace\"", "<r>x</r>", "A & B", "007",
]  # fmt: skip
CROSSTABLE = """Harbour Open
Last update 02.05.2031 14:00:00
Starting rank crosstable
No.||Name|Rtg|FED|1.Rd|2.Rd|Pts.|Rk.
1|IM|Berg Anna|2400|NOR|3w1|2b½|1,5|1
2||Ode Carl|2200|SWE|4b+|1w½|1,5|2
3||Lind Dora|2000|DEN|1b0|5w1|1|3
4||Falk Emil|1800|FIN|2w-|-½|0,5|5
5||Gran Fay|0|ISL|-1|3b0|1|4
"""


def sample(stem):
    [path] = (path for path in SAMPLES if path.stem == stem)
    return Source(path.name, path.read_bytes())


@dataclass
class Printed:
    names: list  # of TB1, TB2, ... as the annotation has them; empty strings where it has none
    values: dict  # each row's TB1, TB2, ... by the entrant's id in the reading


def printed_tiebreaks(source):
    """The tie-break columns of a crosstable or a ranking, as the site printed them."""
    page = registry.detect(source).adapter.page_of(source)
    columns = page.header.numbered("tiebreak")
    rows = listed_entrants(page, by_position=not registry.read(source).numbered)
    return Printed(
        [page.annotation.get(number, "") for number, _ in columns],
        {
            entrant: [parse_number(line.cell(at)) for _, at in columns]
            for entrant, (_, line) in rows.items()
        },
    )


def pasted(text, name="page.txt"):
    """Read a page typed with | for the tabs that a browser puts between cells."""
    return registry.read(Source(name, text.replace("|", "\t").encode()))


def workbook_of(name="book.xlsx", **sheets):
    """A workbook with these rows, whose values keep their Python types."""
    out = BytesIO()
    with Workbook(out, {"in_memory": True, "default_date_format": "d-mmm"}) as book:
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            for down, row in enumerate(rows):
                sheet.write_row(down, 0, row)
    return Source(name, out.getvalue())


def random_event(seed, teams=False):
    """A Swiss with forfeits, byes, awkward names and perhaps an unfinished last round."""
    dice = Random(seed)
    names = dice.sample(NAMES, dice.randint(4, len(NAMES)))
    entrants = tuple(
        Entrant(
            number,
            name,
            dice.choice([None, float(dice.randint(1400, 2600))]),
            federation=dice.choice(["", "NOR"]),
            title="" if teams else dice.choice(["", "GM"]),
        )
        for number, name in enumerate(names, 1)
    )
    rounds, most = dice.randint(1, 5), 4 if teams else 1
    games, byes = [], []
    for number in range(1, rounds + 1):
        ids = dice.sample(range(1, len(names) + 1), len(names))
        if dice.random() < 0.5:
            kinds = [ByeKind.ZERO] if teams else [ByeKind.ZERO, ByeKind.HALF]
            byes.append(Bye(number, ids.pop(), dice.choice(kinds)))
        if len(ids) % 2:
            byes.append(Bye(number, ids.pop(), game_points=2.0 if teams else None))
        played = [(half / 2, most - half / 2) for half in range(2 * most + 1)] * 3
        results = played + [(*each, GameStatus.FORFEIT) for each in ((most, 0), (0, most), (0, 0))]
        results += [(0, 0, GameStatus.OPEN)] * (number == rounds)
        pairs = zip(ids[::2], ids[1::2], strict=True)
        games += (Game(number, *pair, *dice.choice(results)) for pair in pairs)
    return Tournament(
        dice.choice(["Spring Open", '=Cup <b>"A"</b>, 2031; day: 1']),
        entrants,
        tuple(games),
        tuple(byes),
        scoring=dice.choice([MATCH_SCORING if teams else Scoring(), Scoring(3.0, 1.0)]),
        matches=teams,
        chess=True,
        planned_rounds=7,
        origin=Origin(start_date=date(2031, 5, 2)),
    )
