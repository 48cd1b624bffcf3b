"""Follow a knockout stage by stage: who is still in, and what its next round waits for."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import groupby

from pairwatch.core.advice import joined, under_settings
from pairwatch.core.model import ByeKind, Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.length import TieLengths
from pairwatch.core.pairing.knockout.ties import (
    Tie,
    TieState,
    latest_ties,
    members_in,
    ties_of,
    title,
    waiting_sentence,
)
from pairwatch.core.seeding import strength_order
from pairwatch.core.wording import counted, listed

ADVANCING_BYES = (ByeKind.PAIRING, ByeKind.FULL)
SEMI_FINAL_FIELD = (3, 4)
_ON_SERIES = joined(
    "Enter each game on a row of its own, or the whole series on one, as in 3-1.",
    under_settings(
        'If every tie is one game, set "games_per_tie: 1".',
        "If every tie is one game, set the tie length to 1",
    ),
)
_ON_LEGS = "Enter the second leg on a row of its own, in the same file or in another."
_ON_BOARDS = "Enter the boards of the teams' next match under the next round's number."
_ON_LEVEL_IN_CHESS = "Add the tie-break games, or name who goes through in a column headed winner."
_ON_LEVEL = (
    'Add the shoot-out to the last result, as in "1-1 (4-3 pens)", name who goes through in a '
    "column headed winner, or add a row for the replay."
)


def byes_owed(entrants: int) -> int:
    """The byes that make the next round a power of two."""
    return (1 << max(entrants - 1, 0).bit_length()) - entrants


def progress_of(event: Tournament, options: Options) -> "Progress":
    """Every tie's length, score and losers. A result that no knockout could have is its `fault`."""
    return Progress(event, TieLengths(event, options))


def without_needless_games(event: Tournament, options: Options) -> Tournament:
    """The event less the games that were listed for a tie which was won without them."""
    if not any(game.is_open for game in event.games):
        return event
    spare = {game for state in progress_of(event, options).ties for game in state.spare_games}
    return replace(event, games=tuple(game for game in event.games if game not in spare))


class Progress:
    """The event followed stage by stage. A stage is the ties that begin in one round."""

    def __init__(self, event: Tournament, lengths: TieLengths) -> None:
        self.event, self.lengths = event, lengths
        self._states: dict[int, TieState] = {}  # by the tie's `id`
        self.alive = set(event.by_id)
        self.undecided: list[Tie] = []
        self.unexplained: set[int] = set()  # in the latest stage, with no game and no bye
        self.absentees: set[int] = set()  # dropped at the latest stage
        self.doubtful: set[int] = set()  # unpaired in the first stage: absent, or given byes
        self.fault = ""
        self.stages = 0
        self.third_place = False
        self._unplaced: list[Tie] = []  # those after a fault
        self._stuck = False  # at level semi-finals whose winners cannot be told
        self._stage_round = self._owed = 0
        self._beaten_in: dict[int, Tie] = {}
        self.semi_finalists: set[int] = set()
        self._leaving = absent(event, event.last_round + 1)
        self._ties = ties = ties_of(event)
        self._last_tie = latest_ties(ties)
        self._last_bye = last_advancing_byes(event)
        self._never_seen = self.alive - set(self._last_tie) - {bye.entrant for bye in event.byes}
        for number, stage in groupby(ties, key=lambda tie: tie.round):
            if self.fault or self._stuck:
                self._unplaced += stage
            else:
                self._follow(number, list(stage))

    @cached_property
    def ties(self) -> list[TieState]:
        """The state of every tie. Most callers stop earlier, so it is worked out on demand."""
        self._take_at_face_value(self._unplaced)
        return [self._states[id(tie)] for tie in self._ties]

    @property
    def next_length(self) -> int:
        """The length of the ties in play, or else of the next round's."""
        if self.undecided:
            return self._states[id(self.undecided[0])].games
        staying = self.alive - self._leaving
        return self.lengths.of(self.event.last_round + 1, len(staying))

    def remedy(self) -> str:
        """How to enter what the undecided ties lack."""
        begun = [state for state in self.ties if not state.losers and state.tie.results]
        remedies = (
            self._remedy_for(state) for state in begun if state.games > 1 or not state.tie.is_open
        )
        shorter = (
            f"If the ties of round {self._stage_round} had only {state.games} games, add "
            f'"{self._stage_round}: {state.games}" under games_per_tie.'
            for state in self.as_if_shorter()[:1]
        )
        return joined(*dict.fromkeys(remedies), *shorter)

    def _remedy_for(self, state: TieState) -> str:
        if not state.to_play:
            return _ON_LEVEL_IN_CHESS if self.event.chess else _ON_LEVEL
        if self.event.by_id[state.tie.pair[0]].members:
            return _ON_BOARDS
        return _ON_LEGS if state.games == 2 and not self.event.chess else _ON_SERIES

    def as_if_shorter(self) -> list[TieState]:
        """The latest round's ties at a length below the one set, if that ends each exactly.

        The files cannot tell such a round in play from one whose length was raised after it.
        """
        number = self._stage_round
        stage = [state for state in self.ties if state.tie.round == number and not state.for_third]
        size = len(self.alive) + sum(len(state.losers) for state in stage)
        stage = [
            state
            for state in stage
            if not any(game.detail.ends_the_tie for game in state.tie.games)
        ]
        by_default = self.lengths.stated and not self.lengths.is_named(number, size)
        if size <= 2 or not (by_default and stage) or any(state.losers for state in stage):
            return []
        for games in range(stage[0].games - 2, 1, -2):
            shorter = [self.lengths.state(state.tie, games) for state in stage]
            if all(state.losers and len(state.tie.games) <= games for state in shorter):
                return shorter
        return []

    def waits(self) -> tuple[str, ...]:
        waits = [waiting_sentence(self.event, self._states[id(tie)]) for tie in self.undecided]
        if self.unexplained:
            owed = f", and its field needs {counted(self._owed, 'bye')} in all" * bool(self._owed)
            waits.append(
                f"Round {self._stage_round} has no game and no bye for "
                f"{names_of(self.event, self.unexplained)}{owed}. "
                "Add the result, or declare them absent."
            )
        if unsettled := self.doubtful & self.alive - self._leaving - set(self._last_tie):
            waits.append(
                f"It is unclear whether {names_of(self.event, unsettled)} had a bye in the first "
                f"round or left. Record the bye, or declare them absent in round "
                f"{self.event.last_round + 1} too."
            )
        return tuple(waits)

    def _follow(self, number: int, stage: list[Tie]) -> None:
        ties = [tie for tie in stage if not self._is_for_third_place(tie)]
        for tie in filter(self._is_for_third_place, stage):
            state = self.lengths.state(tie, self.lengths.of(number, 2, third_place=True))
            self.third_place, self._states[id(tie)] = True, state._replace(for_third=True)
        if ties:
            self._account_for_absentees(number, ties)
        planned = self.lengths.of(number, len(self.alive) - len(self.undecided))
        states = self._as_played([self.lengths.state(tie, planned) for tie in ties])
        # What follows a level tie is read with the other ties' losers known.
        for state in sorted(states, key=lambda state: not state.losers):
            self._settle(state)

    def _as_played(self, states: list[TieState]) -> list[TieState]:
        """The states under the shorter length that the ties had, if play has moved on from them."""
        left = [state for state in states if self._was_left(state.tie)]
        if not any(state.to_play and not state.losers for state in left):
            return states
        for games in range(left[0].games - 1, max(len(state.tie.games) for state in left) - 1, -1):
            shorter = [self.lengths.state(state.tie, games) for state in left]
            if all(map(self._agrees_with_what_followed, shorter)):
                return [
                    state if len(state.tie.games) > games else self.lengths.state(state.tie, games)
                    for state in states
                ]
        return states

    def _was_left(self, tie: Tie) -> bool:
        return any(self._last_tie[entrant] is not tie for entrant in tie.pair)

    def _agrees_with_what_followed(self, state: TieState) -> bool:
        if not state.losers:
            return not state.to_play
        return self._in_semi_finals or self._last_tie[state.losers[0]] is state.tie

    def _take_at_face_value(self, ties: Iterable[Tie]) -> None:
        """Record ties that cannot be placed in the knockout by their own results alone."""
        for tie in ties:
            state = self.lengths.state(tie, self.lengths.default)
            for_third = len(members_in(tie, self._beaten_in)) == 2
            self._states[id(tie)] = state._replace(for_third=for_third)
            self._beaten_in.update(dict.fromkeys(state.losers, tie))

    def _is_for_third_place(self, tie: Tie) -> bool:
        return len(members_in(tie, self.semi_finalists)) == 2

    def _account_for_absentees(self, number: int, ties: list[Tie]) -> None:
        """Drop the absent, and find who is missing for no known reason."""
        playing = {entrant for tie in ties for entrant in tie.pair}
        self.absentees = {
            entrant
            for entrant in self.alive & absent(self.event, number)
            if entrant not in self._last_tie or self._last_tie[entrant].games[-1].round < number
        }
        if not self.stages:
            self.absentees -= self._byes_left_blank(number, playing)
        self.absentees |= self._beaten_by_walkover(number, ties, playing)
        self.alive -= self.absentees
        self._never_seen &= self.alive
        resting = self.alive - playing - {entrant for tie in self.undecided for entrant in tie.pair}
        self._owed = byes_owed(len(self.alive) - len(self.undecided))
        recorded = {
            bye.entrant
            for bye in self.event.byes
            if bye.round >= number and bye.kind in ADVANCING_BYES
        }
        self.unexplained = set() if len(resting) == self._owed else resting - recorded
        self._stage_round = number
        self.stages += 1

    def _beaten_by_walkover(self, number: int, ties: list[Tie], playing: set[int]) -> set[int]:
        """Of those with no game in the stage before, the half that is not seen again."""
        gone = self.unexplained - playing
        plays_later = any(tie.round > number and members_in(tie, gone) for tie in self._ties)
        meet_now = any(self.unexplained.issuperset(tie.pair) for tie in ties)
        half = 2 * len(gone) == len(self.unexplained) and gone == self.alive - playing
        return gone if half and self.stages > 1 and not (plays_later or meet_now) else set()

    def _byes_left_blank(self, number: int, playing: set[int]) -> set[int]:
        """Those whose blank round was a bye. Files such as TRF write a bye and an absence alike."""
        blank = {
            bye.entrant
            for bye in self.event.byes
            if bye.round == number and bye.kind is ByeKind.ABSENT
        }
        if not blank or blank != self.alive - playing or len(blank) != byes_owed(len(self.alive)):
            return set()
        top_seeds = blank == set(strength_order(self.event)[: len(blank)])
        if not top_seeds and not byes_owed(len(playing)):
            return set()
        if not top_seeds or len(self.alive) == 3:  # a lone favourite may well be absent
            self.doubtful = blank
        return blank

    def _settle(self, state: TieState) -> None:
        tie = state.tie
        for loser in members_in(tie, self._beaten_in):
            self.fault = self.fault or (
                f"{title(self.event, self._beaten_in[loser])} put {self.event.by_id[loser].name} "
                f"out of the knockout, but they play again in round {tie.round}."
            )
        losers = state.losers or self._losers_by_what_followed(tie)
        self._states[id(tie)] = state if state.losers else state._replace(losers=losers)
        if not losers:
            self.undecided.append(tie)
        if self._in_semi_finals:
            self.semi_finalists.update(losers)
        self.alive.difference_update(losers)
        self._beaten_in.update(dict.fromkeys(losers, tie))

    @property
    def _in_semi_finals(self) -> bool:
        return len(self.alive) - len(self._never_seen) in SEMI_FINAL_FIELD

    def _losers_by_what_followed(self, tie: Tie) -> tuple[int, ...]:
        """The losers of a tie whose decider was not recorded: those who do not play on."""
        gone = tuple(entrant for entrant in tie.pair if self._last_tie[entrant] is tie)
        if self._in_semi_finals and (beaten := self._playing_for_third(tie)):
            return beaten
        if not gone and self._in_semi_finals and len(self.event.entrants) > len(self.alive):
            self._stuck = True
        elif not gone:
            self.fault = self.fault or f"{title(self.event, tie)} has no winner, but both play on."
        if tie.is_open:
            return ()
        if len(gone) < 2:
            return gone
        rested = {
            entrant for entrant in gone if self._last_bye.get(entrant, 0) > tie.games[-1].round
        }
        return members_in(tie, set(gone) - rested if len(rested) == 1 else self._leaving)

    def _playing_for_third(self, tie: Tie) -> tuple[int, ...]:
        """Of a level semi-final, the one who next meets the other's loser, or else plays first."""
        following = [later for later in self._ties if later.round > tie.round]
        for_third = [later for later in following if members_in(later, self.semi_finalists)]
        if not for_third and len(following) == 2 and following[0].round < following[1].round:
            for_third = following[:1]
        return members_in(tie, for_third[0].pair) if for_third else ()


def last_advancing_byes(event: Tournament) -> dict[int, int]:
    """The last round through which a bye took each entrant."""
    byes = sorted(event.byes, key=lambda bye: bye.round)
    return {bye.entrant: bye.round for bye in byes if bye.kind in ADVANCING_BYES}


def absent(event: Tournament, number: int) -> set[int]:
    """Those who sit a round out without a bye that takes them through it."""
    return {bye.entrant for bye in event.sitting_out(number) if bye.kind not in ADVANCING_BYES}


def names_of(event: Tournament, entrants: Iterable[int]) -> str:
    return listed(event.by_id[entrant].name for entrant in sorted(entrants))
