"""What the tags of one game say: who played, in which round, and how it ended."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from pairwatch.adapters.common.cells import BadCell, parse_whole, quoted, tidy
from pairwatch.adapters.common.entrant_cells import NO_VALUE, parse_prior
from pairwatch.adapters.common.fide_ids import fide_id_of
from pairwatch.adapters.common.results import Result, parse_result
from pairwatch.adapters.common.rounds import ANY_ROUND_WORD, ROUND_WORD
from pairwatch.adapters.common.stages import stage_size
from pairwatch.adapters.formats.pgn.tags import Tags
from pairwatch.adapters.source import Source
from pairwatch.core.model import GameStatus, name_key
from pairwatch.core.validate import SINGLE_RESULTS

_NUMBERS = r"(\d{1,9})((?: ?[.,/:-] ?(?:\d{1,9}|\?))*)\.?"
_ROUND = re.compile(rf"(?:(?:{ANY_ROUND_WORD})\.? ?)?{_NUMBERS}", re.I)
_LAST_NUMBER = re.compile(r"(?<!\d)(\d\d?)$")  # as in "Final, game 2" or "SF.1"
_NAMED_ROUND = re.compile(rf"(?<![^\W_])(?:{ROUND_WORD}|r)[ ._-]?(\d{{1,2}})(?!\d)", re.I)
_TIMES = ("utctime", "starttime", "time", "endtime")
# "Time forfeit" is a game that was played.
_UNPLAYED = re.compile(
    r"(?<!time )forfeit(?!s? on time)|default|unplayed|not played|no.?show|walk.?over|kampflos"
    r"|forfait|\bw/o\b",
    re.I,
)


class Player(NamedTuple):
    name: str
    rating: float | None
    title: str
    fide_id: str
    federation: str
    team: str


@dataclass(frozen=True, slots=True)
class Board:
    source: Source
    line: int
    white: Player
    black: Player
    result: Result
    has_moves: bool
    round: int  # 0 if the tags do not number it
    stage: int  # the size of the bracket in a round that is named, such as 4 for a semi-final
    within_round: tuple[int, ...]  # the 12 of "3.12": a board, or a game of a tie
    number: int | None  # from a Board tag
    date: str
    time: str

    @property
    def has_round(self) -> bool:
        return bool(self.round or self.stage)

    @property
    def names(self) -> tuple[str, str]:
        return key_of(self.white.name), key_of(self.black.name)

    def __str__(self) -> str:
        return f"{self.white.name} - {self.black.name}"


key_of = lru_cache(maxsize=16_384)(name_key)


@lru_cache(maxsize=16_384)
def known(value: str) -> str:
    """A tag's value, or nothing where it stands for "not known"."""
    value = tidy(value)
    return "" if value.casefold() in NO_VALUE or not value.strip("?., ") else value


def round_in(name: str) -> int:
    """The round that the name of a file or of an event gives, or 0."""
    numbers = {int(number) for number in _NAMED_ROUND.findall(name)}
    return numbers.pop() if len(numbers) == 1 else 0


def title_of(tags: Tags) -> str:
    """The event's name, without the round and the players that a broadcast adds to it."""
    values = tags.values
    title = known(values.get("broadcastname", "")) or known(values.get("event", ""))
    players = " - ".join(known(values.get(side, "")) for side in ("white", "black"))
    title = title.removesuffix(f": {players}")
    if chapter := known(values.get("chaptername", "")):
        title = title.removesuffix(f": {chapter}")
    if found := _NAMED_ROUND.search(title):
        title = title[: found.start()].rstrip(" ,:;|(-–")
    teams = [known(values.get(f"{side}team", "")) for side in ("white", "black")]
    if all(team and team in title for team in teams):
        return ""  # it names the match
    section = known(values.get("section", ""))
    return title if section in title else f"{title} {section}".strip()


def board_of(tags: Tags, source: Source) -> Board:
    values, has_moves = tags.values, tags.has_moves
    number, stage, within = _round(known(values.get("round", "")))
    date = known(values.get("utcdate", "")) or known(values.get("date", ""))
    return Board(
        source,
        tags.line,
        _player(values, "white"),
        _player(values, "black"),
        _result(tags, has_moves),
        has_moves,
        0 if stage else number or round_in(values.get("event", "")),
        stage,
        within,
        parse_whole(values["board"]) if "board" in values else None,
        "" if "?" in date else date,
        next(filter(None, (known(values.get(tag, "")) for tag in _TIMES)), ""),
    )


@lru_cache(maxsize=4096)
def _round(text: str) -> tuple[int, int, tuple[int, ...]]:
    """The round's number, or else its stage, and any numbers that follow."""
    if not text or text.startswith("?."):
        return 0, 0, ()
    if found := _ROUND.fullmatch(text):
        return int(found[1]), 0, tuple(map(int, re.findall(r"\d+", found[2])))
    name, within = text[:60], tuple[int, ...]()
    while (found := _LAST_NUMBER.search(name)) and stage_size(name[: found.start()]):
        name, within = name[: found.start()], (int(found[1]), *within)
    if stage := stage_size(name):
        return 0, stage, within
    remedy = "Write 3, or 3.12 for board 12, or a name such as Semi-final."
    raise BadCell(f"{quoted(text)} is not a round.", remedy)


def _player(values: dict[str, str], side: str) -> Player:
    if not (name := known(values.get(side, ""))) or not key_of(name):
        remedy = 'Fill it in, or delete the game. A bye is written "bye".'
        raise BadCell(f"The game does not say who had {side.title()}.", remedy)
    details = ("elo", "title", "fideid", "fed", "country", "team")
    return _described(name, *(values.get(side + detail, "") for detail in details))


@lru_cache(maxsize=16_384)
def _described(name: str, *details: str) -> Player:
    elo, title, fide_id, federation, country, team = map(known, details)
    # A question mark makes a rating provisional, and some programs write -1 for none.
    rating = None if elo == "-1" else parse_prior("rating", elo.removesuffix("?"))
    return Player(name, rating, title, fide_id_of(fide_id), federation or country, team)


def _result(tags: Tags, has_moves: bool) -> Result:
    stated, marker = tags.values.get("result", ""), tags.marker
    result = parse_result(stated)
    if result[:2] not in SINGLE_RESULTS:
        remedy = "Write 1-0, 1/2-1/2, 0-1 or *; +/- or -/+ for a forfeit."
        raise BadCell(f"{quoted(stated)} is not the result of one game.", remedy)
    if marker and result.status is GameStatus.OPEN:
        result = parse_result(marker)
    elif marker and result.home + result.away == 1 and parse_result(marker)[:2] != result[:2]:
        message = f"The Result tag says {stated}, but the moves end with {marker}."
        raise BadCell(message, "Correct one of them.")
    ending = tags.values.get("termination", "")
    unplayed = not has_moves and (
        _UNPLAYED.search(f"{ending} {tags.movetext}") or "abandon" in ending.lower()
    )
    forfeit = unplayed or ending.lower() in ("unplayed", "default") or not any(result[:2])
    if forfeit and result.status is GameStatus.PLAYED and 0.5 not in result[:2]:
        return result._replace(status=GameStatus.FORFEIT)
    return result
