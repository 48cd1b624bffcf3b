"""Give a named round, such as "Final", one number in all the files of its event."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pairwatch.adapters.common.stages import Pair, stage_numbers
from pairwatch.adapters.contract import Reading
from pairwatch.core.model import Game, name_key


def with_stages_numbered(readings: Sequence[Reading]) -> Sequence[Reading]:
    if not any(reading.stages for reading in readings):
        return readings
    stages: dict[int, set[Pair]] = {
        size: set() for reading in readings for size in reading.stages.values()
    }
    numbered = []
    for reading in readings:
        names = {entrant.id: name_key(entrant.name) for entrant in reading.event.entrants}
        for game in reading.event.games:
            pair: Pair = frozenset((names[game.home], names[game.away]))
            if game.round in reading.stages:
                stages[reading.stages[game.round]].add(pair)
            else:
                numbered.append((game.round, pair, game.is_open))
    numbers = stage_numbers(stages, numbered)
    return [_moved(reading, numbers) for reading in readings]


def _moved(reading: Reading, numbers: Mapping[int, int]) -> Reading:
    new = {old: numbers[size] for old, size in reading.stages.items() if old != numbers[size]}
    if not new:
        return reading

    def moved(game: Game) -> Game:
        return replace(game, round=new.get(game.round, game.round))

    event = reading.event
    entrants = (
        replace(entrant, withdrawn_from=new[entrant.withdrawn_from])
        if entrant.withdrawn_from in new
        else entrant
        for entrant in event.entrants
    )
    event = replace(
        event,
        entrants=tuple(entrants),
        games=tuple(sorted(map(moved, event.games), key=lambda game: game.round)),
        byes=tuple(replace(bye, round=new.get(bye.round, bye.round)) for bye in event.byes),
    )
    return replace(
        reading,
        event=event,
        stages={numbers[size]: size for size in reading.stages.values()},
        named_winners=tuple((line, moved(game)) for line, game in reading.named_winners),
    )
