"""Wrong input to any public function is a `PairwatchError`, and plain variants simply work."""

import inspect
import random
from dataclasses import fields, is_dataclass, replace
from math import inf, nan
from pathlib import Path

import numpy as np
import pytest

from pairwatch import api
from pairwatch.api import Ban, Bye, Entrant, Game, InputError, Options, Pin, Tournament

ENTRANTS = tuple(Entrant(id_, f"P{id_}", 2200.0 - 50 * id_) for id_ in range(1, 5))
ENTRIES = Tournament(entrants=ENTRANTS)
EVENT = replace(ENTRIES, games=(Game(1, 1, 3, 1, 0), Game(1, 4, 2, 0, 1)))
RULED = replace(EVENT, byes=(Bye(3, 1, api.ByeKind.HALF),)).with_constraints(
    bans=(Ban(frozenset((1, 4))),), pins=(Pin(2, 1, 2),)
)
SWISS = Options(system="swiss")
PRIOR = {"mu": [0.3, 0.1, 0.0], "covariance": [[0.5, 0, 0], [0, 0.2, 0], [0, 0, 1]]}
GAMES = {"size": 3, "games": [[0, 1, 1, 0], [1, 2, 0.5, 0.5]], "matches": False}
SCALED = {**GAMES, "scale": "B", "win_ratio": 2}
RATIOS = {"ratios": [[1, 2, 0], [0.5, 1, 3], [0, 1 / 3, 1]]}
TIE = {**PRIOR, "home_advantage": 0.1, "games_per_tie": 1}
MODEL = {**PRIOR, "home_advantage": 0.1, "draw_threshold": 0.3}
CALLS = {
    "llsm": SCALED,
    "em": SCALED,
    "ratio_matrix": SCALED,
    "llsm_from_matrix": RATIOS,
    "em_from_matrix": RATIOS,
    "rank_distances": {"ranks": [[1, 2, 3], [2, 1, 3]]},
    "posterior": {**MODEL, "games": GAMES["games"], "matches": False},
    "win_probabilities": MODEL,
    "best_probabilities": PRIOR,
    "glickman_table": TIE,
    "glickman_pairing": {**TIE, "forbidden": [[1, 2]]},
    "knockout_odds": {**TIE, "system": "hwang", "seed": 1},
    "simulate_knockout": {**TIE, "systems": ["hwang"], "runs": 5, "seed": 1},
    "pair": {"event": RULED, "options": SWISS},
    "standings": {"event": RULED, "options": SWISS},
    "odds": {"event": EVENT, "options": Options(system="knockout")},
    "simulate": {"event": ENTRIES, "systems": ["knockout"], "runs": 3, "options": Options()},
    "compare": {
        "event": EVENT,
        "rankings": ["points", "mine"],
        "own": {"mine": {1: 2, 2: 1, 3: 3, 4: 4}},
        "options": SWISS,
    },
    "load": {
        "file": Path(__file__).parents[2] / "examples/club-cup/entries.csv",
        "seed": 1,
        "event": None,
    },
    "read": {"source": api.Source("entries.csv", b"name,rating\nAda,2100\nBo,2000\n")},
    "write": {"report": api.Report(EVENT, pairing=api.pair(EVENT, SWISS)), "name": "json"},
    "not_held": {"holder": "A list", "event": EVENT, "holds": "entrants", "limits": {"x": 1}},
    "to_records": {"result": EVENT},
    "to_frame": {"result": EVENT},
}
JUNK = [
    *(None, nan, inf, -inf, -1, 0, 2.5, 99, 1e300, 10**400, 1j, True, np.float32("nan")),
    *("", "knokout", "a\0b", b"x", object(), len, int, [], [[]], [None], [nan], ["a"], {}, {1: 2}),
    *([[1, 2], [3]], np.zeros((2, 2, 2)), np.array(1.0), np.array(["a", "b"]), {3}, range(2)),
]


def spoiled(value, rng):
    """The value with itself, or one part at any depth, replaced by junk."""
    if rng.random() > 0.12:
        if is_dataclass(value):
            # Half the time a part that has parts itself, or the many plain fields would hide them.
            deep = [item for item in fields(value) if getattr(value, item.name)]
            name = rng.choice(rng.choice([deep or fields(value), fields(value)])).name
            return replace(value, **{name: spoiled(getattr(value, name), rng)})
        if isinstance(value, dict) and value:
            key = rng.choice(list(value))
            return {**value, key: spoiled(value[key], rng)}
        if type(value) in (list, tuple) and value:
            place = rng.randrange(len(value))
            return [*value[:place], spoiled(value[place], rng), *value[place + 1 :]]
    return rng.choice(JUNK)


def test_every_public_function_is_tried():
    assert {name for name in api.__all__ if inspect.isfunction(getattr(api, name))} == set(CALLS)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", CALLS)
def test_wrong_input_raises_only_our_errors(name, trials=60, seed=0):
    function, rng, refused = getattr(api, name), random.Random(f"{name}{seed}"), 0
    function(**CALLS[name])
    for _ in range(trials):
        key = rng.choice(list(CALLS[name]))
        try:
            result = function(**{**CALLS[name], key: spoiled(CALLS[name][key], rng)})
        except api.PairwatchError:
            refused += 1
        else:
            assert not isinstance(result, np.ndarray) or np.isfinite(result).all()
    assert refused > trials / 2


@pytest.mark.parametrize(
    ("changes", "options", "message"),
    [
        ({"games": [Game(1, 1, 2, 10, 30)]}, {}, "matches=True"),
        ({"games": [Game(1, 1, 2, nan, 0)], "matches": True}, {}, r"games\[0\].home_points is nan"),
        ({"entrants": [*ENTRANTS, Entrant(5, "E", nan)]}, {}, r"entrants\[4\].rating is nan"),
        ({"entrants": [*ENTRANTS, ENTRANTS[0]]}, {}, "Two entrants have the id 1"),
        ({"games": [Game(1, 1, 9, 1, 0)]}, {}, "id 9"),
        ({"games": [Game(1, 1, 1, 1, 0)]}, {}, "both sides"),
        ({}, {"system": "knokout"}, 'Did you mean "knockout"'),
        ({}, {"method": "lsm"}, 'Did you mean "llsm"'),
        ({}, {"effort": 0}, "effort"),
        ({}, {"home_advantage": nan}, "home_advantage is nan"),
    ],
)
@pytest.mark.parametrize("function", [api.pair, api.standings, api.odds])
def test_a_wrong_event_or_option_is_named(function, changes, options, message):
    with pytest.raises(InputError, match=message):
        function(replace(EVENT, **changes), Options(**options))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: api.llsm(3, [(0, 1, 10, 30)]), "matches=True"),
        (lambda: api.llsm(3, [(0, 3)]), "from 0 to 2"),
        (lambda: api.llsm(2, [("Ada", "Bo")]), "numbered from 0"),
        (lambda: api.llsm(2, [(0, 1)], scale=[]), "^scale is .* 4 values"),
        (lambda: api.win_probabilities([0, 0], 1, draw_threshold=nan), "^draw_threshold is nan"),
        (lambda: api.pair(ENTRIES), r"Options\(system="),
        (lambda: api.load(CALLS["load"]["file"], scoring=api.Scoring()), "a win, a draw"),
        (lambda: api.load(Path(__file__).parent), "This is a folder"),
        (lambda: api.em(4, [(0, 1), (2, 3)]), "2 separate groups"),
        (lambda: api.llsm_from_matrix([[1, nan], [nan, 1]]), "0 for a missing one"),
        (lambda: api.llsm_from_matrix([[1, 2], [2, 1]]), "reciprocal"),
        (lambda: api.glickman_table([0, 0], np.eye(3)), r"shape \(3, 3\)"),
        (lambda: api.glickman_table([0] * 3, 1.9 * np.eye(3) - 0.9), "positive semi-definite"),
        (lambda: api.glickman_pairing([2100, 1900], 1), "283 Elo"),
    ],
)
def test_a_wrong_array_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_lists_and_numpy_values_simply_work():
    covariance = 0.3 * np.eye(4) + 0.1
    plain = EVENT.with_priors(covariance=tuple(map(tuple, covariance.tolist())))
    loose = Tournament(
        entrants=[Entrant(np.int64(e.id), np.str_(e.name), np.float32(e.rating)) for e in ENTRANTS],
        games=[
            Game(*row, status="played") for row in np.array([[1, 1, 3, 1, 0], [1, 4, 2, 0, 1.0]])
        ],
    ).with_priors(covariance=covariance)
    options = Options(system="Knockout", seed=np.int32(3), tiebreaks=["SB"], third_place=np.True_)
    usual = Options(system="knockout", seed=3, tiebreaks=("SB",), third_place=True)
    assert api.pair(loose, options) == api.pair(plain, usual)
    assert api.standings(loose, options) == api.standings(plain, usual)
    assert api.write(api.Report(loose), "json") == api.write(api.Report(plain), "json")


def test_methods_refuse_a_wrong_argument(tmp_path):
    (file := tmp_path / "entries.csv").write_text("name,rating\nAda,1900\nBo,1800\n")
    job = api.load(file, system="swiss")
    for call, words in (
        (lambda: job.pair().added_to(3), "not a Tournament"),
        (lambda: job.report(3), "not a Pairing"),
        (lambda: job.report(job.standings()), "in that order"),
        (lambda: EVENT.with_constraints(bands=()), 'Did you mean "bans"'),
        (lambda: api.pair(Tournament(entrants=(Entrant(1, "A", -5.0),))), "below 0"),
    ):
        with pytest.raises(InputError, match=words):
            call()


@pytest.mark.parametrize("options", [SWISS, Options(system="dutch"), Options()])
@pytest.mark.parametrize("call", [api.pair, api.standings])
def test_a_swiss_refuses_a_bye_beside_a_game(call, options):
    event = replace(EVENT, planned_rounds=3, byes=(Bye(1, 3, api.ByeKind.HALF),))
    with pytest.raises(InputError, match="gives P3 a bye in round 1, in which they also have"):
        call(event, options)


def test_a_knockout_may_have_a_bye_beside_a_game():
    event = replace(EVENT, byes=(Bye(1, 3, api.ByeKind.ABSENT),))
    (final,) = api.pair(event, Options(system="knockout")).boards
    assert {final.home, final.away} == {1, 2}
