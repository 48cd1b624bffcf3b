"""Share out files among the sections that their section columns name."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PureWindowsPath

from pairwatch.adapters.common.entrant_cells import label_key
from pairwatch.adapters.common.numbering import renumbered
from pairwatch.adapters.contract import Reading
from pairwatch.adapters.merge.entrants import is_entry_list
from pairwatch.core.errors import Answer, InputError, Notice, Question, did_you_mean
from pairwatch.core.identity import in_any_order
from pairwatch.core.model import Bye, Entrant, Game, Origin, Tournament, name_key
from pairwatch.core.wording import listed

_ONE_EVENT = Answer("everybody plays in one event", "sections", "no")


@dataclass
class Section:
    """One section's share of the files, oldest first."""

    name: str
    readings: list[Reading] = field(default_factory=list)
    problems: list[InputError] = field(default_factory=list)  # these stop its job


def joined(parts: Mapping[str, Reading]) -> Reading:
    """One file's reading, from those of its sections. Its event has everybody, numbered anew."""
    first, *others = parts.values()
    if not others:
        return replace(first, sections=parts)
    entrants: list[Entrant] = []
    games: list[Game] = []
    byes: list[Bye] = []
    for part in parts.values():
        ids = {old: new for new, old in enumerate(part.event.by_id, len(entrants) + 1)}
        event = renumbered(part.event, ids)
        entrants += (replace(entrant, members=()) for entrant in event.entrants)
        games += event.games
        byes += event.byes
    event = Tournament(
        entrants=tuple(entrants),
        games=tuple(games),
        byes=tuple(byes),
        matches=any(part.event.matches for part in parts.values()),
        chess=first.event.chess,
        origin=Origin(entrants_listed=first.lists_entrants, numbered=False),
    )
    return replace(first, event=event, lines={}, sections=parts)


def same_part(whole: Reading, part: Reading) -> Reading:
    """The same section's share of a file that has been read again."""
    if not part.section:
        return whole
    own = {name_key(name): reading for name, reading in whole.sections.items()}
    found = own.get(name_key(part.section)) or _cut(own.get("", whole), part.event.by_id)
    return replace(found, section=part.section, sections={})


def split_sections(readings: Sequence[Reading]) -> list[Section]:
    """The sections, or none if the files are of one event.

    A file without sections goes to those of its entrants. A program's export has the last word:
    if it has entrants of several sections, they play together.
    """
    by_lists = sorted(readings, key=lambda reading: not is_entry_list(reading))
    members = _Members(by_lists)
    if len(members.names) < 2:
        return []
    exports = (reading for reading in readings if reading.whole and not reading.sections)
    if any(len(members.sections_of(export.event.entrants)) > 1 for export in exports):
        return []
    sections = {key: Section(name) for key, name in members.names.items()}
    for reading in readings:
        shares: dict[str, Reading] = {}
        for name, part in (reading.sections or {"": reading}).items():
            if not name:
                shares = members.share_out(part, sections) | shares
            elif name_key(name) in sections:
                shares[name_key(name)] = part
            else:
                for key in members.sections_of(part.event.entrants) or sections:
                    sections[key].problems.append(_unlisted(name, part, members.names.values()))
        if "" in reading.sections:
            _refuse_half_filled(reading, members, sections)
        for key, part in shares.items():
            sections[key].readings.append(replace(part, section=sections[key].name, sections={}))
    return list(sections.values())


def deciding_readings(readings: Sequence[Reading]) -> list[Reading]:
    """The files that say who is in which section: the entry lists, or else the results."""
    stating = [reading for reading in readings if any(reading.sections)]
    return list(filter(is_entry_list, stating)) or stating


def _unlisted(name: str, part: Reading, names: Collection[str]) -> InputError:
    remedy = did_you_mean(name, names) or f"The sections are: {listed(names)}."
    line = min(part.lines.values(), default=None)
    return part.source.error(f'The entry list has no section "{name}".', remedy, line)


def _refuse_half_filled(
    reading: Reading, members: "_Members", sections: Mapping[str, Section]
) -> None:
    """Give a section a problem if the file names it on some of its results and not on others."""
    blank, named = reading.sections[""], set(map(name_key, reading.sections))
    for key in named.intersection(members.sections_of(blank.event.entrants) or sections):
        own = (e for e in blank.event.entrants if key in members.of(e) or not members.of(e))
        line = min(filter(None, (blank.lines.get(entrant.id) for entrant in own)), default=None)
        error = reading.source.error("This result has no section.", "Fill it in.", line)
        sections[key].problems.append(error)


class _Members:
    """Who is in which section: as the entry lists say, or else as the results do."""

    def __init__(self, readings: Sequence[Reading]) -> None:
        self.names: dict[str, str] = {}  # by `name_key`
        self._of: dict[str, set[str]] = defaultdict(set)  # by name, and by start number
        for reading in deciding_readings(readings):
            for name, part in reading.sections.items():
                if name:
                    self.names.setdefault(name_key(name), name)
                    for entrant in part.event.entrants:
                        self._of[in_any_order(entrant.name)].add(name_key(name))
                        if part.numbered:
                            self._of[str(entrant.id)].add(name_key(name))

    def of(self, entrant: Entrant) -> set[str]:
        return self._of.get(in_any_order(entrant.name) or str(entrant.id), set())

    def sections_of(self, entrants: Iterable[Entrant]) -> set[str]:
        """The one section that has all the known entrants, or else all that have any."""
        known = [own for own in map(self.of, entrants) if own]
        return (set.intersection(*known) or set.union(*known)) if known else set()

    def share_out(self, reading: Reading, sections: Mapping[str, Section]) -> dict[str, Reading]:
        """Each section's share of a file that names none. Problems go to `sections`."""
        event = reading.event
        likely = self.sections_of(event.entrants) or set(self.names)
        stem = label_key(PureWindowsPath(reading.source.name).stem)
        called = {key for key in likely if label_key(key) in stem}
        everybody = all(
            self.of(entrant) >= likely for entrant in event.entrants if self.of(entrant)
        )
        if everybody and len(called) == 1:
            likely = called
        if len(likely) == 1 and (event.games or reading.whole or called):
            return dict.fromkeys(likely, reading)
        if not event.games and is_entry_list(reading):
            return self._share_out_list(reading, sections)
        games: dict[str, list[Game | Bye]] = defaultdict(list)
        meetings: list[Game | Bye] = [*event.games, *event.byes]
        for game in meetings:
            pair = [event.by_id[side] for side in _sides(game)]
            found = self.sections_of(pair) or likely
            if len(found) == 1:
                games[min(found)].append(game)
            else:
                problem = self._unplaced(reading, pair, game.round)
                for key in found:
                    sections[key].problems[1:] = []
                    sections[key].problems.append(problem)
        ids = {
            key: {entrant.id for entrant in event.entrants if self.of(entrant) == {key}}
            for key in likely
        }
        for key, own in games.items():
            for game in own:
                ids[key].update(_sides(game))
        uses = Counter(who for own in ids.values() for who in own)
        if twice := next((who for who, count in uses.items() if count > 1), None):
            for key in (key for key, own in ids.items() if twice in own):
                sections[key].problems.append(self._unplaced(reading, [event.by_id[twice]], 0))
        return {key: _cut(reading, own) for key, own in ids.items() if own}

    def _share_out_list(
        self, reading: Reading, sections: Mapping[str, Section]
    ) -> dict[str, Reading]:
        entrants = reading.event.entrants
        notices = reading.notices
        if left_out := [entrant.name for entrant in entrants if not self.of(entrant)]:
            message = f"In no section, and left out: {listed(left_out)}."
            notices += (
                Notice(message, "If they play, add a section column.", reading.source.name),
            )
        ids = {key: {e.id for e in entrants if key in self.of(e)} for key in sections}
        if not any(ids.values()):
            message = f"This list does not say in which section {listed(left_out, 3)} should play."
            for section in sections.values():
                section.problems.append(reading.source.error(message, "Add a section column."))
        return {
            key: replace(_cut(reading, own), notices=notices) for key, own in ids.items() if own
        }

    def _unplaced(self, reading: Reading, pair: Sequence[Entrant], number: int) -> InputError:
        line = max(reading.lines.get(entrant.id, 0) for entrant in pair) or None
        places = [self.of(entrant) for entrant in pair]
        if all(places) and not set.intersection(*places):
            first, second = (
                f"{entrant.name} ({self.names[min(own)]})"
                for entrant, own in zip(pair, places, strict=True)
            )
            message = f"{first} and {second} meet in round {number}, but are in different sections."
            otherwise = "Or correct the result, or the section in the entry list."
            return Question(message, [_ONE_EVENT], reading.source.name, line, otherwise)
        names = " - ".join(entrant.name for entrant in pair)
        remedy = "Add a section column." if any(places) else "Check the spelling of the names."
        return reading.source.error(f"The section of {names} is not known.", remedy, line)


def _sides(meeting: Game | Bye) -> tuple[int, ...]:
    return (meeting.home, meeting.away) if isinstance(meeting, Game) else (meeting.entrant,)


def _cut(reading: Reading, ids: Collection[int]) -> Reading:
    """A reading with only these entrants, and the games among them."""
    event = reading.event
    if len(ids) == len(event.entrants):
        return reading
    games = tuple(game for game in event.games if game.home in ids and game.away in ids)
    event = event.with_priors_of(entrant.id for entrant in event.entrants if entrant.id in ids)
    event = renumbered(replace(event, games=games), {who: who for who in ids})
    if players := event.players:
        own = {who: who for team in event.entrants for who in team.members}
        boards = tuple(game for game in players.games if game.home in own and game.away in own)
        event = replace(event, players=renumbered(replace(players, games=boards), own))
    return replace(reading, event=event)
