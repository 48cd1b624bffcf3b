"""From any format to any other: what is read back is the same event, or the writer said why not."""

import re
from collections import Counter
from dataclasses import replace
from datetime import date
from functools import cache
from operator import attrgetter
from random import Random

import pytest

from pairwatch.adapters import registry
from pairwatch.adapters.common.dates import birth_parts
from pairwatch.adapters.common.losses import (
    FIELD_NAMES,
    RESULTS,
)
from pairwatch.adapters.common.losses import NAMES as NAMES_HELD
from pairwatch.adapters.contract import Report
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError
from pairwatch.core.model import (
    MATCH_SCORING,
    Acceleration,
    Adjustment,
    Ban,
    Bye,
    ByeKind,
    Declaration,
    Entrant,
    ForcedSide,
    Game,
    GameStatus,
    Origin,
    Pin,
    RatingScale,
    Regulations,
    ScoreDetail,
    Scoring,
    Side,
    Structure,
    Tournament,
    name_key,
)
from support.trf import NAMES

READ_AS_TRF = ("trf-vega", "trf-sharly")
SOURCES = [name for name, entry in registry.FORMATS.items() if entry.reads and entry.writes]
SEEDS = range(2)
# Each part of an event, and the words by which a writer owns up to losing it.
EXCUSES = {
    "names": r"\bnames\b|entrants without a game",
    "ratings": r"rating",
    "results": r"hold.*the games(;|\.)|match scores are written|level tie is written|forfeits",
    "open games": r"without a result|open games",
    "rounds": r"round of its own",
    "sides": r"colours of|are colours|which side",
    "points": r"points|scoring|penalties|level tie is written|hold.*\bbyes\b",
}
# `parts` compares these, whatever their order and numbering.
COMPARED_AS_PARTS = {
    *f"{NAMES_HELD} {RESULTS} entrants.rating byes byes.round byes.entrant".split()
}
# A field may also change under a sentence on what the writer altered.
ALTERED = {
    "entrants.withdrawn_from": "A withdrawal is written as an absence|entrants without a game",
    "games.sides_known": "colours of|colours are not known|forfeit has no colours",
    "games.awarded": "scoring is written as|the results alone do not give",
    "games.winner": "level tie is written as a win",
    "byes.kind": "absence is written as|requested byes|Requested byes|who had a bye|still to come",
    "byes.points": "scoring is written as|the results alone do not give|requested byes",
    "matches": "Match scores are written as",
    "scoring": "scoring is written as|scoring system for later rounds",
    "origin.declared": "FIDE pairing system|fit no single-elimination tree|Record 192",
}


def field(dice, size):
    return tuple(
        Entrant(who, f"{dice.choice(NAMES)} {'abcdefghijkl'[who]}", 2400 - 37 * who)
        for who in range(1, size + 1)
    )


def swiss(seed, matches=False):
    dice = Random(seed)
    entrants, games, byes = field(dice, dice.randint(7, 10)), [], []
    circle = dice.sample([entrant.id for entrant in entrants], len(entrants)) + [0] * (
        len(entrants) % 2
    )
    total = 4 if matches else 1
    for number in range(1, 4):
        for home, away in zip(circle[: len(circle) // 2], reversed(circle), strict=False):
            points, luck = dice.randint(0, 2 * total) / 2, dice.random()
            if not home or not away:
                byes.append(Bye(number, home or away))
            elif luck < 0.08 and not matches:
                byes += [Bye(number, home, ByeKind.HALF), Bye(number, away, ByeKind.ABSENT)]
            elif luck < 0.2:
                games.append(Game(number, home, away, total, 0, GameStatus.FORFEIT))
            else:
                games.append(Game(number, home, away, points, total - points))
        circle.insert(1, circle.pop())
    event = Tournament("Spring Open", entrants, tuple(games), tuple(byes), chess=True)
    return (
        replace(event, matches=True, scoring=MATCH_SCORING).with_rules(boards=4)
        if matches
        else event
    )


def knockout(seed):
    dice = Random(seed)
    entrants, games = field(dice, 8), []
    alive = [1, 8, 4, 5, 2, 7, 3, 6]
    for number in (1, 2):
        ties = [(*pair, dice.randint(0, 1)) for pair in zip(alive[::2], alive[1::2], strict=True)]
        games += [Game(number, home, away, won, 1 - won) for home, away, won in ties]
        alive = [home if won else away for home, away, won in ties]
    declared = Declaration(Structure.KNOCKOUT, "the test says so")
    return Tournament("Spring Cup", entrants, tuple(games), origin=Origin(declared=declared))


def running(event):
    last = replace(event.games[-1], home_points=0, away_points=0, status=GameStatus.OPEN)
    return replace(event, games=(*event.games[:-1], last))


def with_everything(event):
    """Set the fields that an event of any kind can have."""
    first, second, *others = event.entrants
    details = {"club": "Rooks", "federation": "HUN", "fide_id": "700070", "title": "GM"}
    first = replace(first, **details, sex="w", birth="1976/07/23", rd=60)
    entrants = (first, replace(second, mu=0.5, variance=0.25), *others)
    coming = event.last_round + 1
    home, away = [who for who in event.by_id if who not in losers(event)][:2]
    return (
        replace(event, entrants=entrants, adjustments=(Adjustment(1, -1),), planned_rounds=5)
        .with_rules(tiebreaks=("BH", "SB"), first_side=Side.AWAY)
        .with_origin(start_date=date(2027, 3, 14))
        .with_constraints(
            bans=(Ban(frozenset({1, 2})),),
            accelerations=(Acceleration(1, coming, 1),),
            forced_sides=(ForcedSide(2, Side.AWAY),),
            pins=(Pin(coming, home, away),),
        )
        .with_priors(advantage=(0.25, 0.125))
    )


def losers(event):
    if not event.origin.declared or event.origin.declared.structure is not Structure.KNOCKOUT:
        return set()
    return {
        game.opponent(game.winner or max(game.home, game.away, key=game.points_of))
        for game in event.games
    }


def full_swiss(seed):
    event = with_everything(swiss(seed))
    first, second, third, *others = (game for game in event.games if game.played)
    games = (
        replace(first, rated=False, board=7),
        replace(second, sides_known=False),
        replace(third, awarded=(2, 2)),
        *others,
        *(game for game in event.games if not game.played),
    )
    extra = Entrant(20, "Late, Lena", 1500, withdrawn_from=5)
    byes = (
        *event.byes,
        Bye(1, 20, ByeKind.HALF, points=2),
        Bye(2, 20, ByeKind.ZERO),
        Bye(3, 20, ByeKind.FULL),
    )
    declared = Declaration(Structure.SWISS, "the test says so", "FIDE_DUTCH")
    games = tuple(sorted(games, key=lambda game: game.round))
    seeded = enumerate((extra, *event.entrants), 1)
    entrants = sorted((replace(old, seed=seed) for seed, old in seeded), key=attrgetter("id"))
    event = replace(event, entrants=tuple(entrants), games=games, byes=byes)
    return replace(event, scoring=Scoring(3.0, 1.0)).with_origin(declared=declared)


def full_teams(seed):
    teams = tuple(
        Entrant(who, f"Team {name}", members=(2 * who - 1, 2 * who))
        for who, name in enumerate("ABC", 1)
    )
    boards = (Game(1, 1, 3, 1, 0), Game(1, 4, 2, 0.5, 0.5))
    return Tournament(
        "Spring League",
        teams,
        (Game(1, 1, 2, 1.5, 0.5),),
        (Bye(1, 3, game_points=1),),
        scoring=MATCH_SCORING,
        matches=True,
        players=Tournament(entrants=field(Random(seed), 6), games=boards, chess=True),
        chess=True,
        rules=Regulations(boards=2, game_points_first=True),
    )


def full_knockout(seed):
    event = knockout(seed)
    *games, last = event.games
    shoot_out = replace(last, home_points=0.5, away_points=0.5, winner=last.away)
    shoot_out = replace(shoot_out, detail=ScoreDetail(shoot_out=(3, 4), extra_time=True))
    event = with_everything(replace(event, games=(*games, shoot_out)))
    return event.with_rules(third_place=True, fixed_tree=True)


def full_entries(seed):
    event = with_everything(EVENTS["entries"](seed))
    entrants = tuple(
        replace(entrant, mu=1 / entrant.id, variance=0.25) for entrant in event.entrants
    )
    covariance = tuple(
        tuple(0.25 if row is column else 0.125 for column in entrants) for row in entrants
    )
    event = replace(event, entrants=entrants).with_priors(covariance=covariance)
    event = event.with_rules(games_by_round=(("final", 5),), series_scores=False)
    return event.with_rules(games_per_tie=3, third_place=True)


def full_groups(seed):
    event = EVENTS["entries"](seed)
    entrants = tuple(replace(entrant, group="AB"[entrant.id % 2]) for entrant in event.entrants)
    return replace(event, entrants=entrants).with_rules(cycles=2, top_cut=2)


def full_seeds(seed):
    first, second, third, *others = field(Random(seed), 6)
    entrants = (
        replace(first, seed=2, seed_to=3, columns=(("Class", "5a"),)),
        replace(second, seed=1),
        replace(third, seed=2, seed_to=3),
        *others,
    )
    return Tournament(entrants=entrants).with_priors(scale=RatingScale.POINTS)


EVENTS = {
    "full seeds": full_seeds,
    "full groups": full_groups,
    "full swiss": full_swiss,
    "full teams": full_teams,
    "full knockout": full_knockout,
    "full entries": full_entries,
    "swiss": swiss,
    "teams": lambda seed: swiss(seed, matches=True),
    "running": lambda seed: running(swiss(seed + 100)),
    "knockout": knockout,
    "entries": lambda seed: replace(swiss(seed), games=(), byes=()),
}


def parts(event, by_name, unit=1):
    who = {
        entrant.id: name_key(entrant.name) if by_name else entrant.id for entrant in event.entrants
    }
    games = [game for game in event.games if game.status is not GameStatus.OPEN]

    def seats(game):
        return frozenset(
            (who[side], game.points_of(side) / unit) for side in (game.home, game.away)
        )

    return {
        "names": sorted(name_key(entrant.name) for entrant in event.entrants),
        "ratings": {
            who[entrant.id]: entrant.rating for entrant in event.entrants if entrant.rating
        },
        "results": Counter((seats(game), game.status) for game in games),
        "open games": len(event.games) - len(games),
        "rounds": Counter(
            (game.round, frozenset((who[game.home], who[game.away]))) for game in games
        ),
        "sides": Counter((who[game.home], who[game.away]) for game in games if game.played),
        "points": {who[number]: points for number, points in event.points.items() if points},
    }


def stated(event, by_name):
    """For each field's path, the values that are not its default, with whose they are."""
    who = {
        entrant.id: name_key(entrant.name) if by_name else entrant.id for entrant in event.entrants
    }
    owners = {
        "entrants": lambda entrant: who[entrant.id],
        "games": lambda game: frozenset((who[game.home], who[game.away])),
        "byes": lambda bye: (bye.round, who[bye.entrant]),
    }
    values = {}
    for path in FIELD_NAMES.keys() - COMPARED_AS_PARTS:
        parent, _, name = path.rpartition(".")
        if parent in owners:
            values[path] = {
                (owners[parent](row), comparable(path, value, who))
                for row in getattr(event, parent)
                if (value := getattr(row, name)) != row.__dataclass_fields__[name].default
                and not (name == "sides_known" and not row.played)
            }
        elif (value := attrgetter(path)(event)) != attrgetter(path)(Tournament()):
            values[path] = {comparable(path, value, who)} - {None}
    return values


def comparable(path, value, who):
    """A value without the ids and the words of explanation, which a file may change."""
    if path == "origin.declared":
        return None if value.assumed else (value.structure, value.fide_system)
    if path == "entrants.birth":
        return birth_parts(value)
    if path == "players":
        return len(value.entrants), len(value.games)
    if path == "constraints.pins":
        return tuple((pin.round, who[pin.home], who.get(pin.away)) for pin in value)
    return repr(value) if path == "scoring" else value


def converted(event, readings, name):
    """Write and read back, and check that every difference was declared."""
    try:
        written = registry.write(Report(event, readings), name)
    except InputError as refusal:
        assert refusal.notice.remedy
        return None
    reading = registry.read(Source(f"event{registry.FORMATS[name].suffix}", written.data))
    by_name = all(entrant.name for entrant in (*event.entrants, *reading.event.entrants))
    said = " ".join(written.losses)
    unit = 2 if "Scores are doubled" in said else 1
    before, after = parts(event, by_name), parts(reading.event, by_name, unit)
    excused = {part for part, words in EXCUSES.items() if re.search(words, said, re.IGNORECASE)}
    if not all(entrant.name for entrant in event.entrants):
        excused.add("names")  # a format that needs names has to make them up
    if "results" in excused and before["results"].total() != after["results"].total():
        excused |= {"rounds", "sides", "points"}
    if event.players:  # a team without a rating is given the mean of its players'
        after["ratings"] = {team: after["ratings"].get(team) for team in before["ratings"]}
    for part in before.keys() - excused:
        assert after[part] == before[part], f"{name} changes the {part}, but says only: {said}"
    kept = stated(reading.event, by_name)
    if reading.event.rules.fixed_tree:  # the tree itself shows who is absent from a round
        event = replace(
            event, byes=tuple(bye for bye in event.byes if bye.kind is not ByeKind.ABSENT)
        )
    if name == "vega" and written.data.startswith(event.name.encode()):
        kept["name"] = {event.name}  # the file has the title, which the reader passes over
    for path, values in stated(event, by_name).items():
        words = (FIELD_NAMES[path], FIELD_NAMES.get(path.partition(".")[0], "\0") + ";")
        named = any(word in re.sub(r"\.| or ", ";", said) or word in said for word in words)
        if not named and not re.search(ALTERED.get(path, "\0"), said):
            assert values <= kept.get(path, set()), f"{name} changes {path}, but says only: {said}"
    return reading


def test_the_events_set_every_field():
    events = [make(0) for make in EVENTS.values()]
    found = {path for event in events for path, values in stated(event, True).items() if values}
    assert found == FIELD_NAMES.keys() - COMPARED_AS_PARTS


@pytest.mark.parametrize("kind", EVENTS)
@pytest.mark.parametrize("target", READ_AS_TRF)
def test_a_trf_for_one_host_keeps_all_that_it_does_not_declare_lost(target, kind):
    assert converted(EVENTS[kind](0), (), target)


@cache
def as_read_from(name, kind, seed):
    return converted(EVENTS[kind](seed), (), name)


@pytest.mark.parametrize("target", [*SOURCES, *READ_AS_TRF])
@pytest.mark.parametrize("source", SOURCES)
def test_conversion_keeps_all_that_it_does_not_declare_lost(source, target):
    readings = filter(None, (as_read_from(source, kind, seed) for kind in EVENTS for seed in SEEDS))
    results = [converted(reading.event, (reading,), target) for reading in readings]
    assert any(results), "every event was refused"
