"""Read a response of Challonge's API, version 1: a tournament, or one of its two lists."""

import re
from dataclasses import replace

from pairwatch.adapters.common.brackets.hosted import Hosted, assemble, in_playing_order
from pairwatch.adapters.common.brackets.matches import (
    AWAY_WIN,
    BOTH_OUT,
    DRAW,
    HOME_WIN,
    Feed,
    Gap,
    Match,
    Points,
    Result,
    Seat,
    games_won,
    outcome_of,
)
from pairwatch.adapters.common.brackets.records import Record, by_key, load_json
from pairwatch.adapters.common.brackets.sniff import xml_root
from pairwatch.adapters.contract import Reading
from pairwatch.adapters.source import Source
from pairwatch.core.errors import Notice, did_you_mean
from pairwatch.core.model import (
    MAX_ENTRANTS,
    ByeKind,
    Declaration,
    Entrant,
    Game,
    GameStatus,
    Origin,
    Regulations,
    Scoring,
    Structure,
    Tournament,
)

PLAYERS = ("player1", "player2")
TYPES = {
    "single elimination": Structure.KNOCKOUT,
    "double elimination": Structure.DOUBLE_ELIMINATION,
    "round robin": Structure.ROUND_ROBIN,
    "swiss": Structure.SWISS,
}
# Fields of our own, which Challonge does not keep.
MARK_VERSION, MARK_ROUND, MARK_SEED = "pairwatch_version", "pairwatch_round", "pairwatch_seed"
VERSION = 1

_WHY_FIXED = "Challonge's tree cannot change once play has begun"
_SET = re.compile(r"(-?\d{1,9}(?:\.\d{1,9})?) ?[-–:] ?(-?\d{1,9}(?:\.\d{1,9})?)", re.A)
_IN_FULL = "Ask for it with include_participants=1&include_matches=1."


def read_response(source: Source, format_name: str) -> Reading:
    response = Response(source)
    hosted, lists = response.hosted, response.tournament.fields
    return Reading(
        hosted.event,
        source,
        format_name,
        lists_entrants="participants" in lists,
        numbered="participants" in lists,
        whole=response.tournament.kind == "tournament",
        notices=hosted.notices,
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
    if isinstance(document, list) and document and isinstance(document[0], dict):
        for kind, field in (("participant", "participants"), ("match", "matches")):
            if kind in document[0]:
                return Record(source, "list", {field: document})
        if len(document) > 1:
            raise source.error("The file lists several tournaments.", f"Export one. {_IN_FULL}")
        document = document[0]
    outer = Record.of(source, "tournament", document)
    return outer.part("tournament") if "tournament" in outer.fields else outer


class Response:
    """The stage that is being played, with the records behind it."""

    def __init__(self, source: Source) -> None:
        self.source, self.tournament = source, load(source)
        source.check_limits(entrants=len(self.tournament.items("participants")))
        if self.tournament.whole(MARK_VERSION, VERSION) > VERSION:
            raise source.error("A later pairwatch wrote this file.", "Update pairwatch.")
        every = self._records("matches", "match")
        source.check_limits(rounds=max((abs(each.whole("round")) for each in every), default=0))
        self.group_matches = [each for each in every if each.text("group_id")]
        final_stage = [each for each in every if not each.text("group_id")]
        has_players = any(each.text(f"{side}_id") for each in final_stage for side in PLAYERS)
        self.in_groups = bool(self.group_matches) and not has_players
        self.records = self.group_matches if self.in_groups else final_stage
        self.participants = self._participants()
        self._ids = self._entrant_ids()
        self._index = {each.key(): at for at, each in enumerate(self.records)}
        self.declared = self._declared()
        self.hosted = self._hosted()

    def _records(self, field: str, kind: str) -> list[Record]:
        rows = (Record.of(self.source, kind, row) for row in self.tournament.items(field))
        return list(by_key(row.part(kind) if kind in row.fields else row for row in rows).values())

    def _participants(self) -> list[Record]:
        """In the order of their seeds, as they were before we wrote a draw into them."""
        tournament = self.tournament
        if tournament.kind == "list" and "participants" not in tournament.fields:
            keys = (each.text(f"{side}_id") for each in self.records for side in PLAYERS)
            named = [
                {"id": key, "name": f"Participant {key}"} for key in dict.fromkeys(keys) if key
            ]
            self.source.check_limits(entrants=len(named))
            return [Record.of(self.source, "participant", fields) for fields in named]
        if "participants" not in tournament.fields:
            raise self.source.error("The tournament comes without its participants.", _IN_FULL)
        if "matches" not in tournament.fields and tournament.text("state") not in (
            "",
            "pending",
            "checking_in",
            "checked_in",
        ):
            raise self.source.error("The tournament comes without its matches.", _IN_FULL)
        participants = self._records("participants", "participant")
        field = MARK_SEED if all(each.text(MARK_SEED) for each in participants) else "seed"
        return sorted(participants, key=lambda each: each.whole(field, 0) or MAX_ENTRANTS + 1)

    def _entrant_ids(self) -> dict[str, int]:
        seeded = list(enumerate(self.participants, 1))
        ids = {each.key(): seed for seed, each in seeded}
        if self.in_groups:
            ids |= {
                str(key): seed for seed, each in seeded for key in each.items("group_player_ids")
            }
        return ids

    def _declared(self) -> Declaration:
        kind = self.tournament.text("tournament_type").lower().replace("_", " ")
        if self.in_groups:
            return Declaration(Structure.ROUND_ROBIN, "it is in its group stage")
        if kind in TYPES:
            return Declaration(TYPES[kind], f"Challonge's tournament type is {kind}")
        if kind:
            remedy = did_you_mean(kind, TYPES) or f"pairwatch reads {', '.join(TYPES)}."
            raise self.tournament.error(f'is of the type "{kind}"', remedy)
        if any(each.whole("round") < 0 for each in self.records):
            return Declaration(Structure.DOUBLE_ELIMINATION, "it has a losers' bracket")
        if any(each.text(f"{side}_prereq_match_id") for each in self.records for side in PLAYERS):
            return Declaration(Structure.KNOCKOUT, "its matches form a tree")
        size = len(self.participants)
        if size < 3 or not self.records:
            return Declaration(Structure.KNOCKOUT, "that is Challonge's usual type", assumed=True)
        if len(self.records) >= size * (size - 1) // 2:
            return Declaration(Structure.ROUND_ROBIN, "everyone has a match with everyone")
        return Declaration(Structure.SWISS, "its matches form no tree")

    def _hosted(self) -> Hosted:
        matches, tournament = self._matches(), self.tournament
        last = {
            entrant: match.round
            for match in sorted(matches, key=lambda m: m.round)
            for entrant in match.entrants
        }
        entrants = (
            Entrant(
                seed,
                _name(each) or f"Seed {seed}",
                withdrawn_from=None if each.flag("active", True) else last.get(seed, 0) + 1,
            )
            for seed, each in enumerate(self.participants, 1)
        )
        swiss = self.declared.structure is Structure.SWISS
        rounds = tournament.whole("swiss_rounds", 0) if swiss else 0
        self.source.check_limits(rounds=rounds)
        event = Tournament(
            name=tournament.text("name"),
            entrants=tuple(entrants),
            planned_rounds=rounds if rounds > 0 else None,
            rules=Regulations(
                third_place=self.declared.structure is Structure.KNOCKOUT
                and tournament.flag("hold_third_place_match")
            ),
            origin=Origin(declared=self.declared),
        )
        hosted = assemble(self.source, event, matches, tournament.whole(MARK_ROUND, 0), _WHY_FIXED)
        if self.group_matches and not self.in_groups:
            note = Notice("The group stage is left out.", file=self.source.name)
            hosted = replace(hosted, notices=(note, *hosted.notices))
        return self._scored(hosted)

    def _scored(self, hosted: Hosted) -> Hosted:
        """Apply the tournament's table points, which only a Swiss and a round robin have."""
        prefix = {Structure.SWISS: "pts_for_", Structure.ROUND_ROBIN: "rr_pts_for_"}.get(
            self.declared.structure
        )
        if prefix is None:
            return hosted
        win, tie, set_win, set_tie, bye = (
            self.tournament.number(prefix + what)
            for what in ("match_win", "match_tie", "game_win", "game_tie", "bye")
        )
        scoring = Scoring(1.0 if win is None else win, 0.5 if tie is None else tie)
        if bye not in (None, scoring.win):
            scoring = replace(scoring, byes={ByeKind.PAIRING: bye or 0.0})
        event = replace(hosted.event, scoring=scoring)
        if set_win or set_tie:
            worth = {1.0: set_win or 0.0, 0.5: set_tie or 0.0, 0.0: 0.0}
            sets = {match.key: match.series for match in hosted.matches}
            games = (
                _with_set_points(event, game, sets[game.round, game.home, game.away], worth)
                for game in event.games
            )
            event = replace(event, games=tuple(games))
        return replace(hosted, event=event)

    def _matches(self) -> list[Match]:
        matches = [self._match(record) for record in self.records]
        if self.declared.structure is Structure.DOUBLE_ELIMINATION:
            return in_playing_order(matches, _brackets(matches))
        final = max((match.round for match in matches if not match.third_place), default=1)
        matches = [replace(each, round=final) if each.third_place else each for each in matches]
        for record, match in zip(self.records, matches, strict=True):
            feeders = (matches[feed.match] for feed in match.feeds if feed)
            if match.round < 1 or any(feeder.round >= match.round for feeder in feeders):
                raise record.error("has a round that does not fit the matches around it")
        return matches

    def _match(self, record: Record) -> Match:
        home, away = (self._seat(record, f"{side}_id") for side in PLAYERS)
        feeds = self._feed(record, PLAYERS[0]), self._feed(record, PLAYERS[1])
        sets = tuple(Result(outcome_of(score), score) for score in _scores(record))
        third = self.declared.structure is Structure.KNOCKOUT and (
            record.whole("round") == 0 or any(feed and feed.loser for feed in feeds)
        )
        running = bool(record.text("underway_at"))
        result = self._result(record, home, away, sets)
        return Match(record.whole("round"), home, away, result, sets, running, feeds, third)

    def _seat(self, match: Record, field: str) -> Seat:
        key = match.text(field)
        if key and key not in self._ids:
            raise match.error(f"has a participant, {key}, who is not in the list")
        return self._ids[key] if key else Gap.UNKNOWN

    def _feed(self, match: Record, side: str) -> Feed | None:
        if not (key := match.text(f"{side}_prereq_match_id")):
            return None
        if key not in self._index:
            raise match.error(f"follows a match, {key}, that is not in the file", _IN_FULL)
        return Feed(self._index[key], match.flag(f"{side}_is_prereq_match_loser"))

    def _result(
        self, match: Record, home: Seat, away: Seat, sets: tuple[Result, ...]
    ) -> Result | None:
        score = (games_won(sets) if len(sets) > 1 else sets[0].score) if sets else None
        winner = "" if match.text("winner_id").lower() == "tie" else match.text("winner_id")
        if not winner:
            if match.text("state").lower() != "complete" and not match.text("winner_id"):
                return None
            if match.flag("forfeited"):
                return Result(BOTH_OUT, forfeit=True)
            if score and outcome_of(score) != DRAW and not match.text("winner_id"):
                raise match.error("is complete with an uneven score, but has no winner")
            return Result(DRAW, score)
        if self._ids.get(winner) not in (home, away):
            raise match.error("has a winner who is not one of its two players")
        outcome = HOME_WIN if self._ids[winner] == home else AWAY_WIN
        # Organisers enter a disqualification as 0 to -1.
        disqualified = (
            score is not None and sorted(score) == [-1, 0] and outcome_of(score) == outcome
        )
        return Result(outcome, score, match.flag("forfeited") or disqualified)


def _name(participant: Record) -> str:
    fields = ("name", "display_name", "challonge_username", "username")
    return next(filter(None, map(participant.text, fields)), "")


def _scores(match: Record) -> list[Points]:
    sets = [part.strip() for part in match.text("scores_csv").split(",")]
    found = [_SET.fullmatch(part) for part in sets if part not in ("", "-")]
    if not all(found):
        raise match.wrong("scores_csv", "a score such as 3-1 or 2-0,1-2,2-1")
    return [(float(each[1]), float(each[2])) for each in found if each]


def _brackets(matches: list[Match]) -> list[tuple[int, int]]:
    """Losers' rounds are negative, and the finals begin where their winner comes back."""
    finals = (
        match.round
        for match in matches
        if match.round > 0 and any(feed and matches[feed.match].round < 0 for feed in match.feeds)
    )
    first_final = min(finals, default=None)
    return [
        (1, -match.round)
        if match.round < 0
        else (2 if first_final and match.round >= first_final else 0, max(match.round, 1))
        for match in matches
    ]


def _with_set_points(
    event: Tournament, game: Game, sets: tuple[Result, ...], worth: dict[float, float]
) -> Game:
    if game.status is GameStatus.OPEN:
        return game
    home, away = (
        points + sum(worth[each.outcome[side]] for each in sets)
        for side, points in enumerate(event.awarded(game))
    )
    return replace(game, awarded=(home, away))
