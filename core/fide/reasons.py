"""Why FIDE's system gave each board and the bye, in sentences that an arbiter can read out."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from pairwatch.core.fide.engines import Competitor, EngineBoard
from pairwatch.core.model import Side, Tournament
from pairwatch.core.wording import points_text, side_name

_BY_NUMBER = "neither is due a {noun}, so they alternate down the pairing numbers"
_STRONGER = "both are due {due}, and {served} has the stronger claim"
_REVERSED = "this reverses the last time that their {noun}s differed"
_HIGHER = "both are equally due {due}, and {served} gets it as the higher-ranked"
_COLOUR_RULES = {
    "E.2": _STRONGER,
    "E.3": "both are due {due}, and " + _REVERSED,
    "E.4": _HIGHER + ", by score and then seed",
    "E.5": _BY_NUMBER,
    "4.3.1": _BY_NUMBER,
    "4.3.4": _STRONGER,
    "4.3.5": "on balance it has had that {noun} less often",
    "4.3.6": _REVERSED,
    "4.3.7": _HIGHER,
    "4.3.8": "the higher-ranked team changes {noun} from its last match",
    "4.3.9": "the only team that has played changes {noun} from its last match",
}


def ranked(home: Competitor, away: Competitor) -> list[Competitor]:
    return sorted((home, away), key=lambda seat: (-seat.score, seat.number))


def halves(boards: Iterable[EngineBoard]) -> dict[int, str]:
    """Each entrant's half of their score group, by seed. The middle of an odd group has none."""
    groups = defaultdict(list)
    for seat in (seat for board in boards for seat in (board.home, board.away) if seat):
        groups[seat.score].append(seat)
    found: dict[int, str] = {}
    for group in groups.values():
        ids = [seat.id for seat in sorted(group, key=lambda seat: seat.number)]
        found |= dict.fromkeys(ids[: len(ids) // 2], "top")
        found |= dict.fromkeys(ids[(len(ids) + 1) // 2 :], "bottom")
    return found


def board_reason(
    event: Tournament, table: EngineBoard, away: Competitor, half: Mapping[int, str]
) -> str:
    return f"{_opponents(event, half, *ranked(table.home, away))} {_colours(event, table, away)}"


def bye_reason(event: Tournament, seat: Competitor) -> str:
    among = (
        "to the team that has played most matches, then to the lowest seed"
        if event.matches
        else "to one who has missed fewest rounds and leaves the best colours and floats,"
        " then to the lowest seed"
    )
    return (
        f"{event.by_id[seat.id].name} has {_score(event, seat)}, the lowest score that can take"
        " the bye and leave a legal pairing. Nobody gets it after an earlier one or a win without"
        f" play. On that score it goes {among}."
    )


def _score(event: Tournament, seat: Competitor) -> str:
    boost = round(seat.score - event.scores[seat.id], 6)
    detail = f" including {points_text(boost)} of acceleration" if boost else ""
    return points_text(seat.score) + detail


def _opponents(
    event: Tournament, half: Mapping[int, str], higher: Competitor, lower: Competitor
) -> str:
    first, second = (
        f"{event.by_id[seat.id].name} (seed {seat.number}, on {_score(event, seat)})"
        for seat in (higher, lower)
    )
    if higher.score == lower.score and half.get(higher.id) == half.get(lower.id):
        return (
            f"{first} and {second} are both in the {half[higher.id]} half of one score group."
            " Floats, rematches, bans or colours rule out the usual order of seeds."
        )
    if higher.score == lower.score:
        return (
            f"{first} and {second} are in one score group. Its top half meets its bottom half in"
            " seeding order, changed only as far as rematches, bans, colours and floats require."
        )
    move = f"{second} floats up to {first}" if event.matches else f"{first} floats down to {second}"
    return f"{move}, since the rules do not let the higher score group pair off by itself."


def _colours(event: Tournament, table: EngineBoard, away: Competitor) -> str:
    noun, side = "colour" if event.chess else "side", side_name(event, Side.HOME)
    served = table.home if table.home.due is Side.HOME else away
    if table.colour_rule in _COLOUR_RULES:
        why = _COLOUR_RULES[table.colour_rule]
    elif table.home.due is Side.HOME and away.due is Side.AWAY:
        why = "both get the {noun} they are due"
    else:
        why = "only {served} is due a {noun}, and gets it"
    due = side_name(event, served.due or Side.HOME)
    why = why.format(noun=noun, due=due, served=event.by_id[served.id].name)
    return f"{event.by_id[table.home.id].name} has {side}: {why}."
