"""Each claim in a board's reason is checked against the event."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from pairwatch.core.fide.pairing import pair_dutch
from pairwatch.core.model import Game, Pin, Structure
from pairwatch.core.options import Options
from pairwatch.core.pairing.next_round import pair as pair_round
from pairwatch.core.pairing.review import broken_rules
from pairwatch.core.pairing.swiss import pair_swiss
from pairwatch.core.pairing.swiss.utility import steering_for
from pairwatch.core.seeding import seeding
from pairwatch.core.strength.outcomes import chances
from pairwatch.core.wording import points_text
from support.events import with_results
from support.swiss_events import judged_rounds, written_event
from support.swiss_rules import Referee


def placed(event, board):
    """The scores, a board's higher and lower entrant, and the score group of each by seed."""
    referee = Referee(event)
    score = {entrant: referee.pairing_score(entrant) for entrant in referee.present}
    ranked = sorted((e for e in seeding(event) if e in score), key=lambda e: -score[e])
    pair = sorted((board.home, board.away), key=ranked.index)
    upper, under = ([e for e in ranked if score[e] == score[one]] for one in pair)
    return score, pair, upper, under


def claim_of(event, entrant):
    """The colour that is due, the strength of the claim, and the colours so far."""
    games = sorted(
        (g for g in event.games if g.played and g.sides_known), key=lambda game: game.round
    )
    had = ["White" if g.home == entrant else "Black" for g in games if entrant in (g.home, g.away)]
    lead = had.count("White") - had.count("Black")
    twice = len(had) > 1 and had[-1] == had[-2]
    if not had:
        return None, (0, 0), had
    more = had[-1] if lead == 0 or (twice and abs(lead) < 2) else "White" if lead > 0 else "Black"
    strength = (3, abs(lead)) if twice or abs(lead) > 1 else (1 + abs(lead), 0)
    return "Black" if more == "White" else "White", strength, had


def check_colours(event, board):
    """Return the kind of the sentence on colours, having found it true."""
    subject, colour, why = re.search(r"P(\d+) has (White|Black): ([^.]+)\.", board.reason).groups()
    given = {board.home: "White", board.away: "Black"}
    assert given[int(subject)] == colour
    named = int(found[1]) if (found := re.search(r"P(\d+)", why)) else int(subject)
    [other] = given.keys() - {named}
    (due, strength, had), (their_due, their_strength, they_had) = (
        claim_of(event, one) for one in (named, other)
    )
    if stated := re.search(r"due (White|Black)", why):
        assert stated[1] == due
    if claim := re.search(r"having had (White|Black) (twice running|more often)", why):
        often = had.count(claim[1]) > len(had) / 2
        assert often if claim[2] == "more often" else had[-2:] == [claim[1]] * 2
    differed = [(a, b) for a, b in zip(had[::-1], they_had[::-1], strict=False) if a != b]
    served, shared = due == given[named], due == their_due
    truths = {
        "the arbiter": any(one.entrant == named for one in event.constraints.forced_sides),
        "neither": due is their_due is None,
        "both get": served and their_due == given[other],
        "due no": served and their_due is None,
        "only": served and their_due is None,
        "stronger": served and shared and strength > their_strength,
        "reverses": shared and differed and differed[0][0] != given[named],
        "higher-ranked": served and shared and named == placed(event, board)[1][0],
    }
    [kind] = (kind for kind in truths if kind in why)
    forced = {one.entrant for one in event.constraints.forced_sides} & given.keys()
    assert truths[kind] or (forced and kind != "the arbiter"), board.reason
    return kind


def check(event, options, board):
    """Return the kind of reason, having found it true."""
    score, pair, upper, under = placed(event, board)
    first, second = upper.index(pair[0]) + 1, under.index(pair[1]) + 1
    assert ("floats down" in board.reason) == (upper != under)
    stated = re.findall(r"(?:score of|, on|P\d+ has) ([\d½.]*[\d½])", board.reason)
    assert set(stated) == {points_text(score[one]) for one in pair}
    assert not ("closer scores" in board.reason and "They meet because" in board.reason)
    if "the other way round" not in board.reason:
        check_colours(event, board)
    if "They meet because" in board.reason:
        return "dead end"
    if "only two" in board.reason:
        assert upper == pair
        return "alone"
    if "Nobody else has either score" in board.reason:
        assert [*upper, *under] == pair
        return "float by seed"
    if "on their scores" in board.reason:
        assert f"seeds {first} of {len(upper)} and {second} of {len(under)} " in board.reason
        assert ("group's first." in board.reason) == ((first, second) == (len(upper), 1))
        return "float by seed"
    if "in their group" in board.reason:
        assert f"seeds {first} and {second} of {len(upper)} " in board.reason
        if "top half meets bottom half" not in board.reason:
            return "seeds of one half"
        assert first <= (len(upper) + 1) / 2 <= second
        assert ("in order." in board.reason) == (second - first == len(upper) // 2)
        return "seeds"
    return check_steered(event, options, pair, board.reason)


def check_steered(event, options, pair, reason):
    steering = steering_for(event, options)
    named = re.search(r"P(\d+) is the favourite \((\d+)%\)", reason)
    if named and int(named[1]) != pair[0]:
        pair = pair[::-1]
    rows = [event.position[entrant] for entrant in pair]
    win, draw, _ = chances(-np.diff(steering.strength[rows]), 0.35)
    assert 100 * (win + draw / 2) == pytest.approx(int(named[2]) if named else 50, abs=0.51)
    claim = re.search(r"P(\d+) (?:belongs above|beside) P(\d+)", reason)
    if not claim:
        return "together"
    up, down = (event.position[int(entrant)] for entrant in claim.groups())
    assert steering.shortfall[up] > steering.shortfall[down]
    expected = 0.5 + steering.standing[up] - steering.standing[down]
    assert steering.expected_score(up, down) > expected
    assert ("LLSM table underrates" in reason) == (options.method == "llsm")
    return "in order"


@pytest.mark.parametrize("method", [None, "llsm", "bayes"])
def test_every_reason_is_true_and_short(method):
    options, kinds = Options(method=method), Counter()
    for seed in range(8):
        rounds = judged_rounds(seed, lambda event, _: pair_swiss(event, options), (12, 24))
        for event, pairing, _ in rounds:
            for board in pairing.boards if pairing else ():
                kinds[check(event, options, board)] += 1
                assert len(board.reason.split()) < 80
    assert len(kinds.keys() - {"dead end"}) == (5 if method == "bayes" else 6)


def test_every_reason_of_the_dutch_system_is_true():
    kinds = Counter()
    for seed in range(4):
        event = written_event(22, planned_rounds=7)
        for _ in range(6):
            pairing = pair_dutch(event, Options())
            for board in pairing.boards:
                _, pair, upper, under = placed(event, board)
                assert ("floats down" in board.reason) == (upper != under)
                top, bottom = upper[: len(upper) // 2], upper[(len(upper) + 1) // 2 :]
                for name, half in ("top", top), ("bottom", bottom):
                    assert (f"both in the {name} half" in board.reason) == set(pair).issubset(half)
                one_half = "both in the" in board.reason
                assert ("top half meets" in board.reason) == (upper == under and not one_half)
                kinds.update([(check_colours(event, board), "due Black" in board.reason), one_half])
            event = with_results(pairing.added_to(event), seed)
    assert kinds["higher-ranked", True] and kinds["higher-ranked", False] and kinds[True]


def test_a_score_group_with_a_pinned_player_is_said_to_be_counted_without_them():
    games = tuple(Game(1, winner, winner + 5, 1, 0) for winner in range(1, 6))
    event = replace(written_event(10, planned_rounds=5), games=games)
    pairing = pair_round(event.with_constraints(pins=(Pin(2, 1, 2),)), Options(system="swiss"))
    for board in pairing.boards:
        beside_the_pin = bool(board.entrants & {3, 4, 5})
        assert ("not counted here" in board.reason) == beside_the_pin


@pytest.mark.parametrize(("planned", "remedy"), [(None, [True]), (3, []), (5, [False])])
def test_a_leaders_third_white_depends_on_which_round_is_the_last(planned, remedy):
    boards = [(1, 4), (2, 5), (3, 6)], [(1, 5), (6, 2), (4, 3)], [(1, 2), (5, 3), (6, 4)]
    games = (Game(number, *board, 1, 0) for number, own in enumerate(boards, 1) for board in own)
    event = replace(written_event(6), games=tuple(games), planned_rounds=planned)
    broken = broken_rules(event, 3, Structure.SWISS, Options())
    assert ['set "rounds: 3"' in rule for rule in broken] == remedy
