"""Say how one pairing of a round differs from another."""

from pairwatch.core.model import Tournament
from pairwatch.core.pairing.review import paired_entrants
from pairwatch.core.results import Pairing
from pairwatch.core.wording import counted


def same_boards(first: Pairing, second: Pairing) -> bool:
    """Say whether the same people meet with the same sides, in whatever order of boards."""
    return (set(_pairs(first)), set(first.byes)) == (set(_pairs(second)), set(second.byes))


def same_order(first: Pairing, second: Pairing) -> bool:
    return (_pairs(first), first.byes) == (_pairs(second), second.byes)


def is_part_of(part: Pairing, whole: Pairing) -> bool:
    met = set(map(frozenset, _pairs(whole)))
    return met.issuperset(map(frozenset, _pairs(part))) and set(part.byes) <= set(whole.byes)


def changed_boards(event: Tournament, old: Pairing, new: Pairing) -> list[str]:
    """One line for each board or bye of the new pairing that the old one lacks."""
    name = {entrant.id: entrant.name for entrant in event.entrants}
    before = {pair: number for number, pair in enumerate(_pairs(old), 1)}
    had = {own: f"met {name[other]}" for pair in before for own, other in (pair, pair[::-1])}
    had |= dict.fromkeys(old.byes, "had the bye")

    def formerly(*entrants: int) -> str:
        return "; ".join(f"{name[who]} {had.get(who, 'was not paired')}" for who in entrants)

    lines, moved = [], 0
    for number, (home, away) in enumerate(_pairs(new), 1):
        if (home, away) not in before:
            was = "the sides were reversed" if (away, home) in before else formerly(home, away)
            lines.append(f"Board {number}: {name[home]} - {name[away]} (before, {was})")
        moved += before.get((home, away), number) != number
    lines += [
        f"Bye: {name[entrant]} (before, {formerly(entrant)})"
        for entrant in new.byes
        if entrant not in old.byes
    ]
    now = set(paired_entrants(new))
    lines += [f"No longer paired: {name[entrant]}" for entrant in had if entrant not in now]
    return lines + [f"Only the board number changes for {counted(moved, 'game')}."] * bool(moved)


def _pairs(pairing: Pairing) -> list[tuple[int, int]]:
    return [(board.home, board.away) for board in pairing.boards]
