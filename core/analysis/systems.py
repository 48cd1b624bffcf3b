"""Which kind of study a list of systems asks for."""

from collections.abc import Sequence

from pairwatch.core.errors import InputError
from pairwatch.core.model import Structure
from pairwatch.core.pairing.systems import SYSTEMS


def are_knockouts(systems: Sequence[str]) -> bool:
    """Whether the systems are all knockouts. They must be that, or none of them."""
    if not systems:
        raise InputError("No system is named.", f"Choose from {', '.join(SYSTEMS)}.")
    if any(SYSTEMS[name].structure is Structure.ROUND_ROBIN for name in systems):
        raise InputError(
            "A round robin is not simulated, since everyone meets whatever the pairing.",
            'To try this field under other systems, name them, as in "--systems swiss,dutch".',
        )
    kinds = {SYSTEMS[name].structure is Structure.KNOCKOUT for name in systems}
    if len(kinds) > 1:
        raise InputError(
            "Swiss and knockout systems are measured in different ways.",
            "Simulate each kind by itself.",
        )
    return kinds.pop()
