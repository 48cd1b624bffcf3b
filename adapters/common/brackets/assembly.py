"""Make an event of a bracket program's matches.

These programs fill in a match as soon as its feeders finish. So a round in which nothing has
been played is the round to pair, unless the file is marked as holding our pairing of it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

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
from pairwatch.adapters.common.scoring import are_matches, usual_scoring
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError, Notice
from pairwatch.core.model import Bye, ByeKind, Entrant, Game, GameStatus, Pin, Structure, Tournament
from pairwatch.core.progress import open_games, unaccounted
from pairwatch.core.wording import listed

_TIE_MARKS = ((0, 0), (1, 1))  # how these programs enter a drawn game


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


class Assembly:
    """The event that the matches give, added to one that has its entrants and its declaration.

    `published` is the latest round that we have written into the file. With `pin_reason`, the
    rounds of a knockout after the first are pinned as the tree gives them.
    """

    def __init__(
        self,
        source: Source,
        event: Tournament,
        matches: list[Match],
        published: int,
        pin_reason: str,
    ) -> None:
        source.check_limits(rounds=max((match.round for match in matches), default=0))
        self.source, self.event = source, event
        self.matches = list(matches)  # in the order given, with our rounds and each slot filled in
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
        self.event = self._with_games()
        if self.knockout:
            self.event = self._with_tree(pin_reason)
        elif self.structure is Structure.SWISS:
            self.event = self._with_swiss_byes()
        shown = any(len(match.entrants) == 2 for match in self.rounds[self.paired + 1])
        if shown and not self.event.constraints.pins and not open_games(self.event):
            self._note(
                f"Nothing has been played in round {self.paired + 1}, so the matches that the "
                "file shows for it count as not yet paired."
            )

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

    def _lasting_vacancies(self) -> list[Match]:
        """The vacancies that are certain.

        In a file without links, any match still to be played may fill a slot of a later round.
        """
        vacancies = self._vacancies()
        if any(any(match.feeds) for match in self.matches):
            return vacancies
        to_play = (m.round for m in self.matches if len(m.entrants) == 2 and not m.result)
        first = min(to_play, default=None)
        return [match for match in vacancies if first is None or match.round <= first]

    def _rounds_paired(self, published: int) -> int:
        last = max(self.rounds, default=0)
        if self.structure in (Structure.ROUND_ROBIN, Structure.DOUBLE_ELIMINATION):
            return last
        begun = max((match.round for match in self.matches if match.has_begun), default=0)
        return max(begun, min(published, last))

    def _with_games(self) -> Tournament:
        paired = (match for number in range(1, self.paired + 1) for match in self.rounds[number])
        contests = [match for match in paired if len(match.entrants) == 2]
        planned = self.event.rules.games_per_tie or 1
        by_game = (
            self.knockout and planned > 1 and all(_settled_by_games(m, planned) for m in contests)
        )
        rows = [(match, result) for match in contests for result in _results(match, by_game)]
        scored = {r: m for m, r in rows if r and r.consistent_score not in _TIE_MARKS}
        matches = are_matches([_game(m, r, matches=True) for r, m in scored.items()], chess=False)
        if odd := [m for m, r in rows if r and r.score and not (r.consistent_score or r.forfeit)]:
            names = listed(" - ".join(map(self._name, match.slots)) for match in odd)
            self._note(f"The score does not show the result, so only the result counts: {names}.")
        return replace(
            self.event,
            games=tuple(_game(match, result, matches) for match, result in rows),
            matches=matches,
            scoring=usual_scoring(matches),
        ).with_rules(games_per_tie=planned if by_game else None)

    def _with_tree(self, pin_reason: str) -> Tournament:
        event, following = self.event, self.paired + 1
        so_far = (match for match in self.matches if match.round <= self.paired)
        with_bye = self._byes_by_round()
        pins: list[Pin] = []
        if pin_reason and self.paired and all(m.result or not m.is_contest for m in so_far):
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
            .with_origin(gaps=tuple(map(self._vacancy, self._lasting_vacancies())))
        )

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

    def _with_swiss_byes(self) -> Tournament:
        byes = swiss_byes(self.event)
        if absent := dict.fromkeys(bye.entrant for bye in byes if bye.kind is ByeKind.ABSENT):
            self._note(
                "Several entrants have no match in the same round, and the file does not say if "
                f"any had a bye. They score nothing for it: {listed(map(self._name, absent))}."
            )
        return replace(self.event, byes=byes)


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
    status = GameStatus.FORFEIT if result.forfeit else GameStatus.PLAYED
    return Game(match.round, home, away, *points, status)
