"""Read bracket XML. It is typed by hand, so every slip is named with its line."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pairwatch.adapters.common import scoring
from pairwatch.adapters.common.cells import BadCell, quoted, tidy
from pairwatch.adapters.common.score_details import parse_score
from pairwatch.adapters.common.xml import Element, parse
from pairwatch.adapters.contract import Reading
from pairwatch.adapters.formats.bracket_xml.vocabulary import (
    ATTRIBUTES,
    BYE_SCORES,
    CHILDREN,
    ENTRANT,
    REQUIRED,
    VERSION,
    Kind,
)
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError, Notice, TooLarge, did_you_mean
from pairwatch.core.mistakes import Mistakes, collecting
from pairwatch.core.model import (
    MAX_ROUNDS,
    Acceleration,
    Adjustment,
    Ban,
    Bye,
    Declaration,
    Entrant,
    ForcedSide,
    Game,
    Origin,
    Pin,
    Priors,
    Regulations,
    Structure,
    Tournament,
    name_key,
)
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.state import without_needless_games

# Keyed by the model's field names. The vocabulary has checked each value's type.
Values = dict[str, Any]

_MOST_CORRELATED = 2_048  # the matrix is held in full


def read_bracket(source: Source) -> Reading:
    with collecting() as mistakes:
        reader = _Reader(source, mistakes)
        event = reader.event()
    return Reading(event, source, "bracket-xml", lines=reader.lines, notices=tuple(reader.notices))


def _word(name: object) -> str:
    return str(name).lower().replace("_", "-")


def _tag(element: Element) -> str:
    return _word(element.tag).rpartition("}")[2]


class _Reader:
    def __init__(self, source: Source, mistakes: Mistakes) -> None:
        # Counted before parsing too, so that a huge file is refused at once.
        source.check_limits(
            entrants=source.text.count("<entrant "), rounds=source.text.count("<round>")
        )
        source.check_round_numbers(r'<round number="(\d{3,9})"')
        self.source, self.root, self.mistakes = source, parse(source), mistakes
        self.sections: dict[str, list[Element]] = {tag: [] for tag in CHILDREN["bracket"]}
        # The parser starts counting lines at the first "<".
        self._blank_lines = source.text.count("\n", 0, source.text.index("<"))
        self.ids: dict[str, int] = {}
        self.entrants: dict[int, Entrant] = {}
        self._named: set[str] = set()  # with the entrants whose own lines are wrong
        self.lines: dict[int, int] = {}
        self.notices: list[Notice] = []

    def event(self) -> Tournament:
        stated = re.match(r"\s*(\d{1,9})", self.root.get("version") or "")
        if stated and int(stated[1]) > VERSION:
            message = f"The file is of version {stated[1]}, and this pairwatch reads {VERSION}."
            raise self._error(self.root, message, "Update pairwatch.")
        for section in self._children(self.root):
            self.sections[_tag(section)].append(section)
        values: Values = {}
        with self.mistakes:
            values = self._values(self.root)
        self._read_entrants()
        values.pop("version", None)
        structure, matches = values.pop("type", Structure.KNOCKOUT), values.pop("results", None)
        advantage = values.pop("home_advantage", None), values.pop("home_advantage_variance", 0.0)
        if advantage[0] is None and advantage[1]:
            raise self._error(self.root, "A variance needs its mean.", 'Add home-advantage="0.1".')
        event = Tournament(
            name=values.pop("name", ""),
            chess=values.pop("chess", False),
            planned_rounds=values.pop("rounds", None),
            entrants=tuple(self.entrants.values()),
            priors=Priors(
                advantage=None if advantage[0] is None else advantage,
                covariance=self._covariance(),
                scale=values.pop("rating_scale", None),
            ),
            origin=Origin(
                declared=Declaration(structure, "the bracket file says so"),
                start_date=values.pop("date", None),
            ),
            rules=Regulations(**values),
        )
        event = self._with_rounds(self._with_rules(event), matches, structure is Structure.KNOCKOUT)
        event = self._with_scoring(event)
        if self.mistakes:
            raise self.mistakes.error()
        return without_needless_games(event, Options()) if event.rules.plans_ties else event

    def _error(self, element: Element, message: str, remedy: str) -> InputError:
        return self.source.error(message, remedy, self._line(element))

    def _line(self, element: Element) -> int:
        return int(str(element.sourceline)) + self._blank_lines

    def _children(self, parent: Element) -> Iterator[Element]:
        allowed = CHILDREN.get(_tag(parent), ())
        for text in (parent.text, *(child.tail for child in parent)):
            if text and text.strip():
                message = f"<{_tag(parent)}> holds the stray text {quoted(text)}."
                remedy = "Put values in attributes, and notes in <!-- comments -->."
                self.mistakes.add(self._error(parent, message, remedy))
        for child in parent:
            if not isinstance(child.tag, str):
                continue
            if (tag := _tag(child)) not in allowed:
                homes = (
                    f"Put it inside <{home}>." for home, tags in CHILDREN.items() if tag in tags
                )
                usual = (
                    f"Use {', '.join(f'<{name}>' for name in allowed)}."
                    if allowed
                    else "Remove it."
                )
                remedy = next(homes, "") or did_you_mean(tag, allowed) or usual
                message = f"<{tag}> does not belong in <{_tag(parent)}>."
                self.mistakes.add(self._error(child, message, remedy))
            else:
                yield child

    def _within(self, section: str) -> Iterator[Element]:
        for parent in self.sections[section]:
            self._values(parent)
            yield from self._children(parent)

    def _values(self, element: Element) -> Values:
        tag, values = _tag(element), {}
        known = ATTRIBUTES.get(tag, {})
        if tag not in CHILDREN and (len(element) or element.text):
            list(self._children(element))
        for written, text in element.items():
            if (name := _word(written)).startswith("{"):
                continue  # another vocabulary's, such as the schema's location
            if name not in known:
                remedy = did_you_mean(name, known) or f"It takes {', '.join(known) or 'none'}."
                raise self._error(element, f'<{tag}> has no attribute "{name}".', remedy)
            if text := tidy(str(text)):
                values[name.replace("-", "_")] = self._value(element, name, known[name], text)
        for name in REQUIRED.get(tag, ()):
            if name not in values:
                raise self._error(element, f'<{tag}> lacks its "{name}".', f'Add {name}="...".')
        return values

    def _value(self, element: Element, name: str, kind: Kind, text: str) -> object:
        if kind is ENTRANT:
            if name_key(text) in self._named and name_key(text) not in self.ids:
                raise self.mistakes.error()  # their games add no mistake of their own
            if name_key(text) not in self.ids:
                close = did_you_mean(text, (entrant.name for entrant in self.entrants.values()))
                message = f"{quoted(text)} is not among the entrants."
                raise self._error(element, message, close or "Add them to <entrants>.")
            return self.ids[name_key(text)]
        try:
            value = kind.parse(text)
        except BadCell as fault:
            raise self._error(element, fault.message, fault.remedy) from None
        if value is None:
            raise self._error(
                element, f'"{name}" is {quoted(text)}.', f"It should be {kind.wanted}."
            )
        return value

    def _read_entrants(self) -> None:
        lists = self.sections["entrants"]
        self.source.check_limits(entrants=sum(len(section.findall("*")) for section in lists))
        for position, element in enumerate(self._within("entrants"), 1):
            with self.mistakes:
                self._named.add(name_key(tidy(str(element.get("name") or ""))))
                values: Values = {"id": position} | self._values(element)
                values["seed"], values["seed_to"] = values.get("seed", (None, None))
                entrant = Entrant(**values)
                if name_key(entrant.name) in self.ids:
                    message = f"{quoted(entrant.name)} is listed twice."
                    raise self._error(element, message, "Give each entrant a name of their own.")
                if entrant.id in self.entrants:
                    message = f"{self.entrants[entrant.id].name} already has the id {entrant.id}."
                    raise self._error(element, message, "Give each a different id, or give none.")
                self.ids[name_key(entrant.name)], self.entrants[entrant.id] = entrant.id, entrant
                self.lines[entrant.id] = self._line(element)

    def _covariance(self) -> tuple[tuple[float, ...], ...]:
        if not (elements := list(self._within("covariances"))):
            return ()
        if len(self.entrants) > _MOST_CORRELATED:
            message = f"Covariances are limited to {_MOST_CORRELATED:,} entrants."
            raise TooLarge(message, "Remove <covariances>.", self.source.name)
        place = {entrant: at for at, entrant in enumerate(self.entrants)}
        matrix = [[0.0] * len(place) for _ in place]
        for at, entrant in enumerate(self.entrants.values()):
            if entrant.variance is None:
                message = f"There are covariances, but {entrant.name} has no variance."
                raise self.source.error(message, 'Add variance="...".', self.lines[entrant.id])
            matrix[at][at] = entrant.variance
        for element in elements:
            with self.mistakes:
                values = self._values(element)
                row, column = place[values["of"]], place[values["with"]]
                if row == column or matrix[row][column] not in (0, values["value"]):
                    raise self._error(
                        element, "This pair already has a value.", "Keep one of the two."
                    )
                matrix[row][column] = matrix[column][row] = values["value"]
        return tuple(map(tuple, matrix))

    def _with_rules(self, event: Tournament) -> Tournament:
        rules: dict[str, list[Values]] = {tag: [] for tag in CHILDREN["rules"]}
        for element in self._within("rules"):
            with self.mistakes:
                tag, values = _tag(element), self._values(element)
                if tag in ("force", "apart"):
                    first, last = values.pop("from_round", 1), values.pop("to_round", MAX_ROUNDS)
                    if first > last:
                        raise self._error(
                            element, "The rule ends before it begins.", "Swap the rounds."
                        )
                    values["rounds"] = range(first, last + 1)
                if tag == "apart":
                    members = (
                        self._values(member)["entrant"] for member in self._children(element)
                    )
                    values["entrants"] = frozenset(members)
                rules[tag].append(values)
        return replace(
            event, adjustments=tuple(Adjustment(**values) for values in rules["adjustment"])
        ).with_constraints(
            forced_sides=tuple(ForcedSide(**values) for values in rules["force"]),
            bans=tuple(Ban(**values) for values in rules["apart"]),
            pins=tuple(Pin(away=values.pop("away", None), **values) for values in rules["pin"]),
            accelerations=tuple(Acceleration(**values) for values in rules["acceleration"]),
        )

    def _with_rounds(self, event: Tournament, matches: bool | None, knockout: bool) -> Tournament:
        games: list[tuple[Game, Element]] = []
        byes: list[Bye] = []
        opponents: dict[tuple[int, int], int | None] = {}
        number = 0
        for section in self.sections["round"]:
            number += 1
            with self.mistakes:
                number = self._values(section).get("number", number)
            self.source.check_limits(rounds=number)
            for element in self._children(section):
                with self.mistakes:
                    values = self._values(element)
                    if _tag(element) == "bye":
                        byes.append(Bye(number, **values))
                        meetings = [(values["entrant"], None)]
                    else:
                        games.append((self._game(element, number, values), element))
                        meetings = [
                            (values["home"], values["away"]),
                            (values["away"], values["home"]),
                        ]
                    for entrant, opponent in meetings:
                        clash = (number, entrant) in opponents and (
                            opponent is None or opponents[number, entrant] != opponent
                        )
                        if entrant == opponent or (clash and knockout):
                            message = f"{self.entrants[entrant].name} is in round {number} twice."
                            raise self._error(element, message, "Correct the name or the round.")
                        opponents[number, entrant] = opponent
        games.sort(key=lambda pair: pair[0].round)
        event = replace(event, games=tuple(game for game, _ in games), byes=tuple(byes))
        if matches:
            return replace(event, matches=True)
        try:
            inferred = scoring.with_inferred_scoring(event, event.games, matches)
        except scoring.StrayScore as stray:
            remedy = f'{stray.remedy} For match scores put results="matches" in <bracket>.'
            element = games[event.games.index(stray.game)][1]
            raise self._error(element, stray.message, remedy) from None
        return replace(event, matches=inferred.matches)

    def _game(self, element: Element, number: int, values: Values) -> Game:
        text, game = values.pop("result", ""), Game(number, **values)
        sides = {1: game.home, -1: game.away}
        named = next((sign for sign, side in sides.items() if side == game.winner), 0)
        if game.winner is not None and not named:
            raise self._error(element, "The winner is neither side.", "Write one of the names.")
        names = self.entrants[game.home].name, self.entrants[game.away].name
        try:
            (home, away, status), detail, through, assumed = parse_score(text, *names, named)
        except BadCell as fault:
            raise self._error(element, fault.message, fault.remedy) from None
        if through * named < 0:
            raise self._error(element, "The result and the winner disagree.", "Correct one.")
        if assumed:
            message = f"{names[home > away]}, who was behind, is taken to be the one who retired."
            remedy = 'If it was the other, add winner="...".'
            self.notices.append(Notice(message, remedy, self.source.name, self._line(element)))
        winner = None if detail.ends_the_tie else sides.get(through or named)
        return replace(
            game, home_points=home, away_points=away, status=status, detail=detail, winner=winner
        )

    def _with_scoring(self, event: Tournament) -> Tournament:
        values: Values = {}
        for element in self.sections["scoring"]:
            values |= self._values(element)
        named = {name.replace("-", "_"): kind for name, kind in BYE_SCORES.items()}
        byes = {kind: values.pop(name) for name, kind in named.items() if name in values}
        return replace(
            event, scoring=replace(scoring.usual_scoring(event.matches), byes=byes, **values)
        )
