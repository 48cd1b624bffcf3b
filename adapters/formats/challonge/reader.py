"""Read a response of Challonge's API: a tournament, or one of its two lists."""

from dataclasses import dataclass, replace

from pairwatch.adapters.common.brackets.assembly import Assembly
from pairwatch.adapters.common.brackets.detection import xml_root
from pairwatch.adapters.common.brackets.matches import (
    Match,
    Result,
)
from pairwatch.adapters.common.brackets.records import Record, by_key, load_json
from pairwatch.adapters.contract import Reading
from pairwatch.adapters.formats.challonge.matches import IN_FULL, PLAYERS, MatchReader
from pairwatch.adapters.formats.challonge.version_2 import TOTAL, as_version_1
from pairwatch.adapters.source import Source
from pairwatch.core.errors import Notice, did_you_mean
from pairwatch.core.model import (
    MAX_ENTRANTS,
    ByeKind,
    Declaration,
    Entrant,
    Game,
    Origin,
    PrintedRank,
    Regulations,
    Scoring,
    Structure,
    Tournament,
)

TYPES = {
    "single elimination": Structure.KNOCKOUT,
    "double elimination": Structure.DOUBLE_ELIMINATION,
    "round robin": Structure.ROUND_ROBIN,
    "swiss": Structure.SWISS,
}
POINTS_PREFIXES = {Structure.SWISS: "pts_for_", Structure.ROUND_ROBIN: "rr_pts_for_"}
# Fields of our own, which Challonge does not keep.
OWN_VERSION, OWN_ROUND, OWN_SEED = "pairwatch_version", "pairwatch_round", "pairwatch_seed"
VERSION = 1

_PIN_REASON = "Challonge's tree cannot change once play has begun"
_BY_POINTS = ("", "match wins", "custom")  # of the values of `ranked_by`
_NOT_STARTED = ("", "pending", "checking_in", "checked_in")
_BESIDE = (
    "Save the response to {}.json beside it. In version 1 you can instead ask for the "
    "tournament with include_participants=1&include_matches=1."
)


@dataclass(frozen=True)
class Part(Reading):
    """A response that can be read only together with the tournament's others."""


def read_response(source: Source, format_name: str) -> Reading:
    tournament = load(source)
    if TOTAL in tournament.fields or (tournament.kind == "tournament" and _lacking(tournament)):
        origin = Origin(entrants_listed=False, numbered=False)
        event = Tournament(name=tournament.text("name"), origin=origin)
        return Part(event, source, format_name, whole=False)
    return read_whole(source, format_name, tournament)


def _lacking(tournament: Record) -> str:
    if "participants" not in tournament.fields:
        return "participants"
    started = tournament.text("state") not in _NOT_STARTED
    return "matches" if started and "matches" not in tournament.fields else ""


def read_whole(source: Source, format_name: str, tournament: Record | None = None) -> Reading:
    response = Response(source, tournament)
    assembled, listed = response.assembled, "participants" in response.tournament.fields
    event = assembled.event
    final = (record.text("final_rank") for record in response.participants)
    printed = tuple(
        PrintedRank(id_, int(rank), event.scores[id_])
        for id_, rank in enumerate(final, 1)
        if rank.isdecimal() and len(rank) < 6 and id_ in event.by_id
    )
    return Reading(
        event.with_origin(entrants_listed=listed, numbered=listed, printed_ranks=printed),
        source,
        format_name,
        whole=response.tournament.kind == "tournament",
        notices=tuple(assembled.notices),
    )


def load(source: Source) -> Record:
    """The tournament's record. A bare list is put into one, whose kind is "list"."""
    # The limits are checked before parsing too, so that a huge file is refused at once.
    if xml_root(source):
        from pairwatch.adapters.formats.challonge.rails_xml import load_xml

        source.check_limits(entrants=source.text.count("</participant>"))
        source.check_round_numbers(r"<round(?: [^<>]*)?>-?(\d{3,9})<")
        document = load_xml(source)
    else:
        source.check_limits(entrants=source.text.count('"participant":'))
        source.check_round_numbers(r'"round": ?-?(\d{3,9})\b')
        document = load_json(source)
    if isinstance(document, dict) and "data" in document:
        return as_version_1(source, document)
    if isinstance(document, list) and document and isinstance(document[0], dict):
        for kind, field in (("participant", "participants"), ("match", "matches")):
            if kind in document[0]:
                return Record(source, "list", {field: document})
        if len(document) > 1:
            raise source.error("The file lists several tournaments.", f"Export one. {IN_FULL}")
        document = document[0]
    outer = Record.of(source, "tournament", document)
    return outer.part("tournament") if "tournament" in outer.fields else outer


class Response:
    """The stage that is being played, with the records behind it."""

    def __init__(self, source: Source, tournament: Record | None = None) -> None:
        self.source, self.tournament = source, tournament or load(source)
        source.check_limits(entrants=len(self.tournament.items("participants")))
        if self.tournament.integer(OWN_VERSION, VERSION) > VERSION:
            raise source.error("A later pairwatch wrote this file.", "Update pairwatch.")
        records = self._records("matches", "match")
        source.check_limits(
            rounds=max((abs(record.integer("round")) for record in records), default=0)
        )
        self.group_matches = [record for record in records if record.text("group_id")]
        final_stage = [record for record in records if not record.text("group_id")]
        has_players = any(record.text(f"{side}_id") for record in final_stage for side in PLAYERS)
        self.in_groups = bool(self.group_matches) and not has_players
        self.records = self.group_matches if self.in_groups else final_stage
        self.participants = self._participants()
        self._ids = self._entrant_ids()
        self.declared = self._declared()
        self.assembled = self._assemble()

    def _records(self, field: str, kind: str) -> list[Record]:
        rows = (Record.of(self.source, kind, row) for row in self.tournament.items(field))
        return list(by_key(row.part(kind) if kind in row.fields else row for row in rows).values())

    def _participants(self) -> list[Record]:
        """In the order of their seeds, as they were before we wrote a draw into them."""
        tournament = self.tournament
        if tournament.kind == "list" and "participants" not in tournament.fields:
            keys = (record.text(f"{side}_id") for record in self.records for side in PLAYERS)
            named = [
                {"id": key, "name": f"Participant {key}"} for key in dict.fromkeys(keys) if key
            ]
            self.source.check_limits(entrants=len(named))
            return [Record.of(self.source, "participant", fields) for fields in named]
        if field := _lacking(tournament):
            message = f"The tournament comes without its {field}."
            raise self.source.error(message, _BESIDE.format(field))
        participants = self._records("participants", "participant")
        field = OWN_SEED if all(record.text(OWN_SEED) for record in participants) else "seed"
        return sorted(participants, key=lambda record: record.integer(field, 0) or MAX_ENTRANTS + 1)

    def _entrant_ids(self) -> dict[str, int]:
        ids = {record.key(): seed for seed, record in enumerate(self.participants, 1)}
        for seed, record in enumerate(self.participants if self.in_groups else (), 1):
            ids.update(dict.fromkeys(map(str, record.items("group_player_ids")), seed))
        return ids

    def _declared(self) -> Declaration:
        kind = self.tournament.text("tournament_type").lower().replace("_", " ")
        losers = any(record.integer("round") < 0 for record in self.records)
        if self.in_groups and losers:
            return Declaration(Structure.DOUBLE_ELIMINATION, "its groups have a losers' bracket")
        if self.in_groups:
            return Declaration(Structure.ROUND_ROBIN, "it is in its group stage")
        if kind in TYPES:
            return Declaration(TYPES[kind], f"Challonge's tournament type is {kind}")
        if kind:
            remedy = did_you_mean(kind, TYPES) or f"pairwatch reads {', '.join(TYPES)}."
            raise self.tournament.error(f'is of the type "{kind}"', remedy)
        if losers:
            return Declaration(Structure.DOUBLE_ELIMINATION, "it has a losers' bracket")
        if any(
            record.text(f"{side}_prereq_match_id") for record in self.records for side in PLAYERS
        ):
            return Declaration(Structure.KNOCKOUT, "its matches form a tree")
        size = len(self.participants)
        if size < 3 or not self.records:
            return Declaration(Structure.KNOCKOUT, "that is Challonge's usual type", assumed=True)
        if self._is_knockout_without_links():
            return Declaration(Structure.KNOCKOUT, "only its winners play on", assumed=True)
        if len(self.records) >= size * (size - 1) // 2:
            return Declaration(Structure.ROUND_ROBIN, "everyone has a match with everyone")
        return Declaration(Structure.SWISS, "its matches form no tree")

    def _is_knockout_without_links(self) -> bool:
        """Whether the matches fit a knockout, in version 2.1, which does not link them."""
        matches = [record for record in self.records if record.integer("round")]
        losers = [
            player
            for record in matches
            for player in (record.text(f"{side}_id") for side in PLAYERS)
            if player and player != record.text("winner_id")
        ]
        *_, last = rounds = sorted(record.integer("round") for record in matches) or [0]
        one_each = len(losers) == len(set(losers))
        return one_each and len(matches) == len(self.participants) - 1 and rounds.count(last) == 1

    def _assemble(self) -> Assembly:
        matches = MatchReader(self.records, self._ids, self.declared.structure).matches()
        tournament = self.tournament
        last = {
            entrant: match.round
            for match in sorted(matches, key=lambda m: m.round)
            for entrant in match.entrants
        }
        groups = self._groups(matches)
        entrants = (
            Entrant(
                seed,
                _name(record) or f"Seed {seed}",
                withdrawn_from=None if record.flag("active", True) else last.get(seed, 0) + 1,
                group=groups.get(seed, ""),
            )
            for seed, record in enumerate(self.participants, 1)
        )
        swiss = self.declared.structure is Structure.SWISS
        rounds = tournament.integer("swiss_rounds", 0) if swiss else 0
        self.source.check_limits(rounds=rounds)
        event = Tournament(
            name=tournament.text("name"),
            entrants=tuple(entrants),
            planned_rounds=rounds if rounds > 0 else None,
            rules=Regulations(
                third_place=self.declared.structure is Structure.KNOCKOUT
                and tournament.flag("hold_third_place_match", any(m.third_place for m in matches))
            ),
            origin=Origin(declared=self.declared),
        )
        assembled = Assembly(
            self.source, event, matches, tournament.integer(OWN_ROUND, 0), _PIN_REASON
        )
        if self.group_matches and not self.in_groups:
            assembled.notices.insert(
                0, Notice("The group stage is left out.", file=self.source.name)
            )
        ranked_by = tournament.text("ranked_by")
        if self.declared.structure is Structure.ROUND_ROBIN and ranked_by not in _BY_POINTS:
            message = f"Challonge ranks this event by {ranked_by}, and pairwatch by match points."
            assembled.notices.append(Notice(message, file=self.source.name))
        if prefix := POINTS_PREFIXES.get(self.declared.structure):
            assembled.event = self._with_table_points(assembled, prefix)
        return assembled

    def _groups(self, matches: list[Match]) -> dict[int, str]:
        """Each entrant's group, lettered in the order of the groups' ids."""
        keys = [record.text("group_id") for record in self.records]
        ordered = sorted(set(keys), key=lambda key: (len(key), key))
        if len(ordered) < 2 or self.declared.structure is not Structure.ROUND_ROBIN:
            return {}
        names = {key: chr(65 + at % 26) * (1 + at // 26) for at, key in enumerate(ordered)}
        pairs = zip(keys, matches, strict=True)
        return {entrant: names[key] for key, match in pairs for entrant in match.entrants}

    def _with_table_points(self, assembled: Assembly, prefix: str) -> Tournament:
        """Apply the tournament's table points, which only a Swiss and a round robin have."""
        win, tie, set_win, set_tie, bye = (
            self.tournament.number(prefix + what)
            for what in ("match_win", "match_tie", "game_win", "game_tie", "bye")
        )
        scoring = Scoring(1.0 if win is None else win, 0.5 if tie is None else tie)
        if bye not in (None, scoring.win):
            scoring = replace(scoring, byes={ByeKind.PAIRING: bye or 0.0})
        event = replace(assembled.event, scoring=scoring)
        if set_win or set_tie:
            worth = {1.0: set_win or 0.0, 0.5: set_tie or 0.0, 0.0: 0.0}
            sets = {match.key: match.series for match in assembled.matches}
            games = (
                _with_set_points(event, game, sets[game.round, game.home, game.away], worth)
                for game in event.games
            )
            event = replace(event, games=tuple(games))
        return event


def _name(participant: Record) -> str:
    fields = ("name", "display_name", "challonge_username", "username")
    return next(filter(None, map(participant.text, fields)), "")


def _with_set_points(
    event: Tournament, game: Game, sets: tuple[Result, ...], worth: dict[float, float]
) -> Game:
    if game.is_open:
        return game
    home, away = (
        points + sum(worth[result.outcome[side]] for result in sets)
        for side, points in enumerate(event.awarded(game))
    )
    return replace(game, awarded=(home, away))
