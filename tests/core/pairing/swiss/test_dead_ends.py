"""Small fields: the round chosen is the best that lets the event finish, by brute force."""

from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import numpy as np
import pytest

from pairwatch.core.analysis.swiss.trial import Trial
from pairwatch.core.errors import NoLegalPairing
from pairwatch.core.model import Ban, Bye, ByeKind, Pin
from pairwatch.core.options import Options
from pairwatch.core.pairing.next_round import pair
from pairwatch.core.pairing.swiss import pair_ladder, pair_swiss
from pairwatch.core.pairing.swiss.criteria import UTILITY_STEP
from pairwatch.core.strength.posterior import posterior_of
from support.events import with_results as with_plain_results
from support.swiss_events import untidy_event, with_results, written_event
from support.swiss_priorities import LADDER, SWISS, ladder_gains, mask, preference, swiss_gains
from support.swiss_rules import Referee, violations

# Pairing 1-2, 3-6 and 4-5 next would leave the triangles 1, 3, 5 and 2, 4, 6.
TWO_ROUNDS = ("1>4 2>3 5=6", "6<1 5<2 3=4")


def rounds_of(referee, left):
    """Every round that keeps the colour rules, as (home, away) boards and byes."""
    if not left:
        yield [], []
        return
    first, *rest = left
    if len(left) % 2 and first not in referee.unearned_win:
        yield from ((boards, [first]) for boards, _ in rounds_of(referee, rest))
    for other in rest:
        for board in (first, other), (other, first):
            if not any(referee.faults(*board, exemptions=False)):
                for boards, byes in rounds_of(referee, [e for e in rest if e != other]):
                    yield [board, *boards], byes


def finisher(event):
    """A function that says whether the event can be finished after a given next round."""
    start = Referee(event)

    @cache
    def can_finish(number, met, colours, unearned):
        if number > event.planned_rounds:
            return True
        referee = Referee(event, number)
        referee.met, referee.colours = met, dict(colours)
        referee.unearned_win |= unearned
        return any(after(referee, *each) for each in rounds_of(referee, referee.present))

    def after(referee, boards, byes):
        colours = {entrant.id: referee.colours[entrant.id] for entrant in event.entrants}
        for home, away in boards:
            colours[home] += "w"
            colours[away] += "b"
        met = frozenset({*referee.met, *map(frozenset, boards)})
        unearned = frozenset({*referee.unearned_win, *byes})
        return can_finish(referee.round + 1, met, tuple(colours.items()), unearned)

    return lambda boards, byes: after(start, boards, byes)


def judge(event, pairing, order, gains):
    """Return what the look ahead did in this round, having found it right."""
    referee, finishes = Referee(event), finisher(event)

    def cost(boards, byes):
        sides = [(e, colour) for board in boards for e, colour in zip(board, "wb", strict=True)]
        wishes = [(preference(referee, e), colour) for e, colour in sides]
        denied = [strong for (due, strong), colour in wishes if due not in (None, colour)]
        found = mask(referee, boards, byes) | {"strong": sum(denied), "mild": len(denied)}
        gain = sum(gains[event.position[a], event.position[b]] for a, b in boards)
        return [found[name] for name in order], -gain

    ranked = sorted(rounds_of(referee, referee.present), key=lambda each: cost(*each))
    best = next((each for each in ranked if finishes(*each)), None)
    notes = " ".join(pairing.notes)
    assert ("however this round is paired" in notes.lower()) == (best is None)
    if best is None:
        return "lost"
    ours = [(board.home, board.away) for board in pairing.boards], pairing.byes
    assert finishes(*ours)
    assert cost(*ours)[0] == cost(*best)[0]
    assert cost(*ours)[1] == pytest.approx(cost(*best)[1], abs=8 * UTILITY_STEP)
    reasons = " ".join([*(board.reason for board in pairing.boards), *pairing.bye_reasons.values()])
    assert ("a later round" in reasons) == ("a later round" in notes)
    if cost(*ranked[0])[0] < cost(*best)[0]:
        assert "a later round" in reasons
    if "other way round" in reasons:
        return "swapped"
    return "moved" if "a later round" in reasons else "usual"


@pytest.mark.parametrize(
    ("system", "order", "gains_of"),
    [(pair_swiss, SWISS, swiss_gains), (pair_ladder, LADDER, ladder_gains)],
)
def test_no_round_that_lets_the_event_finish_is_better(system, order, gains_of):
    kinds = Counter()
    for seed in range(110):
        random = Random(seed)
        event = untidy_event(random, size := random.randint(4, 6))
        event = replace(event, planned_rounds=min(event.planned_rounds, size - 1 + size % 2))
        while not event.matches and event.last_round + 1 < event.planned_rounds:
            try:
                pairing = system(event, Options())
            except NoLegalPairing:
                break
            assert violations(event, pairing) == []
            if event.last_round:
                gains = gains_of(event, posterior_of(event, Options()))
                kinds[judge(event, pairing, order, gains)] += 1
            event = with_results(random, event, pairing)
    assert set(kinds) == {"usual", "moved", "swapped", "lost"}


@pytest.mark.parametrize("system", ["swiss", "ladder"])
@pytest.mark.parametrize("size", range(4, 17))
def test_a_whole_round_robin_is_paired(system, size):
    event = written_event(size, planned_rounds=size - 1 + size % 2)
    trial = Trial.drawn(event, Options(), np.random.default_rng(size))
    assert trial.played(Options(system=system)).last_round == event.planned_rounds


def boards(event):
    return {frozenset((b.home, b.away)) for b in pair(event, Options(system="swiss")).boards}


@pytest.mark.parametrize("matches", [False, True])
def test_two_triangles_are_avoided_only_if_another_round_follows(matches):
    trap = set(map(frozenset, [(1, 2), (3, 6), (4, 5)]))
    apart = (Ban(frozenset({3, 5}), hard=False),)
    event = written_event(6, *TWO_ROUNDS, matches=matches, bans=apart)
    assert boards(replace(event, planned_rounds=3)) == trap
    assert boards(replace(event, planned_rounds=4)) != trap


def test_a_pinned_board_counts_as_played():
    event = written_event(6, *TWO_ROUNDS, planned_rounds=4, pins=(Pin(3, 1, 2),))
    assert boards(event) == set(map(frozenset, [(1, 2), (3, 5), (4, 6)]))


def test_a_pair_is_kept_for_the_round_that_needs_it():
    usual = frozenset((1, 3))
    assert usual in boards(written_event(4, planned_rounds=2))
    away = [Bye(2, 2, ByeKind.HALF), Bye(2, 4, ByeKind.HALF)]
    assert usual not in boards(written_event(4, planned_rounds=2, byes=away))
    assert usual not in boards(written_event(4, planned_rounds=2, pins=(Pin(2, 3, 1),)))


def test_a_lost_position_is_paired_for_as_long_as_possible_with_a_warning():
    event = written_event(6, planned_rounds=5, bans=(Ban(frozenset({1, 2})),))
    (note,) = pair(event, Options(system="swiss")).notes
    assert "round 5 will have no legal pairing" in note
    for seed in range(5):
        trial = Trial.drawn(event, Options(), np.random.default_rng(seed))
        assert trial.played(Options(system="swiss")).last_round == 4


@pytest.mark.parametrize("system", ["swiss", "ladder"])
def test_the_colours_are_kept_open_for_a_later_pin(system):
    for seed in range(12):
        pin = Pin(4, *Random(seed).sample(range(1, 9), 2))
        event = written_event(8, planned_rounds=5, pins=(pin,))
        for _ in range(4):
            pairing = pair(event, Options(system=system))
            event = with_plain_results(pairing.added_to(event), seed)
        assert (pin.home, pin.away) in {(board.home, board.away) for board in pairing.boards}
