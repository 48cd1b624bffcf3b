"""Read a brackets-manager export: flat tables in which a match's number gives its place."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from pairwatch.adapters.common.brackets.assembly import Assembly, in_playing_order
from pairwatch.adapters.common.brackets.matches import (
    AWAY_WIN,
    BOTH_OUT,
    DRAW,
    HOME_WIN,
    Empty,
    Feed,
    Match,
    Points,
    Result,
    Slot,
    games_won,
)
from pairwatch.adapters.common.brackets.records import Record, by_key, load_json
from pairwatch.adapters.source import Source
from pairwatch.core.errors import Notice, did_you_mean
from pairwatch.core.model import (
    MAX_ROUNDS,
    Declaration,
    Entrant,
    Origin,
    Regulations,
    Structure,
    Tournament,
)

SIDES = ("opponent1", "opponent2")
STAGE_TYPES = {
    "single_elimination": Structure.KNOCKOUT,
    "double_elimination": Structure.DOUBLE_ELIMINATION,
    "round_robin": Structure.ROUND_ROBIN,
}
LOCKED, WAITING, READY, RUNNING, COMPLETED, ARCHIVED, CANCELLED = range(7)
OWN_FIELD = "pairwatch"  # our own field in a stage's settings and in a participant
OWN_VERSION = 1

Place = tuple[int, int, int]  # the numbers of a match's group, round and its own

_PIN_REASON = "the whole bracket was drawn before round 1"
_OUTCOMES = {"win": HOME_WIN, "loss": AWAY_WIN, "draw": DRAW}


class Export:
    """The stage that is being played, with the records behind it."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.document = Record.of(source, "file", load_json(source))
        source.check_limits(entrants=len(self.document.items("participant")))
        self.stage = self._current_stage()
        self.structure = self._structure()
        for record in self._of_stage("round"):
            source.check_limits(rounds=record.integer("number"))
        self.groups, self.rounds = by_key(self._of_stage("group")), by_key(self._of_stage("round"))
        self.by_place = self._by_place()
        self.games = self._games()
        self.participants = self._by_seed()
        self._ids = {record.key(): seed for seed, record in enumerate(self.participants, 1)}
        self.as_written = self._matches()
        self.assembled = self._assemble()

    def table(self, name: str) -> list[Record]:
        return [Record.of(self.source, name, row) for row in self.document.items(name)]

    def _of_stage(self, name: str) -> Iterator[Record]:
        stage = self.stage.key()
        rows = (Record.of(self.source, name, row) for row in self.document.items(name))
        return (row for row in rows if row.key("stage_id") == stage)

    def _current_stage(self) -> Record:
        """The last stage that has participants in it."""
        stages = list(by_key(self.table("stage")).values())
        if not stages:
            raise self.source.error("The file has no stage.", "Create one, and export again.")
        if len({stage.text("tournament_id") for stage in stages}) > 1:
            raise self.source.error("The file holds several tournaments.", "Export just one.")
        if len(stages) == 1:
            return stages[0]
        filled = {
            match.key("stage_id")
            for match in self.table("match")
            if any(match.part(side).text("id") for side in SIDES)
        }
        stages.sort(key=lambda stage: stage.integer("number", 0))
        return next((stage for stage in reversed(stages) if stage.key() in filled), stages[0])

    def _structure(self) -> Structure:
        kind = self.stage.text("type").lower()
        if kind not in STAGE_TYPES:
            remedy = did_you_mean(kind, STAGE_TYPES) or f"The types are {', '.join(STAGE_TYPES)}."
            raise self.stage.error(f'has the unknown type "{kind}"', remedy)
        return STAGE_TYPES[kind]

    def _by_place(self) -> dict[Place, Record]:
        places: dict[Place, Record] = {}
        for match in by_key(self._of_stage("match")).values():
            if not match.text("round_id"):
                continue  # the library lets its users keep matches of their own outside the tree
            round_ = self.rounds.get(match.key("round_id"))
            group = round_ and self.groups.get(round_.key("group_id"))
            if not round_ or not group:
                raise match.error("belongs to a round or group that is not in the file")
            place = group.integer("number"), round_.integer("number"), match.integer("number")
            if min(place) < 1 or places.setdefault(place, match) is not match:
                raise match.error("has a number that is below 1 or already taken")
        return dict(sorted(places.items()))

    def _games(self) -> defaultdict[str, list[Record]]:
        games = defaultdict(list)
        for game in sorted(self.table("match_game"), key=lambda game: game.integer("number")):
            games[game.key("parent_id")].append(game)
        return games

    def _by_seed(self) -> list[Record]:
        """The stage's participants in the order of its seeding."""
        seeds: dict[str, float] = {}
        for (group, number, _), match in self.by_place.items():
            seeded = self.structure is Structure.ROUND_ROBIN or group == number == 1
            for opponent in map(match.part, SIDES):
                if key := opponent.text("id"):
                    position = opponent.number("position") if seeded else None
                    seeds[key] = min(seeds.get(key, 1e16), position or 1e16)
        tournament = self.stage.text("tournament_id")
        one_stage = len(self.document.items("stage")) == 1
        participants = [
            record
            for key, record in by_key(self.table("participant")).items()
            if key in seeds
            or ((one_stage or not seeds) and record.text("tournament_id") in ("", tournament))
        ]
        return sorted(participants, key=lambda record: seeds.get(record.key(), 1e17))

    def _matches(self) -> list[Match]:
        index = {place: at for at, place in enumerate(self.by_place)}
        matches = [self._match(place, record) for place, record in self.by_place.items()]
        if self.structure is Structure.DOUBLE_ELIMINATION:
            return in_playing_order(matches, [place[:2] for place in index])
        if self.structure is Structure.ROUND_ROBIN:
            return matches
        depth = max((number for group, number, _ in index if group == 1), default=0)
        return [self._in_tree(*pair, index, depth) for pair in zip(matches, index, strict=True)]

    def _in_tree(self, match: Match, place: Place, index: dict[Place, int], depth: int) -> Match:
        group, number, order = place
        third = group > 1
        number = depth if third else number
        if number == 1 and not third:
            return match
        feeders = [index.get((1, number - 1, 2 * order - step)) for step in (1, 0)]
        if feeders[0] is None or feeders[1] is None:
            raise self.by_place[place].error("lacks a match that should lead to it")
        feeds = Feed(feeders[0], third), Feed(feeders[1], third)
        return replace(match, round=number, feeds=feeds, third_place=third)

    def _match(self, place: Place, record: Record) -> Match:
        if not 0 <= record.integer("child_count", 0) <= MAX_ROUNDS:
            raise record.invalid("child_count", f"a number of games up to {MAX_ROUNDS}")
        home, away = (self._slot(record, side) for side in SIDES)
        games = [
            game for game in self.games[record.key()] if game.integer("status", 0) != CANCELLED
        ]
        series = tuple(result for game in games if (result := _result(game)))
        result = _result(record)
        if Empty.BYE in (home, away):
            left = result and result.forfeit
            return Match(place[1], home, away, Result(BOTH_OUT, forfeit=True) if left else None)
        if result and series and not result.consistent_score:
            result = replace(result, score=games_won(series))
        running = record.integer("status", 0) == RUNNING or any(
            row.part(side).number("score") for row in (record, *games) for side in SIDES
        )
        return Match(place[1], home, away, result, series, running)

    def _slot(self, match: Record, side: str) -> Slot:
        if side not in match.fields:
            raise match.error(f'has no "{side}"')
        if match.fields[side] is None:
            return Empty.BYE
        key = match.part(side).text("id")
        if key and key not in self._ids:
            raise match.error(f"has a participant, {key}, who is not in the file")
        return self._ids[key] if key else Empty.UNKNOWN

    def _games_per_tie(self) -> int | None:
        """The length of the series in the first round that still has a contest to finish."""
        pairs = zip(self.by_place.values(), self.as_written, strict=True)
        contests = [(row, match) for row, match in pairs if match.is_contest]
        unfinished = [(row, match) for row, match in contests if not match.result]
        planned = (unfinished or contests)[0][0].integer("child_count", 0) if contests else 0
        return planned if planned > 1 else None

    def _assemble(self) -> Assembly:
        mark = self.stage.part("settings").part(OWN_FIELD)
        if mark.integer("version", OWN_VERSION) > OWN_VERSION:
            raise self.source.error("A later pairwatch wrote this file.", "Update pairwatch.")
        entrants = (
            Entrant(seed, record.text("name") or f"Seed {seed}")
            for seed, record in enumerate(self.participants, 1)
        )
        evidence = f"the stage's type is {self.stage.text('type').lower()}"
        event = Tournament(
            name=self.stage.text("name"),
            entrants=tuple(entrants),
            rules=Regulations(games_per_tie=self._games_per_tie()),
            origin=Origin(declared=Declaration(self.structure, evidence)),
        )
        pin_reason = _PIN_REASON if mark.flag("fixed") else ""
        assembled = Assembly(
            self.source, event, self.as_written, mark.integer("round", 0), pin_reason
        )
        if len(self.document.items("stage")) > 1:
            note = f'The file has several stages, and only "{event.name}" is read.'
            assembled.notices.insert(0, Notice(note, file=self.source.name))
        return assembled


def _result(record: Record) -> Result | None:
    """A match's or a game's result. The library accepts it from either side alone."""
    home, away = map(record.part, SIDES)
    points = home.number("score"), away.number("score")
    score = None if points == (None, None) else (points[0] or 0.0, points[1] or 0.0)
    if home.flag("forfeit") or away.flag("forfeit"):
        return Result((1.0 - home.flag("forfeit"), 1.0 - away.flag("forfeit")), score, True)
    outcomes = set[Points]()
    for side, opponent in enumerate((home, away)):
        if word := opponent.text("result").lower():
            if word not in _OUTCOMES:
                raise record.error(f'has the result "{word}", which is not win, loss or draw')
            outcomes.add((_OUTCOMES[word][side], _OUTCOMES[word][1 - side]))
    if len(outcomes) > 1:
        raise record.error("gives its two sides results that contradict each other")
    return Result(outcomes.pop(), score) if outcomes else None
