"""How far an event has got, and what it still needs before its next round can be paired."""

from collections import defaultdict
from math import comb

from pairwatch.core.model import MAX_ROUNDS, Game, Structure, Tournament, once_per_event
from pairwatch.core.wording import counted, game_name, listed

# Results without an entry list cannot tell an absence from a missing row. Real opens lose up
# to about a sixth of their field in a round, so a greater loss is taken for a cut file.
_MOST_ABSENT = 0.25


def is_finished(event: Tournament) -> bool:
    """Say whether the last round has been paired: as planned, or else as the files show."""
    if not event.planned_rounds and (ending := event.origin.ending):
        return event.last_round in (ending.round, MAX_ROUNDS)
    return event.last_round >= (event.planned_rounds or MAX_ROUNDS)


def first_stage(event: Tournament) -> str:
    """What is played before a top cut, in words."""
    declared = event.origin.declared
    if not declared or declared.structure is not Structure.ROUND_ROBIN:
        return "the Swiss"
    return "the group stage" if any(entrant.group for entrant in event.entrants) else "the league"


def everyone_has_met(event: Tournament) -> bool:
    pairs = comb(len(event.entrants), 2)
    met = (game.entrants for game in event.games)
    return len(event.games) >= pairs and len(set(met)) == pairs


def open_games(event: Tournament) -> list[Game]:
    return [game for game in event.games if game.is_open]


@once_per_event
def count_results(event: Tournament) -> int:
    return sum(not game.is_open for game in event.games)


@once_per_event
def latest_result(event: Tournament) -> int:
    """The latest round that has any result, or 0."""
    return max((game.round for game in event.games if not game.is_open), default=0)


def open_boards(event: Tournament) -> tuple[str, ...]:
    """One sentence for each game without a result."""
    return tuple(lacks_result(event, game) for game in open_games(event))


def lacks_result(event: Tournament, game: Game) -> str:
    board = f", board {game.board}" if game.board else ""
    return f"Round {game.round}{board}: {game_name(event, game)} has no result."


def unaccounted(event: Tournament) -> dict[int, list[int]]:
    """For each round, the entrants with no game, no bye and no declared absence in it."""
    present = present_by_round(event)
    missing = {
        number: [
            entrant.id
            for entrant in event.entrants
            if entrant.id not in present[number] and number < (entrant.withdrawn_from or number + 1)
        ]
        for number in range(1, event.last_round + 1)
    }
    return {number: ids for number, ids in missing.items() if ids}


def missing_results(event: Tournament) -> tuple[str, ...]:
    """One sentence for each round in which somebody's score cannot be known."""
    return tuple(
        f"Round {number} has no game or bye for {counted(len(ids), 'entrant')}: "
        f"{listed(event.by_id[entrant].name for entrant in ids)}."
        for number, ids in _without_a_score(event).items()
    )


def count_missing(event: Tournament, number: int) -> int:
    """How many of a round's games are open, or have no row yet."""
    rowless = len(_without_a_score(event).get(number, ())) // 2
    return rowless + sum(game.round == number for game in open_games(event))


def _without_a_score(event: Tournament) -> dict[int, list[int]]:
    """For each round, those who have nothing in it and cannot be taken for absent."""
    present, found = present_by_round(event), {}
    for number, ids in unaccounted(event).items():
        if not event.origin.entrants_listed and present[number]:
            ids = [entrant for entrant in ids if entrant in present[number - 1]]
            if len(ids) <= _MOST_ABSENT * len(present[number - 1]) or len(ids) < 2:
                continue
        found[number] = ids
    return found


def present_by_round(event: Tournament) -> defaultdict[int, set[int]]:
    present: defaultdict[int, set[int]] = defaultdict(set)
    for game in event.games:
        present[game.round].update((game.home, game.away))
    for bye in event.byes:
        present[bye.round].add(bye.entrant)
    return present
