"""Pairings, standings and schedules as aligned text, for the terminal and for printing."""

from collections.abc import Sequence

from pairwatch.adapters.common.losses import NAMES, not_held
from pairwatch.adapters.common.schedule import schedule_rows
from pairwatch.adapters.common.standings_columns import standings_columns
from pairwatch.adapters.common.text import aligned, text_file
from pairwatch.adapters.contract import Report, Written
from pairwatch.core.model import ByeKind, Tournament
from pairwatch.core.ratings import rating_text
from pairwatch.core.results import WEIGHTED, Pairing, Standings
from pairwatch.core.wording import BYE_NAMES, counted, points_text, side_names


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

    home, away = side_names(event).values()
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
    home, away = side_names(event).values()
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


def _table(event: Tournament, standings: Standings) -> list[str]:
    columns = standings_columns(event, standings)
    cells = zip(*([label, *column] for label, column in columns), strict=True)
    return aligned(cells, ">><".ljust(len(columns), ">"))


def _standings(event: Tournament, standings: Standings) -> list[str]:
    rows, notes = standings.rows, list(standings.notes)
    if any(row.few_games for row in rows):
        few = "* Played under half as many games as others."
        notes.insert(0, few + " The rank is not affected." * (standings.method == "official"))
    rounds = standings.after_round if standings.reached is None else standings.reached
    heading = f"Standings {standings.during.lower() or 'after ' + counted(rounds, 'round')}"
    if standings.method in WEIGHTED and any(row.value is not None for row in rows):
        heading += f", by {standings.method.upper()}"
    tables = [] if standings.in_group_stage else ["", *_table(event, standings)]
    for group in standings.groups:
        tables += ["", f"Group {group.group}", *_table(event, group)]
    return [heading, *tables, *([""] if notes else []), *notes]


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
