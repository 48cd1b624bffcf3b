"""The seeds that make Challonge draw a given tree, since seeds are all that it lets one set."""

from collections.abc import Mapping, Sequence

from pairwatch.adapters.common.brackets.matches import Slot
from pairwatch.core.seeding import bracket_order


def seeds_for(slots: Sequence[Slot], rank: Mapping[int, int]) -> dict[int, int] | None:
    """Seed the entrants of a bracket, or return None if its byes are not evenly spread.

    Swapping the halves of any part changes nobody's path. That freedom is used to match the
    usual bracket's shape, and then to keep the seeds near `rank`.
    """
    size = sum(isinstance(slot, int) for slot in slots)
    seeds: dict[int, int] = {}

    def place(part: Sequence[Slot], usual: Sequence[int]) -> bool:
        entrants = [slot for slot in part if isinstance(slot, int)]
        if len(entrants) != sum(seed < size for seed in usual):
            return False
        if len(part) == 1:
            seeds.update(dict.fromkeys(entrants, usual[0] + 1))
            return True
        half = len(part) // 2
        upper, lower = part[:half], part[half:]
        if entrants and min(entrants, key=rank.__getitem__) in lower:
            upper, lower = lower, upper
        if sum(isinstance(slot, int) for slot in upper) != sum(s < size for s in usual[:half]):
            upper, lower = lower, upper
        return place(upper, usual[:half]) and place(lower, usual[half:])

    return seeds if place(slots, bracket_order(len(slots))) else None
