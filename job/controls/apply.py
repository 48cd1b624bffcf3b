"""Apply the arbiter's controls to an event. What a host's file says was played always stands."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import chain, groupby
from typing import Any, NamedTuple

from pairwatch.adapters.contract import Reading
from pairwatch.core.errors import InputError, Notice, did_you_mean
from pairwatch.core.identity import (
    Directory,
    formerly_columns,
)
from pairwatch.core.mistakes import collecting
from pairwatch.core.model import (
    MAX_ROUNDS,
    Ban,
    Bye,
    ByeKind,
    Entrant,
    ForcedSide,
    Game,
    GameStatus,
    Pin,
    Tournament,
    name_key,
)
from pairwatch.core.progress import is_finished, present_by_round
from pairwatch.job.controls.entry_columns import cells_under, headings
from pairwatch.job.controls.references import referred_to
from pairwatch.job.controls.which_event import ForAnotherEvent, ForNobody, is_meant_elsewhere
from pairwatch.job.settings.controls import CONTROLS, Control
from pairwatch.job.settings.keys import Settings

# Gives the other events to which a control's settings file applies.
Neighbours = Callable[[Control], Sequence[Tournament]]

_DETAILS = ("rating", "rd", "mu", "variance", "club", "federation")
_LEAVING = "the round of withdrawal"
_UNDER_EVENTS = 'If it is meant for one event of several, put it under "events:" and that name.'


class Controlled(NamedTuple):
    event: Tournament
    provisional: dict[Game, Game]  # open games, with the results that they have for pairing
    unused: tuple[int, ...]  # the indices of the controls for other events
    notices: tuple[Notice, ...]


def with_late_entries(readings: Sequence[Reading], settings: Settings) -> list[Reading]:
    """Add late entrants to a plain entry list, so that their results are not refused."""
    lists = [reading for reading in readings if reading.lists_entrants]
    if not lists or any(reading.whole for reading in lists):
        return list(readings)
    fullest = max(lists, key=lambda reading: len(reading.event.entrants))
    event = fullest.event
    results = [Directory(reading.event) for reading in readings if not reading.lists_entrants]
    for control in settings.controls:
        if control.kind == "late_entries":
            name, former = control.fields["name"], control.fields.get("formerly", ())
            if any(directory.find(one) for directory in results for one in (name, *former)):
                listed = any(Directory(reading.event).find(name) for reading in lists)
                event = event if listed else _with_entrant(event, control)
    return [
        replace(reading, event=event) if reading is fullest else reading for reading in readings
    ]


def apply_controls(event: Tournament, settings: Settings, neighbours: Neighbours) -> Controlled:
    applier, unused, notices = _Applier(event, neighbours), [], []
    ordered = sorted(
        enumerate(settings.controls), key=lambda indexed: _order_of_application(indexed[1])
    )
    with collecting() as mistakes:
        for place, control in ordered:
            with mistakes:
                try:
                    getattr(applier, control.kind)(control)
                except ForAnotherEvent as other:
                    unused.append(place)
                    notices += [other.notice] if isinstance(other, ForNobody) else []
    return Controlled(applier.event, applier.provisional, tuple(unused), tuple(notices))


def _order_of_application(control: Control) -> tuple[bool, int, bool]:
    """Late entries come first, since the other controls may name them. Withdrawals and returns
    come last and by round, so that an entrant can leave more than once."""
    comes_or_goes = control.kind in ("withdrawn", "returned")
    number = control.fields.get("round", 0) if comes_or_goes else 0
    return control.kind != "late_entries", number, control.kind == "returned"


def _with_entrant(event: Tournament, late_entry: Control) -> Tournament:
    columns = formerly_columns(late_entry.fields.get("formerly", ()))
    entrant = Entrant(max(event.by_id, default=0) + 1, late_entry.fields["name"], columns=columns)
    return replace(event, entrants=(*event.entrants, entrant))


def _spans(control: Control) -> list[range]:
    """A control's rounds as runs of consecutive numbers."""
    rounds = control.fields.get("rounds", range(1, MAX_ROUNDS + 1))
    runs = (
        list(run) for _, run in groupby(enumerate(rounds), lambda indexed: indexed[1] - indexed[0])
    )
    return [range(run[0][1], run[-1][1] + 1) for run in runs]


class _Applier:
    """Has one method for each kind of control, under that kind's name."""

    def __init__(self, event: Tournament, neighbours: Neighbours) -> None:
        self.event = event
        self.provisional: dict[Game, Game] = {}
        self._neighbours = neighbours
        self._directory = Directory(event)
        self._requested: list[Bye] = []  # by the control `byes`
        self._missed: set[Bye] = set()  # the rounds before a late entry
        self._undated: set[int] = set()  # withdrawn without a round
        self._rulings: dict[Hashable, tuple[object, Control]] = {}

    def withdrawn(self, control: Control) -> None:
        entrant = self._id(control, control.fields["name"])
        first = control.fields.get("round") or self._last_paired(entrant) + 1
        self._rule(control, entrant, _LEAVING, first)
        self._change(entrant, withdrawn_from=first)
        if "round" in control.fields:
            self._remove_byes({*self._requested_from(entrant, first)})
            self._undated.discard(entrant)
        else:
            self._undated.add(entrant)

    def returned(self, control: Control) -> None:
        entrant, back = self._id(control, control.fields["name"]), control.fields["round"]
        self._rulings.pop(("withdrawn", entrant, _LEAVING, None), None)  # they may leave again
        left = self.event.by_id[entrant].withdrawn_from
        if entrant in self._undated:  # the games since their return do not move the withdrawal
            self._undated.remove(entrant)
            left = self._last_paired(entrant, before=back) + 1
        if left is not None and left <= back:
            self._add_byes([Bye(number, entrant, ByeKind.ABSENT) for number in range(left, back)])
            self._add_byes(self._requested_from(entrant, back))
            self._change(entrant, withdrawn_from=None)

    def late_entries(self, control: Control) -> None:
        fields = control.fields
        if not self._directory.find(fields["name"]):
            self._add_entrant(control)
        entrant = self._id(control, fields["name"])
        self.priors(control)
        present = present_by_round(self.event)
        played = (number for number in sorted(present) if entrant in present[number])
        first = fields.get("round", min(next(played, MAX_ROUNDS), self.event.last_round + 1))
        points = fields.get("points")
        self._rule(control, entrant, "the first round", fields.get("round"))
        self._rule(control, entrant, "the points for missed rounds", points or 0)
        kind = ByeKind.HALF if points == self.event.scoring.draw else ByeKind.ABSENT
        missed = [Bye(number, entrant, kind, points) for number in range(1, first)]
        self._missed.update(self._add_byes(missed))

    def byes(self, control: Control) -> None:
        entrant = self._id(control, control.fields["name"])
        kind = control.fields.get("kind", ByeKind.HALF)
        rounds = control.fields["rounds"]
        for number in rounds:
            self._rule(control, entrant, f"the bye in round {number}", kind)
        self._remove_byes({b for b in self._missed if b.entrant == entrant and b.round in rounds})
        self._requested += self._add_byes([Bye(number, entrant, kind) for number in rounds])

    def pinned(self, control: Control) -> None:
        fields = control.fields
        away = None if name_key(fields["black"]) == "bye" else self._id(control, fields["black"])
        pin = Pin(fields["round"], self._id(control, fields["white"]), away)
        self.event = self.event.with_constraints(pins=(*self.event.constraints.pins, pin))

    def postponed(self, control: Control) -> None:
        fields = control.fields
        pair = self._id(control, fields["white"]), self._id(control, fields["black"])
        half = (self.event.rules.boards or 1) / 2 if self.event.matches else 0.5
        result = fields.get("result", (half, half))
        if not self.event.matches and result not in ((1, 0), (0.5, 0.5), (0, 1)):
            raise control.error("This is not a game's result.", "Write 1-0, 0.5-0.5 or 0-1.")
        for game in self.event.games:
            meant = game.entrants == {*pair}
            if meant and game.is_open and fields.get("round") in (None, game.round):
                home, away = result if game.home == pair[0] else result[::-1]
                subject = f"the result in round {game.round}"
                self._rule(control, game.home, subject, (home, away))
                self.provisional[game] = replace(
                    game, home_points=home, away_points=away, status=GameStatus.PLAYED
                )

    def colours(self, control: Control) -> None:
        entrant, side = self._id(control, control.fields["name"]), control.fields["colour"]
        for number in chain(*_spans(control)):
            self._rule(control, entrant, f"the colour in round {number}", side)
        forced = (ForcedSide(entrant, side, span) for span in _spans(control))
        self.event = self.event.with_constraints(
            forced_sides=(*self.event.constraints.forced_sides, *forced)
        )

    def bans(self, control: Control) -> None:
        hard = not control.fields.get("soft", False)
        groups = self._banned_groups(control)
        bans = (Ban(frozenset(group), span, hard) for group in groups for span in _spans(control))
        self.event = self.event.with_constraints(bans=(*self.event.constraints.bans, *bans))

    def priors(self, control: Control) -> None:
        given = {key: control.fields[key] for key in _DETAILS if key in control.fields}
        # Model units outrank Elo, so the file's own must give way to a rating set here.
        cleared = {own: None for elo, own in (("rating", "mu"), ("rd", "variance")) if elo in given}
        entrant = self._id(control, control.fields["name"])
        for key, value in given.items():
            # An event's own prior may replace one that is set for all events.
            self._rule(control, entrant, f"the {key}", value, (control.file, control.for_one_event))
        self._change(entrant, **cleared | given)

    def _rule(
        self, control: Control, entrant: int, subject: str, value: object, scope: Hashable = None
    ) -> None:
        """Note what a control says of an entrant, and refuse it if another says otherwise."""
        if not control.file:  # a column of the entry list, which the settings outrank
            return
        key = control.kind, entrant, subject, scope
        said, other = self._rulings.setdefault(key, (value, control))
        if said != value:
            place = f"line {other.line}" + f" of {other.file}" * (other.file != control.file)
            name = self.event.by_id[entrant].name
            raise control.error(
                f"This entry and the one on {place} differ about {subject} for {name}.",
                "Correct or remove one of them.",
            )

    def _banned_groups(self, control: Control) -> list[list[int]]:
        fields = control.fields
        ways = [key for key in fields if key not in ("rounds", "soft")]
        for key in ways:
            if key not in CONTROLS["bans"].fields and not cells_under(self.event, key):
                raise self._no_column(control, key, CONTROLS["bans"].fields)
        if len(ways) != 1:
            remedy = 'Give one line such as "between: Avocet; Hobby", "same: club" or "class: 5a".'
            raise control.error("This ban does not say just whom it keeps apart.", remedy)
        if "between" in fields:
            return [[self._id(control, name) for name in fields["between"]]]
        heading = fields.get("same", ways[0])
        if not (cells := cells_under(self.event, heading)):
            raise self._no_column(control, heading)
        members = defaultdict(list)
        for entrant, cell in cells.items():
            members[name_key(cell)].append(entrant)
        if "same" in fields:
            return [ids for ids in members.values() if len(ids) > 1]
        if name_key(fields[heading]) in members:
            return [members[name_key(fields[heading])]]
        if self._others(control):
            raise ForAnotherEvent
        remedy = did_you_mean(fields[heading], cells.values()) or "Write it as the entry list does."
        raise control.error(f"No entrant has this {heading}.", remedy)

    def _no_column(self, control: Control, heading: str, keys: Iterable[str] = ()) -> Exception:
        if any(cells_under(other, heading) for other in self._others(control)):
            return ForAnotherEvent()
        close = did_you_mean(heading, [*keys, *headings(self.event)])
        remedy = close or f'Fill in a column headed "{heading}" in the entry list.'
        return control.error(f'No entrant has a "{heading}".', remedy)

    def _add_entrant(self, control: Control) -> None:
        name, others = control.fields["name"], self._others(control)
        if others and (
            is_finished(self.event) or any(Directory(other).find(name) for other in others)
        ):
            raise ForAnotherEvent
        if not all(map(is_finished, others)):
            raise control.error(f"It is not clear which event {name} enters.", _UNDER_EVENTS)
        self.event = _with_entrant(self.event, control).with_priors(covariance=())
        self._directory = Directory(self.event)

    def _id(self, control: Control, name: str) -> int:
        if name.isdecimal() and not all(map(is_finished, self._others(control))):
            raise control.error(f"Several events here have a number {name}.", _UNDER_EVENTS)
        try:
            return referred_to(self._directory, name).id
        except InputError as unknown:
            others = [] if self._directory.find(name) else self._others(control)
            elsewhere = any(Directory(other).find(name) for other in others)
            if elsewhere or (others and is_meant_elsewhere(self.event, control, name, others)):
                raise ForAnotherEvent from None
            remedy = self._cut_at_comma(name) or unknown.notice.remedy
            raise control.error(unknown.notice.message, remedy) from None

    def _cut_at_comma(self, name: str) -> str:
        """A remedy, if this is half of a name. YAML reads [Lee, Bob] as two."""
        names = (entrant.name for entrant in self.event.entrants if "," in entrant.name)
        whole = [f'"{full}"' for full in names if name_key(name) in map(name_key, full.split(","))]
        return f"Write the whole name in quotation marks: {' or '.join(whole[:4])}." * bool(whole)

    def _others(self, control: Control) -> Sequence[Tournament]:
        return () if control.for_one_event else self._neighbours(control)

    def _change(self, entrant: int, **details: Any) -> None:
        entrants = (
            replace(old, **details) if old.id == entrant else old for old in self.event.entrants
        )
        self.event = replace(self.event, entrants=tuple(entrants))

    def _last_paired(self, entrant: int, before: int = MAX_ROUNDS + 1) -> int:
        games = (game.round for game in self.event.games if entrant in (game.home, game.away))
        byes = (bye.round for bye in self.event.allocated_byes if bye.entrant == entrant)
        return max((number for number in chain(games, byes) if number < before), default=0)

    def _requested_from(self, entrant: int, number: int) -> list[Bye]:
        return [bye for bye in self._requested if bye.entrant == entrant and bye.round >= number]

    def _remove_byes(self, byes: set[Bye]) -> None:
        self.event = replace(self.event, byes=tuple(b for b in self.event.byes if b not in byes))

    def _add_byes(self, byes: list[Bye]) -> list[Bye]:
        """Add these byes, except where the entrant has a game or a bye. Returns those added."""
        present = present_by_round(self.event)
        new = [bye for bye in byes if bye.entrant not in present[bye.round]]
        self.event = replace(self.event, byes=(*self.event.byes, *new))
        return new
