"""The hard rules of a Swiss round (FIDE C.04.1), for one entrant or one pair at a time."""

from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from functools import cached_property
from math import ceil, log2

from pairwatch.core.errors import InputError
from pairwatch.core.model import Bye, ByeKind, Game, GameStatus, Side, Tournament
from pairwatch.core.seeding import seeding

OTHER_SIDE = {Side.HOME: Side.AWAY, Side.AWAY: Side.HOME}


class Preference(IntEnum):
    """The strength of a colour preference (FIDE C.04.3). The last two are hard rules."""

    NONE = 0
    MILD = 1
    STRONG = 2
    ABSOLUTE = 3
    FORCED = 4


class Rule(Enum):
    """What can keep two entrants apart."""

    REMATCH = auto()
    BAN = auto()
    FORCED_SIDE = auto()
    COLOUR = auto()


@dataclass
class Record:
    """What the rules need to know of one entrant before a round."""

    id: int
    name: str
    score: float  # for pairing, so with any acceleration
    number: int = 0  # the seed, counting only those who have taken part
    games: int = 0
    sides: list[Side] = field(default_factory=list)  # of the games played, oldest first
    met: set[int] = field(default_factory=set)
    forfeited: set[int] = field(default_factory=set)  # paired with, but never played
    bans: set[int] = field(default_factory=set)  # indices of the hard bans that apply
    forced: Side | None = None
    no_bye_reason: str = ""  # why the bye is ruled out, as in "had the bye in round 2"
    colour_waiver: bool = False  # the colour rules may give way on this entrant's board

    @cached_property
    def balance(self) -> int:
        """Whites less Blacks."""
        return 2 * self.sides.count(Side.HOME) - len(self.sides)

    @cached_property
    def preference(self) -> Preference:
        if self.forced:
            return Preference.FORCED
        if abs(self.balance) > 1 or self.repeated:
            return Preference.ABSOLUTE
        if self.balance:
            return Preference.STRONG
        return Preference.MILD if self.sides else Preference.NONE

    @cached_property
    def due(self) -> Side | None:
        """The preferred side. If a faulty history rules out both, the colour difference decides."""
        if self.forced or not self.sides:
            return self.forced
        if abs(self.balance) > 1 or (self.balance and not self.repeated):
            return Side.AWAY if self.balance > 0 else Side.HOME
        return OTHER_SIDE[self.sides[-1]]

    @property
    def repeated(self) -> bool:
        return len(self.sides) > 1 and self.sides[-1] is self.sides[-2]

    def may_take(self, side: Side) -> bool:
        return self.preference < Preference.ABSOLUTE or side is self.due


def rule_between(first: Record, second: Record) -> Rule | None:
    """The hard rule that keeps two entrants apart, if there is one."""
    if second.id in first.met:
        return Rule.REMATCH
    if first.bans & second.bans:
        return Rule.BAN
    if any(first.may_take(side) and second.may_take(other) for side, other in OTHER_SIDE.items()):
        return None
    return Rule.FORCED_SIDE if first.forced and second.forced else Rule.COLOUR


def records_of_all(event: Tournament) -> dict[int, Record]:
    """By id, in the order of the seeds, with those who miss the next round."""
    records = {id_: Record(id_, event.by_id[id_].name, event.scores[id_]) for id_ in seeding(event)}
    for game in sorted(event.games, key=lambda game: game.round):
        _note_game(event, game, records[game.home], records[game.away])
    _note_byes(event, records)
    _note_colour_waivers(event, records)
    _note_requests(event, records)
    return records


def records_for(event: Tournament) -> list[Record]:
    """Those to be paired in the next round, ranked by score and then seed."""
    records = records_of_all(event)
    out = event.ids_sitting_out(event.last_round + 1)
    numbered = (
        record
        for record in records.values()
        if record.id not in out or record.met or record.forfeited or record.no_bye_reason
    )
    for place, record in enumerate(numbered, 1):
        record.number = place
    present = (record for record in records.values() if record.id not in out)
    return sorted(present, key=lambda record: (-record.score, record.number))


def full_point(event: Tournament, bye: Bye) -> bool:
    return bye.kind is ByeKind.FULL or event.bye_points(bye) >= event.scoring.win > 0


def win_value(event: Tournament) -> float:
    """The most that one round adds to a score."""
    if not event.rules.game_points_first:
        return event.scoring.win
    best = (max(game.home_points, game.away_points) for game in event.games)
    return max(event.rules.boards or 1, max(best, default=1))


def expected_rounds(event: Tournament) -> int:
    """As announced, else two more than a knockout needs, within what a small field can pair."""
    size = len(event.entrants)
    return event.planned_rounds or max(1, min(ceil(log2(max(size, 1))) + 2, (size + 1) // 2))


def _note_game(event: Tournament, game: Game, home: Record, away: Record) -> None:
    if game.status is GameStatus.FORFEIT:
        home.forfeited.add(away.id)
        away.forfeited.add(home.id)
        for record, outcome in zip((home, away), event.outcomes(game), strict=True):
            if outcome == 1:
                record.no_bye_reason = f"won by forfeit in round {game.round}"
        return
    for record, opponent, side in (home, away, Side.HOME), (away, home, Side.AWAY):
        record.met.add(opponent.id)
        record.games += 1
        if game.sides_known:
            record.sides.append(side)


def _note_byes(event: Tournament, records: dict[int, Record]) -> None:
    for bye in event.byes:
        if bye.round > event.last_round:
            continue
        if bye.kind is ByeKind.PAIRING:
            records[bye.entrant].no_bye_reason = f"had the bye in round {bye.round}"
        elif full_point(event, bye):
            records[bye.entrant].no_bye_reason = f"had a full-point bye in round {bye.round}"


def _note_colour_waivers(event: Tournament, records: dict[int, Record]) -> None:
    """Colours never stop a team event, nor the last round of those above half the points."""
    last_round = event.planned_rounds == event.last_round + 1
    half = event.last_round * win_value(event) / 2
    for record in records.values():
        record.colour_waiver = event.matches or (last_round and record.score > half)


def _note_requests(event: Tournament, records: dict[int, Record]) -> None:
    """Apply the round's accelerations, hard bans and forced sides."""
    number = event.last_round + 1
    for boost in event.constraints.accelerations:
        if boost.round == number and (record := records.get(boost.entrant)):
            record.score = round(record.score + boost.points, 6)
    for index, banned in enumerate(event.constraints.banned(number)):
        for entrant in banned & records.keys():
            records[entrant].bans.add(index)
    for order in event.constraints.forced_sides:
        if number in order.rounds and (record := records.get(order.entrant)):
            if record.forced not in (None, order.side):
                raise InputError(
                    f"{record.name} is forced to play on both sides in round {number}.",
                    "Remove one of the two settings.",
                )
            record.forced = order.side
