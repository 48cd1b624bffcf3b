"""A SAT solver with a limit on its work, on clingo."""

from collections.abc import Sequence
from contextlib import ExitStack

from clingo import Control

# Counted in the solver's conflicts and not in seconds, so that a file always pairs the same way.
MOST_CONFLICTS_A_QUESTION = 8_000
MOST_CONFLICTS = 30_000


class Solver:
    """State every rule first, then ask. A literal is a variable's number, negative for "not"."""

    def __init__(self) -> None:
        self._control = Control([f"--solve-limit={MOST_CONFLICTS_A_QUESTION}"])
        self._stating = ExitStack()
        self._backend = self._stating.enter_context(self._control.backend())
        self._conflicts = 0
        self.example: frozenset[int] = frozenset()  # after a yes: the `shown` literals that hold
        self.culprits: frozenset[int] = frozenset()  # after a no: assumptions that clash

    def variable(self) -> int:
        atom = self._backend.add_atom()
        self._backend.add_rule([atom], choice=True)
        return atom

    def at_least_one(self, literals: Sequence[int]) -> None:
        self._backend.add_rule([], [-literal for literal in literals])

    def at_most_one(self, literals: Sequence[int]) -> None:
        self._backend.add_weight_rule([], 2, [(literal, 1) for literal in literals])

    @property
    def exhausted(self) -> bool:
        return self._conflicts > MOST_CONFLICTS

    def allows(self, assumed: Sequence[int], shown: Sequence[int] = ()) -> bool | None:
        """Whether the rules can hold with these literals, or None if the search was given up."""
        if self.exhausted:
            return None
        self._stating.close()
        with self._control.solve(assumed, yield_=True) as search:
            if model := search.model():
                self.example = frozenset(atom if model.is_true(atom) else -atom for atom in shown)
            answer: bool | None = search.get().satisfiable
            if answer is False:
                self.culprits = frozenset(search.core())
        self._conflicts += int(self._control.statistics["solving"]["solvers"]["conflicts"])
        return answer
