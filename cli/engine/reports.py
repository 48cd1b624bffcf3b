"""What -c writes, in the layout that JaVaFo and bbpPairings share."""

from itertools import zip_longest

from pairwatch.adapters.common.pairs import Pair, pairs_in, pairs_of
from pairwatch.core.results import Pairing
from pairwatch.job.prepare import Job


def differences(job: Job, pairing: Pairing) -> list[str]:
    """The pairs that only the checker or only the tournament has, side by side."""
    ours, theirs = pairs_of(pairing), pairs_in(job.full_event, pairing.round)
    shared = set(ours) & set(theirs)
    columns = ([_cell(pair) for pair in pairs if pair not in shared] for pairs in (ours, theirs))
    rows = [f"    {left:25}{right}".rstrip() for left, right in zip_longest(*columns, fillvalue="")]
    return ["  Checker pairings        Tournament pairings", *rows, ""] if rows else []


def _cell(pair: Pair) -> str:
    white, black = pair
    return f"PAB: {white:4}" if black is None else f"{white:3} - {black:3}"
