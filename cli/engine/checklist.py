"""What -l writes: bbpPairings' checklist of the Dutch system, which Sharly Chess parses."""

from collections import defaultdict
from itertools import groupby

from pairwatch.core.model import GameStatus, Side, Tournament
from pairwatch.core.pairing.swiss.rules import Preference, Record, records_for
from pairwatch.core.results import Pairing

_LETTERS = {Side.HOME: "W", Side.AWAY: "B"}


def checklist(event: Tournament, pairing: Pairing | None) -> list[str]:
    """Each entrant's position before the round, and what the round gives them, if it is paired."""
    rounds = range(1, event.last_round + 1)
    seats = dict.fromkeys(pairing.byes if pairing else (), "(bye)")
    for board in pairing.boards if pairing else ():
        seats.update({board.home: f"({board.away}W)", board.away: f"({board.home}B)"})
    met = {
        (game.round, who): str(game.opponent(who))
        for game in event.games
        if game.status is not GameStatus.FORFEIT
        for who in (game.home, game.away)
    }
    floats = [_floats(event, event.last_round - back) for back in (0, 1)]
    header = ["ID", "Pts", "-" * (len(rounds) + 1), "Pref", "C2", "C14", "C16", "Cur", ""]
    header += (f"R{number}" for number in rounds)
    rows = [
        [
            str(record.id),
            f"{record.score:.1f}"
            if record.score == round(record.score, 1)
            else f"{record.score:g}",
            "".join(_LETTERS[side] for side in record.sides),
            _preference(record),
            "N" if record.no_bye_reason else "Y",
            *(of_round.get(record.id, "") for of_round in floats),
            seats.get(record.id, ""),
            "",
            *(met.get((number, record.id), "") for number in rounds),
        ]
        for record in records_for(event)
    ]
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]

    def line(cells: list[str]) -> str:
        return "".join(f"{cell:>{width}}\t" for cell, width in zip(cells, widths, strict=True))

    lines = ["", line(header)]
    for _, score_group in groupby(rows, key=lambda row: row[1]):
        lines += ["", *map(line, score_group)]
    return [*lines, "", ""]


def _preference(record: Record) -> str:
    if record.due is None:
        return "A "
    letter = _LETTERS[record.due]
    weaker = {Preference.MILD: f"{letter.lower()} ", Preference.STRONG: f"({letter})"}
    return weaker.get(record.preference, f"{letter} ")


def _floats(event: Tournament, number: int) -> dict[int, str]:
    """Who floated down (D) or up (U) in a round. Scoring without a game is a downfloat."""
    if number < 1:
        return {}
    scores = defaultdict(float, event.after_round(number - 1).scores)
    for boost in event.constraints.accelerations:
        if boost.round == number:
            scores[boost.entrant] += boost.points
    unplayed = {bye.entrant: event.bye_points(bye) for bye in event.byes if bye.round == number}
    floats = {}
    for game in event.games_in(number):
        if game.status is GameStatus.FORFEIT:
            unplayed.update(zip((game.home, game.away), event.awarded(game), strict=True))
        elif lead := round(scores[game.home] - scores[game.away], 6):
            floats[game.home], floats[game.away] = ("D", "U") if lead > 0 else ("U", "D")
    return floats | {who: "D" for who, points in unplayed.items() if points > event.scoring.loss}
