"""Read Challonge's match records: their players, scores and places in the bracket."""

import re
from dataclasses import replace

from pairwatch.adapters.common.brackets.assembly import in_playing_order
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
    outcome_of,
)
from pairwatch.adapters.common.brackets.records import Record
from pairwatch.core.model import (
    Structure,
)

PLAYERS = ("player1", "player2")

_SET = re.compile(r"(-?\d{1,9}(?:\.\d{1,9})?) ?[-–:] ?(-?\d{1,9}(?:\.\d{1,9})?)", re.A)

IN_FULL = "Ask for it with include_participants=1&include_matches=1."


class MatchReader:
    """Reads the match records of one stage. `ids` has the entrant for each participant's key."""

    def __init__(self, records: list[Record], ids: dict[str, int], structure: Structure) -> None:
        self._records, self._ids, self._structure = records, ids, structure
        self._index = {record.key(): at for at, record in enumerate(records)}

    def matches(self) -> list[Match]:
        matches = [self._match(record) for record in self._records]
        if self._structure is Structure.DOUBLE_ELIMINATION:
            return in_playing_order(matches, _brackets(matches))
        final = max((match.round for match in matches if not match.third_place), default=1)
        matches = [replace(match, round=final) if match.third_place else match for match in matches]
        for record, match in zip(self._records, matches, strict=True):
            feeders = (matches[feed.match] for feed in match.feeds if feed)
            if match.round < 1 or any(feeder.round >= match.round for feeder in feeders):
                raise record.error("has a round that does not fit the matches around it")
        return matches

    def _match(self, record: Record) -> Match:
        home, away = (self._slot(record, f"{side}_id") for side in PLAYERS)
        feeds = self._feed(record, PLAYERS[0]), self._feed(record, PLAYERS[1])
        sets = tuple(Result(outcome_of(score), score) for score in _scores(record))
        third = self._structure is Structure.KNOCKOUT and (
            record.integer("round") == 0 or any(feed and feed.loser for feed in feeds)
        )
        running = bool(record.text("underway_at"))
        result = self._result(record, home, away, sets)
        return Match(record.integer("round"), home, away, result, sets, running, feeds, third)

    def _slot(self, match: Record, field: str) -> Slot:
        key = match.text(field)
        if key and key not in self._ids:
            raise match.error(f"has a participant, {key}, who is not in the list")
        return self._ids[key] if key else Empty.UNKNOWN

    def _feed(self, match: Record, side: str) -> Feed | None:
        if not (key := match.text(f"{side}_prereq_match_id")):
            return None
        if key not in self._index:
            raise match.error(f"follows a match, {key}, that is not in the file", IN_FULL)
        return Feed(self._index[key], match.flag(f"{side}_is_prereq_match_loser"))

    def _result(
        self, match: Record, home: Slot, away: Slot, sets: tuple[Result, ...]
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


def _scores(match: Record) -> list[Points]:
    sets = [part.strip() for part in match.text("scores_csv").split(",")]
    found = [_SET.fullmatch(part) for part in sets if part not in ("", "-")]
    if not all(found):
        raise match.invalid("scores_csv", "a score such as 3-1 or 2-0,1-2,2-1")
    scores = [(float(score[1]), float(score[2])) for score in found if score]
    while len(scores) > 1 and scores[-1] == (0, 0):
        scores.pop()  # a set that was added to the form, but not needed
    return scores


def _brackets(matches: list[Match]) -> list[tuple[int, int]]:
    """Each match's bracket (0 winners', 1 losers', 2 finals) and its round there."""
    winners = sorted((match for match in matches if match.round > 0), key=lambda m: -m.round)
    first_loss = {match.loser: match.round for match in winners if match.result}
    finals = (
        match.round
        for match in winners
        if any(feed and matches[feed.match].round < 0 for feed in match.feeds)
        or any(first_loss.get(who, match.round) < match.round for who in match.entrants)
    )
    first_final = min(finals, default=None)
    return [
        (1, -match.round)
        if match.round < 0
        else (2 if first_final and match.round >= first_final else 0, max(match.round, 1))
        for match in matches
    ]
