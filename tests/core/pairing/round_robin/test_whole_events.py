"""Events of every structure, played to their end with seeded results."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from pairwatch.api import Entrant, NothingToPair, Options, Status, Tournament, pair, standings
from pairwatch.core.model import MATCH_SCORING, Scoring
from pairwatch.core.pairing.review import broken_rules
from pairwatch.core.pairing.round_robin.event import as_round_robin
from pairwatch.core.pairing.systems import SYSTEMS, next_structure

KNOCKOUTS = [name for name, system in SYSTEMS.items() if system.draw]
STRUCTURES = [
    *(Options(system=name) for name in (*KNOCKOUTS, "swiss", "round-robin")),
    Options(system="swiss", top_cut=4),
    Options(system="round-robin", cycles=2, top_cut=3),
    Options(groups=2, top_cut=4, third_place=True),
    Options(groups=3, top_cut=5, cycles=2, system="standard"),
    Options(system="dutch"),
    Options(system="dutch", top_cut=4),
    Options(system="ladder"),
]


def field(size, options):
    entrants = tuple(Entrant(id_, f"Club {id_}", 2000 - 25 * id_) for id_ in range(1, size + 1))
    rounds = 3 if options.system in ("swiss", "dutch", "ladder") else None
    event = Tournament("", entrants, matches=True, scoring=MATCH_SCORING, planned_rounds=rounds)
    if options.system == "dutch":
        event = replace(event, matches=False, scoring=Scoring(), chess=True)
    return as_round_robin(event, options)


def with_results(event, pairing, dice):
    def played(game):
        home, away = dice.sample(range(9 if event.matches else 2), 2)
        return replace(game, home_points=home, away_points=away, status=Status.PLAYED)

    event = pairing.added_to(event)
    return replace(event, games=tuple(played(g) if g.is_open else g for g in event.games))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("options", STRUCTURES)
def test_every_event_ends_with_one_winner_and_no_rule_broken(options, seed):
    dice = Random(f"{seed} {STRUCTURES.index(options)}")
    event = field(dice.randint(7, 10), options)
    with pytest.raises(NothingToPair):
        for number in range(1, 30):
            structure = next_structure(event, options)
            event = with_results(event, pair(event, options), dice)
            assert event.last_round == number
            assert not broken_rules(event, number, structure, options)
    assert [row.rank for row in standings(event, options).rows].count(1) == 1


def fewest_mates(groups, byes):
    """Brute force: the fewest ties within a group, over every draw."""
    if not groups:
        return 0 if byes == 0 else 99
    first, *rest = groups
    draws = [
        (first == other) + fewest_mates(rest[:at] + rest[at + 1 :], byes)
        for at, other in enumerate(rest)
    ]
    return min([*draws, fewest_mates(rest, byes - 1) if byes else 99])


@pytest.mark.parametrize("system", KNOCKOUTS)
@pytest.mark.parametrize(("sizes", "cut"), [("AAAABBBB", 4), ("AAAAAABB", 8), ("AAAABBBCCC", 7)])
def test_group_mates_meet_as_seldom_as_any_draw_allows(system, sizes, cut):
    options, dice = Options(system=system, top_cut=cut), Random(system)
    event = field(len(sizes), Options())
    grouped = (replace(old, group=name) for old, name in zip(event.entrants, sizes, strict=True))
    event = as_round_robin(replace(event, entrants=tuple(grouped)), options)
    while (pairing := pair(event, options)).system == "round-robin":
        event = with_results(event, pairing, dice)
    through = [*pairing.byes, *(id_ for b in pairing.boards for id_ in (b.home, b.away))]
    groups = [sizes[id_ - 1] for id_ in through]
    mates = sum(sizes[b.home - 1] == sizes[b.away - 1] for b in pairing.boards)
    assert mates == fewest_mates(groups, len(pairing.byes))
    shares = Counter(groups)
    for table in standings(event, options).groups:
        assert {row.id for row in table.rows[: shares[table.group]]} <= set(through)
