from itertools import combinations, product
from random import Random

import pytest

from pairwatch.core.pairing.swiss import solver as limits
from pairwatch.core.pairing.swiss.solver import Solver


@pytest.mark.parametrize("seed", range(60))
def test_answers_examples_and_culprits_agree_with_brute_force(seed):
    dice, solver = Random(seed), Solver()
    variables = [solver.variable() for _ in range(7)]

    def literals(most):
        return [one * dice.choice((1, -1)) for one in dice.sample(variables, dice.randint(1, most))]

    worlds = set(map(frozenset, product(*((one, -one) for one in variables))))
    for _ in range(dice.randint(1, 4)):
        some, few = literals(4), literals(4)
        solver.at_least_one(some)
        solver.at_most_one(few)
        worlds = {w for w in worlds if w.intersection(some) and len(w.intersection(few)) < 2}
    for _ in range(12):
        assumed = literals(4)
        answer = solver.allows(assumed, shown=variables)
        assert answer is any(world.issuperset(assumed) for world in worlds)
        if answer:
            assert solver.example in worlds and solver.example.issuperset(assumed)
        else:
            assert solver.culprits.issubset(assumed)
            assert not any(solver.culprits <= world for world in worlds)


def test_a_hard_question_is_given_up_and_so_in_the_end_are_all(monkeypatch):
    monkeypatch.setattr(limits, "MOST_CONFLICTS_A_QUESTION", 50)
    monkeypatch.setattr(limits, "MOST_CONFLICTS", 75)
    solver = Solver()
    boards = {pair: solver.variable() for pair in combinations(range(15), 2)}
    for player in range(15):  # an odd field without a bye
        own = [variable for pair, variable in boards.items() if player in pair]
        solver.at_least_one(own)
        solver.at_most_one(own)
    assert (solver.allows(()), solver.exhausted) == (None, False)
    assert (solver.allows(()), solver.exhausted) == (None, True)
