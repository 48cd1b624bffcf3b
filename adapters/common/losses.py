"""Derive what a file lacks of an event from the model's fields and those that its format holds.

A field is known by its path from `Tournament`, such as "chess", "rules.boards" or "games.winner".
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import MISSING, fields, is_dataclass, replace
from operator import attrgetter
from typing import Any

from pairwatch.core.model import MATCH_SCORING, Scoring, Tournament

# Each completes "The file does not hold ...". A new field of the model needs a line here.
FIELD_NAMES = {
    "name": "the event's name",
    "entrants": "the entrants",
    "entrants.id": "start numbers",
    "entrants.name": "names",
    "entrants.rating": "ratings",
    "entrants.rd": "priors other than ratings",
    "entrants.mu": "priors other than ratings",
    "entrants.variance": "priors other than ratings",
    "entrants.club": "clubs",
    "entrants.federation": "federations",
    "entrants.fide_id": "FIDE ids",
    "entrants.title": "titles",
    "entrants.sex": "the entrants' sex",
    "entrants.birth": "dates of birth",
    "entrants.members": "the teams' players and their games",
    "entrants.withdrawn_from": "withdrawals",
    "entrants.seed": "seeds apart from the start numbers",
    "entrants.group": "the groups",
    "entrants.seed_to": "bands of seeds",
    "entrants.columns": "the entry list's other columns",
    "games": "the games",
    "games.round": "the rounds",
    "games.home": "who played whom",
    "games.away": "who played whom",
    "games.home_points": "the results",
    "games.away_points": "the results",
    "games.status": "which games are forfeited or open",
    "games.sides_known": "which games have unknown sides",
    "games.rated": "which games are unrated",
    "games.board": "board numbers",
    "games.awarded": "points awarded outside the scoring system",
    "games.winner": "who went through after a level score",
    "games.detail": "the details of results, such as sets, shoot-outs and retirements",
    "byes": "byes and their points",
    "byes.round": "the rounds",
    "byes.entrant": "who had a bye",
    "byes.kind": "the kinds of bye",
    "byes.points": "points awarded outside the scoring system",
    "byes.game_points": "the game points of byes",
    "adjustments": "bonuses and penalties",
    "scoring": "the scoring system",
    "matches": "whether results are games or matches",
    "players": "the teams' players and their games",
    "chess": "the note that this is chess",
    "planned_rounds": "the planned number of rounds",
    "rules.boards": "the number of boards",
    "rules.game_points_first": "the ranking by game points",
    "rules.tiebreaks": "the tie-breaks",
    "rules.first_side": "the top seed's first side",
    "rules.games_per_tie": "the planned length of a tie",
    "rules.games_by_round": "the lengths of ties by round",
    "rules.series_scores": "whether a score is that of a whole series",
    "rules.third_place": "the match for third place",
    "rules.fixed_tree": "the host's tree for the rounds to come",
    "rules.top_cut": "the size of the top cut",
    "rules.cycles": "the number of cycles",
    "constraints.bans": "forbidden pairs",
    "constraints.accelerations": "accelerations",
    "constraints.forced_sides": "forced sides",
    "constraints.pins": "pinned boards",
    "priors.covariance": "the covariances of the priors",
    "priors.advantage": "the fitted home advantage",
    "priors.scale": "the rating scale",
    "origin.declared": "the pairing system",
    "origin.start_date": "the date",
}
# These describe the files that were read, and not the event, so no writer can lose them.
ABOUT_THE_FILES = {
    "origin.entrants_listed",
    "origin.numbered",
    "origin.gaps",
    "origin.printed_ranks",
    "origin.ending",
}
NOT_CHESS = "the note that this is not chess"

# A format declares what it holds as paths with spaces between. These sets are common to several.
NAMES = "entrants entrants.id entrants.name"
PRIORS = "entrants.rating entrants.rd entrants.mu entrants.variance"
DETAILS = "entrants.federation entrants.fide_id entrants.title entrants.sex"
RESULTS = "games games.round games.home games.away games.home_points games.away_points games.status"
BYES = "byes byes.round byes.entrant byes.kind"
POINTS = "matches games.awarded byes.points byes.game_points"


def not_held(
    holder: str, event: Tournament, holds: str, limits: Mapping[str, object] | None = None
) -> tuple[str, ...]:
    """A sentence that names each field that `event` sets and `holds` lacks, if there is any.

    `limits` is for fields that are held only for some values. Each key is a path or a phrase,
    and its value says whether this event is past the limit.
    """
    limits = limits or {}
    paths = {*holds.split(), *ABOUT_THE_FILES, *(key for key in limits if not limits[key])}
    lost = [FIELD_NAMES.get(path, path) for path in _lost_fields(event, paths)]
    lost += [key for key in limits if limits[key] and key not in FIELD_NAMES]
    return (f"{holder} does not hold {_joined(list(dict.fromkeys(lost)))}.",) if lost else ()


def _joined(phrases: list[str]) -> str:
    """Write "a or b" or "a; b; or c", with semicolons since a phrase may hold commas."""
    *others, last = phrases
    return f"{'; '.join(others)}; or {last}" if len(others) > 1 else " or ".join(phrases)


def _lost_fields(event: Tournament, holds: Collection[str]) -> Iterator[str]:
    """The paths outside `holds` that have a value. A list that is not held counts as one."""
    event = _without_moot_values(event)
    for field in fields(event):
        name, value = field.name, getattr(event, field.name)
        if is_dataclass(field.default):
            yield from _lost_of_rows(name, [value], holds)
        elif name in holds and name in ("entrants", "games", "byes"):
            yield from _lost_of_rows(name, value, holds)
        elif name not in holds and value != getattr(Tournament(), name, field.default):
            yield name


def _lost_of_rows(parent: str, rows: Sequence[Any], holds: Collection[str]) -> Iterator[str]:
    for field in fields(rows[0]) if rows else ():
        if (path := f"{parent}.{field.name}") not in holds:
            values, default = map(attrgetter(field.name), rows), field.default
            if any(value if default is MISSING else value != default for value in values):
                yield path


def _without_moot_values(event: Tournament) -> Tournament:
    """Clear what goes without saying, or no longer has any effect."""
    usual = event.matches and event.scoring == MATCH_SCORING
    pins = tuple(pin for pin in event.constraints.pins if pin.round > event.last_round)
    length = event.rules.games_per_tie
    return (
        replace(event, scoring=Scoring() if usual else event.scoring)
        .with_constraints(pins=pins)
        .with_rules(games_per_tie=None if length == 1 else length)
    )
