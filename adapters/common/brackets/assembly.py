"""Make an event of a bracket program's matches.

These programs fill in a match as soon as its feeders finish. So a round in which nothing has
been played is the round to pair, unless the file is marked as holding our pairing of it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pairwatch.adapters.common.brackets.matches import (
    Empty,
    Feed,
    Match,
    Result,
    Slot,
    games_won,
    outcome_of,
)
from pairwatch.adapters.common.brackets.records import EXPORT_AGAIN
from pairwatch.adapters.common.scoring import usual_scoring
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError, Notice
from pairwatch.core.model import Bye, ByeKind, Entrant, Game, GameStatus, Pin, Structure, Tournament
from pairwatch.core.progress import open_games, unaccounted
from pairwatch.core.wording import listed

# Scores that say no more than who won. A tie is entered as 0-0 or 1-1.
_BARE_SCORES = {None, (1, 0), (0, 1), (0, 0), (0.5, 0.5), (1, 1)}


@dataclass(frozen=True)
class AssembledEvent:
    event: Tournament
    matches: list[Match]  # in the order given, with the event's rounds and every slot filled in
    notices: tuple[Notice, ...]


def assemble(
    source: Source, event: Tournament, matches: Sequence[Match], published: int, pin_reason: str
) -> AssembledEvent:
    """Add the matches to `event`, which has its entrants and its declaration.

    `published` is the latest round that we have written into the file. With `pin_reason`, the
    rounds of a knockout after the first are pinned as the tree gives them.
    """
    source.check_limits(rounds=max((match.round for match in matches), default=0))
    return _Assembler(source, event, list(matches), published).assembled(pin_reason)


def in_playing_order(matches: Sequence[Match], order: Sequence[tuple[int, int]]) -> list[Match]:
    """Number the rounds of a double elimination so that nobody plays twice in one.

    `order` gives each match's bracket (winners', losers', final) and its round there.
    """
    latest: defaultdict[int, int] = defaultdict(int)
    numbered = list(matches)
    for index in sorted(range(len(matches)), key=order.__getitem__):
        match = matches[index]
        number = max([order[index][1], *(latest[entrant] + 1 for entrant in match.entrants)])
        numbered[index] = replace(match, round=number)
        latest.update(dict.fromkeys(match.entrants, number))
    return numbered


def swiss_byes(event: Tournament) -> tuple[Bye, ...]:
    """Infer byes: one entrant without a match in a round had the bye, and several were absent."""
    return tuple(
        Bye(number, entrant, ByeKind.PAIRING if len(missing) == 1 else ByeKind.ABSENT)
        for number, missing in unaccounted(replace(event, byes=())).items()
        for entrant in missing
    )


class _Assembler:
    def __init__(
        self, source: Source, event: Tournament, matches: list[Match], published: int
    ) -> None:
        self.source, self.event, self.matches = source, event, matches
        self.structure = (
            event.origin.declared.structure if event.origin.declared else Structure.KNOCKOUT
        )
        self.knockout = self.structure is Structure.KNOCKOUT
        self.notices: list[Notice] = []
        if self.knockout:
            self._advance_winners()
            self._drop_rounds_of_byes()
        self.rounds: defaultdict[int, list[Match]] = defaultdict(list)
        for match in self.matches:
            self.rounds[match.round].append(match)
        self._check_slots()
        self.paired = self._rounds_paired(published)

    def assembled(self, pin_reason: str) -> AssembledEvent:
        contests = [
            match
            for number in range(1, self.paired + 1)
            for match in self.rounds[number]
            if len(match.entrants) == 2
        ]
        event = self._with_games(contests)
        if self.knockout:
            event = self._with_tree(event, pin_reason)
        elif self.structure is Structure.SWISS:
            event = self._with_swiss_byes(event)
        shown = any(len(match.entrants) == 2 for match in self.rounds[self.paired + 1])
        if shown and not event.constraints.pins and not open_games(event):
            self._note(
                f"Nothing has been played in round {self.paired + 1}, so the matches that the "
                "file shows for it count as not yet paired."
            )
        return AssembledEvent(event, self.matches, tuple(self.notices))

    def _note(self, message: str) -> None:
        self.notices.append(Notice(message, file=self.source.name))

    def _name(self, slot: Slot) -> str:
        return self.event.by_id[slot].name if isinstance(slot, int) else "nobody"

    def _error(self, match: Match, problem: str) -> InputError:
        names = " and ".join(map(self._name, match.slots))
        message = f"The round {match.round} match between {names} {problem}."
        return self.source.error(message, EXPORT_AGAIN)

    def _advance_winners(self) -> None:
        """Fill each slot from its feeder, as the host does."""
        for index in sorted(range(len(self.matches)), key=lambda at: self.matches[at].round):
            match = self.matches[index]
            home, away = map(self._fed_slot, match.slots, match.feeds)
            if (home, away) == match.slots:
                continue
            if match.has_begun and (away, home) != match.slots:
                raise self._error(match, "contradicts the results of the matches that lead to it")
            if not match.has_begun:
                self.matches[index] = replace(match, home=home, away=away, result=None)

    def _fed_slot(self, slot: Slot, feed: Feed | None) -> Slot:
        if feed is None:
            return slot
        return self.matches[feed.match].loser if feed.loser else self.matches[feed.match].winner

    def _drop_rounds_of_byes(self) -> None:
        """Renumber the rounds without those of byes alone, which an oversized tree has."""
        real = sorted({match.round for match in self.matches if match.is_contest})
        numbers = {old: new for new, old in enumerate(real, 1)}
        self.matches = [replace(match, round=numbers.get(match.round, 0)) for match in self.matches]

    def _check_slots(self) -> None:
        seen: set[tuple[int, int]] = set()
        for match in self.matches:
            if match.has_begun and match.result and Empty.UNKNOWN in match.slots:
                raise self._error(match, "has a result but lacks a participant")
            if not self.knockout:
                seen.clear()  # elsewhere a round may hold two games of one entrant
            for entrant in match.entrants:
                if match.round and (match.round, entrant) in seen:
                    raise self._error(match, f"puts {self._name(entrant)} in that round twice")
                seen.add((match.round, entrant))

    def _vacancies(self) -> list[Match]:
        """The matches with a slot that no result will fill, once some entrants are placed."""
        if not any(match.entrants for match in self.matches):
            return []
        return [
            match
            for match in self.matches
            if (Empty.UNKNOWN, None) in zip(match.slots, match.feeds, strict=True)
        ]

    def _rounds_paired(self, published: int) -> int:
        last = max(self.rounds, default=0)
        if self.structure in (Structure.ROUND_ROBIN, Structure.DOUBLE_ELIMINATION):
            return last
        begun = max((match.round for match in self.matches if match.has_begun), default=0)
        return max(begun, min(published, last))

    def _with_games(self, contests: list[Match]) -> Tournament:
        planned = self.event.rules.games_per_tie or 1
        by_game = (
            self.knockout and planned > 1 and all(_settled_by_games(m, planned) for m in contests)
        )
        rows = [(match, result) for match in contests for result in _results(match, by_game)]
        matches = any(result and result.consistent_score not in _BARE_SCORES for _, result in rows)
        if odd := [m for m, r in rows if r and r.score and not (r.consistent_score or r.forfeit)]:
            names = listed(" - ".join(map(self._name, match.slots)) for match in odd)
            self._note(f"The score does not show the result, so only the result counts: {names}.")
        return replace(
            self.event,
            games=tuple(_game(match, result, matches) for match, result in rows),
            matches=matches,
            scoring=usual_scoring(matches),
        ).with_rules(games_per_tie=planned if by_game else None)

    def _with_tree(self, event: Tournament, pin_reason: str) -> Tournament:
        following = self.paired + 1
        with_bye = self._byes_by_round()
        pins: list[Pin] = []
        if pin_reason and self.paired and all(m.result or not m.is_contest for m in self._so_far()):
            pairs = (match.entrants for match in self.rounds[following] if len(match.entrants) == 2)
            pins += [Pin(following, home, away, pin_reason) for home, away in pairs]
            pins += [Pin(following, entrant, None, pin_reason) for entrant in with_bye[following]]
        byes = (
            Bye(number, entrant) for number in range(1, following) for entrant in with_bye[number]
        )
        return (
            replace(event, entrants=tuple(self._with_withdrawals()), byes=tuple(byes))
            .with_rules(
                third_place=event.rules.third_place
                or any(match.third_place for match in self.matches),
                fixed_tree=True,
            )
            .with_constraints(pins=tuple(pins))
            .with_origin(gaps=tuple(map(self._vacancy, self._vacancies())))
        )

    def _so_far(self) -> Iterator[Match]:
        return (match for match in self.matches if match.round <= self.paired)

    def _vacancy(self, match: Match) -> Notice:
        who = f"The opponent of {self._name(match.entrants[0])}" if match.entrants else "A match"
        return Notice(f"{who} in round {match.round or 1} is not yet known.")

    def _byes_by_round(self) -> defaultdict[int, list[int]]:
        """For each round, those who pass it with a bye. Challonge has no match for a bye."""
        playing: defaultdict[int, set[int]] = defaultdict(set)
        through: defaultdict[int, int] = defaultdict(int)
        for match in self.matches:
            for entrant in () if match.third_place else match.entrants:
                if match.is_contest or match.winner != entrant:
                    playing[entrant].add(match.round)
                through[entrant] = max(through[entrant], match.round)
        with_bye: defaultdict[int, list[int]] = defaultdict(list)
        for entrant, last in sorted(through.items()):
            for number in set(range(1, last + 1)) - playing[entrant]:
                with_bye[number].append(entrant)
        return with_bye

    def _with_withdrawals(self) -> Iterator[Entrant]:
        """Mark as withdrawn whoever is not in the tree, or forfeited a match against a bye."""
        placed = {entrant for match in self.matches for entrant in match.entrants}
        left = {
            entrant: match.round or 1
            for match in self.matches
            for entrant in match.entrants
            if not match.is_contest and match.winner != entrant
        }
        complete = bool(placed) and not self._vacancies()
        for entrant in self.event.entrants:
            if entrant.id in placed and self.paired:
                yield replace(entrant, withdrawn_from=left.get(entrant.id))
            else:
                outside = complete and entrant.id not in placed
                yield replace(entrant, withdrawn_from=1) if outside else entrant

    def _with_swiss_byes(self, event: Tournament) -> Tournament:
        byes = swiss_byes(event)
        if absent := dict.fromkeys(bye.entrant for bye in byes if bye.kind is ByeKind.ABSENT):
            self._note(
                "Several entrants have no match in the same round, and the file does not say if "
                f"any had a bye. They score nothing for it: {listed(map(self._name, absent))}."
            )
        return replace(event, byes=byes)


def _settled_by_games(match: Match, planned: int) -> bool:
    """Whether the games alone tell how a series of the planned length stands."""
    home, away = games_won(match.series)
    to_play = max(planned - len(match.series), 0)
    if not match.result:
        return True
    return abs(home - away) > to_play and match.result.outcome == outcome_of((home, away))


def _results(match: Match, by_game: bool) -> tuple[Result | None, ...]:
    if not by_game:
        return (match.result,)
    return match.series if match.result else (*match.series, None)


def _game(match: Match, result: Result | None, matches: bool) -> Game:
    home, away = match.entrants
    if result is None:
        return Game(match.round, home, away, status=GameStatus.OPEN)
    points = (result.consistent_score if matches else None) or result.outcome
    return Game(
        match.round,
        home,
        away,
        *points,
        GameStatus.FORFEIT if result.forfeit else GameStatus.PLAYED,
    )
