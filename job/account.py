"""The account: what each file was taken for, and what was read, set or assumed of the event."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import filterfalse

from pairwatch.adapters import registry
from pairwatch.adapters.common.entrant_cells import label_key
from pairwatch.adapters.common.scoring import usual_scoring
from pairwatch.adapters.contract import Merged, Reading
from pairwatch.adapters.merge.entrants import is_entry_list
from pairwatch.adapters.merge.games import Correction
from pairwatch.adapters.source import CODE_PAGE
from pairwatch.core.advice import Advice
from pairwatch.core.errors import NothingToPair, Notice, PairwatchError
from pairwatch.core.model import ByeKind, RatingScale, Structure, Tournament, name_key
from pairwatch.core.pairing.systems import NOT_FOR_FIDE, SYSTEMS, choose_system
from pairwatch.core.ratings import SCALE_NAMES
from pairwatch.core.seeding import stated_strength
from pairwatch.core.tie_plan import plan_in_words
from pairwatch.core.wording import counted, listed, points_text, side_name
from pairwatch.job.inputs.uploads import without_earlier_uploads
from pairwatch.job.ratings import holds_only_elo
from pairwatch.job.regulations import chess_setting
from pairwatch.job.settings.keys import Settings


class Basis(StrEnum):
    FILE = "file"
    SETTING = "setting"
    CONSOLE = "console"  # a setting that was made there
    ASSUMPTION = "assumption"


@dataclass(frozen=True, slots=True)
class Fact:
    topic: str
    value: str
    basis: Basis
    setting: str = ""  # the key that changes it


@dataclass(frozen=True, slots=True)
class Encoding:
    """How a file that is not Unicode was read."""

    name: str
    basis: Basis
    sample: str  # a name with an accent, as it came out


@dataclass(frozen=True, slots=True)
class FileAccount:
    name: str
    format: str  # its title
    taken_for: str
    entrants: int
    games: int
    encoding: Encoding | None
    used_columns: tuple[str, ...]
    unused_columns: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class NameMatch:
    """A name in a file that was taken for an entrant who is spelled otherwise."""

    file: str
    written: str
    entrant: str


@dataclass(frozen=True, slots=True)
class Account:
    files: tuple[FileAccount, ...]
    names: tuple[NameMatch, ...] = ()
    facts: tuple[Fact, ...] = ()
    corrections: tuple[Correction, ...] = ()


def file_accounts(
    readings: Sequence[Reading],
    priors: Sequence[Reading] = (),
    merged: Merged | None = None,
    settings: Settings | None = None,
    also_used: Collection[str] = (),
) -> tuple[FileAccount, ...]:
    """Only the readings are known of an event that a problem has stopped."""
    used = {reading.source.name for reading, _ in merged.used} if merged else set()
    roles = [(reading, _role(reading, readings, used)) for reading in readings]
    roles += [(reading, "what is known of the strengths beforehand") for reading in priors]
    bans = (ban.fields for ban in (settings.controls if settings else ()) if ban.kind == "bans")
    named = {label_key(fields[key] if key == "same" else key) for fields in bans for key in fields}

    for _, conditions, _ in settings.prizes if settings else ():
        named.update(label_key(condition.topic) for condition in conditions)

    def is_used_later(heading: str) -> bool:
        bare = heading.rpartition(" (")[0]  # a workbook's headings end with their sheet
        return any(label_key(text) in named or text in also_used for text in (heading, bare))

    return tuple(
        FileAccount(
            reading.source.name,
            entry.title if (entry := registry.format_of(reading)) else reading.format,
            role,
            len(reading.event.entrants),
            len(reading.event.games),
            _encoding(reading, settings),
            (*reading.used_columns, *filter(is_used_later, reading.unused_columns)),
            tuple(filterfalse(is_used_later, reading.unused_columns)),
        )
        for reading, role in roles
    )


def _role(reading: Reading, readings: Sequence[Reading], used: set[str]) -> str:
    if reading.whole:
        rivals = (other for other in readings if other.format == reading.format)
        if reading.source.name not in used and any(other.source.name in used for other in rivals):
            return "an outdated export, which is not used"
        return "an export of the whole event"
    if not any(reading is current for current in without_earlier_uploads(readings)):
        return "an earlier version of a table, which is not used"
    if reading.is_typed:
        return "results that count in place of any other file's"
    if reading.event.games:
        return "pairings" if all(game.is_open for game in reading.event.games) else "results"
    return "an entry list" if is_entry_list(reading) else "details of the event"


def _encoding(reading: Reading, settings: Settings | None) -> Encoding | None:
    source, event = reading.source, reading.event
    if source.data.isascii() or source.is_archive:
        return None
    if source.encoding.startswith("utf"):
        return None
    people = (*event.entrants, *(event.players.entrants if event.players else ()))
    texts = (*(who.name for who in people), *(who.club for who in people), event.name)
    # Western accents come out alike in several code pages, so the oddest name shows most.
    sample = max(texts, key=lambda text: sum(not letter.isascii() for letter in text))
    is_set = "encoding" in settings.given if settings else source.legacy_encoding != CODE_PAGE
    basis = Basis.SETTING if is_set else Basis.ASSUMPTION
    name = source.encoding.replace("cp125", "windows-125")
    return Encoding(name, basis, "" if sample.isascii() else sample)


def file_notices(files: Sequence[FileAccount]) -> Iterator[Notice]:
    """What a command says of its files without being asked."""
    for file in files:
        if (encoding := file.encoding) and encoding.sample and encoding.basis is Basis.ASSUMPTION:
            yield Notice(
                f'It is not Unicode, and is read as {encoding.name}: "{encoding.sample}".',
                Advice('If that looks wrong, set "encoding:", for example to windows-1250.'),
                file.name,
            )
        if names := listed(file.unused_columns, 20):
            yield Notice(
                f"Columns not used: {names}{'.' * (names[-1:] not in '.?')}", file=file.name
            )


def name_matches(merged: Merged) -> tuple[NameMatch, ...]:
    known = merged.event.by_id
    return tuple(
        NameMatch(reading.source.name, entrant.name, other.name)
        for reading, ids in (merged.used if len(merged.used) > 1 else ())
        for entrant in reading.event.entrants
        if (other := known.get(ids.get(entrant.id, 0)))
        and entrant.name != other.name
        and not entrant.name.isdecimal()
        and name_key(entrant.name) not in ("", name_key(other.name))
    )


def corrections(merged: Merged) -> tuple[Correction, ...]:
    return tuple(notice for notice in merged.notices if isinstance(notice, Correction))


def event_facts(
    event: Tournament, readings: Sequence[Reading], settings: Settings
) -> tuple[Fact, ...]:
    structure, knockout = _structure(event, settings)
    facts = [structure, *_scoring(event, readings, settings)]
    facts += [_rating_scale(event, readings, settings), *_seeds(event, settings, knockout)]
    facts += _sides(event, readings, settings)
    if knockout or settings.options.top_cut:
        facts.append(_tie_length(event, settings))
    return tuple(
        replace(fact, basis=Basis.CONSOLE)
        if fact.basis is Basis.SETTING and fact.setting in settings.from_console
        else fact
        for fact in (*facts, *_deciding_order(event, settings))
    )


def _basis(settings: Settings, keys: str, in_file: object) -> Basis:
    if settings.given.intersection(keys.split()):
        return Basis.SETTING
    return Basis.FILE if in_file else Basis.ASSUMPTION


def _structure(event: Tournament, settings: Settings) -> tuple[Fact, bool]:
    """The fact, and whether the event is a knockout."""
    stated = event.origin.stated
    try:
        choice = choose_system(event, settings.options)
    except NothingToPair:
        value = f"{stated.structure}, because {stated.evidence}" if stated else "round robin"
        return Fact("Structure", value, Basis.FILE if stated else Basis.ASSUMPTION), False
    except PairwatchError:
        return Fact("Structure", "not known yet", Basis.ASSUMPTION, "system"), False
    system, basis = (
        SYSTEMS[choice.system],
        _basis(settings, "system lookahead groups cycles", stated),
    )
    summary = system.summary if event.chess else system.summary.removesuffix(NOT_FOR_FIDE)
    value = f"{choice.system} ({summary})"
    if basis is not Basis.SETTING:
        value += f", because {choice.why}"
    if system.structure is Structure.ROUND_ROBIN:
        if (groups := len({entrant.group for entrant in event.entrants})) > 1:
            value += f", in {groups} groups"
        value += f", with {counted(event.rules.cycles or 1, 'cycle')}"
    if cut := settings.options.top_cut:
        value += f", then a knockout of {cut}"
    return Fact("Structure", value, basis, "system"), system.structure is Structure.KNOCKOUT


def _scoring(event: Tournament, readings: Sequence[Reading], settings: Settings) -> Iterator[Fact]:
    scoring, usual = event.scoring, usual_scoring(event.matches)
    with_games = [reading for reading in readings if reading.event.games]
    if with_games:
        stated = not all(reading.guesses_matches for reading in with_games)
        value = "match scores" if event.matches else "single games"
        if (
            event.matches
            and event.rules.boards
            and (event.chess or event.players or settings.boards)
        ):
            value += f", on {counted(event.rules.boards, 'board')}"
        yield Fact("Results", value, _basis(settings, "results", stated), "results")
    points = scoring.win, scoring.draw, scoring.loss
    # An export prints totals, against which its reader has checked the scoring.
    checked = any(reading.whole and reading.event.chess for reading in with_games)
    in_file = checked or points != (usual.win, usual.draw, usual.loss)
    value = "{} for a win, {} for a draw, {} for a loss".format(*map(points_text, points))
    yield Fact("Scoring", value, _basis(settings, "scoring", in_file), "scoring")
    if byes := [bye for bye in event.byes if bye.kind is ByeKind.PAIRING]:
        worth = " or ".join(map(points_text, sorted({event.bye_points(bye) for bye in byes})))
        in_file = (checked or any(bye.points is not None for bye in byes)) and not any(
            reading.assumes_bye_value for reading in readings
        )
        yield Fact("A bye", f"worth {worth}", _basis(settings, "bye_points", in_file), "bye_points")


def _rating_scale(event: Tournament, readings: Sequence[Reading], settings: Settings) -> Fact:
    rated = sum(entrant.rating is not None for entrant in event.entrants)
    if not rated:
        in_units = any(entrant.mu is not None for entrant in event.entrants)
        return Fact("Rating scale", "the model's units" if in_units else "no ratings", Basis.FILE)
    stated = any(reading.event.priors.scale for reading in readings) or holds_only_elo(readings)
    scale = SCALE_NAMES[event.priors.scale or RatingScale.ELO]
    value = f"{scale}, with {rated} of {len(event.entrants)} rated"
    return Fact("Rating scale", value, _basis(settings, "rating_scale", stated), "rating_scale")


def _seeds(event: Tournament, settings: Settings, knockout: bool) -> Iterator[Fact]:
    if seeded := sum(bool(entrant.seed) for entrant in event.entrants):
        value = f"{seeded} of {len(event.entrants)} seeded"
        if all(stated_strength(entrant) is None for entrant in event.entrants):
            value += ", and strength is taken to fall with the seed"
        elif knockout and settings.options.system in (None, "knockout", "lookahead", "fixed"):
            value += ', but this draw follows the ratings ("system: standard" follows the seeds)'
        yield Fact("Seeds", value, Basis.FILE)


def _sides(event: Tournament, readings: Sequence[Reading], settings: Settings) -> Iterator[Fact]:
    """What a host's export leaves in no doubt is not repeated."""
    if settings.sport or not any(reading.whole for reading in readings):
        in_file = any(reading.event.chess or reading.event.games for reading in readings)
        basis = _basis(settings, "sport", in_file)
        value = "White and Black, as in chess" if event.chess else "home and away"
        if event.chess and not settings.sport and not any(part.event.chess for part in readings):
            value, basis = f'{value}, because of "{chess_setting(settings)}"', Basis.ASSUMPTION
        yield Fact("Sides", value, basis, "sport")
    if settings.first_colour:
        value = f"{side_name(event, event.rules.first_side)} in round 1"
        yield Fact("The top seed has", value, Basis.SETTING, "first_colour")
    if points := event.constraints.accelerations:
        group = counted(len({bonus.entrant for bonus in points}), "entrant")
        value = f"extra pairing points for {group}, to round {max(bonus.round for bonus in points)}"
        yield Fact("Acceleration", value, _basis(settings, "acceleration", True), "acceleration")


def _tie_length(event: Tournament, settings: Settings) -> Fact:
    from pairwatch.core.pairing.knockout.length import TieLengths

    basis = _basis(settings, "games_per_tie", event.rules.plans_ties)
    played = replace(event, games=()) if settings.options.top_cut else event
    length = TieLengths(played, settings.options).default
    return Fact(
        "Tie length", plan_in_words(length, event.rules.games_by_round), basis, "games_per_tie"
    )


def _deciding_order(event: Tournament, settings: Settings) -> Iterator[Fact]:
    from pairwatch.core.standings.table import deciding_order

    with suppress(PairwatchError):  # the standings say what is wrong
        words, basis = deciding_order(event, settings.options)
        key = "tiebreaks" if words.startswith("points") else "method"
        yield Fact("Deciding order", words, Basis(basis), key)
