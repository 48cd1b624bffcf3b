"""Write bracket XML, afresh or into the user's own file."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from html import escape
from typing import TYPE_CHECKING

from pairwatch.adapters.common import scoring as scores
from pairwatch.adapters.common.brackets.losses import guessed_structure
from pairwatch.adapters.common.brackets.schedule import structure_of
from pairwatch.adapters.common.cells import tidy
from pairwatch.adapters.common.losses import BYES, DETAILS, NAMES, POINTS, PRIORS, RESULTS, not_held
from pairwatch.adapters.common.score_details import format_score
from pairwatch.adapters.common.start_numbers import numbered_by_seed
from pairwatch.adapters.common.xml import writable
from pairwatch.adapters.contract import Report, Written
from pairwatch.adapters.formats.bracket_xml.patch import INDENT, ROOT, Key, Sections, patched
from pairwatch.adapters.formats.bracket_xml.versions import fits_version_1, is_version_1
from pairwatch.adapters.formats.bracket_xml.vocabulary import (
    ATTRIBUTES,
    BYE_SCORES,
    ENTRANT,
    VERSION,
)
from pairwatch.core.model import MAX_ROUNDS, Structure, Tournament, name_key
from pairwatch.core.results import Standings
from pairwatch.core.seeding import seed_text

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Values = Mapping[str, object]  # by attribute name; None is left out

_HOLDS = f"""{NAMES} {PRIORS} {DETAILS} {RESULTS} {BYES} {POINTS} name entrants.club entrants.birth
    entrants.withdrawn_from games.sides_known games.rated games.board adjustments scoring chess
    planned_rounds rules.boards rules.game_points_first rules.tiebreaks rules.first_side
    rules.games_per_tie rules.games_by_round rules.series_scores games.winner games.detail
    rules.third_place constraints.bans constraints.accelerations
    constraints.forced_sides constraints.pins priors.covariance priors.advantage origin.declared
    entrants.seed entrants.seed_to priors.scale
    origin.start_date entrants.group rules.cycles rules.top_cut"""


def write_bracket(report: Report) -> Written:
    event = report.event
    stated = event.origin.stated.structure if event.origin.stated else None
    structure = stated or structure_of(event, report.pairing)
    # A knockout is seeded by strength, whatever the ids.
    if structure in (Structure.SWISS, Structure.ROUND_ROBIN):
        report = numbered_by_seed(report)
    new = _Writer(
        report.pairing.with_legs(report.event) if report.pairing else report.event, structure
    )
    sections = new.sections(report.standings)
    own = [reading for reading in reversed(report.readings) if reading.format == "bracket-xml"]
    if own:
        reading = max(own, key=lambda reading: reading.event.last_round)
        version = 1 if is_version_1(reading.source) else VERSION
        old = _Writer(reading.event, structure_of(reading.event, None)).sections(None, version)
        if version == 1 and fits_version_1(_text(as_first := new.sections(report.standings, 1))):
            sections = as_first
        text = patched(reading.source.text, old, sections)
    else:
        text = _text(sections)
    return Written(text.encode(), (*new.losses(), *guessed_structure(report)))


def _text(sections: Sections) -> str:
    lines = (line for section in sections.values() for line in section)
    return "\n".join(['<?xml version="1.0" encoding="UTF-8"?>', *lines, "</bracket>", ""])


def _non_default(record: "DataclassInstance") -> dict[str, object]:
    """A record's fields that differ from their defaults."""
    values = ((field, getattr(record, field.name)) for field in fields(record))
    return {
        field.name.replace("_", "-"): value for field, value in values if value != field.default
    }


def _round_limits(rounds: range) -> Values:
    last = min(rounds.stop - 1, MAX_ROUNDS)
    return {
        "from-round": rounds.start if rounds.start > 1 else None,
        "to-round": last if last < MAX_ROUNDS else None,
    }


def _names(event: Tournament) -> dict[int, str]:
    """A unique name for each entrant: a blank or shared one gets the id beside it."""
    names = {entrant.id: tidy(writable(entrant.name)) for entrant in event.entrants}
    while True:
        uses = Counter(map(name_key, names.values()))
        shared = [id_ for id_, name in names.items() if not name or uses[name_key(name)] > 1]
        if not shared:
            return names
        names |= {id_: f"{names[id_]} (#{id_})".lstrip() for id_ in shared}


class _Writer:
    def __init__(self, event: Tournament, structure: Structure) -> None:
        self.event, self.structure, self.names = event, structure, _names(event)

    def sections(self, standings: Standings | None, version: int = VERSION) -> Sections:
        sections: dict[Key, list[str]] = {ROOT: [f"<bracket{self._head(version)}>"]}
        if self.event.scoring != scores.usual_scoring(self.event.matches):
            sections["scoring", 0] = [INDENT + self._scoring()]
        sections["entrants", 0] = self._section("entrants", self._entrants())
        for tag, lines in (("covariances", self._covariances()), ("rules", self._rules())):
            if listed := list(lines):
                sections[tag, 0] = self._section(tag, listed)
        for number, games in sorted(self._rounds().items()):
            sections["round", number] = self._section("round", games, {"number": number})
        if standings:
            head = {"method": standings.method, "after-round": standings.after_round}
            places = (
                self._line(
                    "place",
                    {"entrant": row.id, "rank": row.rank, "points": row.points, "value": row.value},
                )
                for row in standings.rows
            )
            sections["standings", 0] = self._section("standings", places, head)
        return sections

    def losses(self) -> Iterator[str]:
        event, declared = self.event, self.event.origin.declared
        limits = {"the FIDE pairing system": declared and declared.fide_system}
        yield from not_held("Bracket XML", event, _HOLDS, limits)
        if any(
            self.names[entrant.id] != " ".join(entrant.name.split()) for entrant in event.entrants
        ):
            yield "Names lose their control characters, and a shared name gets the id beside it."

    def _attributes(self, tag: str, values: Values) -> str:
        text = ""
        for name, kind in ATTRIBUTES.get(tag, {}).items():
            if (value := values.get(name)) is not None:
                named = self.names[value] if kind is ENTRANT and isinstance(value, int) else value
                text += f' {name}="{_quoted(kind.show(named))}"'
        return text

    def _line(self, tag: str, values: Values) -> str:
        return f"<{tag}{self._attributes(tag, values)}/>"

    def _element(self, tag: str, lines: Iterable[str], values: Values) -> list[str]:
        inner = (INDENT + line for line in lines)
        return [f"<{tag}{self._attributes(tag, values)}>", *inner, f"</{tag}>"]

    def _section(self, tag: str, lines: Iterable[str], values: Values | None = None) -> list[str]:
        return [INDENT + line for line in self._element(tag, lines, values or {})]

    def _head(self, version: int) -> str:
        event = self.event
        evident = not event.matches and not scores.are_matches(event.games, event.chess)
        advantage, variance = event.priors.advantage or (None, None)
        values = {
            "version": version,
            "name": event.name or None,
            "type": None if self.structure is Structure.KNOCKOUT else self.structure,
            "date": event.origin.start_date,
            "rounds": event.planned_rounds,
            "chess": event.chess or None,
            "results": None if evident else event.matches,
            "rating-scale": event.priors.scale,
            "home-advantage": advantage,
            "home-advantage-variance": variance or None,
        }
        return self._attributes("bracket", _non_default(event.rules) | values)

    def _scoring(self) -> str:
        scoring = self.event.scoring
        byes = {name: scoring.byes.get(kind) for name, kind in BYE_SCORES.items()}
        main = {"win": scoring.win, "draw": scoring.draw, "loss": scoring.loss}
        return self._line("scoring", {**_non_default(scoring), **main, **byes})

    def _entrants(self) -> Iterator[str]:
        event = self.event
        in_order = all(entrant.id == at for at, entrant in enumerate(event.entrants, 1))
        for at, entrant in enumerate(event.entrants):
            values = _non_default(entrant) | {"name": self.names[entrant.id]}
            values["seed"] = seed_text(entrant) or None
            if event.priors.covariance:
                values["variance"] = event.priors.covariance[at][at]
            yield self._line("entrant", values | {"id": None} if in_order else values)

    def _covariances(self) -> Iterator[str]:
        ids = [entrant.id for entrant in self.event.entrants]
        for at, row in enumerate(self.event.priors.covariance):
            for other, value in zip(ids[at + 1 :], row[at + 1 :], strict=True):
                if value:
                    yield self._line("covariance", {"of": ids[at], "with": other, "value": value})

    def _rules(self) -> Iterator[str]:
        constraints = self.event.constraints
        for rule in constraints.forced_sides:
            if rule.rounds:
                yield self._line("force", {**_non_default(rule), **_round_limits(rule.rounds)})
        for ban in constraints.bans:
            members = (self._line("member", {"entrant": id_}) for id_ in sorted(ban.entrants))
            if ban.rounds:
                yield from self._element(
                    "apart", members, {**_non_default(ban), **_round_limits(ban.rounds)}
                )
        yield from (self._line("pin", _non_default(pin)) for pin in constraints.pins)
        yield from (self._line("adjustment", _non_default(item)) for item in self.event.adjustments)
        yield from (
            self._line("acceleration", _non_default(item)) for item in constraints.accelerations
        )

    def _rounds(self) -> dict[int, list[str]]:
        rounds = defaultdict(list)
        for game in self.event.games:
            result = format_score(game).replace("1/2", "½")
            rounds[game.round].append(self._line("game", _non_default(game) | {"result": result}))
        for bye in self.event.byes:
            rounds[bye.round].append(self._line("bye", _non_default(bye)))
        return rounds


def _quoted(text: str) -> str:
    return escape(tidy(writable(text)), quote=False).replace('"', "&quot;")
