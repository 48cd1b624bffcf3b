from dataclasses import replace
from random import Random

import pytest
from py4swiss.engines import BursteinEngine, DubovEngine
from py4swiss.trf import TrfParser

from pairwatch.core.errors import InputError, NoLegalPairing
from pairwatch.core.fide import burstein_dubov
from pairwatch.core.fide.baku import baku_points
from pairwatch.core.model import Adjustment, Ban, Bye, ByeKind, Declaration, Structure
from pairwatch.core.options import Options
from pairwatch.core.pairing.next_round import pair
from support.events import field, paired, played, trf, with_results
from support.swiss_events import written_event

ENGINES = {"burstein": BursteinEngine, "dubov": DubovEngine}
EACH = pytest.mark.parametrize("system", ENGINES)


def listed(pairing):
    return [(one.home, one.away) for one in pairing.boards] + [(who, 0) for who in pairing.byes]


@EACH
@pytest.mark.parametrize("seed", range(4))
def test_each_round_is_what_py4swiss_makes_of_the_trf(system, seed, tmp_path):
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
            theirs = ENGINES[system].generate_pairings(TrfParser.parse(tmp_path / "in.trf"))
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
