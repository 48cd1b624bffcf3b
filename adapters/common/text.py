"""Pairings and standings as aligned text, for the terminal and for printing."""

from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len

from pairwatch.adapters.common.losses import NAMES, not_held
from pairwatch.adapters.common.printable import printable
from pairwatch.adapters.common.schedule import schedule_rows
from pairwatch.adapters.contract import Report, Written
from pairwatch.core.model import ByeKind, Tournament, is_chess
from pairwatch.core.ratings import rating_text
from pairwatch.core.results import WEIGHTED, Pairing, Standings
from pairwatch.core.wording import BYE_NAMES, counted, points_text


def text_file(lines: Iterable[str]) -> bytes:
    return "".join(f"{printable(line)}\n" for line in lines).encode()


def aligned(rows: Iterable[Sequence[str]], sides: str) -> list[str]:
    """Lay rows out in columns. `sides` has "<" or ">" for each column."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]

    def padded(cell: str, width: int, side: str) -> str:
        gap = " " * (width - cell_len(cell))
        return cell + gap if side == "<" else gap + cell

    return ["  ".join(map(padded, row, widths, sides)).rstrip() for row in cells]


def write_text(report: Report) -> Written:
    event = report.event
    losses: tuple[str, ...] = ()
    if report.pairing:
        lines = _pairing(event, report.pairing)
    elif report.standings:
        lines = _standings(event, report.standings)
    else:
        lines = _entrants(event)
        losses = not_held("Text", event, f"{NAMES} name entrants.rating")
    title = [event.name] if event.name else []
    return Written(text_file(title + lines), losses)


def _pairing(event: Tournament, pairing: Pairing) -> list[str]:
    def side(entrant: int) -> list[str]:
        return [str(entrant), event.by_id[entrant].name, points_text(event.scores[entrant])]

    home, away = ("White", "Black") if event.chess else ("Home", "Away")
    rows = [["Board", "No.", home, "Pts", "No.", away, "Pts"]]
    rows += [
        [str(number), *side(board.home), *side(board.away)]
        for number, board in enumerate(pairing.boards, 1)
    ]
    unpaired = [(entrant, ByeKind.PAIRING) for entrant in pairing.byes]
    unpaired += [(bye.entrant, bye.kind) for bye in pairing.sitting_out]
    rows += [["", *side(entrant), "", BYE_NAMES[kind], ""] for entrant, kind in unpaired]
    sides = ">><>><>"
    if pairing.utility is not None:  # a knockout, where points mean nothing
        rows, sides = [[*row[:3], *row[4:6]] for row in rows], ">><><"
    notes = list(pairing.notes)
    if pairing.utility is not None:
        chance = "over 99.9%" if pairing.utility > 0.999 else f"{pairing.utility:.1%}"
        notes.append(f"The chance that the best entrant advances is {chance}.")
    return [pairing.headline, "", *aligned(rows, sides), *([""] if notes else []), *notes]


def schedule_lines(event: Tournament, rounds: Sequence[Pairing]) -> list[str]:
    home, away = ("White", "Black") if event.chess else ("Home", "Away")
    rows = [["Round", "Group", home, away, "Result"]]
    rows += [
        [str(number), row.group, row.home.name, row.away.name if row.away else "bye", row.result]
        for number, own in schedule_rows(event, rounds).items()
        for row in own
    ]
    if not any(row[1] for row in rows[1:]):
        rows = [[row[0], *row[2:]] for row in rows]
    notes = rounds[0].notes
    table = aligned(rows, ">".ljust(len(rows[0]), "<"))
    return [f"Schedule of {counted(len(rounds), 'round')}", "", *table, *[""] * bool(notes), *notes]


def value_text(code: str, value: float | None) -> str:
    """A method's or a tie-break's number, to the digits that tell entrants apart."""
    if value is None:
        return ""
    if code.upper().removeprefix("OTHER_") in ("LLSM", "EM"):
        return f"{value:#.4g}" if value >= 1e-4 else f"{value:.3e}"
    return str(round(value)) if code == "bayes" else f"{round(value, 4):.10g}"


def standings_columns(event: Tournament, standings: Standings) -> list[tuple[str, list[str]]]:
    rows = standings.rows
    columns = [
        ("Rank", [str(row.rank) for row in rows]),
        ("No.", [str(row.id) for row in rows]),
        ("Name", [row.name for row in rows]),
        ("Played", [f"{'*' * row.few_games}{row.played}" for row in rows]),
    ]
    if any(row.won is not None for row in rows):
        columns.append(("Won", [str(row.won) for row in rows]))
        columns.append(("Drawn", [str(row.drawn) for row in rows]))
        columns.append(("Lost", [str(row.lost) for row in rows]))
    columns.append(("Pts", [points_text(row.points) for row in rows]))
    if event.matches and (is_chess(event) or "GF" not in standings.tiebreaks):
        columns.append(("Game pts", [points_text(row.game_points or 0) for row in rows]))
    columns += _strength_columns(standings) if standings.method == "bayes" else []
    columns += [
        (code, [value_text(code, row.tiebreaks[at]) for row in rows])
        for at, code in enumerate(standings.tiebreaks)
        if code.lower() not in WEIGHTED
    ]
    if any(row.performance is not None for row in rows):
        columns.append(("Perf.", [value_text("", row.performance) for row in rows]))
    for label, method, values in side_columns(standings):
        columns.append((label, [value_text(method, value) for value in values]))
    return columns


def _table(event: Tournament, standings: Standings) -> list[str]:
    columns = standings_columns(event, standings)
    cells = zip(*([label, *column] for label, column in columns), strict=True)
    return aligned(cells, ">><".ljust(len(columns), ">"))


def _standings(event: Tournament, standings: Standings) -> list[str]:
    rows, notes = standings.rows, list(standings.notes)
    if any(row.few_games for row in rows):
        notes.insert(0, "* Played under half as many games as others.")
    rounds = standings.after_round if standings.reached is None else standings.reached
    heading = f"Standings {standings.during.lower() or 'after ' + counted(rounds, 'round')}"
    if standings.method in WEIGHTED and any(row.value is not None for row in rows):
        heading += f", by {standings.method.upper()}"
    tables = [] if standings.in_group_stage else ["", *_table(event, standings)]
    for group in standings.groups:
        tables += ["", f"Group {group.group}", *_table(event, group)]
    return [heading, *tables, *([""] if notes else []), *notes]


def side_columns(standings: Standings) -> Iterator[tuple[str, str, list[float | None]]]:
    """The ranks and weights that stand beside the deciding order, where there are any.

    Each is a label, the method whose weights it holds or else nothing, and the values.
    """
    rows = standings.rows
    if standings.method != "official" and any(row.ranks and row.value is not None for row in rows):
        yield "Official rank", "", [row.ranks.get("official") for row in rows]
    for method in WEIGHTED:
        if any(row.ranks.get(method) for row in rows):
            yield f"{method.upper()} rank", "", [row.ranks[method] for row in rows]
            yield method.upper(), method, [row.weights[method] for row in rows]


def _strength_columns(standings: Standings) -> list[tuple[str, list[str]]]:
    def span(ends: tuple[float, float] | None) -> str:
        return f"{round(ends[0])} to {round(ends[1])}" if ends else ""

    rows = standings.rows
    return [
        ("Strength", [value_text("bayes", row.value) for row in rows]),
        ("90% range", [span(row.value_interval) for row in rows]),
        ("90% ranks", [span(row.rank_interval) for row in rows]),
        ("Best", ["" if row.chance_best is None else f"{row.chance_best:.0%}" for row in rows]),
    ]


def _entrants(event: Tournament) -> list[str]:
    rows = [
        [
            str(entrant.id),
            entrant.name,
            rating_text(entrant.rating, event.priors.scale) or "0",
            points_text(event.points[entrant.id]),
        ]
        for entrant in event.entrants
    ]
    return aligned([["No.", "Name", "Rating", "Pts"], *rows], "><>>")
