"""Merge the games and byes of files that overlap."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count, zip_longest

from pairwatch.adapters.common.score_details import format_score
from pairwatch.core.errors import InputError, Notice
from pairwatch.core.model import NO_DETAIL, Bye, Game, GameStatus, Tournament
from pairwatch.core.wording import listed, points_text, score_text

_DECIDER = (
    'If it is a further game of their tie, write "replay" after its result, or list all the '
    "tie's games in one file, in order."
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Correction(Notice):
    """A result in a file of the arbiter's, in place of which a typed one counts."""

    counted: Game
    written: str  # the file's result, with the home side of `counted` first


@dataclass(frozen=True, eq=False)
class FileGames:
    """One file's games and byes, under the event's ids."""

    file: str
    age: int  # higher is newer
    whole: bool
    published: bool
    games: Sequence[Game]
    byes: Sequence[Bye]
    last_round: int
    typed: bool  # in the console, so its results count in place of any other file's

    def supersedes(self, other: "FileGames") -> bool:
        """An export overrules a file that it has overtaken: by more rounds, then by being newer."""
        if other.typed:
            return False
        if self.published and other.published and not (self.whole or other.whole):
            return self.age > other.age
        return self.whole and (self.last_round, self.age) > (other.last_round, other.age)


@dataclass(slots=True)
class _Meeting:
    """What two entrants did in a round, or one entrant without an opponent."""

    round: int
    entrants: tuple[int, ...]
    part: FileGames
    games: list[Game]
    bye: Bye | None = None
    decided: bool = False  # has a result, so a later pairing cannot replace it


def _meetings(part: FileGames) -> Iterable[_Meeting]:
    ties: dict[tuple[int, tuple[int, ...]], list[Game]] = {}
    for game in part.games:
        ties.setdefault((game.round, tuple(sorted((game.home, game.away)))), []).append(game)
    begun = {game.round for game in part.games if not game.is_open}
    blank = {game.round for game in part.games} - begun
    for (number, pair), games in ties.items():
        decided = any(not game.is_open for game in games)
        yield _Meeting(number, pair, part, games, decided=decided)
    for bye in part.byes:
        yield _Meeting(bye.round, (bye.entrant,), part, [], bye, bye.round not in blank)


def _is_level(meeting: _Meeting) -> bool:
    first = meeting.entrants[0]
    lead = sum(
        game.points_of(first) - game.points_of(game.opponent(first)) for game in meeting.games
    )
    return bool(meeting.games) and meeting.decided and lead == 0 and not meeting.games[-1].winner


def _same_result(game: Game, other: Game) -> bool:
    if game.sides_known and other.sides_known and game.played and game.home != other.home:
        return False
    if game.winner and other.winner and game.winner != other.winner:
        return False
    return game.status is other.status and all(
        game.points_of(side) == other.points_of(side) for side in (game.home, game.away)
    )


def _same_score(game: Game, other: Game) -> bool:
    return _same_result(game, other) and other.detail in (NO_DETAIL, game.detail)


class GameMerger:
    """Merges the files' games under the event's scoring, and notes whatever is set aside."""

    def __init__(self, event: Tournament, has_legs: bool = False) -> None:
        self.event, self._has_legs = event, has_legs or event.rules.plans_ties
        self._notices: list[Notice] = []
        self._set_aside: dict[tuple[FileGames, FileGames], list[str]] = {}

    def merged(self, parts: Sequence[FileGames]) -> Tournament:
        held: dict[tuple[int, tuple[int, ...]], _Meeting] = {}
        typed_last = sorted(parts, key=lambda part: part.typed)
        by_file = [(part, list(_meetings(part))) for part in typed_last]
        self._note_possible_deciders([file for file in by_file if not file[0].typed])
        for _, meetings in by_file:
            for meeting in meetings:
                first = held.setdefault((meeting.round, meeting.entrants), meeting)
                if meeting.part.typed and not first.part.typed:
                    self._correct(first, meeting)
                elif first is not meeting:
                    self._merge(first, meeting)
        meetings = sorted(
            self._without_clashes(list(held.values())), key=lambda meeting: meeting.round
        )
        return replace(
            self.event,
            games=tuple(game for meeting in meetings for game in meeting.games),
            byes=tuple(meeting.bye for meeting in meetings if meeting.bye),
        )

    @property
    def notices(self) -> list[Notice]:
        return self._notices + [
            Notice(f"Set aside in favour of {kept.file}: {listed(what, 4)}.", file=dropped.file)
            for (kept, dropped), what in self._set_aside.items()
        ]

    def _note_possible_deciders(self, by_file: Sequence[tuple[FileGames, list[_Meeting]]]) -> None:
        """A small file that only repeats drawn games may be meant as their deciders."""
        results: dict[tuple[int, tuple[int, ...]], FileGames] = {}
        for part, meetings in sorted(by_file, key=lambda file: -len(file[1])):
            keys = [(meeting.round, meeting.entrants) for meeting in meetings]
            repeats = all(key in results for key in keys) and all(map(_is_level, meetings))
            if meetings and repeats and not (part.whole or part.published):
                message = (
                    f"{self._describe(meetings[0])} in round {meetings[0].round} is also in "
                    f"{results[keys[0]].file}, and counts once."
                )
                self._notices.append(Notice(message, _DECIDER, part.file))
            for key, meeting in zip(keys, meetings, strict=True):
                if meeting.decided:
                    results.setdefault(key, part)

    def _merge(self, held: _Meeting, new: _Meeting) -> None:
        """Fold a second file's version of a meeting into the first's."""
        best, other = sorted((held, new), key=_authority, reverse=True)
        if legs := self._merged_legs(held, new):
            best.games = legs
        elif best.decided and other.decided and not self._agree(best, other):
            self._overrule(best, other)
        else:
            # Files that agree are taken in their fixed order, so that age changes nothing.
            best, other = (held, new) if other.decided else (best, other)
            best.games = [_merged_game(*pair) for pair in zip_longest(best.games, other.games)]
        held.part, held.games, held.bye = best.part, best.games, best.bye
        held.decided = best.decided

    def _correct(self, held: _Meeting, typed: _Meeting) -> None:
        """Put each typed result in place of the files' own for that game."""
        left, games = list(held.games), []
        for place, game in enumerate(typed.games):
            # The files may hold only some games of the tie, which their home sides then tell.
            same_home = (other for other in left if other.home == game.home)
            other = next(same_home, left[0] if len(left) >= len(typed.games) - place else None)
            if other:
                left.remove(other)
            if other and not (game.is_open or other.is_open or _same_score(game, other)):
                self._notices.append(self._correction(game, other, held.part.file))
                other = None
            games.append(_merged_game(game, other))
        held.games = games + left
        if typed.games and typed.decided:
            held.part, held.decided = typed.part, True

    def _correction(self, game: Game, other: Game, file: str) -> Correction:
        home, away = (self.event.by_id[side].name for side in (game.home, game.away))
        written = format_score(other.with_home(game.home))
        message = (
            f"{home} - {away} of round {game.round} is {written} here, "
            f"but {format_score(game)} was typed in the console, and counts."
        )
        remedy = "To use this file's result, clear the typed one."
        return Correction(message, remedy, file, counted=game, written=written)

    def _merged_legs(self, held: _Meeting, new: _Meeting) -> list[Game]:
        """The games of a tie that is spread over two tables, told apart by who was at home."""
        games = [*held.games, *new.games]
        if held.part.whole or new.part.whole or not all(game.sides_known for game in games):
            return []
        several = max(len(held.games), len(new.games)) > 1
        if not (self._has_legs or several or any(game.detail.replay for game in games)):
            return []
        # The file with more of the tie gives the order, and otherwise the older file comes first.
        ordered = sorted((held, new), key=lambda meeting: (-len(meeting.games), meeting.part.age))
        first, second = (_by_leg(meeting.games) for meeting in ordered)
        for leg in first.keys() & second.keys():
            game, other = first[leg], second[leg]
            if not (game.is_open or other.is_open or _same_result(game, other)):
                return []
        legs = [_merged_game(first.get(leg), second.get(leg)) for leg in first | second]
        return sorted(legs, key=lambda game: game.detail.replay)

    def _agree(self, kept: _Meeting, other: _Meeting) -> bool:
        if kept.bye and other.bye:
            scores = {kept.bye.game_points, other.bye.game_points} - {None}
            points = {self.event.bye_points(bye) for bye in (kept.bye, other.bye)}
            return len(points) == 1 and len(scores) <= 1
        return all(
            GameStatus.OPEN in (first.status, second.status) or _same_result(first, second)
            for first, second in zip(kept.games, other.games, strict=False)
        )

    def _without_clashes(self, meetings: Sequence[_Meeting]) -> list[_Meeting]:
        """Where files pair an entrant differently in a round, keep the more authoritative."""
        seats: dict[tuple[int, int], _Meeting] = {}
        kept = set()
        for meeting in sorted(meetings, key=_authority, reverse=True):
            places = [(meeting.round, entrant) for entrant in meeting.entrants]
            holders = (seats[place] for place in places if place in seats)
            if rival := next(
                (holder for holder in holders if holder.part is not meeting.part), None
            ):
                self._overrule(rival, meeting)
            else:
                seats.update(dict.fromkeys(places, meeting))
                kept.add(id(meeting))
        return [meeting for meeting in meetings if id(meeting) in kept]

    def _overrule(self, kept: _Meeting, dropped: _Meeting) -> None:
        if dropped.decided and not kept.part.supersedes(dropped.part):
            remedy = "Correct one of the two files, or remove the outdated one."
            if kept.games and kept.entrants == dropped.entrants:
                remedy += f" {_DECIDER}"
            raise InputError(
                f"Round {kept.round} has {self._describe(dropped)} here, "
                f"but {self._describe(kept)} in {kept.part.file}.",
                remedy,
                dropped.part.file,
            )
        description = f"{self._describe(dropped)} in round {dropped.round}"
        self._set_aside.setdefault((kept.part, dropped.part), []).append(description)

    def _describe(self, meeting: _Meeting) -> str:
        names = {who: self.event.by_id[who].name or f"no. {who}" for who in meeting.entrants}
        if bye := meeting.bye:
            worth = self.event.bye_points(bye) if bye.game_points is None else bye.game_points
            return f"a bye worth {points_text(worth)} for {names[bye.entrant]}"
        return " and ".join(_describe_game(game, names) for game in meeting.games)


def _by_leg(games: Iterable[Game]) -> dict[tuple[bool, int, int], Game]:
    """A tie's games, keyed by whether each is a replay, its home side and its number."""
    seen, legs = Counter[tuple[bool, int]](), {}
    for game in games:
        seen[key := (game.detail.replay, game.home)] += 1
        legs[(*key, seen[key])] = game
    return legs


def _authority(meeting: _Meeting) -> tuple[bool, bool, int]:
    return meeting.decided, meeting.part.whole, meeting.part.age


def _merged_game(game: Game | None, other: Game | None) -> Game:
    """One game from two files' versions: the one with a result, completed from the other."""
    first, *rest = sorted(filter(None, (game, other)), key=lambda known: known.is_open)
    for second in rest:
        if second.sides_known and not first.sides_known:
            first = first.with_home(second.home)
        if second.winner and not first.winner:
            first = replace(first, winner=second.winner)
        if first.detail == NO_DETAIL != second.detail and first.home == second.home:
            first = replace(first, detail=second.detail)
        if first.board is None and second.board is not None:
            first = replace(first, board=second.board)
    return first


def _describe_game(game: Game, names: Mapping[int, str]) -> str:
    score = score_text(game)
    middle = {
        GameStatus.OPEN: "against",
        GameStatus.PLAYED: score,
        GameStatus.FORFEIT: f"{score} (forfeit)",
    }
    through = f", won by {names[game.winner]}" if game.winner else ""
    return f"{names[game.home]} {middle[game.status]} {names[game.away]}{through}"


def in_real_rounds(grid: Sequence[Game], others: Sequence[Game]) -> list[Game]:
    """Move a grid's games to the rounds that other files give them, and the rest to free ones."""
    real: dict[frozenset[int], set[int]] = defaultdict(set)
    busy = set()
    for game in others:
        real[game.entrants].add(game.round)
        busy |= {(game.round, game.home), (game.round, game.away)}
    moved = []
    for game in grid:
        if rounds := real[game.entrants]:
            rounds.remove(number := min(rounds))
        else:
            number = next(
                free
                for free in count(game.round)
                if busy.isdisjoint({(free, game.home), (free, game.away)})
            )
            busy |= {(number, game.home), (number, game.away)}
        moved.append(replace(game, round=number))
    return moved
