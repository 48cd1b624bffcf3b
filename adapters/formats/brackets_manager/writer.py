"""Write a brackets-manager export.

The library finds a winner's next match from the match numbers. To pair a round afresh, the
finished matches are therefore moved, each with its results and its own fields.
"""

from collections.abc import Iterator, Sequence
from itertools import count, groupby

from pairwatch.adapters.common.brackets.losses import host_losses
from pairwatch.adapters.common.brackets.matches import BOTH_OUT, Empty, Match, Result, games_won
from pairwatch.adapters.common.brackets.records import Fields, Record, dump_json, json_number
from pairwatch.adapters.common.brackets.schedule import Schedule, reading_to_patch
from pairwatch.adapters.contract import Report, Written
from pairwatch.adapters.formats.brackets_manager.reader import (
    ARCHIVED,
    COMPLETED,
    LOCKED,
    OWN_FIELD,
    OWN_VERSION,
    READY,
    RUNNING,
    SIDES,
    WAITING,
    Export,
    Place,
)
from pairwatch.core.model import Structure
from pairwatch.core.seeding import bracket_order

_TABLES = ("group", "round", "match", "match_game")
_WORDS = {1.0: "win", 0.5: "draw", 0.0: "loss"}
_RESULT_FIELDS = ("score", "result", "forfeit")


def write_export(report: Report) -> Written:
    reading = reading_to_patch(report.event, report.readings, "brackets-manager")
    writer = _Writer(report, Export(reading.source) if reading else None)
    return Written(dump_json(writer.document()), tuple(writer.losses()))


class _Writer:
    def __init__(self, report: Report, old: Export | None) -> None:
        self.old = old
        if old:
            first = zip(old.by_place, old.as_written, strict=True)
            slots = [slot for place, match in first if place[:2] == (1, 1) for slot in match.slots]
            self.schedule = Schedule(report, old.assembled.event, old.assembled.matches, slots)
            self.tables, self.stage = old.document.fields, old.stage.fields
            self.settings = old.stage.part("settings").fields
            participants = [record.fields for record in old.participants]
        else:
            self.schedule = Schedule(report)
            participants = [
                {"id": number, "tournament_id": 0, "name": report.event.by_id[entrant].name}
                for number, entrant in enumerate(self.schedule.seeds)
            ]
            self.stage = {"id": 0, "tournament_id": 0, "name": report.event.name, "number": 1}
            self.tables = {"participant": participants, "stage": [self.stage]}
            self.settings = {}
        self.participant = dict(zip(self.schedule.seeds, participants, strict=True))
        self.position = {entrant: seed for seed, entrant in enumerate(self.schedule.seeds, 1)}
        self.rebuilds = not (old and self.schedule.keeps_matches and _is_filled_in(old))

    def document(self) -> Fields:
        schedule, pairing = self.schedule, self.schedule.report.pairing
        if self.rebuilds:
            self._describe_stage()
            _Stage(self).rebuild()
        if pairing or self.rebuilds:
            was_fixed = self.old and self.old.stage.part("settings").part(OWN_FIELD).flag("fixed")
            fixed = bool(pairing.tree) if pairing and pairing.round == 1 else bool(was_fixed)
            self.settings[OWN_FIELD] = {
                "version": OWN_VERSION,
                "round": schedule.published,
                "fixed": fixed,
            }
            self.stage["settings"] = self.settings
        if table := schedule.report.standings:
            for row in table.rows:
                place = {"rank": row.rank, "points": json_number(row.points), "value": row.value}
                self.participant[row.id][OWN_FIELD] = {"method": table.method, **place}
        return self.tables

    def _describe_stage(self) -> None:
        tree, settings = self.schedule.tree, self.settings
        self.stage["type"] = "single_elimination" if tree else "round_robin"
        settings.setdefault("matchesChildCount", self.series_length)
        for stale in ("manualOrdering", "balanceByes"):
            settings.pop(stale, None)
        if not tree:
            settings.update(size=len(self.position), groupCount=1)
            settings.update(seedOrdering=["groups.effort_balanced"])
            return
        size = len(tree.slots)
        settings.update(size=size, consolationFinal=tree.third_place is not None)
        settings.update(seedOrdering=["inner_outer"])
        placed = set(tree.slots)
        self.position = {
            entrant: seed
            for seed, entrant in enumerate(filter(placed.__contains__, self.schedule.seeds), 1)
        }
        # The seeds past the last entrant's stand for byes.
        byes = count(size, -1)
        order = [self.position[s] if isinstance(s, int) else next(byes) for s in tree.slots]
        usual = [seed + 1 for seed in bracket_order(size)]
        real = len(self.position)
        if any(min(a, real + 1) != min(b, real + 1) for a, b in zip(order, usual, strict=True)):
            settings["manualOrdering"] = [order]

    @property
    def series_length(self) -> int:
        planned = self.schedule.event.rules.games_per_tie or 1
        return planned if planned > 1 and self.schedule.tree else 0

    def losses(self) -> Iterator[str]:
        schedule = self.schedule
        limits = {
            "rules.games_per_tie": not schedule.tree,
            "who had a bye, so points may differ": schedule.event.byes and not schedule.tree,
        }
        yield from host_losses(schedule, "brackets-manager", limits)
        if not self.rebuilds:
            return
        if not schedule.tree and schedule.wanted_structure is not Structure.ROUND_ROBIN:
            yield (
                "These results fit no single-elimination tree, so they are written as the rounds "
                "of a round-robin stage. brackets-manager and pairwatch add no rounds to that."
            )
        if schedule.tree and self.old and schedule.report.event.games:
            yield (
                "The tree is rewired: finished matches keep their results but move, and so change "
                "their numbers and ids. Import the whole file before any match of the round begins."
            )
        if self.series_length and self.series_length % 2 == 0:
            yield "brackets-manager accepts no draw in a knockout, and no series that ends level."


def _is_filled_in(old: Export) -> bool:
    """Whether the file has already moved every winner on, as the library does."""
    pairs = zip(old.as_written, old.assembled.matches, strict=True)
    return all(written.entrants == filled.entrants for written, filled in pairs)


class _Stage:
    """The stage's rows in the four tables, made anew from those that the file had."""

    def __init__(self, writer: _Writer) -> None:
        self.writer, self.schedule, self.old = writer, writer.schedule, writer.old
        self.stage_id = writer.stage["id"]
        self.rows: dict[str, list[Fields]] = {name: [] for name in _TABLES}
        self.former = {name: self._former(name) for name in _TABLES}
        self.ids = {name: self._ids(name) for name in _TABLES}
        self.records = list(self.old.by_place.values()) if self.old else []
        places = self.old.by_place if self.old else {}
        self.lengths = {place[:2]: row.integer("child_count", 0) for place, row in places.items()}
        pairs = zip(places.items(), self.schedule.old_matches, strict=True)
        self.unplayed = {place: row for (place, row), match in pairs if not match.has_begun}

    def _former(self, table: str) -> list[Fields]:
        """The rows that are replaced, in the order of their table."""
        if not self.old:
            return []
        matches = list(self.old.by_place.values())
        records = {
            "group": list(self.old.groups.values()),
            "round": list(self.old.rounds.values()),
            "match": matches,
            "match_game": [game for match in matches for game in self.old.games[match.key()]],
        }[table]
        own = {id(record.fields) for record in records}
        return [row.fields for row in self.old.table(table) if id(row.fields) in own]

    def _ids(self, table: str) -> Iterator[object]:
        """The ids for a table's rows: the old ones in their places, and then new ones.

        Some storages use the ids as indexes.
        """
        taken = [row.fields.get("id") for row in self.old.table(table)] if self.old else []
        yield from [row.get("id") for row in self.former[table]]
        yield from count(max((key for key in taken if isinstance(key, int)), default=-1) + 1)

    def rebuild(self) -> None:
        tree = self.schedule.tree
        if tree:
            self._add_group(1, tree.rounds)
            if tree.third_place:
                self._add_group(2, [[tree.third_place]])
        else:
            rounds = groupby(self.schedule.listed_matches, key=lambda match: match.round)
            self._add_group(1, [list(matches) for _, matches in rounds])
        for table, rows in self.rows.items():
            new, replaced = iter(rows), set(map(id, self.former[table]))
            before = [row.fields for row in self.old.table(table)] if self.old else []
            merged = [next(new, None) if id(row) in replaced else row for row in before]
            self.writer.tables[table] = [row for row in (*merged, *new) if row is not None]

    def _add(self, table: str, like: Fields | None, **fields: object) -> Fields:
        """A new row takes its other fields from `like`, or else from the row that it replaces."""
        if like is None:
            at = len(self.rows[table])
            like = self.former[table][at] if at < len(self.former[table]) else {}
        row = {"id": None, **like, "stage_id": self.stage_id, **fields}
        row["id"] = next(self.ids[table])
        self.rows[table].append(row)
        return row

    def _add_group(self, group: int, rounds: Sequence[Sequence[Match]]) -> None:
        group_id = self._add("group", None, number=group)["id"]
        for number, matches in enumerate(rounds, 1):
            round_id = self._add("round", None, number=number, group_id=group_id)["id"]
            following = rounds[number] if self.schedule.tree and number < len(rounds) else ()
            for order, match in enumerate(matches, 1):
                archived = bool(following) and following[(order - 1) // 2].has_begun
                links: Fields = {"number": order, "group_id": group_id, "round_id": round_id}
                self._add_match(match, (group, number, order), links, archived)

    def _add_match(self, match: Match, place: Place, links: Fields, archived: bool) -> None:
        begun = self.schedule.take_old_match(match)
        old = self.unplayed.get(place) if begun is None else self.records[begun]
        old_games = self.old.games[old.key()] if self.old and old else []
        kept = old if begun is not None and match.key in self.schedule.unchanged else None
        if kept:
            status = _status(match, archived) if match.result else kept.integer("status", 0)
            row = self._add("match", kept.fields, **links, status=status)
            for game in old_games:
                self._add("match_game", game.fields, parent_id=row["id"])
        else:
            planned = self.lengths.get(place[:2]) or self.writer.series_length
            length = max(planned, len(match.series))
            so_far = Result(BOTH_OUT, games_won(match.series)) if match.series else None
            opponents = self._opponents(match, match.result or so_far, old, bool(match.result))
            fields: Fields = {"child_count": length, "status": _status(match, archived)}
            row = self._add("match", old.fields if old else {}, **links, **fields, **opponents)
            self._add_games(match, row["id"], length, old_games, archived)
        self._set_positions(row, match, place)

    def _add_games(
        self, match: Match, parent: object, length: int, old_games: list[Record], archived: bool
    ) -> None:
        for number in range(1, length + 1):
            like = old_games[number - 1] if number <= len(old_games) else None
            result = match.series[number - 1] if number <= len(match.series) else None
            status = _status(Match(match.round, *match.slots, result), archived)
            opponents = self._opponents(match, result, like, decided=result is not None)
            fields = {"number": number, "parent_id": parent, "status": status, **opponents}
            self._add("match_game", like.fields if like else {}, **fields)

    def _opponents(
        self, match: Match, result: Result | None, old: Record | None, decided: bool
    ) -> Fields:
        opponents: Fields = {}
        for index, (side, slot) in enumerate(zip(SIDES, match.slots, strict=True)):
            if slot is Empty.BYE:
                opponents[side] = None
                continue
            key = self.writer.participant[slot]["id"] if isinstance(slot, int) else None
            before = old.part(side).fields if old else {}
            extra = before if before.get("id") in (key, None) else {}
            opponent = {name: value for name, value in extra.items() if name not in _RESULT_FIELDS}
            opponent["id"] = key
            if result and result.score:
                opponent["score"] = json_number(result.score[index])
            if result and decided:
                absent = result.forfeit and not result.outcome[index]
                word = _WORDS[result.outcome[index]]
                opponent.update({"forfeit": True} if absent else {"result": word})
            elif key is not None and not match.is_contest:
                opponent["result"] = "win"
            opponents[side] = opponent
        return opponents

    def _set_positions(self, row: Fields, match: Match, place: Place) -> None:
        """A position is a seed in the first round, and a semi-final's number for third place."""
        for number, (side, slot) in enumerate(zip(SIDES, match.slots, strict=True), 1):
            if isinstance(opponent := row[side], dict):
                if match.third_place:
                    opponent["position"] = number
                elif isinstance(slot, int) and (place[1] == 1 or not self.schedule.tree):
                    opponent["position"] = self.writer.position[slot]


def _status(match: Match, archived: bool) -> int:
    if not match.is_contest or not match.entrants:
        return LOCKED
    if match.result:
        return ARCHIVED if archived else COMPLETED
    if Empty.UNKNOWN in match.slots:
        return WAITING
    return RUNNING if match.series else READY
