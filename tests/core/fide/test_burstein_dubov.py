from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from py4swiss.engines import DubovEngine
from py4swiss.trf import TrfParser

from pairwatch.core.errors import InputError, NoLegalPairing
from pairwatch.core.fide import burstein_dubov
from pairwatch.core.fide.baku import baku_points
from pairwatch.core.fide.burstein_brackets import burstein_pairings
from pairwatch.core.model import Adjustment, Ban, Bye, ByeKind, Declaration, Structure
from pairwatch.core.options import Options
from pairwatch.core.pairing.next_round import pair
from support.events import field, paired, played, trf, with_results
from support.swiss_events import written_event
from support.swiss_priorities import preference
from support.swiss_rules import Referee

ENGINES = {"burstein": burstein_pairings, "dubov": DubovEngine.generate_pairings}
EACH = pytest.mark.parametrize("system", ENGINES)


def listed(pairing):
    return [(one.home, one.away) for one in pairing.boards] + [(who, 0) for who in pairing.byes]


@EACH
@pytest.mark.parametrize("seed", range(4))
def test_each_round_is_the_same_from_py4swiss_own_reading_of_the_trf(system, seed, tmp_path):
    dice, event = Random(seed), field(17 + seed, seed=seed, rounds=7)
    event = event.with_constraints(bans=(Ban(frozenset({1, 2})), Ban(frozenset({3, 9}))))
    if seed % 2:
        boosts = baku_points(event, 7)
        padding = (replace(boost, round=7, points=0) for boost in boosts if boost.round == 1)
        event = event.with_constraints(accelerations=(*boosts, *padding))
    for number in range(1, 8):
        bye = Bye(number, dice.choice(list(event.by_id)), ByeKind.ZERO)
        event = replace(event, byes=(*event.byes, bye))
        (tmp_path / "in.trf").write_bytes(trf(event))
        if system == "burstein" and number <= 3:
            expected = listed(pair(event, Options(system="dutch")))
        else:
            theirs = ENGINES[system](TrfParser.parse(tmp_path / "in.trf"))
            expected = [(one.white, one.black) for one in theirs]
        ours = pair(event, Options(system=system))
        assert (ours.system, listed(ours)) == (system, expected)
        # A TRF counts a half point before its round, where py4swiss would take it into Buchholz.
        half = {bye: replace(bye, kind=ByeKind.HALF)} if number % 2 else {}
        event = with_results(ours.added_to(event), seed)
        event = replace(event, byes=tuple(half.get(old, old) for old in event.byes))


@EACH
def test_a_declared_system_is_used_with_its_acceleration(system):
    code = f"FIDE_{system.upper()}_BAKU"
    pairing = pair(field(16).with_origin(declared=Declaration(Structure.SWISS, "", code)))
    assert pairing.system == system
    assert all((board.home <= 8) == (board.away <= 8) for board in pairing.boards)
    assert not any("declares" in note for note in pairing.notes)


def test_a_full_point_bye_rules_out_the_pairings_bye():
    event = replace(field(5, rounds=3), byes=(Bye(1, 5, ByeKind.FULL, 1.0),))
    event = with_results(paired(event, "dubov"), results=(1.0,))
    losers = {game.away for game in event.games}
    event = replace(event, byes=(*event.byes, *(Bye(2, who, ByeKind.ZERO) for who in losers)))
    assert pair(event, Options(system="dubov")).byes not in ((), (5,))


@EACH
def test_what_cannot_be_paired_is_refused_by_name(system, monkeypatch):
    options, event = Options(system=system), played(field(10, rounds=4), 2)
    for changes, words in (
        ({"planned_rounds": None}, "number of rounds"),
        ({"matches": True}, "for individuals"),
        ({"adjustments": (Adjustment(1, -1),)}, "a penalty"),
    ):
        with pytest.raises(InputError, match=words):
            pair(replace(event, **changes), options)
    with pytest.raises(NoLegalPairing):
        pair(replace(written_event(2, "1>2"), planned_rounds=2), options)
    monkeypatch.setattr(burstein_dubov, "find_spec", lambda _: None)
    with pytest.raises(InputError, match="needs py4swiss"):
        pair(field(10), options)


def matchings(players, legal):
    if not players:
        yield []
    for other in players[1:]:
        if legal(players[0], other):
            rest = [player for player in players[1:] if player != other]
            yield from ([(players[0], other), *boards] for boards in matchings(rest, legal))


def burstein_by_brute_force(event):
    """Articles 2 to 4, for an even field in which only those who have left have unplayed rounds."""
    referee = Referee(event)
    score = {who: event.scores[who] for who in referee.present}
    games = Counter(who for game in event.games for who in game.entrants)
    worth = {who: event.scores[who] + (event.last_round - games[who]) / 2 for who in games}

    def index(who):
        own = [(game, *game.entrants - {who}) for game in event.games if who in game.entrants]
        buchholz = sum(worth[other] for _, other in own)
        return -buchholz, -sum(game.points_of(who) * worth[other] for game, other in own), who

    def legal(one, other):
        ways = (one, other), (other, one)
        return any(not any(referee.faults(*way, exemptions=False)) for way in ways)

    def floaters(boards, bracket):
        out = (who for board in boards if not {*board} <= {*bracket} for who in board)
        scores = sorted((score[who] for who in out if who in bracket), reverse=True)
        return len(scores), scores

    def quality(boards, bracket, following):
        inside = [board for board in boards if {*board} <= {*bracket}]
        denied = sum(preference(referee, a)[0] == preference(referee, b)[0] for a, b in inside)
        opponent = dict(inside) | {b: a for a, b in inside}
        order = [-bracket.index(opponent[who]) if who in opponent else 1 for who in bracket]
        return floaters(boards, bracket), floaters(boards, following), denied, order, inside

    left, paired = sorted(score, key=index), set()
    levels = sorted({*score.values()}, reverse=True)
    for level, below in zip(levels, [*levels[1:], 0], strict=True):
        bracket, following = ([w for w in left if score[w] >= low] for low in (level, below))
        best = min(quality(boards, bracket, following) for boards in matchings(left, legal))[-1]
        paired |= {*map(frozenset, best)}
        left = [who for who in left if not any(who in board for board in best)]
    return paired


@pytest.mark.parametrize("seed", range(20))
def test_each_burstein_bracket_is_the_best_by_brute_force(seed):
    event = played(field(10 + seed % 2 * 2, seed=seed, rounds=5), 2, seed)
    entrants = (replace(e, withdrawn_from=3) if e.id > 10 else e for e in event.entrants)
    event = replace(event, entrants=tuple(entrants))
    for _ in range(3):
        pairing = pair(event, Options(system="burstein"))
        assert {board.entrants for board in pairing.boards} == burstein_by_brute_force(event)
        event = with_results(pairing.added_to(event), seed)
